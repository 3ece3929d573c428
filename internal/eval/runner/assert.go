package runner

import (
	"cmp"
	"context"
	"errors"
	"path"
	"reflect"
	"strconv"
	"strings"

	"github.com/skillcheck/skillcheck/internal/eval/cases"
	"github.com/skillcheck/skillcheck/internal/eval/recording"
	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/rules/engine"
	"github.com/skillcheck/skillcheck/internal/text/source"
	"github.com/skillcheck/skillcheck/sdk"
)

// caseFacts returns the facts that are known of a case before it runs.
func (s *session) caseFacts(e *entry) cases.Facts {
	facts := cases.Facts{Case: e.Case, Installed: e.installed, Folder: s.cfg.Project.Abs(path.Dir(e.Path))}
	facts.GivenScripts = e.givenScripts
	if e.suite.owner != nil {
		facts.Skill, facts.Neighbours = e.suite.name, s.namesIn(e.suite.owner.Found.Catalog)
	}
	return facts
}

// namesIn lists a catalog once, however many of its skills have cases.
func (s *session) namesIn(catalog string) []string {
	names, _ := s.catalogs.Get(catalog, func() (names []string, err error) {
		entries, err := s.cfg.Project.ReadDir(catalog) // The search for skills reports one that cannot be read.
		for _, entry := range entries {
			names = append(names, entry.Name())
		}
		return names, err
	})
	return names
}

func (s *session) facts(t *trial, a *attempt, trace *sdk.Trace) cases.Facts {
	facts := s.caseFacts(t.entry)
	facts.Trace, facts.Evidence = trace, t.exhibit(a)
	if baseline := t.baseline(a.trace); baseline != nil {
		facts.Baseline = *baseline
	}
	return facts
}

// judgeStored fills in the verdicts of an attempt that was recorded or imported.
func (s *session) judgeStored(ctx context.Context, t *trial, a *attempt) *attempt {
	if a.err != nil {
		return a
	}
	var err error
	a.questions, err = t.asked(ctx, a.trace)
	if err != nil {
		return &attempt{err: err}
	}
	ev, err := s.stored(ctx, t, a)
	if err != nil {
		return &attempt{err: err}
	}
	defer ev.close()
	a.assertions, _ = ev.checkAll(ctx)
	a.broken = s.brokenBy(ctx, t, a)
	return a
}

// checkAll evaluates a case's assertions, and redacts what they report. It also returns,
// in the form that a recording keeps, the status of each that could be checked.
func (ev *evidence) checkAll(ctx context.Context) (all []evaluation, statuses map[string]string) {
	statuses = map[string]string{}
	for _, b := range ev.trial.bound {
		if ctx.Err() != nil {
			break
		}
		outcome := newEvaluation(b.Assertion, ev.check(ctx, b), ev.hide)
		all = append(all, outcome)
		if outcome.Status != result.StatusErrored {
			statuses[b.key(ev.facts.Baseline)] = outcome.Status
		}
	}
	return all, statuses
}

// check evaluates an assertion. An outcome that rests on a gap in the evidence becomes a fault,
// unless its type finds it certain, or the assertion passed or had the same outcome on the whole run.
func (ev *evidence) check(ctx context.Context, b *bound) engine.Result {
	if err := checkSendable(b, ev.hide); err != nil {
		return unchecked(err)
	}
	facts := ev.facts
	facts.Scripts = b.scripts
	subject, view := ev.subject(facts, b.Assertion)
	checked := b.check.Check(ctx, subject)
	status, recorded := statusOf(checked), ev.outcomes[b.key(facts.Baseline)]
	mayBeOutdated := recorded == result.StatusPassed && b.check.AsksOutside()
	if view.Refused && recorded == result.StatusPassed && ev.isCurrent && !mayBeOutdated {
		return engine.Result{}
	}
	if status == result.StatusErrored || status == recorded && !mayBeOutdated {
		return checked
	}
	if cause := ev.sparseGap(ctx, b, status); cause != "" {
		return unchecked(errors.New(cause + "; record the case again"))
	}
	missing := ev.gapUnder(b, view)
	switch {
	case ev.isCopy && status == result.StatusPassed && recorded != "" && !mayBeOutdated:
		cause := cmp.Or(missing.cause, "the recording does not show why; record the case again")
		return unchecked(errors.New("it failed when the run was recorded, and " + cause))
	case missing.cause == "" || b.check.IsCertain(ctx, subject):
		return checked
	case missing.inRecording && mayBeOutdated:
		return unchecked(errors.New(missing.cause + "; its provider may answer otherwise by now, so it can be checked only live"))
	case missing.inRecording && recorded == result.StatusPassed && ev.isCurrent:
		return engine.Result{}
	case missing.inRecording && recorded == "":
		return unchecked(errors.New(missing.cause + "; record the case, which checks this on the whole run"))
	case missing.inRecording:
		return unchecked(errors.New(missing.cause + "; it " + recorded + " when the run was recorded, and can be checked only live"))
	}
	return unchecked(errors.New(missing.cause))
}

