package trigger

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/skillcheck/skillcheck/internal/launch"
	"github.com/skillcheck/skillcheck/internal/skill"
	"github.com/skillcheck/skillcheck/sdk"
)

// agentProbe runs prompts in a real agent, with the whole catalog installed. The first skill is
// the one under test. The tokens of the runs are added to spent.
func agentProbe(job launch.Job, runs int, catalog []*skill.Skill, spent *atomic.Int64) probe {
	for _, s := range catalog {
		job.Skills = append(job.Skills, s.Found.Dir)
	}
	own := catalog[0].Label()
	// Another skill may load first, so only this one ends the run early.
	job.Stop = func(trace *sdk.Trace) bool { return slices.Contains(labels(trace, catalog), own) }

	return probe{"agent", runs, func(ctx context.Context, prompt string) ([]string, error) {
		job := job
		job.Prompt = prompt
		outcome, err := launch.Run(ctx, job)
		if err != nil {
			return nil, err
		}
		defer outcome.Close()
		trace := outcome.Trace
		if trace.Metrics.Tokens != nil {
			spent.Add(int64(*trace.Metrics.Tokens))
		}
		loaded := labels(trace, catalog)
		switch {
		case slices.Contains(loaded, own):
		case trace.Error != nil:
			return nil, fmt.Errorf("the run ended in an error before the turn was over: %s", *trace.Error)
		case trace.Agent == "":
			return nil, errors.New("the agent command gave a plain answer, which does not show what loaded; have it print a transcript")
		}
		return loaded, nil
	}}
}

// labels names the skills of a trace as the catalog does. A host may know a skill by its folder,
// and may put a plugin's name in front.
func labels(trace *sdk.Trace, catalog []*skill.Skill) []string {
	var loaded []string
	for _, name := range trace.Skills {
		bare := name[strings.LastIndex(name, ":")+1:]
		if i := slices.IndexFunc(catalog, func(s *skill.Skill) bool { return s.Label() == name || s.Label() == bare || s.Folder == bare }); i >= 0 {
			name = catalog[i].Label()
		}
		loaded = append(loaded, name)
	}
	return loaded
}
