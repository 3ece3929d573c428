package runner

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/skillcheck/skillcheck/internal/eval/cases"
	"github.com/skillcheck/skillcheck/internal/eval/recording"
	"github.com/skillcheck/skillcheck/internal/skill/discover"
	"github.com/skillcheck/skillcheck/internal/sys/git"
	"github.com/skillcheck/skillcheck/internal/sys/project"
)

// earlierSkills are copies of skills as they are in the ref of --against.
type earlierSkills struct {
	*session
	// scratch holds the copies.
	scratch string
	copies  map[copyKey]earlierSkill
	byRoot  map[string]*revision
	// pluginCopies holds the files of plugins, by a digest of their folder and their names.
	pluginCopies map[string]earlierCopy
}

// A copyKey is the folder of a skill in the ref, and that in the working tree.
type copyKey struct{ former, present string }

type earlierSkill struct {
	dir    string
	isSame bool
}

// giveControl gives a trial a twin that has its skills as the ref has them.
func (earlier *earlierSkills) giveControl(ctx context.Context, t *trial) error {
	if t.err != nil {
		return nil
	}
	if len(t.job.Skills)+len(t.plugins) == 0 {
		return fmt.Errorf("%s installs no skill, so --against has none to compare; select others with --case", t.Path)
	}
	find := earlier.ofCase
	if t.Format == cases.FormatPlugin {
		find = earlier.ofPlugins
	}
	skills, err := find(ctx, t.entry)
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(skills) == 0 && len(t.job.Skills) > 0 {
		t.err = fmt.Errorf("%s is not in %s; --ablate compares a new skill with none, and a move counts once it is staged",
			t.tested(earlier.cfg.Project), earlier.Against)
		return nil
	}
	if err != nil {
		return fmt.Errorf("--against %s: %w", earlier.Against, err)
	}
	twin, c := *t.entry, *t.Case
	c.Name += " at " + earlier.Against
	twin.Case = &c
	twin.job.Withheld = func(file string) bool { return !project.Within(earlier.scratch, file) && t.job.Withheld(file) }
	twin.job.Skills = nil
	t.isUnedited = len(skills) == len(t.job.Skills)
	for _, was := range skills {
		twin.job.Skills = append(twin.job.Skills, was.dir)
		t.isUnedited = t.isUnedited && was.isSame
	}
	t.control = &trial{entry: &twin, agent: t.agent, model: t.model, recording: t.recording, isControl: true}
	if err := earlier.givePlugins(ctx, t); err != nil {
		return fmt.Errorf("--against %s: %w", earlier.Against, err)
	}
	return nil
}

// tested returns the folder of the skill or the plugin that a case is there to test.
func (e *entry) tested(p *project.Project) string {
	if e.Format == cases.FormatPlugin {
		return e.suite.root
	}
	return p.Display(e.job.Skills[0])
}

// ofCase returns the earlier versions of the skills that a case installs. One that is new is
// left out, unless it owns the case.
func (earlier *earlierSkills) ofCase(ctx context.Context, e *entry) (skills []earlierSkill, err error) {
	installed, _ := earlier.skillsOf(e) // The plan has found them all.
	for _, dir := range e.job.Skills {
		found := installed[slices.IndexFunc(installed, func(found discover.Skill) bool { return found.Dir == dir })]
		if !e.isUnderTest(dir) && !earlier.isVersioned(ctx, dir) {
			skills = append(skills, earlierSkill{dir: dir, isSame: true})
			continue
		}
		was, err := earlier.ofSkill(ctx, e, append([]string{dir}, found.Places...)...)
		isOwner := e.suite.owner != nil && e.suite.owner.Found.Dir == dir
		if errors.Is(err, fs.ErrNotExist) && !isOwner {
			continue
		}
		if err != nil {
			return nil, err
		}
		skills = append(skills, was)
	}
	return skills, nil
}

// isVersioned reports that the ref could have the skill in a folder: its repository has the ref, and does not ignore it.
func (earlier *earlierSkills) isVersioned(ctx context.Context, dir string) bool {
	actual, err := earlier.cfg.Project.RealPath(dir)
	if err != nil {
		return false
	}
	r, err := earlier.revisionAt(ctx, actual)
	if err != nil {
		return errors.Is(err, errLacksPin)
	}
	return r.view.Exists(actual) || !earlier.cfg.Checkout.Ignores(filepath.Join(actual, "SKILL.md"))
}

// ofSkill returns the earlier version of an installed skill, given its folder and then the links to it.
func (earlier *earlierSkills) ofSkill(ctx context.Context, e *entry, places ...string) (earlierSkill, error) {
	former, err := earlier.formerOf(ctx, places...)
	if err != nil {
		return earlierSkill{}, err
	}
	return earlier.copyOf(ctx, former, places[0], e.suite.installed[places[0]])
}

// copyOf lays out a former folder under the name of dir, which has the present files, if any. What git
// ignores has no earlier version, so both get it as it is now.
func (earlier *earlierSkills) copyOf(
	ctx context.Context, former formerFolder, dir string, present map[string]input,
) (earlierSkill, error) {
	key := copyKey{former.dir, dir}
	if was, ok := earlier.copies[key]; ok {
		return was, nil
	}
	files, err := former.files(ctx, earlier.cfg.Project)
	if err != nil {
		return earlierSkill{}, err
	}
	was := earlierSkill{dir: filepath.Join(earlier.scratch, strconv.Itoa(len(earlier.copies)), filepath.Base(dir)), isSame: true}
	left := maps.Clone(files)
	for _, in := range present {
		old, existed := left[in.Path]
		switch {
		case in.incidental && !existed, existed && in.runsLike(old) && recording.Digest(old.Content) == in.digest:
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
	earlier.copies[key] = was
	return was, layOut(was.dir, files)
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
