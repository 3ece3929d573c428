package discover

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/skillcheck/skillcheck/internal/sys/project"
)

// lay makes files and opens the folder that holds them as a project, with
// room above it. An entry is "path", "path = content" or "path -> target".
func lay(t *testing.T, entries ...string) *project.Project {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "project")
	must(t, os.Mkdir(dir, 0o755))
	for _, entry := range entries {
		name, content, _ := strings.Cut(entry, " = ")
		name, target, isLink := strings.Cut(name, " -> ")
		path := filepath.Join(dir, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o755))
		if !isLink {
			must(t, os.WriteFile(path, []byte(content), 0o644))
		} else if err := os.Symlink(filepath.FromSlash(target), path); err != nil {
			t.Skip("links cannot be made here:", err)
		}
	}
	p, err := project.Open(dir)
	must(t, err)
	return p
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// describe lists each skill with its other places, and then each problem.
func describe(p *project.Project, skills []Skill, problems []Problem) string {
	var parts []string
	for _, skill := range skills {
		part := skill.Path
		for _, place := range skill.Places[1:] {
			part += "=" + p.Display(place)
		}
		parts = append(parts, part)
	}
	for _, problem := range problems {
		parts = append(parts, problem.Kind+":"+problem.Path)
	}
	return strings.Join(parts, " ")
}

