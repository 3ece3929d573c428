// Package subset narrows a run to the skills that changed, or to one shard of them.
package subset

import (
	"context"
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/discover"
	"github.com/skillcheck/skillcheck/internal/git"
	"github.com/skillcheck/skillcheck/internal/project"
	"github.com/skillcheck/skillcheck/internal/result"
)

// Options are the flags --changed and --shard. The zero value narrows nothing.
type Options struct {
	// Changed is a git ref.
	Changed string
	// Shard is "I/N".
	Shard string
}

// Changes are the absolute paths, free of links, of the files that changed.
// Nil Changes touch everything.
type Changes []string

// FindChanges lists what differs, committed or not, from the point at which HEAD left
// the ref, in the repository of each path, or of the working directory if there are none.
func (o Options) FindChanges(ctx context.Context, p *project.Project, paths []string) (Changes, error) {
	if o.Changed == "" {
		return nil, nil
	} else if len(paths) == 0 {
		paths = []string{"."}
	}
	changes, asked, repositories := Changes{}, map[string]bool{}, discover.NewRepositories(p)
	for _, path := range paths {
		root := repositories.RootOf(path)
		if root == "" {
			return nil, fmt.Errorf("--changed: %s is not in a git repository", p.Abs(path))
		} else if asked[root] {
			continue
		}
		found, err := o.changesIn(ctx, root)
		if err != nil {
			return nil, err
		}
		changes, asked[root] = append(changes, found...), true
	}
	return changes, nil
}

func (o Options) changesIn(ctx context.Context, root string) (Changes, error) {
	base, err := git.Commit(ctx, root, o.Changed)
	if err == nil {
		base, err = git.Run(ctx, root, "merge-base", base, "HEAD")
	}
	if err != nil {
		return nil, fmt.Errorf("--changed: %w; a shallow clone has to fetch the history that it shares with %s", err, o.Changed)
	}
	var changes Changes
	for _, args := range [][]string{
		{"diff", "--name-only", "--no-renames", "--no-ext-diff", "-z", strings.TrimSpace(base), "--"},
		{"ls-files", "--others", "--exclude-standard", "-z"},
	} {
		names, err := git.Run(ctx, root, args...)
		if err != nil {
			return nil, fmt.Errorf("--changed: %w", err)
		}
		for name := range strings.FieldsFuncSeq(names, func(r rune) bool { return r == 0 }) {
			changes = append(changes, filepath.Join(root, name))
		}
	}
	return changes, nil
}

// Touch reports whether anything changed in any of the folders. A folder inside
// a submodule or a link that changed counts too.
func (c Changes) Touch(dirs ...string) bool {
	return c == nil || slices.ContainsFunc(dirs, func(dir string) bool {
		target, err := filepath.EvalSymlinks(dir)
		return slices.ContainsFunc(c, func(path string) bool {
			return project.Within(dir, path) || project.Within(path, dir) || err == nil && project.Within(target, path)
		})
	})
}

// Split deals out the items, which have to come in the same order in every shard.
// It returns this shard's items and its label, or all the items and nil.
func Split[T any](o Options, items []T, name func(T) string) ([]T, *result.Shard, error) {
	if o.Shard == "" {
		return items, nil, nil
	}
	var shard result.Shard
	_, err := fmt.Sscanf(o.Shard, "%d/%d", &shard.Index, &shard.Total)
	if err != nil || shard.Index < 1 || shard.Index > shard.Total || fmt.Sprintf("%d/%d", shard.Index, shard.Total) != o.Shard {
		return nil, nil, fmt.Errorf("--shard %s: want I/N with I from 1 to N, as in 2/4", o.Shard)
	}
	var own []T
	whole := sha256.New()
	for i, item := range items {
		fmt.Fprintln(whole, name(item))
		if i%shard.Total == shard.Index-1 {
			own = append(own, item)
		}
	}
	shard.Suite = fmt.Sprintf("%x", whole.Sum(nil)[:8])
	return own, &shard, nil
}
