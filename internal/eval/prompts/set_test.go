package prompts

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/skillcheck/skillcheck/internal/text/source"
)

func summary(set *Set) string {
	var parts []string
	for _, prompt := range set.Prompts {
		parts = append(parts, fmt.Sprintf("%s=%t", prompt.Text, prompt.ShouldTrigger))
	}
	return strings.Join(parts, " | ")
}

func TestFamiliesReadAlike(t *testing.T) {
	const want = "写周报, please=true | fix it=false"
	utf16, err := source.Encode("prompt\tshould_trigger\r\n写周报, please\tTRUE\r\nfix it\tFALSE\r\n", source.UTF16LE)
	if err != nil {
		t.Fatal(err)
	}
	for path, text := range map[string]string{
		"array.json":   `[{"query": "写周报, please", "should_trigger": true}, {"query": "fix it", "should_trigger": false}]`,
		"forge.json":   `{"version": 1, "cases": [{"id": 1, "prompt": "写周报, please", "should_trigger": true}, {"prompt": "fix it", "should_trigger": "false"}]}`,
		"expect.json":  `{"queries": [{"q": "写周报, please", "expect": "trigger"}, {"q": "fix it", "expect": "no-trigger"}]}`,
		"type.json":    `{"test_cases": [{"input": "写周报, please", "type": "should_trigger"}, {"input": "fix it", "type": "should_not_trigger"}]}`,
		"lists.json":   `{"should_trigger": ["写周报, please"], "should_not_trigger": [], "near_neighbor": [{"text": "fix it"}]}`,
		"keyed.json":   `{"other": {"should_trigger": ["x"]}, "memo": {"should_trigger": ["写周报, please"], "should_not_trigger": ["fix it"]}}`,
		"lines.jsonl":  "{\"prompt\": \"写周报, please\", \"expected_trigger\": true}\n{\"prompt\": \"fix it\", \"shouldTrigger\": false}\n",
		"waza.yaml":    "skill: memo\nshould_trigger_prompts:\n  - prompt: 写周报, please\nshould_not_trigger_prompts:\n  - prompt: fix it\n",
		"yes.yml":      "- {query: '写周报, please', should_trigger: yes}\n- {query: fix it, should_trigger: no}\n",
		"plain.csv":    "id,should_trigger,prompt\na,true,\"写周报, please\"\nb,false,fix it\n",
		"excel.csv":    "\uFEFFID,Should Trigger,Prompt,,\r\na,TRUE,\"写周报, please\",,\r\nb,FALSE,fix it ,,\r\n,,,,\r\n",
		"european.csv": "sep=;\nid;should_trigger;prompt\na;WAHR;写周报, please\nb;FALSCH;fix it",
		"titled.csv":   "Prompts, checked in May\nprompt;expected\n写周报, please;trigger\nfix it;no-trigger\n",
		"unicode.tsv":  utf16,
	} {
		set, err := Parse(source.FromString(path, text), "memo")
		if err != nil {
			t.Errorf("%s: %v", path, err)
		} else if got := summary(set); got != want {
			t.Errorf("%s: got %s", path, got)
		}
	}
}

func TestExtrasAndPositions(t *testing.T) {
	for path, text := range map[string]string{
		"a.yaml": "evals:\n- {id: 甲, q: hi, should_trigger: true, split: train, confidence: medium, reason: why}\n",
		"a.csv":  "id,should_trigger,split,prompt,confidence,note\n甲,true,train,hi,medium,why\n",
	} {
		set, err := Parse(source.FromString(path, text))
		if err != nil {
			t.Fatal(err)
		}
		p := set.Prompts[0]
		if got := fmt.Sprintln(p.Line, p.Column, p.ID, p.Split, p.Confidence, p.Note); got != "2 14 甲 train medium why\n" {
			t.Errorf("%s: got %s", path, got)
		}
	}
}

func TestMistakes(t *testing.T) {
	for text, want := range map[string]string{
		`[{"query": "a", "should_trigger": true},` + "\n" + `{"query": "b"}]`: `a.json:2:1: "should_trigger" is missing`,
		`[{"query": "a", "should_triger": true}]`:                             `a.json:1:17: unknown key "should_triger"; did you mean "should_trigger"?`,
		`[{"qeury": "a", "should_trigger": true}]`:                            `a.json:1:3: unknown key "qeury"; did you mean "query"?`,
		`[{"query": " ", "should_trigger": true}]`:                            `a.json:1:12: the prompt is empty`,
		`[{"query": "a", "should_trigger": "maybe"}]`:                         `a.json:1:35: "should_trigger" must be true or false, not "maybe"`,
		`[{"query": "a", "should_trigger": null}]`:                            `a.json:1:35: "should_trigger" must be true or false, not null`,
		"- {q: a, expect: trigger}\n- {q: b, expect: notriger}":               `a.yaml:2:18: "expect" cannot be "notriger"; did you mean "no-trigger"?`,
		"should_trigger: [a]\nshould_not_triger: [b]":                         `a.yaml:2:1: unknown key "should_not_triger"; did you mean "should_not_trigger"?`,
		"should_trigger: [a]\nshould_not_trigger: b":                          `a.yaml:2:21: "should_not_trigger" must be a list, not the text "b"`,
		"should_trigger,prompt\ntrue,a, b":                                    `a.csv:2:9: this row has more cells than the header; put the prompt in double quotes`,
		"should_trigger,prompt\n,a":                                           `a.csv:2:1: "should_trigger" must be true or false, not ""`,
		"should_trigger,prompt\ntrue,\"a\nfalse,b\n":                          `a.csv:2:1: a double quote is out of place; put the whole cell in quotes and write "" for one inside it`,
		"should_triger,prompt\ntrue,a":                                        `a.csv:1:1: unknown column "should_triger"; did you mean "should_trigger"?`,
	} {
		path, _, _ := strings.Cut(want, ":")
		_, err := Parse(source.FromString(path, text))
		if got, _, _ := strings.Cut(fmt.Sprint(err), "\n"); got != want || errors.Is(err, errUnlabelled) {
			t.Errorf("%q:\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestOtherDataIsUnlabelled(t *testing.T) {
	for path, text := range map[string]string{
		"evals.json":  `{"skill_name": "memo", "evals": [{"id": 1, "prompt": "a", "expected_output": "b"}]}`,
		"keyed.json":  `{"other": {"should_trigger": ["x"]}}`,
		"prompts.csv": "id,prompt,expected\n1,a,b\n",
	} {
		if _, err := Parse(source.FromString(path, text), "memo"); !errors.Is(err, errUnlabelled) {
			t.Errorf("%s: got %v", path, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(`{"memo": {"cases": [{"q": "a", "expect": "trigger"}], "near_neighbor": ["b"]}}`)
	f.Add("id;should_trigger;prompt\n1;true;\"a\nb\"\n")
	f.Fuzz(func(t *testing.T, text string) {
		for _, path := range []string{"a.json", "a.yaml", "a.csv"} {
			set, err := Parse(source.FromString(path, text), "memo")
			if err != nil {
				if _, ok := errors.AsType[*source.Error](err); !ok || err.Error() == "" {
					t.Fatalf("%s: error without a position: %v", path, err)
				}
				continue
			}
			for _, prompt := range set.Prompts {
				if prompt.Text == "" || prompt.Line < 1 {
					t.Fatalf("%s: got %+v", path, prompt)
				}
			}
		}
	})
}
