package judge

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/skillcheck/skillcheck/internal/config"
	"github.com/skillcheck/skillcheck/internal/eval/cases"
	"github.com/skillcheck/skillcheck/internal/eval/evalset"
	"github.com/skillcheck/skillcheck/internal/eval/history"
	"github.com/skillcheck/skillcheck/internal/eval/recording"
	"github.com/skillcheck/skillcheck/internal/eval/runner"
	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// A panel has a model score a skill several times over.
type panel struct {
	*evalset.Judge
	set      *evalset.Set
	settings params
	// rounds holds, for each repeat, the marks for each dimension: one for the text, or one for each prompt.
	rounds []map[string][]mark
	// cut are the names of the files, of the skill or of a run, that the model was shown in part.
	cut []string
	// unread are those of a run's files of which it was shown only the name.
	unread []string
}

// Perform has a model score the whole rubric, and records the report as [Record] does. The
// dimensions that take runs are unmeasured unless the options name an agent. If any run or answer
// fails, nothing is recorded.
func Perform(
	ctx context.Context, cfg *config.Config, set *evalset.Set, model *evalset.Judge, options runner.Options,
) (*result.Judging, error) {
	if set.Skill == nil {
		return nil, errNoSkill(set)
	}
	if err := set.CheckWhole(); err != nil {
		return nil, err
	}
	settings, rubric, err := load(set)
	if err != nil {
		return nil, err
	}
	options.Repeat = cmp.Or(options.Repeat, settings.Repeats)
	if options.Repeat < 2 {
		return nil, fmt.Errorf("a spread takes at least 2 repeats, not %d; raise --repeat or judge_repeats", options.Repeat)
	}
	p := &panel{Judge: model, set: set, settings: settings}
	for range options.Repeat {
		p.rounds = append(p.rounds, map[string][]mark{})
	}
	report, err := p.score(ctx, cfg, rubric, options)
	if err != nil {
		return nil, err
	}
	entry, err := json.Marshal(report)
	if err != nil {
		return nil, err
	}
	doc, err := settings.admit(ctx, set, Judging{Rubric: rubric, Report: *report, StatedTotal: &report.Total}, entry)
	if err != nil {
		return nil, err
	}
	doc.Judge = model.Spending()
	return doc, nil
}

// score returns the model's report. It has no file of its own, so its place is the history.
func (p *panel) score(ctx context.Context, cfg *config.Config, rubric Rubric, options runner.Options) (*history.Report, error) {
	report := &history.Report{
		Span: source.Top(p.set.File(history.ReportsFile)), Version: history.ReportVersion,
		Skill: p.set.Name, JudgeID: p.Name, Model: p.Name, Agent: options.Agent, SkillFingerprint: fingerprintOf(p.set),
	}
	if options.AgentCommand != "" {
		report.Agent = recording.CommandAgent
	}
	prompts, err := p.prompts(report.Agent)
	if err != nil {
		return nil, err
	}

	// The text comes first, so that a model which cannot be reached costs no runs.
	onText, onRuns := p.settings.split(rubric)
	report.Summary, err = p.readText(ctx, onText)
	if err != nil {
		return nil, err
	}
	if report.Agent != "" && len(onRuns) > 0 {
		pairs, err := runner.Pairs(ctx, cfg, p.set.Skill, prompts, options)
		if err != nil {
			return nil, err
		}
		if err := p.compareRuns(ctx, onRuns, pairs); err != nil {
			return nil, err
		}
		// Reports compare only with those of the same agent, of which its model is a part.
		report.Agent = strings.Join(append([]string{report.Agent}, options.Models...), ":")
	}

	if names := slices.Compact(slices.Sorted(slices.Values(p.cut))); len(names) > 0 {
		report.Summary += " (For their length, the model was not shown all of: " + strings.Join(names, ", ") + ".)"
	}
	if names := slices.Compact(slices.Sorted(slices.Values(p.unread))); len(names) > 0 {
		report.Summary += " (No score rests on the content of these binary or large files: " + strings.Join(names, ", ") + ".)"
	}

	report.JudgedAt = time.Now().UTC().Format(time.RFC3339)
	report.Scores, report.Spread = p.tally(rubric)
	report.Total = rubric.Total(report.Scores)
	for i := range report.Scores {
		score := &report.Scores[i]
		score.Span = report.Span
		score.Evidence = p.Redact(score.Evidence)
	}
	return report, nil
}

// split parts the dimensions that the skill's text can show from those that take runs.
func (s params) split(rubric Rubric) (onText, onRuns Rubric) {
	for _, d := range rubric {
		if slices.Contains(s.RunDimensions, d.ID) || slices.Contains(s.EffectDimensions, d.ID) {
			onRuns = append(onRuns, d)
		} else {
			onText = append(onText, d)
		}
	}
	return onText, onRuns
}

// prompts returns the cases for an agent to run, if one is named.
func (p *panel) prompts(agent string) ([]*cases.Case, error) {
	if agent == "" {
		return nil, nil
	}
	all, err := p.set.Cases()
	if err != nil {
		return nil, err
	}
	all = slices.DeleteFunc(all, func(c *cases.Case) bool { return c.Prompt == "" })
	if len(all) == 0 {
		return nil, fmt.Errorf("%s has no case with a prompt for the agent to run; write one in %s/, or name no agent",
			p.set.Name, cases.TestsFolder)
	}
	return all, nil
}
