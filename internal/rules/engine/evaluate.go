package engine

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/skillcheck/skillcheck/internal/rules/expression"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// maxFindings bounds what one rule reports on one subject. The last says how many are left.
const maxFindings = 1000

// An evaluation runs the parts of one rule on one subject, and keeps the first error.
type evaluation struct {
	*compiled
	run  *expression.Run
	rule *Rule
	err  error
}

// evaluate runs a rule. configured, which may be nil, returns the override of
// its severity for a finding's path.
func evaluate(run *expression.Run, s step, configured func(path string) *change) outcome {
	rule := s.rule
	compiled, err := s.ready()
	if err != nil {
		return outcome{rule: rule, err: err}
	}
	// A rule that is too slow for one subject would hold up a thousand.
	if err := rule.tooSlow.Load(); err != nil {
		return outcome{rule: rule, err: *err}
	}
	subject := run.Subject.(*Subject)
	if subject.Missing != "" {
		return outcome{rule: rule, findings: []Finding{absence(rule, subject, configured)}}
	}
	subject.rule, subject.read = rule, nil
	e := &evaluation{compiled: compiled, run: run, rule: rule}
	var findings []Finding
	items := e.violations()
	if len(items) > 0 {
		e.err = e.finish()
	}
	if e.err != nil {
		items = nil
	}
	most := maxFindings + subject.Members
	for i, item := range items[:min(len(items), most)] {
		finding, remedy := e.finding(item, configured), e.renderLine(e.remedy)
		if e.err != nil {
			break
		}
		if left := len(items) - most; i == most-1 && left > 0 {
			finding.Message += fmt.Sprintf(" (and %d more after this one)", left)
			finding.Item = e.identifyAll(items[i:]) // It stands for no more than these.
		}
		if remedy != "" {
			finding.Diagnosis, finding.Message = finding.Message, finding.Message+"; "+remedy
		}
		if finding.Severity != Off {
			findings = append(findings, finding)
		}
	}
	if !rule.Builtin {
		rule.maskQuoted(findings, e.err, append(subject.read, subject.At.File()))
	}
	if errors.Is(e.err, expression.ErrDeadline) {
		rule.tooSlow.Store(new(e.err))
	}
	return outcome{rule: rule, findings: findings, err: e.err}
}

// absence returns a rule's finding on a subject that is not there.
func absence(rule *Rule, subject *Subject, configured func(path string) *change) Finding {
	f := Finding{Rule: rule.ID, Severity: rule.Default, At: subject.At, Message: subject.Missing}
	if f.Severity == Off {
		f.Severity = Warning
	}
	if configured != nil && configured(f.At.Path) != nil {
		f.Severity = configured(f.At.Path).severity
	}
	return f
}

// value evaluates a part of the rule. A part that the rule lacks gives the zero value.
func value[T any](e *evaluation, program *expression.Program, key string, convert func(any) (T, error)) (result T) {
	if program == nil || e.err != nil {
		return result
	}
	raw, err := e.run.Eval(program)
	if err != nil {
		e.err = err
		return result
	}
	result, err = convert(raw)
	if err != nil {
		e.err = source.Errorf(e.rule.At, "%s: %v", key, err)
	}
	return result
}

func to[T any](value any) (result T, err error) {
	if result, ok := value.(T); ok {
		return result, nil
	}
	converted, err := expression.Convert(value, reflect.TypeFor[T]())
	if err == nil {
		result, _ = converted.Interface().(T)
	}
	return result, err
}

// violations returns the forbidden items. A failed assert is one nil item.
func (e *evaluation) violations() []any {
	switch {
	case e.when != nil && !value(e, e.when, "when", to[bool]):
		return nil
	case e.prepare() != nil:
		e.err = e.prepare()
		return nil
	case e.forbid != nil:
		return value(e, e.forbid, "forbid", to[[]any])
	case value(e, e.assert, "assert", to[bool]) || e.err != nil:
		return nil
	}
	return []any{nil}
}

func (e *evaluation) finding(item any, configured func(path string) *change) Finding {
	subject := e.run.Subject.(*Subject)
	e.run.Set("it", item)
	place := item
	if e.place != nil {
		place = value(e, e.place, "at", func(v any) (any, error) { return v, nil })
	}
	f := Finding{Rule: e.rule.ID, Severity: e.rule.Default, At: subject.locate(place), Item: e.identify(item)}
	f.Key = keyOf(item)
	f.Effect = value(e, e.effect, "effect", to[map[string]string])
	e.run.Set("effect", f.Effect)

	var override *change
	if configured != nil {
		override = configured(f.At.Path)
	}
	switch {
	case override != nil:
		f.Severity = override.severity
	case value(e, e.infoIf, "info_if", to[bool]):
		f.Severity = Info
	case value(e, e.errorIf, "error_if", to[bool]):
		f.Severity = Error
	case f.Severity == Off:
		f.Severity = Warning // A rule that is off by default is being tested.
	}
	f.Message = cmp.Or(e.renderLine(e.message), e.rule.Summary, "breaks the rule "+e.rule.ID)
	f.Detail = e.render(e.detail)
	f.Edits = value(e, e.fix, "fix", toEdits)
	if _, end := f.At.Offsets(); end == 0 {
		// It shows no line, so it need not hold on to the file.
		f.At = Span{Path: f.At.Path, Line: f.At.Line, Column: f.At.Column}
	}
	return f
}

// keyOf returns [Finding.Key] for a forbidden item.
func keyOf(item any) string {
	if text, ok := item.(string); ok {
		return text
	}
	switch key := expression.Get(item, "key").(type) {
	case string, int:
		return fmt.Sprint(key)
	}
	return ""
}

func (e *evaluation) render(template *expression.Template) (text string) {
	if template != nil && e.err == nil {
		text, e.err = e.run.Render(template)
	}
	return strings.TrimRight(strings.TrimLeft(text, "\n"), " \n")
}

// renderLine renders a template that is one line, however TOML's long strings wrap it.
func (e *evaluation) renderLine(template *expression.Template) string {
	lines := strings.Split(e.render(template), "\n")
	for i := range lines {
		lines[i] = strings.TrimSpace(lines[i])
	}
	return strings.Join(lines, " ")
}

func toEdits(value any) ([]Edit, error) {
	if edit, ok := value.(Edit); ok {
		return []Edit{edit}, nil
	}
	if value == nil {
		return nil, nil
	}
	return to[[]Edit](value)
}
