package judge

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/eval/evalset"
	"github.com/skillcheck/skillcheck/internal/eval/history"
	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/rules/engine"
	"github.com/skillcheck/skillcheck/internal/text/datafile"
	"github.com/skillcheck/skillcheck/internal/text/plainjson"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// Record checks a report, which is the JSON of a [history.Report] with any further
// keys, and adds it to the history with its total worked out again. If a rule
// refuses the report, the result has the findings and no History.
func Record(ctx context.Context, set *evalset.Set, file *source.File) (*result.Judging, error) {
	settings, rubric, err := load(set)
	if err != nil {
		return nil, err
	}
	root, err := datafile.ParseJSON(file)
	if err != nil {
		return nil, err
	}
	report, stated, err := readReport(root)
	if err != nil {
		return nil, err
	}
	report.Total, report.SkillFingerprint = rubric.Total(report.Scores), fingerprintOf(set)
	return settings.admit(ctx, set, Judging{Rubric: rubric, Report: report, StatedTotal: stated}, entryOf(root, report))
}

// admit checks a new report and, unless a rule refuses it, adds its entry to the history.
func (s params) admit(ctx context.Context, set *evalset.Set, facts Judging, entry json.RawMessage) (*result.Judging, error) {
	facts.Command = "judge-record"
	doc, err := check(ctx, set, facts)
	if err != nil {
		return nil, err
	}
	refuses := func(f result.Finding) bool {
		return f.Severity == engine.Error && slices.Contains(s.Refusals, f.Rule)
	}
	if len(doc.Faults) > 0 || slices.ContainsFunc(doc.Findings, refuses) {
		doc.Total, doc.Scores = 0, nil
		return doc, nil
	}
	doc.History = set.File(history.ReportsFile)
	doc.Reports, err = history.AppendReport(ctx, set.Project, set.Gate, set.Dir, entry)
	return doc, err
}

// readReport checks the types of a report's keys, and leaves their values to the rules.
func readReport(root *datafile.Node) (report history.Report, statedTotal *float64, err error) {
	var r datafile.Reader
	text := func(n *datafile.Node) string {
		if n.Exists() && n.Kind != datafile.String {
			r.Check(n.Errorf("%q must be text in quotes, not %v", n.Key, n.Kind))
		}
		return datafile.Read(&r, n.Text)
	}
	number := func(n *datafile.Node) float64 {
		if n.Exists() && n.Kind != datafile.Number {
			r.Check(n.Errorf("%q must be a number, not %v", n.Key, n.Kind))
		}
		return datafile.Read(&r, n.Float)
	}
	if version := root.Get("version"); number(version) != history.ReportVersion {
		r.Check(version.Errorf("only version %d is known", history.ReportVersion))
	}
	report = history.Report{
		Span: root.Get("scores").KeyAt, Skill: text(root.Get("skill")), JudgedAt: text(root.Get("judged_at")),
		JudgeID: text(root.Optional("judge_id")), Agent: text(root.Optional("agent")), Model: text(root.Optional("model")),
		Summary: text(root.Optional("summary")), Spread: number(root.Optional("spread")),
	}
	if total := root.Optional("total_score"); total.Exists() {
		statedTotal = new(number(total))
	}
	for _, item := range datafile.Read(&r, root.Get("scores").Items) {
		id := item.Get("dimension_id")
		s := history.Score{
			Span: id.Span, Dimension: text(id), Evidence: text(item.Optional("evidence")), Spread: number(item.Optional("spread")),
			Unmeasured: datafile.Read(&r, item.Optional("unmeasured").Bool),
		}
		if s.Unmeasured {
			s.Score = number(item.Optional("score"))
		} else {
			s.Score = number(item.Get("score"))
		}
		report.Scores = append(report.Scores, s)
	}
	// The history is read more strictly, and must not be spoilt by one report.
	if r.Err == nil {
		if err := plainjson.Decode(root.Source(), &history.Report{}); errors.As(err, &plainjson.Mismatch{}) {
			r.Check(root.Errorf("%v", err))
		}
	}
	return report, statedTotal, r.Err
}

// fingerprintOf identifies the present text of a set's skill. It is "" if that cannot be told from the cases.
func fingerprintOf(set *evalset.Set) string {
	all, err := set.Cases()
	if err != nil || set.Skill == nil {
		return ""
	}
	return set.Fingerprint(all)
}

// entryOf returns a report as it is written, but for what skillcheck works out itself.
func entryOf(root *datafile.Node, report history.Report) json.RawMessage {
	var out strings.Builder
	fields, _ := root.Fields() // readReport has found it to be an object.
	for _, field := range fields {
		if field.Key != "total_score" && field.Key != "skill_fingerprint" {
			fmt.Fprintf(&out, "%s:%s,", field.KeyAt.Source(), field.Source())
		}
	}
	return fmt.Appendf(nil, `{%s"skill_fingerprint":%q,"total_score":%g}`, out.String(), report.SkillFingerprint, report.Total)
}
