package main

import (
	"regexp"
	"strings"
	"testing"

	"github.com/skillcheck/skillcheck/internal/text/source"
)

var savedProject = map[string]string{
	"周报 memo/SKILL.md":           strings.Replace(memoSkill, "Write it.", "写周报。TODO", 1),
	"周报 memo/__tests__/a.yaml":   "input:\n  user: 写周报\nasserts:\n  - {type: contains, expect: 完成了本周的工作}\n",
	"周报 memo/evals/triggers.csv": "prompt,should_trigger\n帮我写一份周报 memo,true\n今天天气怎么样,false\n",
	"周报 memo/evals/evals.json":   "{\"evals\": [\n{\"id\": 1, \"prompt\": \"写一份周报\"}]}\n",
	"skillcheck.toml":            "extends = [\"recommended\", \"规则 packs/house.toml\"]\n",
	"规则 packs/house.toml":        "name = \"house\"\n[rule.todo]\nforbid = 'grep(\"*.md\", `TODO`)'\nmessage = \"还没有写完\"\n",
}

// TestFilesAsPeopleSaveThem saves a whole project in other ways, with all that
// skillcheck wrote into it, and expects the results of the clean one.
func TestFilesAsPeopleSaveThem(t *testing.T) {
	s := newSandbox(t, savedProject)
	s.write("cues", `{"say": "完成了本周的工作"}`)
	s.env = []string{"CUES=" + s.dir + "/cues"}
	s.exits(0, "test", "--record", "--agent-command", "cued-agent")
	s.exits(0, "lint", "--write-baseline")
	clean, durations := s.files(), regexp.MustCompile(`[\d.]+m?s\b`)
	results := func() string {
		_, trigger := s.run("trigger", "周报 memo")
		return durations.ReplaceAllString(s.exits(0, "lint")+s.exits(0, "lint", "--no-baseline", "--pack", "规则 packs/house.toml")+trigger+s.exits(0, "test"), "")
	}
	want := results()
	for _, way := range []struct{ encoding, lineEnd string }{{"utf-8-bom", "\r\n"}, {"utf-16le", "\r\n"}, {"utf-16be", "\r"}} {
		for name, text := range clean {
			if !strings.HasSuffix(name, "SKILL.md") { // Hosts care how that is saved, so it has rules of its own.
				raw, err := source.Encode(strings.ReplaceAll(text, "\n", way.lineEnd), way.encoding)
				s.must(err)
				s.write(name, raw)
			}
		}
		if got := results(); got != want {
			t.Errorf("as %q:\n%s\nwant:\n%s", way, got, want)
		}
	}
}

func TestPastedFilesNameTheCause(t *testing.T) {
	const scenario = "memo/__tests__/a.yaml"
	for _, test := range []struct{ file, text, want string }{
		{"skillcheck.toml", "```toml\nextends = []\n```\n", "remove the Markdown fence"},
		{"skillcheck.toml", "extends =\u00a0[]\n", "no-break"},
		{"skillcheck.toml", "extends = [“spec”]\n", "curly quotes"},
		{"skillcheck.toml", "extends ＝ []\n", "full-width punctuation"},
		{scenario, "```yaml\ninput: {user: a}\n```\n", "remove the Markdown fence"},
		{scenario, "name:\u00a0a\ninput: {user: a}\n", "no-break"},
		{scenario, "input:\n\tuser: a\n", "not tabs"},
	} {
		s := newSandbox(t, map[string]string{"memo/SKILL.md": memoSkill, test.file: test.text})
		if output := s.exits(2, "test"); !strings.Contains(output, test.want) {
			t.Errorf("%q: want %q in:\n%s", test.text, test.want, output)
		}
	}
}
