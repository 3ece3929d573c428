// Package setup puts skillcheck together. It knows every scope and every built-in
// provider, so that a program needs one call to open a project.
package setup

import (
	"io/fs"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"github.com/skillcheck/skillcheck/internal/config"
	"github.com/skillcheck/skillcheck/internal/rules/engine"
	"github.com/skillcheck/skillcheck/internal/sys/project"
	"github.com/skillcheck/skillcheck/internal/text/redact"
)

// Options say which project to open, and what it may do. The zero value opens the
// working directory as it is configured, and trusts nothing in it.
type Options struct {
	// Files is where the project is read from, or nil for the disk.
	Files project.FileSystem
	// Cwd is the working directory, or "" for the process's own.
	Cwd string
	// Named are the paths that the user named, which become part of the project. An empty one is ignored.
	Named []string
	// Version is the running release, which a pack's min_version is compared with.
	Version string
	// Gate is what the caller prints through, and learns the secrets of each policy. If it is nil, the config has its own.
	Gate *redact.Gate

	// Packs, if any, replace the configured packs. Each is a built-in name or a path.
	Packs []string
	// Base names built-in packs that are needed beside those of the scopes, whatever is configured.
	Base []string
	// Waived are the ids of the rules that are set aside for this run.
	Waived []string
	// LintOnly promises that only lint's scopes are evaluated, which spares reading the packs of the others.
	LintOnly bool
	// Inspects allows an entry of Packs that brings no rule, for a caller that shows or tests packs.
	Inspects bool
	// Shared is set if the policies are loaded for other projects, which get one of them as Loaded.
	Shared bool
	// Loaded, if set, stands for Packs or for the default pack, so that they are not read again. Its owner closes it.
	Loaded *engine.Policy

	// Trust lets the project's files name programs and endpoints, and read what git ignores.
	Trust bool
	// Providers maps a provider's name to the program that the user named for it.
	Providers map[string]string
	// OnlyNamed keeps every other provider from running, even one that is built in or on PATH.
	OnlyNamed bool
	// AllowEnv names the environment variables that go to any provider which declares them.
	AllowEnv []string
	// JudgeModel is the one model that may be asked, such as "anthropic:NAME", or "".
	JudgeModel string
	// JudgeTimeout bounds the wait for each of its replies. Zero means a default.
	JudgeTimeout time.Duration
}

// Open finds the project. Its packs are read when a policy is first asked for.
// The caller must call [config.Config.Close].
//
// A built-in provider is served by running the present program again, so that program
// has to call ServeIfAsked of the package builtin first.
func Open(o Options) (*config.Config, error) { return config.Open(o.config()) }

// OpenMounted is [Open] for a project that is all of fsys. It passes over Cwd, and runs no provider but those in Providers.
func OpenMounted(fsys fs.FS, isUpload bool, o Options) (*config.Config, error) {
	root := filepath.Join(string(filepath.Separator), "project")
	if runtime.GOOS == "windows" {
		root = "C:" + root
	}
	p := project.OpenMounted(fsys, root, root)
	if isUpload {
		p = p.AsUpload()
	}
	o.OnlyNamed = true
	if len(o.Providers) > 0 && !o.Shared {
		var err error
		if p, err = p.WithCopy(); err != nil {
			return nil, err
		}
	}
	return config.Of(p, o.config())
}

func (o Options) config() config.Options {
	return config.Options{
		Files:        o.Files,
		Cwd:          o.Cwd,
		Named:        slices.DeleteFunc(slices.Clone(o.Named), func(path string) bool { return path == "" }),
		Version:      o.Version,
		Gate:         o.Gate,
		Packs:        o.Packs,
		Base:         o.Base,
		Waived:       o.Waived,
		LintOnly:     o.LintOnly,
		Inspects:     o.Inspects,
		JudgeModel:   o.JudgeModel,
		JudgeTimeout: o.JudgeTimeout,
		Shared:       o.Shared,
		Loaded:       o.Loaded,
		Scopes:       Scopes(),
		Providers:    o.providers(),
	}
}
