package cases

import (
	"errors"
	"strings"
	"testing"

	"github.com/skillcheck/skillcheck/internal/text/source"
)

// outline shows a case's name, split, artifacts, fixtures and assertions on one line.
func outline(c *Case) string {
	parts := []string{c.Name, c.Split}
	if c.Artifacts != "" {
		parts = append(parts, c.Artifacts)
	}
	for _, f := range c.Fixtures {
		parts = append(parts, f.Source+">"+f.Target)
	}
	for _, a := range c.Assertions {
		parts = append(parts, a.ID)
	}
	return strings.Join(parts, " | ")
}

var shapes = []struct{ path, text, want string }{
	{"s/__tests__/memo.yaml", "input: {user: Read a.txt and data/b.txt, files: [fixtures/a.txt, data/b.txt, ../c.txt, {from: d, to: e/f}]}\n" +
		"asserts: [no_error, {type: contains, expect: A}, {type: contains, expect: A}, {type: max_tokens, max: 1, id: cheap}]",
		"memo | train | s/__tests__/fixtures/a.txt>a.txt | s/__tests__/data/b.txt>data/b.txt | s/c.txt>c.txt | s/__tests__/d>e/f | " +
			"no_error | contains:A | contains:A#2 | cheap"},
	{"s/__tests__/a.yml", "\ufeffname: 备忘\r\nsplit: held-out\r\ninput:\r\n  user: See fixtures/a.txt\r\n  files: fixtures/a.txt\r\n",
		"备忘 | held-out | s/__tests__/fixtures/a.txt>fixtures/a.txt"},
	{"eval/cases.json", `{"version": 1, "artifacts_root": "out", "cases": [{"id": "memo", "split": "test", "assertions": {
		"fileExists": ["m.md"], "maxBytes": [{"file": "m.md", "max": 9}],
		"regexChecks": [{"id": "owner", "file": "m.md", "mustMatch": "a", "mustNotMatch": "b"}, {"glob": "**.md", "mustMatch": "c"}]}}]}`,
		"memo | test | out/memo | file_exists:m.md | max_bytes:m.md | owner-must-match | owner-must-not | file_matches:**/*.md"},
	{"eval/cases.json", `{"cases": [{"id": "a", "artifacts_subdir": "b"}]}`, "a | train | eval-output/b"},
	{"s/evals/evals.json", `{"skill_name": "s", "evals": [{"id": 1, "prompt": "Go", "files": ["evals/files/a.csv"], "expectations": ["Is short"]}]}`,
		"eval-1 | train | s/evals/files/a.csv>a.csv | judge:Is short"},
	{"s/evals/evals.json", `[{"id": "x", "prompt": "Go", "assertions": [{"id": "a1", "text": "A"}, {"name": "b", "description": "B"}, {"type": "t", "text": "C"}]}]`,
		"x | train | a1 | b | judge:C"},
	{"s/evals/evals.json", `{"evals": [{"query": "Hi", "should_trigger": false}, {"name": "n", "prompt": "Go", "expected_output": "A memo"}]}`,
		"n | train | judge:A memo"},
	{"s/evals/evals.json", `[{"id": "q", "question": "Go", "ground_truth": "A memo", "expected_skill": null, "expected_script": null}]`,
		"q | train | judge:A memo | skill_not_loaded"},
	{"s/evals/evals.json", `{"cases": [{"id": "q", "question": "Go", "ground_truth": "A memo", "expected_behavior": ["Asks"],
		"must_not": ["Guess"], "expected_references": ["a.md"], "expected_script": "bin/a.py", "expected_skill": "s"}]}`,
		"q | train | judge:Asks | judge:The agent does not do this: Guess | judge:The agent reads a.md | " +
			"tool_called:shell | routes_to:s"},
	{"s/evals/evals.json", `[{"id": "d", "prompt": "Go", "should_trigger": true, "must_pass": true, "must_not_mention": ["Acme"], "should_contain": 42}]`,
		`d | train | judge:The run passes this check: must_not_mention: "Acme" | contains:42`},
	{"s/evals/evals.json", `[{"id": "s", "prompt": "Go", "mustNotContain": "A", "Must-Contain": "B", "mustard": "C", "expectedSkill": "s"}]`,
		"s | train | not_contains:A | contains:B | routes_to:s"},
	{"s/evals/evals.json", `[{"id": "f", "prompt": "Go", "should_trigger": true, "checks": ["A"], "assert": [{"type":"contains","file":"a"}]}]`,
		`f | train | judge:The run passes this check: {"type":"contains","file":"a"} | judge:A`},
	{"s/evals/evals.json", `[{"id": "t", "prompt": "Go", "assertions": [{"type": "not-contains", "value": "A"}, {"type": "is-json"}]}]`,
		`t | train | not_contains:A | judge:The run passes this check: {"type": "is-json"}`},
}

