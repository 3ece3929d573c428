// Package baseline keeps the findings that a project has accepted for now.
package baseline

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/skillcheck/skillcheck/internal/document"
	"github.com/skillcheck/skillcheck/internal/plainjson"
	"github.com/skillcheck/skillcheck/internal/project"
	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/source"
)

// FileName is the name of a baseline. It lies beside skillcheck.toml, or else at the project's root.
const FileName = "skillcheck-baseline.json"

const version = 1

// A Baseline is the content of one file.
type Baseline struct {
	// Path is the file's display path.
	Path string

	project *project.Project
	// entries have display paths here, and paths relative to the file when stored.
	entries []result.Accepted
}

type stored struct {
	Version  int               `json:"version"`
	Accepted []result.Accepted `json:"accepted"`
}

// Read returns the baseline in a folder, which is empty if there is no file.
func Read(p *project.Project, dir string) (*Baseline, error) {
	b := &Baseline{Path: p.Display(filepath.Join(dir, FileName)), project: p}
	file, err := p.ReadFile(b.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return b, nil
	} else if err != nil {
		return nil, err
	}
	var content stored
	if err := plainjson.Decode(file.Text, &content); err != nil {
		if _, located := document.Parse(file); located != nil {
			return nil, fmt.Errorf("%w\nto start the baseline again, delete it and run lint --write-baseline", located)
		}
		return nil, source.Errorf(file.At(1, 1), "this is not a baseline, since %v; delete it and run lint --write-baseline", err)
	}
	if err := source.CheckVersion(file, content.Version, version); err != nil {
		return nil, err
	}
	for _, entry := range content.Accepted {
		entry.Path = p.Display(filepath.Join(dir, entry.Path))
		b.entries = append(b.entries, entry)
	}
	return b, nil
}

type key struct{ rule, path, fingerprint string }

// Filter parts the findings into new and accepted ones. Each entry accepts one finding. Of
// the entries left over, it returns those that this run looked for.
func (b *Baseline) Filter(findings []result.Finding, acceptable func(rule string) bool, lookedFor func(result.Accepted) bool,
) (fresh, accepted []result.Finding, unneeded []result.Accepted) {
	left := map[key]int{}
	for _, entry := range b.entries {
		left[key{entry.Rule, entry.Path, entry.Fingerprint}]++
	}
	fresh = slices.DeleteFunc(findings, func(f result.Finding) bool {
		k := key{f.Rule, f.Path, f.Fingerprint}
		if left[k] == 0 {
			return false
		}
		left[k]--
		if !acceptable(f.Rule) {
			return false
		}
		accepted = append(accepted, f)
		return true
	})
	for _, entry := range b.entries {
		if k := (key{entry.Rule, entry.Path, entry.Fingerprint}); left[k] > 0 && lookedFor(entry) {
			left[k]--
			unneeded = append(unneeded, entry)
		}
	}
	return fresh, accepted, unneeded
}

// Accept puts the findings in place of the entries that this run looked for, and writes the file.
func (b *Baseline) Accept(findings []result.Finding, acceptable func(rule string) bool, lookedFor func(result.Accepted) bool) error {
	found := map[key]bool{}
	var accepted []result.Accepted
	for _, f := range findings {
		if found[key{f.Rule, f.Path, f.Fingerprint}] = true; acceptable(f.Rule) {
			accepted = append(accepted, result.Accepted{Rule: f.Rule, Path: f.Path, Fingerprint: f.Fingerprint, Message: f.Message})
		}
	}
	b.entries = slices.Concat(accepted, slices.DeleteFunc(b.entries, func(entry result.Accepted) bool {
		return found[key{entry.Rule, entry.Path, entry.Fingerprint}] || lookedFor(entry)
	}))

	content := stored{Version: version, Accepted: append([]result.Accepted{}, b.entries...)}
	for i, entry := range content.Accepted {
		relative, err := filepath.Rel(filepath.Dir(b.project.Abs(b.Path)), b.project.Abs(entry.Path))
		if err != nil {
			return err
		}
		content.Accepted[i].Path = filepath.ToSlash(relative)
	}
	slices.SortStableFunc(content.Accepted, func(a, b result.Accepted) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Fingerprint, b.Fingerprint))
	})
	text, err := plainjson.File(content)
	if err != nil {
		return fmt.Errorf("%s: %w", b.Path, err)
	}
	return b.project.WriteFile(b.Path, text)
}
