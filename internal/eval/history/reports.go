package history

import (
	"context"
	"encoding/json"
	"path/filepath"

	"github.com/skillcheck/skillcheck/internal/sys/project"
	"github.com/skillcheck/skillcheck/internal/text/redact"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// ReportVersion is the version of a [Report].
const ReportVersion = 1

// A Report is a judge's scores for a skill.
type Report struct {
	source.Span `json:"-"`
	Version     int `json:"version"`
	// Skill is the name of the skill that was judged.
	Skill string `expr:"skill" json:"skill"`
	// JudgedAt is the time of the judging, as the judge wrote it.
	JudgedAt string `expr:"judgedAt" json:"judged_at"`
	// JudgeID is what the judge calls itself, or "".
	JudgeID string `expr:"judgeId" json:"judge_id,omitempty"`
	// Agent is the host that ran the test prompts, or "" after a hand-off.
	Agent string `expr:"agent" json:"agent,omitempty"`
	// Model is the model that gave the scores, or "" after a hand-off.
	Model string `expr:"model" json:"model,omitempty"`
	// Scores are in the report's order.
	Scores []Score `expr:"scores" json:"scores"`
	// Total is the weighted mean of the measured scores, out of 100.
	Total float64 `expr:"total" json:"total_score"`
	// Spread is how many points apart the totals of repeated judgings lay, or 0.
	Spread float64 `expr:"spread" json:"spread,omitempty"`
	// Summary is the judge's overall opinion.
	Summary string `expr:"summary" json:"summary,omitempty"`
	// SkillFingerprint is that of the skill when the report was recorded. Earlier releases stored none.
	SkillFingerprint string `json:"skill_fingerprint,omitempty"`
}

// A Score is the judge's mark for one dimension of the rubric.
type Score struct {
	source.Span `json:"-"`
	// Dimension is the dimension's id.
	Dimension string `expr:"dimension" json:"dimension_id"`
	// Score is the mark, or 0 if it is unmeasured.
	Score float64 `expr:"score" json:"score,omitempty"`
	// Unmeasured is whether the judge had no way to score it.
	Unmeasured bool `expr:"unmeasured" json:"unmeasured,omitempty"`
	// Spread is how far apart the marks of repeated judgings lay, or 0.
	Spread float64 `expr:"spread" json:"spread,omitempty"`
	// Evidence is what the mark rests on, or why there is none.
	Evidence string `expr:"evidence" json:"evidence"`
}

// AppendReport adds a report, with whatever keys it has, to the judge history in
// an eval folder. It returns the number of reports that the history then holds.
func AppendReport(
	ctx context.Context, p *project.Project, gate *redact.Gate, evalDir string, report json.RawMessage,
) (int, error) {
	return appendLog(ctx, p, gate, filepath.Join(evalDir, ReportsFile), func() []any { return []any{report} })
}

// LastReports returns the newest report in an eval folder, and the newest before
// it with the same agent and model. Either is nil if there is none.
func LastReports(p *project.Project, evalDir string) (last, previous *Report, err error) {
	l, err := readLog(p, filepath.Join(evalDir, ReportsFile))
	if err != nil {
		return nil, nil, err
	}
	for i := len(l.entries) - 1; i >= 0; i-- {
		report := &Report{Span: source.Top(l.path)}
		if err := l.decode(i, ReportVersion, report); err != nil {
			return nil, nil, err
		}
		switch {
		case len(report.Scores) == 0:
			return nil, nil, l.unreadable(l.entries[i].Index, "this report has no scores")
		case last == nil:
			last = report
		case report.Agent == last.Agent && report.Model == last.Model:
			return last, report, nil
		}
	}
	return last, nil, nil
}

// NewestReports returns up to n reports of an eval folder, from the last to the first.
func NewestReports(p *project.Project, evalDir string, n int) (reports []*Report, err error) {
	l, err := readLog(p, filepath.Join(evalDir, ReportsFile))
	if err != nil {
		return nil, err
	}
	for i := len(l.entries) - 1; i >= max(len(l.entries)-n, 0); i-- {
		report := &Report{Span: source.Top(l.path)}
		if err := l.decode(i, ReportVersion, report); err != nil {
			return reports, err
		}
		reports = append(reports, report)
	}
	return reports, nil
}
