package scenario

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/skillcheck/skillcheck/engine"
	"github.com/skillcheck/skillcheck/internal/cases"
	"github.com/skillcheck/skillcheck/internal/redact"
	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/source"
	"github.com/skillcheck/skillcheck/sdk"
)

func (s *session) facts(t *trial, a *attempt, trace *sdk.Trace, workspace *cases.Workspace) cases.Facts {
	facts := cases.Facts{Case: t.Case, Trace: trace, Workspace: workspace, Evidence: t.evidence(a), Folder: s.cfg.Project.Abs(path.Dir(t.Path))}
	if baseline := t.baseline(a.trace); baseline != nil {
		facts.Baseline = *baseline
	}
	if t.suite.owner != nil {
		facts.Skill = t.suite.name
	}
	return facts
}

// stored returns the facts and files of an attempt whose workspace is gone, and a
// function that removes any copy of it that an assertion has asked for.
func (s *session) stored(t *trial, a *attempt) (facts cases.Facts, files engine.Files, done func()) {
	var copied string
	workspace := &cases.Workspace{LayOut: func() string {
		var err error
		if copied, err = os.MkdirTemp("", "skillcheck-"); err != nil || t.layOut(copied, a) != nil {
			return ""
		}
		return copied
	}}
	workspace.Written, workspace.Omitted = a.files.Names()
	if files = a.files; a.imported {
		files = unknownFiles{}
	}
	facts = s.facts(t, a, a.trace, workspace)
	facts.KnownQuestions = a.questions
	return facts, files, func() { _ = os.RemoveAll(copied) }
}

// layOut rebuilds a workspace from the fixtures and the recorded files.
func (e *entry) layOut(dir string, a *attempt) error {
	for _, in := range e.inputs {
		if in.Skill != "" {
			continue
		}
		name := filepath.Join(dir, in.Path)
		content, err := os.ReadFile(in.Source)
		if err = errors.Join(err, os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, content, 0o600)); err != nil {
			return err
		}
	}
	return a.files.LayOut(dir)
}

// unknownFiles stands for the files of an imported conversation.
type unknownFiles struct{}

var errImported = errors.New("an imported conversation does not hold the files that were written; record the case to check them")

func (unknownFiles) Glob(string) ([]string, error)     { return nil, errImported }
func (unknownFiles) Size(string) (int64, error)        { return 0, errImported }
func (unknownFiles) Read(string) (*source.File, error) { return nil, errImported }

// judgeStored fills in the verdicts of an attempt that was recorded or imported.
func (s *session) judgeStored(ctx context.Context, t *trial, a *attempt) *attempt {
	redactor, err := t.suite.redactor()
	if err == nil {
		a.questions, err = t.asked(ctx, a.trace)
	}
	if err != nil {
		return &attempt{err: err}
	}
	facts, files, done := s.stored(t, a)
	defer done()
	a.assertions = s.assertAll(ctx, t.entry, facts, files, redactor)
	return a
}

// assertAll evaluates a case's assertions, and redacts what they report.
func (s *session) assertAll(ctx context.Context, e *entry, facts cases.Facts, files engine.Files, redactor *redact.Redactor) []result.Assertion {
	outcomes := make([]result.Assertion, len(e.Assertions))
	for i, a := range e.Assertions {
		var checked engine.Result
		if err := checkSendable(a, e.bound[i], redactor); err != nil {
			checked.Faults = []engine.Fault{{Err: err}}
		} else {
			checked = e.bound[i].Check(ctx, facts.Subject(a, files))
		}
		outcome := newOutcome(a, checked, redactor)
		for _, name := range []string{"expect", "pattern"} {
			if text, _ := a.Argument(name).(string); s.Mode != Live && strings.Contains(redactor.Text(text), redact.Placeholder) && !strings.Contains(text, redact.Placeholder) {
				outcome.Status, outcome.Findings = result.StatusErrored, nil
				outcome.Message = fmt.Sprintf("its %s is of a kind that is redacted from recordings; check it live, or switch that pattern off in the pack secrets", name)
			}
		}
		outcomes[i] = outcome
	}
	return outcomes
}

func newOutcome(a cases.Assertion, checked engine.Result, redactor *redact.Redactor) result.Assertion {
	outcome := result.Assertion{ID: redactor.Text(a.ID), Type: a.Type, Line: a.Line, Status: result.StatusPassed, Args: map[string]any{}}
	for _, argument := range a.Arguments {
		outcome.Args[argument.Name] = redactor.Value(argument.Value)
	}
	for i, finding := range checked.Findings {
		checked.Findings[i].Message, checked.Findings[i].Detail = redactor.Text(finding.Message), redactor.Text(finding.Detail)
		if event, err := strconv.Atoi(finding.Key); err == nil {
			outcome.Events = append(outcome.Events, event)
		}
		if finding.Severity == engine.Error {
			outcome.Status = result.StatusFailed
		} else if finding.Severity == engine.Warning && outcome.Status == result.StatusPassed {
			outcome.Status = result.StatusWarned
		}
	}
	outcome.Findings = result.NewChecks(checked).Findings
	if len(checked.Faults) > 0 {
		outcome.Status, outcome.Message = result.StatusErrored, redactor.Text(plainly(checked.Faults[0].Err).Error())
	}
	return outcome
}

// plainly drops a position in a built-in pack, which is of no use to the author of a case.
func plainly(err error) error {
	if located, ok := errors.AsType[*source.Error](err); ok && strings.HasPrefix(located.At.Path, "<built-in>") {
		return errors.New(strings.TrimPrefix(located.Message, "cannotCheck: "))
	}
	return err
}

// redacted returns a copy of a trace without secrets.
func redacted(redactor *redact.Redactor, trace *sdk.Trace) (*sdk.Trace, error) {
	var plain any
	data, err := json.Marshal(trace)
	if err == nil {
		err = json.Unmarshal(data, &plain)
	}
	if err == nil {
		data, err = json.Marshal(redactor.Value(plain))
	}
	if err != nil {
		return nil, err
	}
	hidden := &sdk.Trace{}
	return hidden, json.Unmarshal(data, hidden)
}
