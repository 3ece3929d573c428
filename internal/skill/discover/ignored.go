package discover

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/skillcheck/skillcheck/internal/sys/project"
)

// reportIgnored reports the skills that a host would load from a folder or link
// that git ignores. It looks into nothing but hosts' folders.
func (w *walker) reportIgnored(path string) {
	name := filepath.Base(path)
	switch {
	case hostFolderOf(path) != "" || isHostFolder(path):
		w.reportIgnoredSkills(path)
	case name == ".config":
		w.reportIgnored(join(path, "opencode"))
	case strings.HasSuffix(name, "opencode"):
		w.reportIgnored(join(path, "skill"))
		w.reportIgnored(join(path, "skills"))
	case strings.HasPrefix(name, "."):
		w.reportIgnored(join(path, "skills"))
	}
}

func (w *walker) reportIgnoredSkills(dir string) {
	target, err := project.RealPath(dir)
	if err != nil || w.isStopped() || w.excluded(dir) {
		return
	}
	entries, _ := os.ReadDir(target) // What is ignored need not be readable.
	if skillFile(dir, entries, false) != nil {
		w.report(place{dir, target}, Problem{Kind: Ignored, Message: "git ignores this skill; to check it, name its path"})
		return
	}
	for _, entry := range entries {
		child := join(dir, entry.Name())
		// A link is followed only to a skill, so there is no loop.
		if !project.Skipped(entry.Name()) && (entry.IsDir() || project.MayBeLink(entry.Type()) && isSkillFolder(child)) {
			w.reportIgnoredSkills(child)
		}
	}
}