func TestFind(t *testing.T) {
	const named = " = ---\nname: x\n---\n"
	tests := []struct {
		name        string
		files       []string
		paths, want string
	}{
		{
			name:  "any layout",
			files: []string{"SKILL.md", ".claude/skills/a/SKILL.md", "x/y/技能/SKILL.md", ".git/s/SKILL.md", "x/node_modules/s/SKILL.md"},
			want:  ".claude/skills/a/SKILL.md SKILL.md x/y/技能/SKILL.md",
		},
		{
			name:  "fixtures are skipped only inside a skill",
			files: []string{"a/SKILL.md", "a/tests/x/SKILL.md", "a/evals/files/SKILL.md", "a/__fixtures__/SKILL.md", "a/skills/test/SKILL.md", "tests/b/SKILL.md"},
			want:  "a/SKILL.md a/skills/test/SKILL.md tests/b/SKILL.md",
		},
		{
			name:  "what is named is not skipped",
			files: []string{".gitignore = build/\ndrafts/*", "build/a/SKILL.md", "drafts/d/SKILL.md", "node_modules/b/SKILL.md", "c/SKILL.md", "c/tests/x/SKILL.md"},
			paths: "build drafts node_modules/b c/tests",
			want:  "build/a/SKILL.md c/tests/x/SKILL.md drafts/d/SKILL.md node_modules/b/SKILL.md",
		},
		{
			name:  "rules above a named folder still apply in it",
			files: []string{".gitignore = dist/", "x/y/a/SKILL.md", "x/y/dist/a/SKILL.md"},
			paths: "x/y",
			want:  "x/y/a/SKILL.md",
		},
		{
			name:  "a path inside a skill selects that skill once",
			files: []string{"a/SKILL.md", "a/ref/x.md", "a/inner/SKILL.md", "b/SKILL.md", "b/scripts/run", "c/SKILL.md", "README.md"},
			paths: "a/ref/x.md a/SKILL.md b/scripts README.md",
			want:  "a/SKILL.md b/SKILL.md",
		},
		{
			name: "mis-cased skills",
			files: []string{"a/skill.md", "a/README.md", "skills/b/Skill.MD", "skills/b/notes.md", "docs/skill.md = # About", "wiki/skill.md", "wiki/agent.md",
				".claude/commands/skill.md" + named, "c/SKILL.md", "c/ref/skill.md", "c/inner/skill.md" + named},
			want: "a/skill.md c/SKILL.md c/inner/skill.md skills/b/Skill.MD",
		},
		{name: "a named skill.md is a skill", files: []string{"docs/skill.md"}, paths: "docs/skill.md", want: "docs/skill.md"},
		{
			name:  "real paths win over links",
			files: []string{"z/a/SKILL.md", ".agents/skills/a -> ../../z/a", ".claude/skills -> ../.agents/skills"},
			want:  "z/a/SKILL.md=.agents/skills/a=.claude/skills/a",
		},
		{name: "in any order", files: []string{"z/SKILL.md", "a -> z"}, paths: "a z", want: "z/SKILL.md=a"},
		{name: "a link alone", files: []string{"z/SKILL.md", "skills/a -> ../z"}, paths: "skills", want: "skills/a/SKILL.md"},
		{
			name:  "links out lead only to skills",
			files: []string{"../one/SKILL.md", "../many/b/SKILL.md", "../many/deep/c/SKILL.md", "../home/x/y/SKILL.md", "a -> ../one", "m -> ../many", "h -> ../home"},
			want:  "a/SKILL.md m/b/SKILL.md",
		},
		{name: "a skill's own links select nothing", files: []string{"a/SKILL.md", "b/SKILL.md", "a/shared -> ../b"}, paths: "a", want: "a/SKILL.md"},
		{name: "a repository that links itself", files: []string{"SKILL.md", ".claude/skills/me -> ../.."}, want: "SKILL.md=.claude/skills/me"},
		{
			name:  "loops and broken links",
			files: []string{"a/SKILL.md", "a/up -> ..", "self -> self", "skills/gone -> ../nowhere", "stray -> nowhere"},
			want:  "a/SKILL.md link-loop:a/up link-loop:self broken-link:skills/gone",
		},
		{
			name:  "a broken link wherever a skill could be",
			files: []string{"a/SKILL.md", "a/x.sh -> y.sh", ".claude -> gone", ".agents/skills/group/b -> gone", "c -> skills/c"},
			want:  "a/SKILL.md broken-link:.agents/skills/group/b broken-link:.claude broken-link:a/x.sh broken-link:c",
		},
		{
			name:  "what a linked skills folder outside holds is accounted for",
			files: []string{"../home/a/SKILL.md", "../home/b -> gone", "../home/group/c/SKILL.md", ".claude/skills -> ../../home"},
			want:  ".claude/skills/a/SKILL.md broken-link:.claude/skills/b link-limit:.claude/skills/group",
		},
		{
			name: "ignored skills count only in a host's folder",
			files: []string{".gitignore = .claude\n.agents/skills/*\nbuild\n.qwen/**/SKILL.md", "a/SKILL.md", "build/skills/b/SKILL.md",
				".claude/skills/a -> ../../a", ".claude/skills/c/SKILL.md", ".claude/worktrees/w/d/SKILL.md",
				".agents/skills/group/e/SKILL.md", ".qwen/skills/f/SKILL.md"},
			want: "a/SKILL.md ignored:.agents/skills/group/e ignored:.claude/skills/c ignored:.qwen/skills/f",
		},
		{name: "a loop of two", files: []string{"a/b -> ../b", "b/a -> ../a"}, want: "link-loop:a/b/a/b link-loop:b/a/b/a"},
		{name: "a SKILL.md that cannot be read is still a skill", files: []string{"a/SKILL.md -> SKILL.md", "b/SKILL.md/x"}, want: "a/SKILL.md b/SKILL.md"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			p := lay(t, test.files...)
			skills, problems, err := Find(t.Context(), p, strings.Fields(test.paths), nil)
			if got := describe(p, skills, problems); err != nil || got != test.want {
				t.Errorf("got  %s, %v\nwant %s", got, err, test.want)
			}
		})
	}
}

