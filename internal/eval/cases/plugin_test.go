package cases

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/skillcheck/skillcheck/internal/sys/project"
)

type files = map[string]string

// pluginCases returns the cases of a plugin that has one skill and some further files.
func pluginCases(t *testing.T, more files) []*Case {
	t.Helper()
	dir := t.TempDir()
	all := files{".claude-plugin/plugin.json": `{"name": "office"}`, "skills/memo/SKILL.md": ""}
	maps.Copy(all, more)
	for name, text := range all {
		file := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(file, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	p, err := project.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	found, _, err := OpenPlugin(p, ".").Cases()
	if err != nil {
		t.Fatal(err)
	}
	return found
}

const (
	promptPath = "evals/a/prompt.md"
	yamlPath   = "evals/a/case.yaml"
	graderPath = "evals/a/graders/g.md"
	anyGrader  = "---\ntype: regex\n---\nHi"
)

func TestPromptOverridesCaseYAML(t *testing.T) {
	c := pluginCases(t, files{
		yamlPath: "schema_version: '1.1'\nname: first\nruns: 5\nexecution: {prompt: Old, timeout_seconds: 9, model: m}\n" +
			"graders: [{name: inline, type: llm, criteria: Kind, weight: 0.5}]",
		promptPath: "\ufeff---\r\ntimeout_seconds: 60\r\n---\r\n\r\nNew\r\n---\r\nText\r\n",
		graderPath: anyGrader,
	})[0]
	got := fmt.Sprintln(c.Name, c.Repeat, c.Timeout, c.Model, c.Skills[0].Text, c.Unsupported, c.Prompt)
	if want := fmt.Sprintln("first", 5, time.Minute, "m", "../../skills/memo", "", "New\n---\nText"); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	var graders []string
	for _, a := range c.Assertions {
		graders = append(graders, fmt.Sprintf("%s %v %s:%d", a.ID, a.Weight, a.Path, a.Line))
	}
	want := "inline 0.5 evals/a/case.yaml:5, g 1 evals/a/graders/g.md:2, within_limits 0 evals/a/prompt.md:1"
	if got := strings.Join(graders, ", "); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestGraders(t *testing.T) {
	for front, want := range map[string]string{
		"{type: regex, match: not_contains}":                              "not_matches pattern=Hi",
		"{type: regex, pattern: a, match: 'count:2'}":                     "match_count pattern=a min=2 max=2",
		"{type: regex, target: trace, match: not_contains}":               "trace_matches pattern=Hi min=0 max=0",
		"{type: regex, target: {source: file, path: './[id].ts'}}":        `file_matches pattern=Hi file=\[id].ts`,
		"{type: tool_used, tool: Skill}":                                  "tool_used tool=Skill, with the skill",
		"{type: tool_used, tool: Skill, min: 0, max: 0, arm: both}":       "tool_used tool=Skill min=0 max=0",
		"{type: tool_order, before: A, after: {tool: B, input_match: b}}": "tool_precedes before=A after=B afterInput=b",
		"{type: file_exists, path: a, exists: false, arm: with-only}":     "file_count file=a max=0, with the skill",
		"{type: llm, focus: trace}":                                       "judge criteria=Hi",
		"{type: llm, focus: files}":                                       "judge criteria=Hi focus=names",
		"{type: baseline, baseline_file: b.jsonl}":                        "judge_against criteria=Hi transcript=b.jsonl",
	} {
		c := pluginCases(t, files{promptPath: "Go", graderPath: "---\n" + front + "\n---\nHi\n", "evals/a/graders/z.md": anyGrader})[0]
		a := c.Assertions[0]
		got := c.Unsupported + a.Type
		for _, arg := range a.Arguments {
			got += fmt.Sprintf(" %s=%v", arg.Name, arg.Value)
		}
		if a.NeedsSkill {
			got += ", with the skill"
		}
		if got != want {
			t.Errorf("%s\ngot  %s\nwant %s", front, got, want)
		}
	}
}

func TestGradersCountWithoutThePluginIfNoneWouldBeLeft(t *testing.T) {
	c := pluginCases(t, files{promptPath: "Go", graderPath: "---\n{type: tool_used, tool: Skill}\n---"})[0]
	if c.Assertions[0].NeedsSkill {
		t.Error("the only grader is left out")
	}
}

func TestUnsupported(t *testing.T) {
	grader := func(front string) string { return "---\n" + front + "\n---\nHi" }
	for _, test := range []struct {
		more files
		want string
	}{
		{files{yamlPath: "context: {add_dirs: [], scaffold_script: ''}\nexecution: {env: {}}"}, ""},
		{files{promptPath: "---\n---\nGo"}, ""},
		{files{promptPath: "---\n# Nothing yet.\n---\nGo"}, ""},
		{files{"hooks/hooks.json": "{}", "agents/helper.md": ""}, ""},
		{files{yamlPath: "context: {add_dirs: [in]}"}, "case.yaml:1:11: the case needs its added folders"},
		{files{yamlPath: "context: {history_file: a.jsonl}"}, "an earlier conversation"},
		{files{promptPath: "---\nenv: {EVAL_A: b}\n---\nGo"}, "prompt.md:2:1: the case needs environment variables"},
		{files{promptPath: "---\nappend_system_prompt: Be brief\n---\nGo"}, "system prompt"},
		{files{promptPath: "/office:memo now"}, "the plugin's command /office:memo"},
		{files{"evals/mocks/notes/add.md": ""}, "the mocked servers in evals/mocks"},
		{files{graderPath: grader("{type: llm, focus: mock_calls}")}, "mocked servers"},
		{files{graderPath: grader("{type: tool_used, tool: mcp__notes__add}")}, "the server of mcp__notes__add"},
		{files{graderPath: grader("{type: tool_used, tool: Agent}"), "agents/helper.md": ""}, "the plugin's agents"},
		{files{graderPath: grader("{type: tool_used, tool: Skill, input_match: ship}"), "commands/ship.md": ""}, "the plugin's ship"},
		{files{graderPath: grader("{type: llm, criteria: The hook blocks it}"), "hooks/hooks.json": "{}"}, "the plugin's hooks"},
		{files{graderPath: grader("type: regex\nflag: i")}, `g.md:3:1: unknown key "flag"`},
		{files{graderPath: grader("type: regex\nweight: 0")}, "g.md:3:9: weight must be a number above 0"},
		{files{graderPath: grader("type: regex\nmatch: twice")}, "match must be"},
		{files{graderPath: "Hi"}, "a grader starts with frontmatter"},
		{files{promptPath: "---\nruns: 0\n---\nGo"}, "runs must be at least 1"},
		{files{promptPath: "---\nplugins: [../gone]\n---\nGo"}, "../gone is no folder"},
		{files{promptPath: ""}, "the case has no prompt"},
		{files{yamlPath: "a: ["}, "invalid YAML"},
		{files{yamlPath: "schema_version: '2.0'"}, "only version 1"},
	} {
		all := files{promptPath: "Go", graderPath: anyGrader}
		maps.Copy(all, test.more)
		got := pluginCases(t, all)[0].Unsupported
		if !strings.Contains(got, test.want) || test.want == "" && got != "" {
			t.Errorf("%v\ngot  %s\nwant %s", test.more, got, test.want)
		}
	}
}

func TestPluginLayout(t *testing.T) {
	const yaml = "execution: {prompt: Go}\ngraders: [{type: regex, pattern: Hi}]"
	var got []string
	for _, c := range pluginCases(t, files{
		".claude-plugin/plugin.json":  `{"name": "office", "skills": "./extra", "experimental": {"evals": "qa"}}`,
		"extra/pdf/SKILL.md":          "",
		"qa/one/same/case.yaml":       yaml,
		"qa/one/same/inner/case.yaml": yaml,
		"qa/two/same/case.yaml":       yaml,
		"qa/results/old/case.yaml":    yaml,
		"qa/theirs/prompt.md":         "Go",
		"evals/unread/case.yaml":      yaml,
	}) {
		got = append(got, fmt.Sprint(c.Name, " ", len(c.Skills), c.Unsupported))
	}
	if want := "one/same 2, two/same 2"; strings.Join(got, ", ") != want {
		t.Errorf("got %v, want %s", got, want)
	}
}