func TestShapes(t *testing.T) {
	for _, test := range shapes {
		found, err := Parse(source.FromString(test.path, test.text), "s")
		if err != nil || len(found) != 1 {
			t.Errorf("%s: %d cases, %v", test.text, len(found), err)
		} else if got := outline(found[0]); got != test.want {
			t.Errorf("got  %s\nwant %s", got, test.want)
		}
	}
}

func TestMistakes(t *testing.T) {
	const input = "input: {user: Hi}\n"
	for _, test := range []struct{ path, text, want string }{
		{"a.yaml", "input:\n  usr: Hi", `a.yaml:2:3: unknown key "usr"`},
		{"a.yaml", "input: {user: ' '}", "a.yaml:1:15: the prompt is empty"},
		{"a.yaml", "input: {user: Hi, files: [{from: a, to: ../b}]}", "a.yaml:1:41: ../b is outside the workspace"},
		{"a.yaml", input + "split: heldout", `did you mean "held-out"`},
		{"a.yaml", input + "timeout: 90", "a.yaml:2:10: want a time with its unit"},
		{"a.yaml", input + "baseline: [{model: m}, {model: m}]", "a.yaml:2:24: the model \"m\" has a baseline already"},
		{"a.yaml", input + "baseline: {tokens: -1}", "tokens cannot be negative"},
		{"a.yaml", input + "questions: [{id: a, pattern: '('}]", "a.yaml:2:30:"},
		{"a.yaml", input + "passRate: 0", "a.yaml:2:11: with a passRate of 0 the case could never fail"},
		{"a.yaml", input + "passRate: 80", `for 80 percent, write "80%"`},
		{"a.yaml", input + "minScore: 1.5", "minScore must be a share above 0 and at most 1"},
		{"a.yaml", input + "minScore: 120%", "minScore must be a share"},
		{"a.yaml", input + "passRate: most", "passRate must be a share"},
		{"a.yaml", input + "asserts: [{expect: x}]", `"type"`},
		{"cases.json", `{"version": 2, "cases": []}`, "cases.json:1:13: the file has version 2, and only 1 is known"},
		{"cases.json", `{"cases": [{"id": "a", "assertions": {"fileExist": []}}]}`, `did you mean "fileExists"`},
		{"cases.json", `{"cases": [{"id": "a", "assertions": {"regexChecks": [{"file": "a"}]}}]}`, "this checks nothing"},
		{"evals.json", `{"evals": [{"id": 1}]}`, `"prompt"`},
	} {
		if _, err := Parse(source.FromString(test.path, test.text), ""); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s\ngot  %v\nwant %s", test.text, err, test.want)
		}
	}
}

func TestShares(t *testing.T) {
	for text, want := range map[string][2]float64{
		"":                                  {1, 1},
		"passRate: 0.8":                     {0.8, 1},
		"passRate: 80%\nminScore: '12.5 %'": {0.8, 0.125},
	} {
		found, err := Parse(source.FromString("a.yaml", "input: {user: Hi}\n"+text), "")
		if err != nil {
			t.Fatal(err)
		}
		if got := [2]float64{found[0].PassRate, found[0].MinScore}; got != want {
			t.Errorf("%q gives %v, want %v", text, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, test := range shapes {
		f.Add(test.path, test.text)
	}
	f.Fuzz(func(t *testing.T, path, text string) {
		_, err := Parse(source.FromString(path, text), "s")
		if _, located := errors.AsType[*source.Error](err); err != nil && !located {
			t.Errorf("an error without a position: %v", err)
		}
	})
}
