package discover

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/skillcheck/skillcheck/internal/agent"
)

func TestTheOrderOfLookup(t *testing.T) {
	want := []string{
		"core/skills", ".claude/skills", ".cursor/rules/skills", ".opencode/skills", ".forge/skills",
		".agents/skills", ".codex/skills", ".gemini/skills", ".qwen/skills", ".opencode/skill",
	}
	// A further host's folders may stand among these.
	got := slices.DeleteFunc(slices.Clone(namedFolders), func(folder string) bool { return !slices.Contains(want, folder) })
	if !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestEveryHostsFoldersAreKnown(t *testing.T) {
	for _, host := range agent.Hosts {
		for _, folder := range host.SkillDirs {
			p := lay(t, folder+"/group/a/SKILL.md")
			skill, err := One(p, "a")
			must(t, err)
			if skill.Catalog != p.Abs(folder) {
				t.Errorf("a skill in %s is in the catalog %s", folder, skill.Catalog)
			}

			p = lay(t, folder+"/a/SKILL.md", ".gitignore = /.*")
			skills, problems, err := Find(t.Context(), p, nil, nil)
			must(t, err)
			if got := describe(p, skills, problems); got != "ignored:"+folder+"/a" {
				t.Errorf("with %s ignored, got %s", filepath.Dir(folder), got)
			}
		}
	}
}
