package runner

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/skill/discover"
	"github.com/skillcheck/skillcheck/internal/sys/project"
	"github.com/skillcheck/skillcheck/internal/text/glob"
	"github.com/skillcheck/skillcheck/internal/text/source"
	"github.com/skillcheck/skillcheck/sdk"
)

// hasArtifacts reports whether a case has assertions and a folder of output, which the options allow to stand in for a run.
func (s *session) hasArtifacts(e *entry) (bool, error) {
	if e.Artifacts == "" || len(e.Assertions) == 0 || s.Mode != Offline || s.Agent != "" || len(s.Models) > 0 {
		return false, nil
	}
	dir, err := s.cfg.Project.ResolveRead(e.Artifacts)
	if err != nil {
		return false, source.Errorf(e.Span, "its artifacts cannot be checked: %v", err)
	}
	info, err := s.cfg.Project.Stat(dir)
	if errors.Is(err, fs.ErrPermission) {
		return false, source.Errorf(e.Span, "its artifacts cannot be checked: %v", err)
	}
	return err == nil && info.IsDir(), nil
}

// artifactsOf returns a run of which nothing is known but the files in the case's folder of output.
func (s *session) artifactsOf(t *trial) *attempt {
	p := s.cfg.Project
	withheld, err := s.cfg.Withheld(t.suite.root)
	if err != nil {
		return &attempt{err: err}
	}
	isWithheld := func(name string) bool { return !s.cfg.Trust && withheld(p.Abs(path.Join(t.Artifacts, name))) }
	files := artifacts{Tree: p.Tree(t.Artifacts), isWithheld: isWithheld, checkout: s.cfg.Checkout}
	if err := s.cfg.Checkout.CheckWhole(files.Real()); err != nil {
		return &attempt{err: err}
	}
	return &attempt{trace: &sdk.Trace{Skills: []string{}}, artifacts: files}
}

// artifacts are the files of a folder that a case names. A failed assertion quotes what it read,
// so they leave out the user's secrets.
type artifacts struct {
	*project.Tree
	isWithheld func(name string) bool
	checkout   *discover.Checkout
}

// checkFetched returns an error if a file only stands for one that the checkout lacks.
func (a artifacts) checkFetched(name string) error {
	if cause := a.checkout.GapAt(filepath.Join(a.Real(), name)); cause != "" {
		return fmt.Errorf("%s cannot be checked: %s", name, cause)
	}
	return nil
}

func (a artifacts) Size(name string) (int64, error) {
	if err := a.checkFetched(name); err != nil {
		return 0, err
	}
	return a.Tree.Size(name)
}

// Glob also finds the links that lead nowhere, which then cannot be read, and the files of a linked folder.
func (a artifacts) Glob(pattern string) ([]string, error) {
	names, err := a.Tree.Glob(pattern)
	if err != nil {
		return nil, err
	}
	var others []string
	linksOut := a.LinksOut()
	for _, link := range a.Links() {
		target := filepath.Join(a.Real(), link)
		if !a.Project().IsFolder(target) {
			others = append(others, link)
			continue
		}
		if slices.Contains(linksOut, link) && glob.MayEnter(path.Clean(pattern), link) {
			return nil, fmt.Errorf("%s is a link to a folder outside the project, so its files cannot be checked", link)
		}
		for _, name := range a.Project().Tree(target).Entries() {
			others = append(others, path.Join(link, name))
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(names, glob.Filter(path.Clean(pattern), others))))), nil
}

func (a artifacts) Read(name string) (*source.File, error) {
	if a.isWithheld(name) {
		return nil, fmt.Errorf("git ignores %s and it may hold secrets, so it is read only under --trust", name)
	}
	if err := a.checkFetched(name); err != nil {
		return nil, err
	}
	file, err := a.Tree.Read(name)
	if file != nil && strings.Contains(file.Text, "\x00") {
		return nil, nil // A tree reads any .md as text, and a recording does not.
	}
	return file, err
}
