package main

import (
	"strings"
	"testing"
)

func TestTooManySuppressionsAreReported(t *testing.T) {
	const comment = "<!-- skillcheck-ignore-file a/b: c -->\n"
	s := newSandbox(t, map[string]string{"skillcheck.toml": "[severity]\n'suppress/unknown-rule' = 'off'"})
	for count, want := range map[int]bool{1000: false, 1001: true} {
		s.write("memo/SKILL.md", memoSkill)
		s.write("memo/notes.md", strings.Repeat(comment, count))
		if output := s.exits(0, "lint"); strings.Contains(output, "notes.md:1001:1: warning: the file has more than 1000") != want {
			t.Errorf("%d suppressions give:\n%s", count, output)
		}
	}
}

func TestExamplesOfSuppressionsDoNotCountTowardsTheLimit(t *testing.T) {
	const comment = "<!-- skillcheck-ignore-file project/todo: later -->\n"
	s := newSandbox(t, map[string]string{
		"skillcheck.toml": "[rule.todo]\nseverity = 'error'\nforbid = 'grep(`*.md`, `TODO`)'\nmessage = 'x'",
		"memo/SKILL.md":   memoSkill,
		"memo/notes.md":   "TODO\n\n```\n" + strings.Repeat(comment, 1000) + "```\n\n" + comment,
	})
	s.exits(0, "lint", "--strict")
}

func TestTheLimitsOfABundledMarkdownFileAreReported(t *testing.T) {
	s := newSandbox(t, map[string]string{"memo/SKILL.md": memoSkill, "memo/notes.md": strings.Repeat("`a` ", 200_001)})
	if output := s.exits(0, "lint"); !strings.Contains(output, "input/markdown-limit") {
		t.Errorf("%.500s", output)
	}
}

func TestEveryBrokenLinkIsFoundAmongManyPlaceholders(t *testing.T) {
	s := newSandbox(t, map[string]string{"memo/SKILL.md": memoSkill + strings.Repeat("[a](path/to/a.md)\n", 2500) + "[b](gone.md)\n"})
	if output := s.exits(0, "lint"); strings.Count(output, "quality/link-broken") != 1 {
		t.Errorf("%.500s", output)
	}
}
