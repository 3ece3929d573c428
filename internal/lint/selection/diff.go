package selection

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/skill/discover"
	"github.com/skillcheck/skillcheck/internal/sys/git"
	"github.com/skillcheck/skillcheck/internal/sys/project"
)

// Git's modes for what is not there, a program, a link and a submodule.
const (
	modeAbsent     = "000000"
	modeExecutable = "100755"
	modeLink       = "120000"
	modeSubmodule  = "160000"
)

var errUnrelated = errors.New("has no commit in common with HEAD")

// FindChanges lists what differs, committed or not, from the point at which HEAD left
// the ref, in the repository of each path, or of the working directory if there are none.
// Without a ref it returns nil.
func (o Options) FindChanges(ctx context.Context, p *project.Project, paths []string) (*Changes, error) {
	if o.Changed == "" {
		return nil, nil
	}
	changes, err := Since(ctx, p, o.Changed, paths)
	if err != nil {
		return nil, fmt.Errorf("--changed: %w", err)
	}
	return changes, nil
}

// Since is [Options.FindChanges] for any ref, whichever flag gave it.
func Since(ctx context.Context, p *project.Project, ref string, paths []string) (*Changes, error) {
	if !p.IsOnDisk() {
		return nil, errors.New("git can compare only files that lie on the disk")
	}
	if len(paths) == 0 {
		paths = []string{"."}
	}
	changes, repositories := newChanges(p), discover.NewRepositories(p)
	for _, path := range paths {
		root := repositories.RootOf(path)
		if root == "" {
			return nil, fmt.Errorf("%s is not in a git repository", p.Abs(path))
		}
		root, err := p.RealPath(root)
		if err == nil && !changes.roots[root] {
			changes.roots[root] = true
			err = changes.addSince(ctx, root, ref)
			changes.addAround(ctx, repositories.Superproject(root))
		}
		if err != nil {
			return nil, err
		}
	}
	slices.Sort(changes.links)
	return changes, nil
}

// addAround takes in a superproject, if there is one, since its packs apply. The ref is not one of its own.
func (c *Changes) addAround(ctx context.Context, superproject string) {
	if superproject == "" {
		return
	}
	if c.around == nil {
		c.around = newChanges(c.project)
	}
	if err := c.around.addSince(ctx, superproject, "HEAD"); err != nil {
		c.around.add(superproject)
	}
	slices.Sort(c.around.links)
}

// A diff adds the changes of one repository. It asks only git's plumbing, which
// settings such as a submodule's "ignore" do not sway.
type diff struct {
	*Changes
	root string
	git  *git.Local
}

// A tracked is what git holds for a path.
type tracked struct{ mode, id string }

func (c *Changes) addSince(ctx context.Context, root, ref string) error {
	local, err := git.OpenLocal(ctx, root)
	if err != nil {
		return err
	}
	commit, err := forkPoint(ctx, local, ref)
	if err != nil {
		return err
	}
	c.bases[root] = base{git: local, commit: commit}
	d := diff{Changes: c, root: root, git: local}
	if err := d.addStaged(ctx, commit); err != nil {
		return err
	}
	return d.addUnstaged(ctx)
}

// forkPoint returns the commit at which HEAD left a ref.
func forkPoint(ctx context.Context, local *git.Local, ref string) (string, error) {
	commit, err := local.Commit(ctx, ref)
	if err == nil {
		commit, err = local.Run(ctx, "merge-base", commit, "HEAD")
	}
	if _, isSilent := errors.AsType[*exec.ExitError](err); isSilent {
		err = fmt.Errorf("%s %w", ref, errUnrelated)
	}
	if errors.Is(err, git.ErrUnknownRef) || errors.Is(err, errUnrelated) {
		return "", fmt.Errorf("%w; a shallow clone has to fetch the history that it shares with %s", err, ref)
	}
	return strings.TrimSpace(commit), err
}

// addStaged adds what differs between a commit and the index.
func (d diff) addStaged(ctx context.Context, base string) error {
	items, err := d.git.List(ctx, "diff-index", "-z", "--cached", "--raw", "--no-renames", "--ignore-submodules=none", base, "--")
	if err != nil && d.isPartialClone(ctx) {
		return fmt.Errorf("%w; in a clone without trees, fetch them first with git ls-tree -r %s", err, base)
	}
	if err != nil {
		return err
	}
	for pair := range slices.Chunk(items, 2) {
		fields := strings.Fields(strings.TrimPrefix(pair[0], ":")) // The old and the new mode, then the old and the new id.
		d.addChanged(ctx, pair[1], tracked{mode: fields[0], id: fields[2]})
	}
	return nil
}

func (d diff) isPartialClone(ctx context.Context) bool {
	_, err := d.git.Run(ctx, "config", "--get-regexp", `^(remote\..*\.promisor|extensions\.partialclone)$`)
	return err == nil
}

// addUnstaged adds what differs between the index and the files, in submodules too.
func (d diff) addUnstaged(ctx context.Context) error {
	entries, err := d.git.List(ctx, "ls-files", "-z", "--stage", "-v")
	if err != nil {
		return err
	}
	index := map[string]tracked{}
	for _, entry := range entries {
		head, name, _ := strings.Cut(entry, "\t")
		fields := strings.Fields(head) // A tag, the mode and the id.
		index[name] = tracked{mode: fields[1], id: fields[2]}
		d.addTracked(ctx, name, fields[0], index[name])
	}
	names, err := d.git.List(ctx, "ls-files", "-z", "--modified", "--others", "--exclude-standard")
	for _, name := range names {
		_, isTracked := index[name]
		_, err := d.project.Lstat(filepath.Join(d.root, name))
		if isSetAside := !isTracked && errors.Is(err, fs.ErrNotExist); !isSetAside { // --tracked hides such a file.
			d.addChanged(ctx, name, index[name])
		}
	}
	return err
}

func (d diff) addTracked(ctx context.Context, name, tag string, entry tracked) {
	path := filepath.Join(d.root, name)
	d.tracked[path] = true
	switch {
	case entry.mode == modeLink:
		d.links = append(d.links, path)
	case entry.mode == modeSubmodule && d.project.IsGitRoot(path) && !d.project.IsLinked(path):
		// If its commit is another, the whole of it has changed already.
		if err := d.addSince(ctx, path, "HEAD"); err != nil {
			d.add(path)
		}
	}
	const upToDate = "H"
	if tag != upToDate && d.project.Exists(path) { // Git was told not to look at it.
		d.add(path)
	}
}

// addChanged adds a path, given what was there before.
func (d diff) addChanged(ctx context.Context, name string, old tracked) {
	path := filepath.Join(d.root, name)
	d.add(path)
	if _, isStaged := d.files[path]; !isStaged {
		d.files[path] = former{tracked: old, git: d.git}
	}
	if strings.EqualFold(filepath.Base(path), "SKILL.md") && !d.project.Exists(path) {
		d.add(filepath.Dir(path)) // What were its fixtures are skills now.
	}
	if old.mode == modeLink {
		d.addFormerTarget(ctx, path, old.id)
	}
}

// addFormerTarget adds the folder that a link used to lead to, since the places of
// the skills in there decide which hosts they are for.
func (d diff) addFormerTarget(ctx context.Context, link, id string) {
	written, err := d.git.Run(ctx, "cat-file", "blob", id)
	if err != nil {
		d.add(d.root) // A partial clone does not know where it led.
		return
	}
	if !filepath.IsAbs(written) {
		written = filepath.Join(filepath.Dir(link), written)
	}
	target, err := d.project.RealPath(written)
	if err == nil && d.project.IsFolder(target) {
		d.add(target)
	}
}
