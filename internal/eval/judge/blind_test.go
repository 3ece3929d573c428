package judge

import (
	"testing"

	"github.com/skillcheck/skillcheck/internal/eval/recording"
)

func TestBlinder(t *testing.T) {
	blind := blinder("csv-report", "report")
	for answer, want := range map[string]string{
		"I used the `csv-report` skill. The total is 4.2.":        "The total is 4.2.",
		"Done.\nI ran .claude/skills/report/total.sh first.\nBye": "Done.\n\nBye",
		"As SKILL.md says, it is 42! Anything else?":              "it is 42! Anything else?",
		"已使用 csv-report 技能。总计 42。":                                "总计 42。",
		"The report lists her skills. See report.md.":             "The report lists her skills. See report.md.",
	} {
		got := blind(recording.Exhibit{Answer: answer, Files: []recording.ShownFile{{Text: answer}}})
		if got.Answer != want || got.Files[0].Text != want {
			t.Errorf("%q gives %+v, want %q", answer, got, want)
		}
	}
}
