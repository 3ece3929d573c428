// Package skillcheck lints the skills of AI agents, and the plugins that ship them, in any [fs.FS].
// It finds what the command "skillcheck lint" finds.
//
// Unless [Options] name a provider, it starts no process, reads no file outside the file systems
// that it is given, and changes nothing in the process.
package skillcheck

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"

	"github.com/skillcheck/skillcheck/internal/config"
	"github.com/skillcheck/skillcheck/internal/lint"
	"github.com/skillcheck/skillcheck/internal/rules/engine"
	"github.com/skillcheck/skillcheck/internal/setup"
	"github.com/skillcheck/skillcheck/internal/sys/archive"
	"github.com/skillcheck/skillcheck/internal/text/redact"
)

// Options choose the rules. With the zero value, a file system is checked as a project is: by its
// own skillcheck.toml, or else by the pack "recommended", and with its own baseline and .gitignore.
type Options struct {
	// Packs, if any, take the place of the configured packs, as --pack does. Each is the
	// name of a built-in pack, or the path of a pack in PackFiles, such as "packs/house.toml".
	Packs []string
	// PackFiles holds the packs that Packs name by path, and those that they extend.
	// If it is nil, [Lint] looks in the file system that it checks, unless that is an upload.
	PackFiles fs.FS
	// Upload is for files that someone else has sent. Their configuration, baseline and .gitignore
	// then have no say, and no rule on a repository applies. What [ReadArchive] returns is always an upload.
	Upload bool
	// Providers maps the name of each provider that may be started to its program.
	// A rule that calls any other could not be checked. With any, the files are copied to a temporary folder during a check.
	Providers map[string]string
}

// Lint checks every skill and plugin in fsys. To check many file systems, use a [Linter].
//
// If something could not be checked, or there is nothing to check, the error
// is [ErrUnchecked], and comes with the report on all the rest.
func Lint(ctx context.Context, fsys fs.FS, options Options) (*Report, error) {
	if options.PackFiles == nil && len(options.Packs) > 0 && !options.isUpload(fsys) {
		options.PackFiles = fsys
	}
	linter, err := New(options)
	if err != nil {
		return nil, err
	}
	defer linter.Close()
	return linter.Lint(ctx, fsys)
}

func (o Options) isUpload(fsys fs.FS) bool {
	_, isArchive := fsys.(*archive.Files)
	return o.Upload || isArchive
}

// A Linter checks file systems with packs that it has loaded once. It is safe for concurrent use.
type Linter struct {
	options Options
	// packs is the project that policy was loaded from.
	packs  *config.Config
	policy *engine.Policy
}

// New loads the packs. The caller should call [Linter.Close].
func New(options Options) (*Linter, error) {
	if options.PackFiles != nil && len(options.Packs) == 0 {
		return nil, errors.New("no pack of PackFiles would apply; name those that should in Packs")
	}
	files := options.PackFiles
	if files == nil {
		files = noFiles{}
	}
	chosen := options.setup()
	chosen.Shared = true
	if len(chosen.Packs) == 0 {
		chosen.Packs = []string{config.DefaultPack}
	}
	packs, err := setup.OpenMounted(files, false, chosen)
	if err != nil {
		return nil, err
	}
	policy, err := packs.Policy(".")
	if err != nil {
		return nil, masked(packs.Gate, err)
	}
	return &Linter{options: options, packs: packs, policy: policy}, nil
}

// Lint is the package's [Lint] with the linter's options. A skillcheck.toml in fsys, if it applies, is loaded on each call.
func (l *Linter) Lint(ctx context.Context, fsys fs.FS) (*Report, error) {
	if fsys == nil {
		return nil, errors.New("the file system is nil")
	}
	chosen := l.options.setup()
	chosen.Loaded = l.policy
	cfg, err := setup.OpenMounted(fsys, l.options.isUpload(fsys), chosen)
	if err != nil {
		return nil, err
	}
	defer cfg.Close()
	linted, err := lint.Run(ctx, cfg, lint.Options{})
	if err != nil {
		return nil, masked(cfg.Gate, err)
	}
	linted.Notices = append(linted.Notices, cfg.Project.EncodingNotices()...)
	for _, name := range slices.Sorted(maps.Keys(l.options.Providers)) {
		if !cfg.Requires(name) {
			linted.Notices = append(linted.Notices, fmt.Sprintf("no pack in use lists the provider %q in requires", name))
		}
	}
	cfg.Gate.MaskAll(linted)
	return reportOf(linted)
}

// Close ends the providers that the linter has started.
func (l *Linter) Close() { l.packs.Close() }

// ReadArchive returns the files of a .skill or .zip archive, which stays in use. It refuses
// one that is damaged, has a link, a doubled name or an entry that leads out of it, or
// unpacks to more than 256 MiB or 50,000 entries.
func ReadArchive(ctx context.Context, content io.ReaderAt, size int64) (fs.FS, error) {
	files, err := archive.Read(ctx, content, size)
	if err != nil {
		return nil, masked(nil, err)
	}
	return files, nil
}

// setup gives each run a gate of its own, so that what one project calls a secret is nothing to the next.
func (o Options) setup() setup.Options {
	return setup.Options{Version: engine.Release, Gate: redact.NewGate(nil), Packs: o.Packs, LintOnly: true, Providers: o.Providers}
}

// masked returns an error without the secrets in the lines that it quotes.
func masked(gate *redact.Gate, err error) error {
	if text := gate.Mask(err.Error()); text != err.Error() {
		return errors.New(text)
	}
	return err
}

type noFiles struct{}

func (noFiles) Open(string) (fs.File, error) { return nil, fs.ErrNotExist }
