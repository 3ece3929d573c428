package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// TestLimits goes just beyond each limit on the files beside a skill. Those on
// SKILL.md itself are among the examples of the packs "input" and "hosts".
func TestLimits(t *testing.T) {
	many := strings.Repeat
	for _, test := range []struct{ command, file, text, want string }{
		{"lint", "skillcheck.toml", "a = " + many("[", 101), "skillcheck.toml:1:105: the TOML nests more than 100 levels"},
		{"lint", "skillcheck.toml", many("a.", 101) + "a = 1", "nests more than 100 levels"},
		{"lint", "skillcheck.toml", "a = [" + many("1,", 200_000) + "]", "more than 200000 values"},
		{"lint", "skillcheck.toml", "exclude = ['" + many("{,}", 40) + "x']", "more than 1000 patterns"},
		{"lint", "skillcheck.toml", "[rule.a]\nmessage = 'x'\nforbid = 'grep(repeat(`{,}`, 40) + skill.name, `x`)'", "more than 1000 patterns"},
		{"test", "memo/__tests__/a.yaml", many("- a\n", 1<<18+1), "a.yaml:1:1: the YAML is larger than 1 MB"},
		{"test", "memo/evals/evals.json", "[" + many("1,", 1_000_000) + "1]", "more than 1000000 values"},
		{"trigger", "memo/evals/triggers.csv", "prompt,should_trigger\n" + many(",", 1_000_000), "more than 1000000 cells"},
		{"trigger", "memo/evals/triggers.csv", "prompt,should_trigger\n" + many("a,true\n", 50_001), "triggers.csv:50002:1: the set has more than 50000"},
	} {
		s := newSandbox(t, map[string]string{"memo/SKILL.md": memoSkill, test.file: test.text})
		if output := s.exits(2, test.command, "memo"); !strings.Contains(output, test.want) {
			t.Errorf("want %q in:\n%.500s", test.want, output)
		}
	}
}

func TestHistoryAndResultLimit(t *testing.T) {
	const history = ".forge/skills/memo/eval/run-history.json"
	s := newSandbox(t, map[string]string{"memo/SKILL.md": memoSkill, history: "[]"})
	s.must(os.Truncate(filepath.Join(s.dir, history), 256<<20+1))
	for command, argument := range map[string]string{"analyze": "memo", "report": history} {
		if output := s.exits(2, command, argument); !strings.Contains(output, "larger than 256 MB") {
			t.Error(output)
		}
	}
}

func TestSuppressionsBeyondTheLimitSilenceNothing(t *testing.T) {
	const comment = "<!-- skillcheck-ignore-file project/todo: later -->\n"
	s := newSandbox(t, map[string]string{"skillcheck.toml": "[rule.todo]\nseverity = 'error'\nforbid = 'grep(`*.md`, `TODO`)'\nmessage = 'x'"})
	for others, want := range map[int]int{999: 0, 1000: 1} {
		s.write("memo/SKILL.md", memoSkill+"TODO\n\n"+strings.Repeat("<!-- skillcheck-ignore a/b: c -->\n", others)+comment)
		s.exits(want, "lint")
	}
}
