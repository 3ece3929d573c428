package gather

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/skillcheck/skillcheck/internal/result"
)

func (s stored) shard() *result.Shard {
	switch doc := s.doc.(type) {
	case *result.Lint:
		return doc.Shard
	case *result.Test:
		return doc.Shard
	}
	return nil
}

// sameRun reports whether two results are shards of one run.
func sameRun(a, b stored) bool {
	x, y := a.shard(), b.shard()
	return x != nil && y != nil && a.command == b.command && x.Total == y.Total && x.Suite == y.Suite
}

// merge makes one result of the shards of each run, and leaves the others as they are.
func merge(all []stored) (merged []result.Document, err error) {
	for i, first := range all {
		if first.shard() == nil {
			merged = append(merged, first.doc)
			continue
		} else if slices.ContainsFunc(all[:i], func(s stored) bool { return sameRun(s, first) }) {
			continue
		}
		shards := slices.DeleteFunc(slices.Clone(all), func(s stored) bool { return !sameRun(s, first) })
		slices.SortStableFunc(shards, func(a, b stored) int { return cmp.Compare(a.shard().Index, b.shard().Index) })
		if err := checkWhole(shards, all); err != nil {
			return nil, err
		}
		var doc result.Document
		if first.command == "lint" {
			doc = mergeLint(shards)
		} else {
			doc, err = mergeTest(shards)
		}
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(shards, func(s stored) bool { return result.IsStrict(s.doc) }) {
			result.MarkStrict(doc)
		}
		merged = append(merged, doc)
	}
	return merged, nil
}

// checkWhole returns an error unless the sorted shards are each part of their run once.
func checkWhole(shards, all []stored) error {
	first, total := shards[0], shards[0].shard().Total
	missing := len(shards) + 1
	for i, s := range slices.Backward(shards) {
		switch index := s.shard().Index; {
		case index < 1 || index > total:
			return fmt.Errorf("%s: there is no shard %d/%d", s.path, index, total)
		case i > 0 && index == shards[i-1].shard().Index:
			return fmt.Errorf("%s and %s are both shard %d/%d of %s; give each shard once",
				shards[i-1].path, s.path, index, total, s.command)
		case index != i+1:
			missing = i + 1
		}
	}
	if len(shards) == total {
		return nil
	}
	message := fmt.Sprintf("shard %d/%d of %s is missing", missing, total, first.command)
	if more := total - len(shards) - 1; more > 0 {
		message += fmt.Sprintf(", and %d more", more)
	}
	for _, other := range all {
		if other.command != first.command {
			continue
		}
		if aborted, ok := other.doc.(*result.Aborted); ok {
			return fmt.Errorf("%s: the run that wrote %s could not be done: %s", message, other.path, aborted.Faults[0].Message)
		}
		if other.shard() != nil && !sameRun(other, first) {
			return fmt.Errorf("%s: %s is not of the same run as %s; run every shard on the same content, with the same flags",
				message, other.path, first.path)
		}
	}
	return errors.New(message + "; a verdict needs them all, so see whether its job failed")
}

func mergeLint(shards []stored) *result.Lint {
	all := result.NewLint()
	for _, s := range shards {
		part := s.doc.(*result.Lint)
		all.Checked = append(all.Checked, part.Checked...)
		part.Findings = result.WithoutRepeats(part.Findings, all.Findings) // The skills of several may read one broken file.
		all.Add(part.Checks)
		if part.Shard.Index == 1 {
			all.Summary.Extent, all.Since = part.Summary.Extent, part.Since
		}
		all.Waived = slices.Compact(slices.Sorted(slices.Values(append(all.Waived, part.Waived...))))
		all.Fixes = append(all.Fixes, part.Fixes...)
		all.Baseline.Accepted += part.Baseline.Accepted
		all.Baseline.Unneeded = append(all.Baseline.Unneeded, part.Baseline.Unneeded...)
		all.StrayFiles, all.Configurations, all.Notices = part.StrayFiles, part.Configurations, part.Notices
		all.Changed, all.DryRun, all.Untracked = part.Changed, part.DryRun, part.Untracked
	}
	all.Summarize()
	return all
}

func mergeTest(shards []stored) (*result.Test, error) {
	first := shards[0].doc.(*result.Test)
	all := &result.Test{
		Version: first.Version, Command: first.Command, SkillName: first.SkillName, Mode: first.Mode,
		AllowStale: first.AllowStale, Changed: first.Changed, Tests: []result.Case{},
	}
	for _, s := range shards {
		addTest(all, s.doc.(*result.Test))
	}
	if len(all.Tests) == 0 && all.Changed == "" {
		return nil, errors.New("no shard of test ran a case")
	}
	slices.SortStableFunc(all.Tests, func(a, b result.Case) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Line, b.Line))
	})
	return all, nil
}

// addTest leaves it to the caller to summarize. Shards run side by side, so the duration is the longest.
func addTest(all, part *result.Test) {
	all.Tests = append(all.Tests, part.Tests...)
	all.Written = append(all.Written, part.Written...)
	all.Summary.Duration = max(all.Summary.Duration, part.Summary.Duration)
	all.Warnings, all.Notes = union(all.Warnings, part.Warnings), union(all.Notes, part.Notes)
	if all.Rules == nil {
		all.Rules = map[string]result.Help{}
	}
	maps.Copy(all.Rules, part.Rules)
}

// union returns a list with those of some more items that it lacks.
func union(list, more []string) []string {
	for _, item := range more {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}
