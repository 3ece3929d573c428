// Package agent lists the hosts: the agent CLIs that load skills. What is known
// about each one lies in the folder of its name.
package agent

import (
	"fmt"
	"strings"

	"github.com/skillcheck/skillcheck/internal/agent/claude"
	"github.com/skillcheck/skillcheck/internal/agent/cli"
	"github.com/skillcheck/skillcheck/internal/agent/codex"
	"github.com/skillcheck/skillcheck/internal/agent/gemini"
	"github.com/skillcheck/skillcheck/internal/agent/opencode"
	"github.com/skillcheck/skillcheck/internal/agent/qwen"
	"github.com/skillcheck/skillcheck/internal/loader"
	"github.com/skillcheck/skillcheck/internal/transcript"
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
	ReadSkill func(*loader.File) loader.Reading
	// Formats returns the kinds of transcript that it writes.
	Formats func() []transcript.Format
	// CLI is how to run it.
	CLI *cli.Driver
}

// Hosts holds every host, in the order in which they are shown.
var Hosts = []Host{
	{"claude", "Claude Code", []string{".claude/skills"}, []string{".claude-plugin"}, claude.ReadSkill, claude.Formats, &claude.CLI},
	{"codex", "Codex", []string{".codex/skills", ".agents/skills"}, []string{".codex-plugin"}, codex.ReadSkill, codex.Formats, &codex.CLI},
	{"gemini", "Gemini CLI", []string{".gemini/skills", ".agents/skills"}, []string{"gemini-extension.json"}, gemini.ReadSkill, gemini.Formats, &gemini.CLI},
	{"opencode", "OpenCode", []string{".opencode/skills", ".opencode/skill", ".config/opencode/skills", ".claude/skills", ".agents/skills"}, nil, opencode.ReadSkill, opencode.Formats, &opencode.CLI},
	{"qwen", "Qwen Code", []string{".qwen/skills", ".agents/skills"}, []string{"qwen-extension.json"}, qwen.ReadSkill, qwen.Formats, &qwen.CLI},
}

// Named returns the host of a name.
func Named(name string) (Host, error) {
	var names []string
	for _, host := range Hosts {
		if host.Name == name {
			return host, nil
		}
		names = append(names, host.Name)
	}
	return Host{}, fmt.Errorf("unknown agent %q; name one of %s", name, strings.Join(names, ", "))
}
