package runner

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"

	"github.com/skillcheck/skillcheck/internal/agent/launch"
	"github.com/skillcheck/skillcheck/internal/eval/recording"
	"github.com/skillcheck/skillcheck/internal/sys/git"
	"github.com/skillcheck/skillcheck/internal/sys/project"
)

// earlierSkills are copies of skills as they are in the ref of --against.
type earlierSkills struct {
	*session
	// scratch holds the copies, and byDir finds them by the folder of the present skill.
	scratch string
	byDir   map[string]earlierSkill
}

type earlierSkill struct {
	dir    string
	isSame bool
}

// giveControl gives a trial a twin that has the earlier version of each skill under test.
func (earlier *earlierSkills) giveControl(ctx context.Context, t *trial) error {
	if t.err != nil {
		return nil
	}
	if len(t.job.Skills) == 0 {
		return fmt.Errorf("%s installs no skill, so --against has none to compare; select others with --case", t.Path)
	}
	twin, c := *t.entry, *t.Case
	c.Name += " at " + earlier.Against
	twin.Case = &c
	twin.job.Skills = slices.Clone(t.job.Skills)
	twin.job.Withheld = func(file string) bool { return !project.Within(earlier.scratch, file) && t.job.Withheld(file) }
	isUnedited := true
	for i, dir := range t.job.Skills {
		if !t.isUnderTest(dir) {
			continue
		}
		was, err := earlier.of(ctx, dir, t.suite.installed[dir])
		if errors.Is(err, fs.ErrNotExist) {
			t.err = fmt.Errorf("%s is not in %s; --ablate compares a new skill with none",
				earlier.cfg.Project.Display(dir), earlier.Against)
			return nil
		}
		if err != nil {
			return fmt.Errorf("--against %s: %w", earlier.Against, err)
		}
		twin.job.Skills[i] = was.dir
		isUnedited = isUnedited && was.isSame
	}
	t.isUnedited = isUnedited
	t.control = &trial{entry: &twin, agent: t.agent, model: t.model, recording: t.recording, isControl: true}
	return nil
}

// of returns the earlier version of the skill in dir, which has the present files. What git
// ignores has no earlier version, so both get it as it is now.
func (earlier *earlierSkills) of(ctx context.Context, dir string, present map[string]input) (earlierSkill, error) {
	if was, ok := earlier.byDir[dir]; ok {
		return was, nil
	}
	files, err := filesAt(ctx, earlier.cfg.Project, dir, earlier.Against)
	if err != nil {
		return earlierSkill{}, err
	}
	was := earlierSkill{dir: filepath.Join(earlier.scratch, strconv.Itoa(len(earlier.byDir)), filepath.Base(dir)), isSame: true}
	left := maps.Clone(files)
	for _, in := range present {
		old, existed := left[in.Path]
		sameMode := old.Executable == in.Executable || runtime.GOOS == "windows"
		switch {
		case in.incidental && !existed, existed && sameMode && recording.Digest(old.Content) == in.digest:
			// The working tree's copy has the line ends that a checkout gives it.
			content, err := earlier.cfg.Project.ReadAll(in.Source)
			if err != nil {
				return earlierSkill{}, err
			}
			files[in.Path] = git.File{Content: content, Executable: in.Executable}
			delete(left, in.Path)
		default:
			was.isSame = false
		}
	}
	was.isSame = was.isSame && len(left) == 0
	earlier.byDir[dir] = was
	return was, layOut(was.dir, files)
}

// filesAt returns the files that an agent would be given of the skill in dir, as a ref has them.
// If it has none, the error is [fs.ErrNotExist].
func filesAt(ctx context.Context, p *project.Project, dir, ref string) (map[string]git.File, error) {
	actual, err := p.RealPath(dir)
	if err != nil {
		return nil, err
	}
	root := p.GitRoot(actual)
	if root == "" {
		return nil, fmt.Errorf("%s is in no git repository", filepath.Base(dir))
	}
	repository, err := git.OpenLocal(ctx, root)
	if err != nil {
		return nil, err
	}
	commit, err := repository.Commit(ctx, ref)
	if err != nil {
		return nil, err
	}
	inside, err := filepath.Rel(root, actual)
	if err != nil {
		return nil, err
	}
	files, err := repository.Files(ctx, commit, filepath.ToSlash(inside), launch.IsPartOfSkill, p.ReadAll)
	if err == nil && len(files) == 0 {
		err = fs.ErrNotExist
	}
	return files, err
}

func layOut(dir string, files map[string]git.File) error {
	for name, file := range files {
		if !filepath.IsLocal(filepath.FromSlash(name)) {
			return fmt.Errorf("%q is no name for a file of a skill", name)
		}
		mode := fs.FileMode(0o644)
		if file.Executable {
			mode = 0o755
		}
		target := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(target), 0o700), os.WriteFile(target, file.Content, mode)); err != nil {
			return err
		}
	}
	return nil
}
