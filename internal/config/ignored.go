package config

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/config/lockfile"
	"github.com/skillcheck/skillcheck/internal/rules/engine"
	"github.com/skillcheck/skillcheck/internal/rules/pack"
	"github.com/skillcheck/skillcheck/internal/skill/discover"
	"github.com/skillcheck/skillcheck/internal/sys/project"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

const trustAdvice = "pass --trust to let the checkout's own files read it"

// isPrivate reports whether the checkout's files must not see the file at a real path.
// What git ignores, such as .env, belongs to whoever runs the check.
func (c *Config) isPrivate(target string) bool {
	if c.Trust || target == "" || !c.Personal.Ignores(target) || c.isInUpload(target) {
		return false
	}
	if !c.Project.Holds(target) && !c.inCheckout(target) {
		return false // It lies in the workspace of a case or an example.
	}
	for dir := range project.Upward(filepath.Dir(target)) {
		if files, ok := c.ownSkills.Load(dir); ok {
			return !slices.Contains(files.(*project.Tree).Names(), project.Below(dir, target))
		}
	}
	return true
}

// isInUpload reports whether a path lies in an archive that the user named, which git may well ignore.
func (c *Config) isInUpload(path string) bool {
	for dir := range project.Upward(path) {
		if _, ok := c.uploads.Load(dir); ok {
			return true
		}
	}
	return false
}

// fromCheckout reports whether whoever wrote the checked files may have written a pack too.
func (c *Config) fromCheckout(packPath string) bool {
	if !c.Replaced() {
		return true
	}
	target, err := c.Project.RealPath(packPath)
	return err != nil || c.inCheckout(target) || c.inCheckout(c.Real(packPath))
}

// inCheckout reports whether a real path lies in one of the checkout's folders.
func (c *Config) inCheckout(path string) bool {
	return slices.ContainsFunc(c.checkoutFolders(), func(dir string) bool { return project.Within(dir, path) })
}

// findCheckoutFolders returns the named folders, their repositories and the project's, and the superprojects of those.
func findCheckoutFolders(p *project.Project, named []string) []string {
	folders, repositories := slices.Clone(named), discover.NewRepositories(p)
	for _, dir := range append([]string{p.Root}, named...) {
		for root := p.GitRoot(dir); root != ""; root = repositories.Superproject(root) {
			folders = append(folders, root)
		}
	}
	slices.Sort(folders)
	return slices.Compact(folders)
}

func (c *Config) mayRead(packPath string, file *engine.File) error {
	if c.isPrivate(file.Origin) && c.fromCheckout(packPath) {
		return fmt.Errorf("git ignores %s; %s", c.Project.Display(file.Origin), trustAdvice)
	}
	return nil
}

// checkLinked refuses the real path of an ignored file that a link leads to.
func (c *Config) checkLinked(target string) error {
	if c.isPrivate(target) {
		return fmt.Errorf("leads to %s, which git ignores; %s", c.Project.Display(target), trustAdvice)
	}
	return nil
}

// checkPackFile refuses an ignored file that is read as a pack or a lock and is none, since
// the mistake would be shown with its line. An installed pack may well be ignored.
func (c *Config) checkPackFile(file *source.File) error {
	isLock := strings.EqualFold(filepath.Base(file.Origin), lockfile.FileName)
	if isLock || !c.isPrivate(file.Origin) {
		return nil
	}
	if parsed, err := pack.Parse(file); err != nil || parsed.Name.Text == "" {
		return fmt.Errorf("git ignores %s, and it is no valid pack; %s", c.Project.Display(file.Origin), trustAdvice)
	}
	return nil
}

// Admitter returns a test that refuses a file if, among the facts, it would show an ignored file to a pack of the checkout.
func (c *Config) Admitter(policies ...*engine.Policy) func(*source.File) error {
	var packs []string
	for _, policy := range policies {
		packs = append(packs, policy.Shapers()...)
	}
	return func(file *source.File) error {
		for _, pack := range packs {
			if err := c.mayRead(pack, file); err != nil {
				return err
			}
		}
		return nil
	}
}

// Hider returns a test for the real paths that a search for files must leave out, beyond what the repository
// ignores: those that only the user's global ignore file names, if a pack of the checkout could quote them.
func (c *Config) Hider(policies ...*engine.Policy) func(path string) bool {
	isUntrusted := slices.ContainsFunc(policies, c.isUntrusted)
	return func(path string) bool { return isUntrusted && c.hides(path) }
}

// isUntrusted reports whether the checkout can decide what a policy's findings quote, without the user's leave.
func (c *Config) isUntrusted(policy *engine.Policy) bool {
	return !c.Trust && slices.ContainsFunc(policy.Shapers(), c.fromCheckout)
}

func (c *Config) hides(path string) bool {
	if !c.Personal.Ignores(path) || c.Checkout.Ignores(path) {
		return false
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.notices["files that your global ignore file names were left out, since the checkout's packs could quote them; "+
		"pass --trust to check them"] = true
	return true
}

// Admit takes out of a skill's files those that [Config.Hider] tells, so nothing may be using them yet.
// It returns an error if the facts about the skill would still show an ignored file to a pack
// of the checkout, through a link. A skill that git ignores as a whole was
// chosen by the user, and its own files may be read from then on.
func (c *Config) Admit(policy *engine.Policy, found discover.Skill) error {
	if !c.isUntrusted(policy) {
		return nil
	}
	dir := found.Files.Real()
	if c.Personal.Ignores(filepath.Join(dir, found.FileName)) {
		c.ownSkills.Store(dir, found.Files)
		return nil
	}
	found.Files.Omit(func(name string) bool { return c.hides(filepath.Join(dir, name)) })
	for _, name := range found.Files.Names() {
		// A walk that came through a link may have started in an ignored folder.
		if dir == found.Dir && !found.Files.IsLink(name) {
			continue
		}
		if target, err := c.Project.RealPath(filepath.Join(dir, name)); err == nil && c.isPrivate(target) {
			return fmt.Errorf("%s leads to %s, which git ignores; %s",
				c.Project.Display(filepath.Join(found.Dir, name)), c.Project.Display(target), trustAdvice)
		}
	}
	return nil
}
