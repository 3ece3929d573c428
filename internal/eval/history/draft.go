package history

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/skillcheck/skillcheck/internal/eval/cases"
	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/rules/engine"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// The parts of a case in [Case.Fingerprints], beside its questions and baselines.
const (
	inputPart     = "input"
	artifactsPart = "artifacts folder"
	// WorldPart is that of a scenario's world.
	WorldPart = "world"
	// FixturesPart is the content of its fixtures, and ScriptsPart that of the files which its assertions name.
	FixturesPart = "fixtures"
	ScriptsPart  = "scripts"
)

// A Draft is a snapshot that is being put together.
type Draft struct {
	Snapshot
	// Stored turns a path from the working directory into the one that a snapshot has.
	Stored func(path string) string
}

// Describe returns what a case asks for. The caller adds what its runs showed.
func (d *Draft) Describe(c *cases.Case, status string) Case {
	input := append([]string{c.Prompt}, c.FollowUps...)
	for _, fixture := range c.Fixtures {
		input = append(input, fixture.Target)
	}
	described := Case{
		Name: c.Name, Split: c.Split, Status: status, Path: d.Stored(c.Path), Line: c.Line,
		PassRate: unlessAll(c.PassRate), MinScore: unlessAll(c.MinScore),
		Fingerprints: map[string]string{inputPart: Fingerprint(input...)},
	}
	if c.Format == cases.FormatScenario {
		described.Fingerprints[WorldPart] = Fingerprint(asJSON(c.World.Parts()))
	}
	if c.Artifacts != "" {
		described.Fingerprints[artifactsPart] = Fingerprint(d.Stored(c.Artifacts))
	}
	for _, q := range c.Questions {
		described.Fingerprints["question "+q.ID] = Fingerprint(q.Pattern, q.Answer)
	}
	for _, b := range c.Baselines {
		described.Fingerprints[baselinePart(b.Model)] = Fingerprint(asJSON([]any{b.Tokens, b.Rounds, b.AskUserCount, b.Questions}))
	}
	for _, a := range c.Assertions {
		args := map[string]any{}
		for _, arg := range a.Arguments {
			args[arg.Name] = Storable(arg.Value)
		}
		if a.Weight != 1 && c.MinScore < 1 {
			args[weightArg] = a.Weight
		}
		described.Assertions = append(described.Assertions, Assertion{ID: a.ID, Type: a.Type, Line: a.Line, Args: args})
	}
	return described
}

func unlessAll(share float64) float64 {
	if share >= 1 {
		return 0
	}
	return share
}

func baselinePart(model string) string {
	if model == "" {
		return "baseline"
	}
	return "baseline for " + model
}

// AddTriggers records how often each labelled prompt got its label, and what the rules found.
func (d *Draft) AddTriggers(doc *result.Trigger) {
	const longestName = 60
	for _, c := range doc.Set(result.Labelled).Cases {
		d.Prompts = append(d.Prompts, Prompt{
			Name:          cmp.Or(c.ID, source.Shorten(c.Prompt, longestName)),
			Fingerprint:   Fingerprint(c.Prompt, strconv.FormatBool(c.ShouldTrigger)),
			ShouldTrigger: c.ShouldTrigger, Split: c.Split, Path: d.Stored(c.Path), Line: c.Line, Tally: tallyOf(c),
		})
	}
	for _, f := range doc.Findings {
		d.AddFinding(f, doc.Set(result.Labelled).Method)
	}
}

// tallyOf counts an estimate as one run.
func tallyOf(c result.TriggerCase) Tally {
	runs, hits := c.Runs, c.Hits
	if runs == 0 {
		runs = 1
		if c.Predicted {
			hits = 1
		}
	}
	if c.ShouldTrigger {
		return Tally{Passes: hits, Attempts: runs}
	}
	return Tally{Passes: runs - hits, Attempts: runs}
}

// AddFinding records a finding that belongs to no case. The key tells it from
// its rule's others; if it is "", the finding's file and fingerprint do.
func (d *Draft) AddFinding(f result.Finding, key string) {
	if key == "" {
		key = Fingerprint(d.Stored(f.Path), f.Fingerprint)[:8]
	}
	d.add(f, Failure{ID: f.Rule + ":" + key})
}

// AddCaseFinding records a finding on a case: that of the assertion with an id
// or, with "", of a rule on the whole run. Only the first of each is kept.
func (d *Draft) AddCaseFinding(f result.Finding, caseName, assertionID string) {
	failure := Failure{ID: CheckID(caseName, cmp.Or(assertionID, f.Rule)), Case: caseName, Assertion: assertionID}
	if !slices.ContainsFunc(d.Failed, func(other Failure) bool { return other.ID == failure.ID }) {
		d.add(f, failure)
	}
}

func (d *Draft) add(f result.Finding, failure Failure) {
	switch f.Severity {
	case engine.Error:
		failure.Severity = Error
	case engine.Warning:
		failure.Severity = Warn
	default:
		return
	}
	failure.Message, failure.Rule = f.Message, f.Rule
	failure.Path, failure.Line = d.Stored(f.Path), f.Line
	d.Failed = append(d.Failed, failure)
}
