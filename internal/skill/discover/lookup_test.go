package discover

import (
	"strings"
	"testing"
)

func TestOne(t *testing.T) {
	p := lay(t, "core/skills/pdf/SKILL.md", ".claude/skills/pdf/SKILL.md", ".qwen/skills/csv/SKILL.md", "x/csv/SKILL.md",
		"x/report/SKILL.md = ---\nname: 'weekly'\n---\n", "x/report/ref/a.md", "x/report/inner/SKILL.md", "x/twin/SKILL.md", "y/twin/SKILL.md", "report/data.txt", "empty/f")
	for arg, want := range map[string]string{
		"pdf":               "core/skills/pdf/SKILL.md",
		"csv":               ".qwen/skills/csv/SKILL.md",
		"report":            "x/report/SKILL.md",
		"weekly":            "x/report/SKILL.md",
		"x/report":          "x/report/SKILL.md",
		"x/report/ref/a.md": "x/report/SKILL.md",
		"y":                 "y/twin/SKILL.md",
		"twin":              `2 skills are named "twin"; give the path of one: x/twin/SKILL.md, y/twin/SKILL.md`,
		"reprot":            `no skill named "reprot" is in this project; did you mean "report"?`,
		"./x":               "./x holds 4 skills; give the path of one: x/csv/SKILL.md, ",
		"empty":             "empty is not a skill: there is no SKILL.md in or above it",
		"x/nope":            "x/nope: no such file or folder",
	} {
		skill, err := One(p, arg)
		got := skill.Path
		if err != nil {
			got = err.Error()
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("One(%s): got %s, want %s", arg, got, want)
		}
	}
}

func TestSiblings(t *testing.T) {
	p := lay(t, "skills/a/SKILL.md", "skills/b/SKILL.md", "skills/c -> ../far/c", "far/c/SKILL.md", "skills/group/d/SKILL.md",
		".agents/skills/e/SKILL.md", ".agents/skills/group/f/SKILL.md", "../outside/SKILL.md", "../stranger/SKILL.md")
	for path, want := range map[string]string{
		"skills/a":         "skills/b/SKILL.md skills/c/SKILL.md",
		".agents/skills/e": ".agents/skills/group/f/SKILL.md",
		"../outside":       "",
	} {
		skill, err := One(p, path)
		must(t, err)
		siblings, err := Siblings(p, skill)
		if got := describe(p, siblings, nil); err != nil || got != want {
			t.Errorf("Siblings(%s) = %s, %v; want %s", path, got, err, want)
		}
	}
}

func TestOneFindsANameHoweverItIsWritten(t *testing.T) {
	for _, fields := range []string{
		`"name": weekly`,
		"name : weekly",
		"name: >-\n  weekly",
		"name:\n  weekly",
		"{name: weekly}",
		"name: weekly # a comment",
		"description: broken: yaml\nname: weekly",
	} {
		p := lay(t, "x/report/SKILL.md = ---\n"+fields+"\n---\n")
		if _, err := One(p, "weekly"); err != nil {
			t.Errorf("%q: %v", fields, err)
		}
	}
	p := lay(t, "x/report/SKILL.md -> ../source.md", "x/source.md = ---\nname: weekly\n---\n")
	if _, err := One(p, "weekly"); err != nil {
		t.Errorf("through a link: %v", err)
	}
}
