package discover

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/text/frontmatter"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// nearMisses are the names that a slip or an editor gives to a SKILL.md. Those that
// are given on purpose, such as SKILL.md.disabled, are not among them.
var nearMisses = []string{"skills.md", "skill.md.txt", "skill.md.md", "skill.txt", "skill.markdown", "skill.mdx", "skil.md"}

// reportMisnamed reports the file that was meant to make a skill of a folder that is none.
func (w *walker) reportMisnamed(v visit, entries []fs.DirEntry) {
	afterFolder := filepath.Base(v.path) + ".md"
	for _, entry := range entries {
		isNamedSo := func(name string) bool { return strings.EqualFold(name, entry.Name()) }
		isNamedAfterFolder := isNamedSo(afterFolder) && isSkillsFolder(filepath.Dir(v.path))
		if !isNamedAfterFolder && !slices.ContainsFunc(nearMisses, isNamedSo) {
			continue
		}
		at := v.child(entry.Name())
		if _, isIgnored := v.ignore.check(at.real, false); isIgnored {
			continue
		}
		name := declaredName(source.New(at.path, w.project.Peek(at.real, frontmatter.MaxBytes)))
		if name == filepath.Base(v.path) || name != "" && isSkillsFolder(filepath.Dir(v.path)) {
			message := "no host loads a skill from a file of this name; rename it to SKILL.md, or add it to exclude"
			w.report(at, Problem{Kind: Misnamed, Message: message, AmongSkills: true})
		}
	}
}
