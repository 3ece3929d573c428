// Package baseline keeps the findings that a project has accepted for now.
package baseline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/sys/project"
	"github.com/skillcheck/skillcheck/internal/text/datafile"
	"github.com/skillcheck/skillcheck/internal/text/plainjson"
	"github.com/skillcheck/skillcheck/internal/text/redact"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// FileName is the name of a baseline. It lies beside skillcheck.toml, or else at the project's root.
const FileName = "skillcheck-baseline.json"

const version = 1

// A Baseline is the content of one file.
type Baseline struct {
	// Entries have display paths here, and paths relative to the file when stored.
	Entries []result.Accepted

	project *project.Project
	path    string
	// file is nil if there is none yet.
	file *source.File
}

type stored struct {
	Version  int               `json:"version"`
	Accepted []result.Accepted `json:"accepted"`
}

// Read returns the baseline at an absolute path, which is empty if there is no file.
func Read(p *project.Project, path string) (*Baseline, error) {
	b := &Baseline{project: p, path: path}
	file, err := p.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return b, nil
	}
	if err != nil {
		return nil, err
	}
	var content stored
	if err := plainjson.Decode(file.Text, &content); err != nil {
		if _, located := datafile.Parse(file); located != nil {
			return nil, fmt.Errorf("%w\nto start the baseline again, delete it and run lint --write-baseline", located)
		}
		const message = "this is not a baseline, since %v; delete it and run lint --write-baseline"
		return nil, source.Errorf(file.At(1, 1), message, err)
	}
	if err := source.CheckVersion(file, content.Version, version); err != nil {
		return nil, err
	}
	b.file = file
	for _, entry := range content.Accepted {
		entry.Path = p.Display(filepath.Join(filepath.Dir(path), entry.Path))
		entry.Message = redact.Mask(entry.Message) // The release that wrote it may have known fewer kinds of secret.
		b.Entries = append(b.Entries, entry)
	}
	return b, nil
}

// Update stores the entries that revise makes of those that the file holds by then,
// so that runs side by side lose nothing. It leaves the file alone if revise returns false.
func Update(ctx context.Context, p *project.Project, path string,
	revise func([]result.Accepted) ([]result.Accepted, bool),
) error {
	return p.Update(ctx, path, func() ([]project.Change, error) {
		b, err := Read(p, path)
		if err != nil {
			return nil, err
		}
		entries, write := revise(b.Entries)
		if !write {
			return nil, nil
		}
		text, err := b.textOf(entries)
		if b.file == nil {
			return []project.Change{project.Create(path, text)}, err
		}
		return []project.Change{project.Rewrite(path, b.file.Raw, text)}, err
	})
}

func (b *Baseline) textOf(entries []result.Accepted) ([]byte, error) {
	content := stored{Version: version, Accepted: append([]result.Accepted{}, entries...)}
	for i, entry := range content.Accepted {
		relative, err := filepath.Rel(filepath.Dir(b.path), b.project.Abs(entry.Path))
		if err != nil {
			return nil, err
		}
		content.Accepted[i].Path = filepath.ToSlash(relative)
	}
	slices.SortStableFunc(content.Accepted, func(a, b result.Accepted) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Fingerprint, b.Fingerprint))
	})
	return plainjson.File(content)
}
