package prompts

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/skillcheck/skillcheck/internal/sys/project"
)

func TestFind(t *testing.T) {
	const set = `[{"query": "a", "should_trigger": true}]`
	tests := []struct {
		path, text string
		alone      bool
		want       string // "found", "skipped" or a part of the error
	}{
		{path: ".forge/skills/memo/eval/triggers.json", text: set, want: "found"},
		{path: ".forge/skills/memo/eval/triggers.json", text: `{"version": 1}`, want: "triggers.json:1:1: no labelled prompts"},
		{path: ".forge/skills/memo/eval/run-history.json", text: `[]`, want: "skipped"},
		{path: "skills/memo-dir/evals/anything.json", text: set, want: "found"},
		{path: "skills/memo-dir/evals/triggers/more.json", text: set, want: "found"},
		{path: "skills/memo-dir/evals/evals.json", text: `{`, want: "skipped"},
		{path: "skills/memo-dir/evals/eval_queries.json", text: `{`, want: "eval_queries.json:1:1: this { is never closed"},
		{path: "skills/memo-dir/evals/prompts.csv", text: "id,prompt\n1,a", want: "skipped"},
		{path: "skills/memo-dir/evals/~$triggers.csv", text: "\x00", want: "skipped"},
		{path: "skills/memo-dir/Evals/Triggers.CSV", text: "Prompt,Should_Trigger\na,TRUE", want: "found"},
		{path: "skills/memo-dir/evals/labels.csv", text: "should_trigger,prompt\n", want: "found"},
		{path: "skills/memo-dir/eval/set.json", text: set, want: "rename it to evals"},
		{path: "skills/memo-dir/evals/triggers.jsn", text: set, want: "name it .json"},
		{path: "skills/memo-dir/evals/triggers.csv.txt", text: "should_trigger,prompt\ntrue,a", want: "name it .json"},
		{path: "skills/memo-dir/evals/labels.csv", text: "should_trigger,prompt\ntrue,a\nture,b", want: "labels.csv:3:1"},
		{path: "skills/memo-dir/evals/labels.csv", text: "should_trigger;promt\ntrue;a", want: `did you mean "prompt"`},
		{path: "skills/memo-dir/evals/labels.csv", text: "prompt,expect\na,triger\nb,no-trigger", want: "labels.csv:2:3"},
		{path: "skills/memo-dir/evals/set.json", text: `[{"query": "a", "should_trigger": true},]`, want: "no comma before ]"},
		{path: "skills/memo-dir/evals/set.json", text: `[{"query": "a", "shuold_trigger": true}]`, want: "did you mean"},
		{path: "skills/memo-dir/evals/set.json", text: `[{"query": "a", "trigger": true}]`, want: "no labelled prompts"},
		{path: "skills/memo-dir/evals/set.json", text: `{"caes": ` + set + `}`, want: `did you mean "cases"`},
		{path: "skills/memo-dir/evals/set.yaml", text: "should_trigger: a\nshould_not_trigger: [b]", want: "must be a list"},
		{path: "skills/memo-dir/evals/set.yaml", text: "positive: [{prompt: a}]\nnegative: [{prompt: b}", want: "set.yaml:2"},
		{path: "skills/memo-dir/evals/out.json", text: `{"results": ` + set + `}`, want: "skipped"},
		{path: "skills/memo-dir/evals/evals.json", text: `[{"name": "should-not-trigger", "expected_output": "a"}]`, want: "skipped"},
		{path: "skills/memo-dir/evals/moods.csv", text: "text,label\na,positive\nb,negative\nc,neutral", want: "skipped"},
		{path: "skills/memo-dir/evals/prompts.txt", text: "Write a memo.", want: "skipped"},
		{path: "Evals/Triggers/Memo.json", text: set, want: "found"},
		{path: "evals/triggers/meno.json", text: set, want: `did you mean "memo"`},
		{path: "evals/trigers.json", text: set, alone: true, want: "found"},
		{path: "evals/trigger-queries.json", text: `{"Memo": ` + set + `}`, want: "found"},
		{path: "evals/memo/triggering.json", text: set, want: "found"},
		{path: "skills/evals/memo-dir/triggering.json", text: set, want: "found"},
		{path: "evals/triggers/memo.json", text: set, want: "found"},
		{path: "evals/triggers/other.json", text: set, alone: true, want: "skipped"},
		{path: "evals/memo.prompts.csv", text: "should_trigger,prompt\ntrue,a", want: "found"},
		{path: "evals/other.prompts.csv", text: "should_trigger,prompt\ntrue,a", alone: true, want: "skipped"},
		{path: "evals/trigger-queries.json", text: `{"memo": ` + set + `}`, want: "found"},
		{path: "evals/trigger-queries.json", text: `{"memo": [`, want: "this [ is never closed"},
		{path: "evals/trigger-queries.json", text: `{"other": [`, want: "skipped"},
		{path: "evals/trigger-queries.json", text: `{"skill": "other", "cases": ` + set + `}`, alone: true, want: "skipped"},
		{path: "evals/trigger-queries.json", text: set, want: "skipped"},
		{path: "evals/trigger-queries.json", text: set, alone: true, want: "found"},
	}
	for _, test := range tests {
		dir := t.TempDir()
		if err := os.CopyFS(dir, fstest.MapFS{test.path: {Data: []byte(test.text)}}); err != nil {
			t.Fatal(err)
		}
		p, err := project.Open(dir)
		if err != nil {
			t.Fatal(err)
		}
		sets, _, err := Find(p, Owner{Name: "memo", Dir: "skills/memo-dir", EvalDir: ".forge/skills/memo/eval", Alone: test.alone})
		got := "skipped"
		switch {
		case err != nil:
			got = err.Error()
		case len(sets) == 1 && sets[0].Path == test.path:
			got = "found"
		case len(sets) > 0:
			got = fmt.Sprint(len(sets), " sets")
		}
		if !strings.Contains(got, test.want) {
			t.Errorf("%s with %s: got %s, want %s", test.path, test.text, got, test.want)
		}
	}
}
