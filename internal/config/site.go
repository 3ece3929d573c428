package config

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/skillcheck/skillcheck/internal/sys/project"
)

// A site is the configurations that hold in a folder. Folders that have the same ones share it.
type site struct {
	// files are their absolute paths, outermost first.
	files []string
	// inherited is the number of those that lie above repository, in a superproject.
	inherited int
	// repository is the root of the folder's repository, or "".
	repository string
	err        error
}

// siteOf returns the site of a file or folder. The caller holds the lock.
func (c *Config) siteOf(path string) *site {
	abs := c.Project.Abs(path)
	if c.Project.IsFile(abs) {
		abs = filepath.Dir(abs)
	}
	return c.siteIn(c.realFolder(abs))
}

func (c *Config) siteIn(dir string) *site {
	if c.sites[dir] == nil {
		c.sites[dir] = c.enter(dir)
	}
	return c.sites[dir]
}

// enter adds a folder's own configuration, if it has one that applies, to those above it.
func (c *Config) enter(dir string) *site {
	above := &site{}
	// A repository that is linked in from outside the project is held to the rules around the link.
	if c.Project.IsGitRoot(dir) && !c.Project.IsLinked(dir) && c.repositories.RootOf(dir) == dir {
		above = c.aboveRepository(dir)
	} else if parent := filepath.Dir(dir); parent != dir {
		above = c.siteIn(parent)
	}
	if above.err != nil {
		return above
	}
	file, err := c.Project.AnyCase(filepath.Join(dir, FileName))
	if err != nil {
		file = filepath.Join(dir, FileName) // The error counts only if the folder does.
	} else if err = c.checkCheckedOut(above, file); err == nil && c.isAbsent(file) {
		return c.withoutMisnamed(above, dir)
	}
	if !c.heeds(above, file) {
		return above
	}
	if len(above.files) > 0 && !c.Replaced() {
		outer, err := c.cached(above.files, nil)
		if err != nil {
			return &site{err: err}
		}
		if outer.SetsAside(c.Project.Display(dir)) {
			return above
		}
	}
	return &site{files: append(slices.Clip(above.files), file), inherited: above.inherited, repository: above.repository, err: err}
}

// checkCheckedOut returns an error if git tracks a configuration that the checkout lacks, in a folder that it has.
func (c *Config) checkCheckedOut(above *site, file string) error {
	if above.repository == "" || c.Replaced() {
		return nil
	}
	err := c.Checkout.CheckHas(file)
	if err != nil && c.Checkout.GapAt(filepath.Dir(file)) != "" {
		return nil // The search reports the folder.
	}
	return err
}

// withoutMisnamed returns the site of a folder that has no configuration. If the project's
// root has a file that was meant for one, the site is an error.
func (c *Config) withoutMisnamed(above *site, dir string) *site {
	if dir != c.Project.Root || c.Replaced() {
		return above
	}
	for _, name := range []string{"." + FileName, FileName + ".txt"} {
		if file := filepath.Join(dir, name); c.Project.IsFile(file) {
			return &site{err: fmt.Errorf("%s would not be read; rename it to %s", c.Project.Display(file), FileName)}
		}
	}
	return above
}

// isAbsent reports whether there is no such file. One that its folder lists is there, even if nothing else can be learnt of it.
func (c *Config) isAbsent(file string) bool {
	if _, err := c.Project.Lstat(file); err == nil || errors.Is(err, fs.ErrNotExist) {
		return err != nil
	}
	entries, _ := c.Project.ReadDir(filepath.Dir(file)) // A folder that cannot be listed is reported by the search.
	return !slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == filepath.Base(file) })
}

// aboveRepository returns the site with which a repository starts. A submodule has the configurations
// that hold around it, wherever the command started, and any other repository has none.
func (c *Config) aboveRepository(root string) *site {
	if c.repositories.Superproject(root) == "" {
		c.noteClone(root)
		return &site{repository: root}
	}
	around := c.siteIn(filepath.Dir(root))
	if len(around.files) > 0 && !c.heedsSuperproject(root) {
		return &site{repository: root}
	}
	return &site{files: around.files, inherited: len(around.files), repository: root, err: around.err}
}

// noteClone tells of a repository within the project to which the configuration around it does not apply.
func (c *Config) noteClone(root string) {
	if root == c.Project.Root || !project.Within(c.Project.Root, root) || c.Replaced() {
		return
	}
	if around := c.siteIn(filepath.Dir(root)); len(around.files) > 0 {
		const notice = "%s is a repository of its own, so %s does not apply to it; make it a submodule, or pass that file to --pack"
		c.notices[fmt.Sprintf(notice, c.Project.Display(root), c.Project.Display(around.files[len(around.files)-1]))] = true
	}
}

// own returns the configurations that are there too when the repository is cloned alone.
func (s *site) own() []string { return s.files[s.inherited:] }

// Real returns the one absolute name that a path has for globs and baselines,
// whichever links led to its folder. The path need not exist.
func (c *Config) Real(path string) string {
	abs := c.Project.Abs(path)
	return filepath.Join(c.realFolder(filepath.Dir(abs)), filepath.Base(abs))
}

// realFolder follows the links in a folder's path, apart from one that leads out of
// the project: what lies there belongs to the place of the link.
func (c *Config) realFolder(dir string) string {
	parent := filepath.Dir(dir)
	if known, ok := c.realFolders.Load(dir); ok {
		return known.(string)
	}
	if parent == dir || dir == c.Project.Dir {
		return dir
	}
	path := filepath.Join(c.realFolder(parent), filepath.Base(dir))
	if info, err := c.Project.Lstat(path); err == nil && !info.IsDir() {
		if target, err := c.Project.RealPath(path); err == nil && c.follows(path, target) {
			path = target
		}
	}
	c.realFolders.Store(dir, path)
	return path
}

func (c *Config) follows(link, target string) bool {
	if root := c.Project.GitRoot(filepath.Dir(link)); root != "" {
		return project.Within(root, target) || project.Within(c.Project.Root, target)
	}
	root := c.Project.Root
	return !project.Within(root, link) || project.Within(root, target) || c.Project.GitRoot(target) != ""
}
