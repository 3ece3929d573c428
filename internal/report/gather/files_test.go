package gather

import (
	"io"
	"testing"

	"github.com/skillcheck/skillcheck/internal/report"
	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// Whatever is accepted as a result can be written in every format.
func FuzzParse(f *testing.F) {
	for _, rest := range []string{
		`"lint", "findings": [{"severity": "error", "carets": "^"}], "faults": [{}], "shard": {"index": 1, "total": 1}`,
		`"test", "tests": [{"status": "failed", "assertions": [{"events": [7]}]}], "shard": {"index": 1, "total": 1}`,
		`"trigger", "sets": [{"total": 0}]`,
		`"run", "findings": [], "cases": [{}]`,
		`"compare", "comparisons": [{"findings": [], "splits": [{}]}]`,
		`"compare", "judgedAt": "", "findings": [], "scores": [{}]`,
		`"hosts", "skills": [{"path": "/"}]`,
		`"report", "results": [{"version": 1, "command": "lint", "findings": []}, null]`,
	} {
		f.Add([]byte(`{"version": 1, "command": ` + rest + `}`))
	}
	f.Fuzz(func(t *testing.T, raw []byte) {
		found, err := parse(source.New("result.json", raw))
		if err != nil {
			return
		}
		docs, err := merge(found)
		if err != nil {
			return
		}
		for _, format := range report.Formats() {
			if err := report.Write(io.Discard, format, &result.Report{Results: docs}, report.Style{}); err != nil {
				t.Errorf("%s: %v", format, err)
			}
		}
	})
}