// sparseGap returns why the status of an assertion that works in a copy of the workspace
// rests on what a sparse recording left out, or "".
func (ev *evidence) sparseGap(ctx context.Context, b *bound, status string) string {
	if ev.view.Unlisted == nil || !b.check.RestsOn(reflect.TypeFor[cases.Workspace](), "path") {
		return ""
	}
	view := ev.view
	for _, word := range b.words() {
		view.NoteNamed(word)
	}
	if view.Gap != "" || ev.otherFolder == nil {
		return view.Gap
	}
	other := *ev
	other.folder = ev.otherFolder
	subject, _ := other.subject(ev.facts, b.Assertion)
	if statusOf(b.check.Check(ctx, subject)) != status {
		return recording.ModesGap
	}
	return ""
}

// gapUnder returns a gap in what an assertion has read, or else the zero gap. A gap of the
// recording comes first, since any other was there when the run took place, and may not matter.
func (ev *evidence) gapUnder(b *bound, view *recording.View) gap {
	if view.Gap != "" {
		return gap{cause: view.Gap, inRecording: true}
	}
	first := gap{cause: view.Packed}
	if view.Guessed != "" && b.seeksBeyondASCII() {
		first.cause = cmp.Or(first.cause, view.Guessed)
	}
	for _, g := range ev.gaps {
		switch {
		case !b.check.RestsOn(g.fact, g.name), g.isUsual && !b.check.Names(g.fact, g.name):
		case g.inRecording:
			return g
		case first.cause == "":
			first = g
		}
	}
	return first
}

func unchecked(cause error) engine.Result { return engine.Result{Faults: []engine.Fault{{Err: cause}}} }

func statusOf(checked engine.Result) string {
	if len(checked.Faults) > 0 {
		return result.StatusErrored
	}
	status := result.StatusPassed
	for _, finding := range checked.Findings {
		if finding.Severity == engine.Error {
			return result.StatusFailed
		}
		if finding.Severity == engine.Warning {
			status = result.StatusWarned
		}
	}
	return status
}

// An evaluation is what one run showed of an assertion. Its findings get their lines
// only in the report, since a baseline may be written into the case until then.
type evaluation struct {
	result.Assertion
	findings []engine.Finding
	// at is where the assertion was when it was evaluated.
	at source.Span
}

func newEvaluation(a cases.Assertion, checked engine.Result, hide func(string) string) evaluation {
	e := evaluation{at: a.Span}
	e.Assertion = result.Assertion{ID: hide(a.ID), Type: a.Type, Path: a.Path, Status: statusOf(checked), Args: map[string]any{}}
	for _, argument := range a.Arguments {
		e.Args[argument.Name] = rewriteValue(argument.Value, hide)
	}
	for _, finding := range checked.Findings {
		finding.Message, finding.Detail = hide(finding.Message), hide(finding.Detail)
		e.findings = append(e.findings, finding)
		if event, err := strconv.Atoi(finding.Key); err == nil {
			e.Events = append(e.Events, event)
		}
	}
	if len(checked.Faults) > 0 {
		e.Message = hide(plainly(checked.Faults[0].Err).Error())
	}
	return e
}

// plainly drops a position in a built-in pack, which is of no use to the author of a case.
func plainly(err error) error {
	if located, ok := errors.AsType[*source.Error](err); ok && strings.HasPrefix(located.At.Path, "<built-in>") {
		return errors.New(strings.TrimPrefix(located.Message, "cannotCheck: "))
	}
	return err
}
