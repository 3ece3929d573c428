package codex

import (
	"strings"
	"testing"
)

func TestSkillsRead(t *testing.T) {
	for line, want := range map[string]string{
		"cat /h/skills/pdf/SKILL.md":                    "pdf",
		"sed -n '1,200p' 'my skills/pdf/SKILL.md' 2>&1": "pdf",
		"pwd && head -50 a/SKILL.md b/SKILL.md | nl":    "a b",
		"cd ~/skills/pdf; cat ./SKILL.md 2>/dev/null":   "pdf",
		"cat SKILL.md": "app",
		`Get-Content -Raw C:\Users\a\skills\pdf\SKILL.md`: "pdf",
		"ls pdf/SKILL.md; rg name pdf/SKILL.md":           "",
		"git add pdf/SKILL.md && cat README.md":           "",
		"echo 'x; cat pdf/SKILL.md'":                      "",
		"sed -i s/a/b/ pdf/SKILL.md":                      "",
		"cat draft > pdf/SKILL.md":                        "",
		"cat <<'EOF' > notes\ncat pdf/SKILL.md\nEOF":      "",
		"cat */SKILL.md $dir/SKILL.md pdf/SKILL.md.bak":   "",
	} {
		if got := strings.Join(skillsRead(line, "/app"), " "); got != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}

func FuzzScriptCalls(f *testing.F) {
	f.Add("await tools.exec_command({cmd: 'cat a/SKILL.md', n: `${x}`}) // it's")
	f.Fuzz(func(t *testing.T, script string) {
		if len(scriptCalls(script)) == 0 {
			t.Error("a script is at least one call")
		}
		for _, skill := range skillsRead(script, "") {
			if skill == "" || strings.Contains(skill, "/") {
				t.Errorf("skill %q", skill)
			}
		}
	})
}
