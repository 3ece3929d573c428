// Package agent lists the hosts: the agent CLIs that load skills. What is known
// about each one lies in the folder of its name.
package agent

import (
	"fmt"
	"slices"

	"github.com/skillcheck/skillcheck/internal/agent/claude"
	"github.com/skillcheck/skillcheck/internal/agent/cli"
	"github.com/skillcheck/skillcheck/internal/agent/codex"
	"github.com/skillcheck/skillcheck/internal/agent/gemini"
	"github.com/skillcheck/skillcheck/internal/agent/opencode"
	"github.com/skillcheck/skillcheck/internal/agent/qwen"
	"github.com/skillcheck/skillcheck/internal/agent/skillparse"
	"github.com/skillcheck/skillcheck/internal/agent/transcript"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// A Host is an agent CLI that loads skills.
type Host struct {
	// Name is its name in flags, packs and JSON, and Title its name in prose.
	Name, Title string
	// SkillDirs are the folders in which it looks for skills, within a project or a home folder.
	SkillDirs []string
	// Manifests are the files and folders that mark a plugin or an extension for it.
	Manifests []string
	// ReadSkill is its parser for a SKILL.md.
	ReadSkill func(*skillparse.File) skillparse.Reading
	// Formats returns the kinds of transcript that it writes.
	Formats func() []transcript.Format
	// CLI is how to run it.
	CLI *cli.Driver
}

// Hosts holds every host, in the order in which they are shown.
var Hosts = []Host{
	{
		Name: "claude", Title: "Claude Code", ReadSkill: claude.ReadSkill, Formats: claude.Formats, CLI: &claude.CLI,
		SkillDirs: []string{".claude/skills"}, Manifests: []string{".claude-plugin"},
	},
	{
		Name: "codex", Title: "Codex", ReadSkill: codex.ReadSkill, Formats: codex.Formats, CLI: &codex.CLI,
		SkillDirs: []string{".codex/skills", ".agents/skills"}, Manifests: []string{".codex-plugin"},
	},
	{
		Name: "gemini", Title: "Gemini CLI", ReadSkill: gemini.ReadSkill, Formats: gemini.Formats, CLI: &gemini.CLI,
		SkillDirs: []string{".gemini/skills", ".agents/skills"}, Manifests: []string{"gemini-extension.json"},
	},
	{
		Name: "opencode", Title: "OpenCode", ReadSkill: opencode.ReadSkill, Formats: opencode.Formats, CLI: &opencode.CLI,
		SkillDirs: []string{".opencode/skills", ".opencode/skill", ".config/opencode/skills", ".claude/skills", ".agents/skills"},
	},
	{
		Name: "qwen", Title: "Qwen Code", ReadSkill: qwen.ReadSkill, Formats: qwen.Formats, CLI: &qwen.CLI,
		SkillDirs: []string{".qwen/skills", ".agents/skills"}, Manifests: []string{"qwen-extension.json"},
	},
}

// Names returns the name of each host.
func Names() []string {
	names := make([]string, len(Hosts))
	for i, host := range Hosts {
		names[i] = host.Name
	}
	return names
}

// Named returns the host of a name.
func Named(name string) (Host, error) {
	if i := slices.Index(Names(), name); i >= 0 {
		return Hosts[i], nil
	}
	return Host{}, fmt.Errorf("unknown agent %q%s", name, source.Suggest(name, Names()))
}
