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
}

// A mark is a score with its evidence.
type mark struct {
	score    float64
	evidence string
}

// Perform has a model score the whole rubric, and records the report as [Record] does. The
// dimensions that take runs are unmeasured unless the options name an agent. If any run or answer
// fails, nothing is recorded.
func Perform(ctx context.Context, cfg *config.Config, set *evalset.Set, model *evalset.Judge, options runner.Options) (*result.Judging, error) {
	if set.Skill == nil {
		return nil, errNoSkill(set)
	}
	settings, rubric, err := load(set)
	if err != nil {
		return nil, err
	}
	if options.Repeat = cmp.Or(options.Repeat, settings.Repeats); options.Repeat < 2 {
		return nil, fmt.Errorf("a spread takes at least 2 repeats, not %d; raise --repeat or judge_repeats", options.Repeat)
	}
	p := &panel{Judge: model, set: set, settings: settings}
	for range options.Repeat {
		p.rounds = append(p.rounds, map[string][]mark{})
	}
	report := history.Report{Version: history.ReportVersion, Skill: set.Name, JudgeID: model.Name, Model: model.Name, Agent: options.Agent}
	if options.AgentCommand != "" {
		report.Agent = recording.CommandAgent
	}
	prompts, err := p.prompts(report.Agent)
	if err != nil {
		return nil, err
	}

	// The text comes first, so that a model which cannot be reached costs no runs.
	if report.Summary, err = p.readText(ctx, slices.DeleteFunc(slices.Clone(rubric), settings.takesRuns)); err != nil {
		return nil, err
	}
	if onRuns := slices.DeleteFunc(slices.Clone(rubric), func(d result.Dimension) bool { return !settings.takesRuns(d) }); report.Agent != "" && len(onRuns) > 0 {
		pairs, err := runner.Pairs(ctx, cfg, set.Skill, prompts, options)
		if err == nil {
			err = p.compareRuns(ctx, onRuns, pairs)
		}
		if err != nil {
			return nil, err
		}
		// Reports compare only with those of the same agent, of which its model is a part.
		report.Agent = strings.Join(append([]string{report.Agent}, options.Models...), ":")
	}

	report.JudgedAt = time.Now().UTC().Format(time.RFC3339)
	report.Scores, report.Spread = p.tally(rubric)
	report.Total = rubric.Total(report.Scores)
	data, err := json.Marshal(report)
	if err != nil {
		return nil, err
	}
	doc, err := Record(ctx, set, source.FromString(set.File(history.ReportsFile), string(data)))
	if err != nil {
		return nil, err
	}
	for i, f := range doc.Findings { // The report was never a file, so it has no line to show.
		doc.Findings[i] = result.Finding{Rule: f.Rule, Severity: f.Severity, Path: f.Path, Line: 1, Column: 1, EndLine: 1, EndColumn: 1,
			Message: f.Message, Detail: f.Detail, Fingerprint: f.Fingerprint}
	}
	doc.Judge = model.Spending()
	return doc, nil
}

func (s params) takesRuns(d result.Dimension) bool {
	return slices.Contains(s.RunDimensions, d.ID) || slices.Contains(s.EffectDimensions, d.ID)
}

// prompts returns the cases for an agent to run, if one is named.
func (p *panel) prompts(agent string) ([]*cases.Case, error) {
	if agent == "" {
		return nil, nil
	}
	all, err := p.set.Cases()
	if all = slices.DeleteFunc(all, func(c *cases.Case) bool { return c.Prompt == "" }); err == nil && len(all) == 0 {
		err = fmt.Errorf("%s has no case with a prompt for the agent to run; write one in %s/, or name no agent", p.set.Name, cases.TestsFolder)
	}
	return all, err
}

// tally returns each dimension's mean, with the evidence for its lowest mark, and how far apart
// the totals of the repeats lie.
func (p *panel) tally(rubric Rubric) (scores []history.Score, spread float64) {
	byRound := make([][]history.Score, len(p.rounds))
	for _, d := range rubric {
		if p.rounds[0][d.ID] == nil {
			scores = append(scores, history.Score{Dimension: d.ID, Unmeasured: true, Evidence: "It takes runs of the test prompts; name an agent with --agent."})
			continue
		}
		var means []float64
		var all []mark
		for i, round := range p.rounds {
			means, all = append(means, meanOf(round[d.ID])), append(all, round[d.ID]...)
			byRound[i] = append(byRound[i], history.Score{Dimension: d.ID, Score: means[i]})
		}
		lowest := slices.MinFunc(all, func(a, b mark) int { return cmp.Compare(a.score, b.score) })
		scores = append(scores, history.Score{Dimension: d.ID, Score: tenths(meanOf(all)), Spread: rangeOf(means), Evidence: p.Redact(lowest.evidence)})
	}
	var totals []float64
	for _, round := range byRound {
		totals = append(totals, rubric.Total(round))
	}
	return scores, rangeOf(totals)
}

func meanOf(marks []mark) (mean float64) {
	for _, m := range marks {
		mean += m.score
	}
	return mean / float64(len(marks))
}

func rangeOf(values []float64) float64 { return tenths(slices.Max(values) - slices.Min(values)) }
