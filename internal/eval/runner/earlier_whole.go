package runner

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/skillcheck/skillcheck/internal/agent/launch"
	"github.com/skillcheck/skillcheck/internal/eval/cases"
	"github.com/skillcheck/skillcheck/internal/eval/recording"
	"github.com/skillcheck/skillcheck/internal/sys/git"
	"github.com/skillcheck/skillcheck/internal/text/shell"
)

// givePlugins gives a trial's control its plugins as the ref has them. Where the ref has none, it gets the skills alone.
func (earlier *earlierSkills) givePlugins(ctx context.Context, t *trial) error {
	for _, now := range t.plugins {
		isOwn := slices.Contains(t.PluginDirs, now.source.Dir)
		needsRef := func(dir string) bool {
			return now.Skills[filepath.Base(dir)] != "" && (t.isUnderTest(dir) || earlier.isVersioned(ctx, dir))
		}
		if !isOwn && !slices.ContainsFunc(t.job.Skills, needsRef) {
			t.control.plugins = append(t.control.plugins, now)
			continue
		}
		former, err := earlier.formerOf(ctx, now.source.Dir)
		if errors.Is(err, fs.ErrNotExist) {
			t.isUnedited = false
			continue
		} else if err != nil {
			return err
		}
		pl := cases.OpenPlugin(former.view, former.dir)
		if pl.NeedsManifest() && !now.source.NeedsManifest() && !isOwn || !isFolderName(pl.Name()) {
			t.isUnedited = false
			continue
		}
		was, isSame, err := earlier.wholeOf(ctx, t.control, former, pl, now)
		if err != nil {
			return err
		}
		if err := earlier.checkPluginTrust(pl); err != nil {
			t.err, t.control, t.isUnedited = errors.New("in "+earlier.Against+", "+err.Error()), nil, false
			return nil
		}
		t.control.plugins, t.isUnedited = append(t.control.plugins, was), t.isUnedited && isSame
	}
	return nil
}

// wholeOf lays out a former plugin without the control's skills, which have copies of their own.
// What git ignores has no earlier version, so both sides get it as it is now.
func (earlier *earlierSkills) wholeOf(
	ctx context.Context, control *trial, former formerFolder, pl *cases.Plugin, now *wholePlugin,
) (was *wholePlugin, isSame bool, err error) {
	was = &wholePlugin{Plugin: describe(pl), source: pl}
	var places []string
	for _, dir := range control.job.Skills {
		name := filepath.Base(dir)
		isIt := func(place string) bool { return filepath.Base(place) == name || nameIn(pl, place) == now.Skills[name] }
		if i := slices.IndexFunc(pl.OwnSkills(), isIt); i >= 0 {
			places = append(places, pl.OwnSkills()[i])
			was.Skills[name] = nameIn(pl, pl.OwnSkills()[i])
		} else if place := now.Skills[name]; place != "" && !earlier.isTracked(now.source.Dir, place, former) {
			was.Skills[name] = place
		}
	}
	reach, _ := pl.Reach(places) // A link out of the commit is reported as the files are read.
	copied, err := earlier.formerFiles(ctx, control, former, was)
	if err != nil {
		return nil, false, err
	}
	isSame = true
	left := maps.Clone(copied.files)
	for _, in := range now.inputs {
		old, existed := left[in.Path]
		delete(left, in.Path)
		digest := recording.Digest(old.Content)
		if slices.Contains(now.Manifests, in.Path) {
			digest = manifestDigest(old.Content)
		}
		isAlike := existed && digest == in.digest && in.runsLike(old)
		switch {
		case isAlike, !existed && earlier.cfg.Checkout.Ignores(in.Source):
			in.Plugin = was.Name
			was.Files = append(was.Files, in.Input)
		case existed:
			was.Files = append(was.Files, launch.Input{Plugin: was.Name, Path: in.Path, Source: filepath.Join(copied.dir, in.Path)})
			isSame = isSame && in.incidental && !reach[in.Path] && !isScript(in.Path, old)
		default:
			isSame = isSame && in.incidental
		}
	}
	for name, old := range left {
		was.Files = append(was.Files, launch.Input{Plugin: was.Name, Path: name, Source: filepath.Join(copied.dir, name)})
		isSame = isSame && !reach[name] && !isScript(name, old)
	}
	return was, isSame, nil
}

// isScript reports a file that an agent may find and run although no part of its plugin names it.
func isScript(name string, file git.File) bool {
	return file.Executable || shell.IsScript(name, file.Content)
}

// isTracked reports whether a skill of a plugin lies in the repository of a revision, and is not ignored there.
func (earlier *earlierSkills) isTracked(plugin, place string, former formerFolder) bool {
	dir := filepath.Join(plugin, place)
	return earlier.cfg.Project.GitRoot(dir) == former.root && !earlier.cfg.Checkout.Ignores(filepath.Join(dir, "SKILL.md"))
}

// An earlierCopy is some files of a former plugin, and the folder that they are laid out in.
type earlierCopy struct {
	dir   string
	files map[string]git.File
}

// formerFiles returns the Files that a former plugin has for a control. The cases of a suite share them.
func (earlier *earlierSkills) formerFiles(
	ctx context.Context, control *trial, former formerFolder, was *wholePlugin,
) (earlierCopy, error) {
	wanted := map[string]bool{}
	for _, name := range was.source.Files() {
		if was.skillWith(name) == "" && !earlier.isOfCases(control.entry, was.source, filepath.Join(former.dir, name)) {
			for ; name != "."; name = path.Dir(name) {
				wanted[name] = true // A folder on the way may be a link.
			}
		}
	}
	key := digestOf(append(slices.Sorted(maps.Keys(wanted)), former.dir))
	if copied, isKnown := earlier.pluginCopies[key]; isKnown {
		return copied, nil
	}
	inside, err := filepath.Rel(former.root, former.dir)
	if err != nil {
		return earlierCopy{}, err
	}
	isWanted := func(name string) bool { return wanted[name] }
	copied := earlierCopy{dir: filepath.Join(earlier.scratch, "plugin-"+strconv.Itoa(len(earlier.pluginCopies)))}
	copied.files, err = former.repository.Files(ctx, former.commit, filepath.ToSlash(inside), isWanted, earlier.cfg.Project.ReadAll)
	if err != nil {
		return earlierCopy{}, err
	}
	earlier.pluginCopies[key] = copied
	return copied, layOut(copied.dir, copied.files)
}
