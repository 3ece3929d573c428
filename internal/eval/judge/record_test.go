package judge

import (
	"encoding/json"
	"testing"

	"github.com/skillcheck/skillcheck/internal/eval/history"
	"github.com/skillcheck/skillcheck/internal/text/datafile"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// FuzzReport checks that a report which is taken in can be read back from the history.
func FuzzReport(f *testing.F) {
	f.Add(`{"version": 1, "skill": "a", "judged_at": "", "total_score": 9, "scores": [{"dimension_id": "b", "score": 7.5}]}`)
	f.Add(`{"version": 1, "skill": "周报", "judged_at": "\"", "scores": [{"dimension_id": "b", "unmeasured": true, "score": null}]}`)
	f.Add(`{"version": 1, "skill": "a", "judged_at": "", "scores": [{"dimension_id": "b", "unmeasured": "true"}]}`)
	f.Add(`{"version": 1.0, "skill": "a", "judged_at": "", "scores": []}`)
	f.Add(`{"version": 1, "skill": "a", "judged_at": "", "scores": [], "Summary": 3}`)
	f.Fuzz(func(t *testing.T, text string) {
		root, err := datafile.ParseJSON(source.FromString("report.json", text))
		if err != nil {
			return
		}
		report, _, err := readReport(root)
		if err != nil {
			return
		}
		var stored history.Report
		if err := json.Unmarshal(entryOf(root, history.Report{Total: 77.5}), &stored); err != nil || stored.Total != 77.5 || len(stored.Scores) != len(report.Scores) {
			t.Errorf("%s is read back as %+v, with error %v", entryOf(root, history.Report{Total: 77.5}), stored, err)
		}
	})
}
