package gather

import (
	"context"
	"slices"

	"github.com/skillcheck/skillcheck/internal/config"
	"github.com/skillcheck/skillcheck/internal/eval/evalset"
	"github.com/skillcheck/skillcheck/internal/eval/history"
	"github.com/skillcheck/skillcheck/internal/eval/loop"
	"github.com/skillcheck/skillcheck/internal/lint"
	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/skill"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// setsForRun returns the eval sets of the skills that are checked with run.
func setsForRun(cfg *config.Config, groups []*lint.Group) (sets []*evalset.Set) {
	for _, group := range groups {
		for _, found := range group.Found {
			// The skill's cases are errored if its set cannot be opened.
			if set, err := evalset.For(cfg, skill.Open(found), ""); err == nil && usesRun(set, len(group.Found) == 1) {
				sets = append(sets, set)
			}
		}
	}
	return sets
}

// usesRun reports whether a skill has the files that init writes, labelled prompts elsewhere, or run in its recent history.
// An eval folder alone does not tell, since test keeps its history there.
func usesRun(set *evalset.Set, isAlone bool) bool {
	if set.Has(evalset.TriggersFile) || set.Has(evalset.CasesFile) {
		return true
	}
	if labelled, _, err := set.Prompts(isAlone); len(labelled) > 0 || err != nil {
		return true
	}
	snapshots, _ := newestRuns(set.Project, set.Dir) // The page's history tells why they cannot be read.
	return slices.ContainsFunc(snapshots, func(s *history.Snapshot) bool { return s.Command == history.Run })
}

func runOf(ctx context.Context, cfg *config.Config, set *evalset.Set) result.Document {
	doc, err := loop.Check(ctx, cfg, set)
	if err == nil {
		return doc
	}
	aborted := result.NewAborted("run", source.Describe(err, cfg.Gate))
	aborted.Faults[0].Paths = []string{set.Skill.Path}
	return aborted
}
