package launch

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/agent/cli"
	"github.com/skillcheck/skillcheck/internal/git"
	"github.com/skillcheck/skillcheck/internal/source"
)

// A workspace is the private folder of one run.
type workspace struct {
	// root holds dir, where the agent works, the CLI's settings, and temp unless that is shared.
	root, dir, temp string
	inputs          []Input
	// digests has the SHA-256 of each installed file by its path.
	digests map[string][]byte
	// skillFolders are the folders in which skills are installed.
	skillFolders []string
}

func newWorkspace() (*workspace, error) {
	root, err := privateFolder()
	if err != nil {
		return nil, fmt.Errorf("creating a workspace: %w", err)
	}
	w := &workspace{root: root, dir: filepath.Join(root, "work"), temp: filepath.Join(root, "tmp"), digests: map[string][]byte{}}
	if err := errors.Join(os.Mkdir(w.dir, 0o700), os.Mkdir(w.temp, 0o700)); err != nil {
		return nil, errors.Join(fmt.Errorf("creating a workspace: %w", err), os.RemoveAll(root))
	}
	return w, nil
}

// environment returns a job's environment, with the workspace's own folders.
func (w *workspace) environment(job *Job) cli.Env {
	env := cli.NewEnv(job.Env)
	env.Set(cli.Env{"PWD": w.dir, "TMPDIR": w.temp, "TEMP": w.temp, "TMP": w.temp})
	env.Drop(git.HookVariables...)
	return env
}

// install copies a job's fixtures, and its skills into each of the folders.
func (w *workspace) install(job *Job, skillFolders ...string) (err error) {
	if w.inputs, err = job.Inputs(); err != nil {
		return err
	}
	w.skillFolders = skillFolders
	for _, input := range w.inputs {
		folders := skillFolders
		if input.Skill == "" {
			folders = []string{""}
		}
		for _, folder := range folders {
			name := path.Join(folder, input.Skill, input.Path)
			if w.digests[name], err = copyFile(input.Source, filepath.Join(w.dir, filepath.FromSlash(name))); err != nil {
				return fmt.Errorf("copying %s into the workspace: %w", input.Source, err)
			}
		}
	}
	return nil
}

// copyFile copies a file with its permission to execute, and returns its [source.Digest].
func copyFile(from, to string) ([]byte, error) {
	in, err := os.Open(from)
	if err != nil {
		return nil, err
	}
	defer in.Close()
	info, err := in.Stat()
	if err == nil {
		err = os.MkdirAll(filepath.Dir(to), 0o755)
	}
	if err != nil {
		return nil, err
	}
	out, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o644|info.Mode()&0o111)
	if err != nil {
		return nil, err
	}
	hash := sha256.New()
	_, err = io.Copy(io.MultiWriter(out, hash), in)
	return hash.Sum(nil), errors.Join(err, out.Close())
}

// changes compares the workspace with what was installed.
func (w *workspace) changes() (written, removed []string, err error) {
	gone := maps.Clone(w.digests)
	maps.DeleteFunc(gone, func(name string, _ []byte) bool { return w.isLitter(name) })
	err = filepath.WalkDir(w.dir, func(file string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		name := filepath.ToSlash(strings.TrimPrefix(file[len(w.dir):], string(filepath.Separator)))
		before, installed := gone[name]
		delete(gone, name)
		switch litter := w.isLitter(name); {
		case litter && entry.IsDir():
			return fs.SkipDir
		case litter || !entry.Type().IsRegular():
			return nil
		case installed:
			if now, err := source.Digest(file); err != nil || bytes.Equal(now, before) {
				return err
			}
		}
		written = append(written, name)
		return nil
	})
	if err != nil {
		return nil, nil, fmt.Errorf("listing the files that the agent wrote: %w", err)
	}
	slices.Sort(written)
	return written, slices.Sorted(maps.Keys(gone)), nil
}

// isLitter reports that a path is a tool's own business: a cache, or what a host keeps beside its
// skills folder.
func (w *workspace) isLitter(name string) bool {
	parts := strings.Split(name, "/")
	return slices.ContainsFunc(parts, func(part string) bool {
		return part == ".git" || part == "node_modules" || part == "__pycache__" || part == ".venv"
	}) || len(parts) > 1 && slices.ContainsFunc(w.skillFolders, func(folder string) bool {
		return parts[0] == path.Dir(folder) && parts[1] != path.Base(folder)
	})
}

// removeAll also removes folders that were made read-only, as Go's module cache is.
func removeAll(root string) error {
	if os.RemoveAll(root) == nil {
		return nil
	}
	_ = filepath.WalkDir(root, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_ = os.Chmod(name, 0o700)
		}
		return nil
	})
	return os.RemoveAll(root)
}
