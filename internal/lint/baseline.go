package lint

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/skillcheck/skillcheck/internal/config"
	"github.com/skillcheck/skillcheck/internal/lint/baseline"
	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/rules/engine"
)

var errNoPlace = errors.New("the baseline would lie in a folder that other users control; run lint from a folder of your own")

// baselines are the baseline files that hold for a run's skills.
type baselines struct {
	cfg     *config.Config
	matcher baseline.Matcher
	survey  *survey
	// files are their absolute paths, the deepest first.
	files []string
	// homes holds the files for each path, nearest first.
	homes map[string][]string
}

// useBaselines takes the accepted findings out of the report, after accepting them all if asked to.
func (r *run) useBaselines(ctx context.Context) error {
	if r.NoBaseline {
		return nil
	}
	b, err := r.openBaselines()
	if err != nil {
		return err
	}
	if !r.WriteBaseline {
		return b.apply(r.report)
	}
	if len(r.report.Faults) > 0 { // The run is incomplete, and writes nothing.
		return nil
	}
	if err := b.write(ctx, r.report); err != nil {
		return err
	}
	return b.apply(r.report)
}

func (r *run) openBaselines() (*baselines, error) {
	cfg := r.cfg
	b := &baselines{
		cfg:     cfg,
		matcher: baseline.Matcher{Project: cfg.Project, Real: cfg.Real},
		survey:  newSurvey(r),
		homes:   map[string][]string{},
	}
	paths := slices.Clone(r.selected.paths)
	for _, g := range r.selected.groups {
		for _, found := range g.Found {
			paths = append(paths, found.Path)
		}
	}
	for _, f := range r.report.Findings {
		paths = append(paths, f.Path)
	}
	files := map[string]bool{}
	for _, path := range paths {
		if _, known := b.homes[path]; known {
			continue
		}
		homes, err := cfg.Beside(path, baseline.FileName)
		if err != nil {
			return nil, err
		}
		b.homes[path] = homes
		for _, file := range homes {
			files[file] = true
		}
	}
	deepestFirst := func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) }
	b.files = slices.SortedFunc(maps.Keys(files), deepestFirst)
	return b, nil
}

// write stores each finding in its nearest baseline, in place of the entries that this run examined.
func (b *baselines) write(ctx context.Context, all *result.Lint) error {
	byFile := map[string][]result.Finding{}
	for _, f := range all.Findings {
		if len(b.homes[f.Path]) == 0 {
			return errNoPlace
		}
		byFile[b.homes[f.Path][0]] = append(byFile[b.homes[f.Path][0]], f)
	}
	for _, file := range b.files {
		if slices.Contains(b.survey.unsearched, file) {
			return fmt.Errorf("--tracked sets %s aside, since git does not track it; git add it first", b.cfg.Project.Display(file))
		}
		home := b.cfg.Project.Naming(filepath.Dir(file))
		err := baseline.Update(ctx, home, file, func(entries []result.Accepted) ([]result.Accepted, bool) {
			_, left := b.matcher.Match(byFile[file], entries)
			kept := slices.DeleteFunc(left, b.survey.examined)
			needed := len(b.files) == 1 || len(byFile[file]) > 0 || len(kept) < len(entries)
			if needed {
				all.Baseline.Written = append(all.Baseline.Written, home.Display(file))
			}
			return append(kept, b.entriesFor(byFile[file])...), needed
		})
		if err != nil {
			return err
		}
	}
	for _, f := range all.Findings {
		if f.Severity == engine.Error && !b.survey.isUnacceptable(f) {
			accepted := result.AcceptedError{Rule: f.Rule, Path: f.Path, Line: f.Line, Message: f.Message}
			all.Baseline.Errors = append(all.Baseline.Errors, accepted)
		}
	}
	return nil
}

func (b *baselines) entriesFor(findings []result.Finding) []result.Accepted {
	var entries []result.Accepted
	for _, f := range findings {
		if !b.survey.isUnacceptable(f) {
			entries = append(entries, result.Accepted{
				Rule: f.Rule, Path: b.cfg.Project.Display(b.cfg.Real(f.Path)), Fingerprint: f.Fingerprint,
				Item: f.Item, Severity: f.Severity, Message: f.BaselineMessage(),
			})
		}
	}
	return entries
}

// apply takes the accepted findings out of all, and lists the entries that are not needed.
func (b *baselines) apply(all *result.Lint) error {
	var entries []result.Accepted
	for _, file := range b.files {
		home := b.cfg.Project.Naming(filepath.Dir(file))
		read, err := baseline.Read(home, file)
		if err != nil {
			return err
		}
		for _, entry := range read.Entries {
			// A baseline has no say outside the folders that it holds for.
			if homes, found := b.homes[entry.Path]; !found || slices.Contains(homes, file) {
				entries = append(entries, entry)
			}
		}
	}
	matched, left := b.matcher.Match(all.Findings, entries)
	fresh := []result.Finding{}
	for i, f := range all.Findings {
		if matched[i] && !b.survey.isUnacceptable(f) {
			all.Baseline.Accepted++
			all.Silenced[f.Rule]++
		} else {
			fresh = append(fresh, f)
		}
	}
	all.Findings = fresh
	all.Baseline.Unneeded = slices.DeleteFunc(left, func(entry result.Accepted) bool { return !b.survey.examined(entry) })
	return nil
}