func TestEachSkillOwnsItsFiles(t *testing.T) {
	p := lay(t, ".gitignore = *.log", "a/SKILL.md", "a/run.log", "a/ref/x.md", "a/ref/private.md", "a/tests/f/SKILL.md",
		"a/inner/SKILL.md -> ../../shared.md", "a/inner/y.md", "shared.md", "vendor/v/SKILL.md")
	skills, _, err := Find(t.Context(), p, nil, func(abs string) bool { return filepath.Base(abs) == "vendor" || filepath.Base(abs) == "private.md" })
	if err != nil || len(skills) != 2 {
		t.Fatal(skills, err)
	}
	for i, want := range []string{"SKILL.md ref/x.md tests/f/SKILL.md", "SKILL.md y.md"} {
		if got := strings.Join(skills[i].Files.Names(), " "); got != want || skills[i].IsLink != (i == 1) {
			t.Errorf("%s has %s and IsLink %t, want %s", skills[i].Path, got, skills[i].IsLink, want)
		}
	}
}

func TestLinkedFoldersHoldFilesOfTheSkill(t *testing.T) {
	p := lay(t, ".gitignore = cache\n*.log", "a/SKILL.md", "a/ref/x.md", "shared/run.sh", "shared/run.log", "shared/more -> ../more",
		"more/y.md", "more/back -> ../shared", "cache/deep/big", "../outside/z.md", "b/SKILL.md",
		"a/scripts -> ../shared", "a/again -> ref", "a/data -> ../cache/deep", "a/out -> ../../outside", "a/other -> ../b")
	skill, err := One(p, "a")
	must(t, err)
	if got := strings.Join(skill.Files.Names(), " "); got != "SKILL.md ref/x.md scripts/more/y.md scripts/run.sh" {
		t.Error(got)
	}
}

func TestTooManyRoutesAreReported(t *testing.T) {
	files := []string{"a/SKILL.md", "hub/a -> ../a"}
	for i := range maxRoutes {
		files = append(files, fmt.Sprintf("way%d -> hub", i))
	}
	p := lay(t, files...)
	_, problems, err := Find(t.Context(), p, nil, nil)
	if got := describe(p, nil, problems); err != nil || got != "link-limit:hub/a" {
		t.Error(got, err)
	}
}

func TestAnInterruptedSearchHasNoResult(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if skills, _, err := Find(ctx, lay(t, "a/SKILL.md"), nil, nil); skills != nil || !errors.Is(err, context.Canceled) {
		t.Error(skills, err)
	}
}

func TestCatalog(t *testing.T) {
	want := map[string]string{
		".agents/skills/group/a": ".agents/skills",
		"plugins/p/skills/b":     "plugins/p/skills",
		"vendor/clone":           "vendor/clone",
	}
	p := lay(t, ".agents/skills/group/a/SKILL.md", "plugins/p/skills/b/SKILL.md", "vendor/clone/SKILL.md", "vendor/clone/.git/HEAD")
	skills, _, _ := Find(t.Context(), p, nil, nil)
	if len(skills) != len(want) {
		t.Fatal(skills)
	}
	for _, skill := range skills {
		if got := p.Display(skill.Catalog); got != want[p.Display(skill.Dir)] {
			t.Errorf("%s is in the catalog %s", skill.Path, got)
		}
	}
}

func TestMissingPath(t *testing.T) {
	if _, _, err := Find(t.Context(), lay(t), []string{"nope"}, nil); err == nil || err.Error() != "nope: no such file or folder" {
		t.Error(err)
	}
}

func TestUnreadableFolder(t *testing.T) {
	p := lay(t, "a/SKILL.md", "locked/SKILL.md")
	must(t, os.Chmod(p.Abs("locked"), 0))
	defer func() { must(t, os.Chmod(p.Abs("locked"), 0o755)) }()
	if _, err := os.ReadDir(p.Abs("locked")); err == nil {
		t.Skip("this user can read any folder")
	}
	skills, problems, _ := Find(t.Context(), p, nil, nil)
	if got := describe(p, skills, problems); got != "a/SKILL.md unreadable:locked" || !problems[0].Unchecked {
		t.Error(got)
	}
}
