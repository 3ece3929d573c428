package trigger

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/skillcheck/skillcheck/internal/agent/launch"
	"github.com/skillcheck/skillcheck/internal/agent/transcript"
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
	job.Stop = func(trace *sdk.Trace) bool { return slices.Contains(chosen(trace, catalog), own) }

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
		return choicesIn(trace, catalog)
	}}
}

// choicesIn returns the skills that a run chose. It is an error if the first of the
// catalog is not among them and the trace may have missed it.
func choicesIn(trace *sdk.Trace, catalog []*skill.Skill) ([]string, error) {
	labels := chosen(trace, catalog)
	switch {
	case slices.Contains(labels, catalog[0].Label()):
	case trace.Error != nil:
		return nil, fmt.Errorf("the run ended in an error before the turn was over: %s", *trace.Error)
	case transcript.Lacking(trace, sdk.PartSteps) != "":
		return nil, errors.New(transcript.Lacking(trace, sdk.PartSteps))
	case transcript.Lacking(trace, sdk.PartSkills) != "":
		return nil, errors.New(transcript.Lacking(trace, sdk.PartSkills))
	}
	return labels, nil
}

// chosen returns the labels of the skills that loaded or that the model tried to load, in
// order. A description has done its work even if the loading fails.
func chosen(trace *sdk.Trace, catalog []*skill.Skill) []string {
	var tried []string
	for _, event := range trace.Events {
		if name := skillAskedFor(event); name != "" {
			tried = append(tried, name)
		}
	}
	// A skill that no call asks for was named by the prompt, or read like any file.
	names := slices.DeleteFunc(slices.Clone(trace.Skills), func(name string) bool { return slices.Contains(tried, name) })
	names = append(names, tried...)
	for i, name := range names {
		names[i] = labelOf(name, catalog)
	}
	return names
}

// skillAskedFor returns the skill that a call is meant to load, or "". A host without
// a tool for skills reads their files.
func skillAskedFor(event sdk.Event) string {
	if event.Tool == sdk.ToolSkill {
		return event.Target
	}
	if !event.Failed || event.Tool != sdk.ToolRead && event.Tool != sdk.ToolShell {
		return ""
	}
	dir, _, found := strings.Cut(strings.ReplaceAll(event.Target, `\`, "/"), "/SKILL.md")
	if !found || path.Base(path.Dir(dir)) != "skills" {
		return ""
	}
	return path.Base(dir)
}

// labelOf names a skill as the catalog does. A host may know a skill by its folder,
// and may put a plugin's name in front.
func labelOf(name string, catalog []*skill.Skill) string {
	bare := name[strings.LastIndex(name, ":")+1:]
	for _, s := range catalog {
		if s.Label() == name || s.Label() == bare || s.Folder == bare {
			return s.Label()
		}
	}
	return name
}
