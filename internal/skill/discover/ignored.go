package discover

import (
	"github.com/skillcheck/skillcheck/internal/sys/project"
)

// pluginFolderName is the folder whose manifest makes a plugin of the one that holds it.
const pluginFolderName = ".claude-plugin"

// reportIgnored reports the skills that a host would load from a folder or link
// that git ignores. It looks into nothing but folders of skills.
func (w *walker) reportIgnored(path string) {
	if hostFolderOf(path) != "" || isAmongSkills(path) {
		w.reportIgnoredSkills(path)
		return
	}
	if w.project.IsFolder(join(path, pluginFolderName)) {
		w.reportIgnoredSkills(join(path, skillsFolderName))
	}
	for _, folder := range hostFoldersBelow(path) {
		w.reportIgnoredSkills(folder)
	}
}

func (w *walker) reportIgnoredSkills(dir string) {
	target, err := w.project.RealPath(dir)
	if err != nil || w.isStopped() || w.excluded(dir) {
		return
	}
	entries, _ := w.project.ReadDir(target) // What is ignored need not be readable.
	if skillFile(w.project, dir, entries, false) != nil {
		w.report(place{dir, target}, Problem{Kind: Ignored, Message: "git ignores this skill; to check it, name its path"})
		return
	}
	for _, entry := range entries {
		child := join(dir, entry.Name())
		// A link is followed only to a skill, so there is no loop.
		isLinkToSkill := project.MayBeLink(entry.Type()) && isSkillFolder(w.project, child)
		if !project.Skipped(entry.Name()) && (entry.IsDir() || isLinkToSkill) {
			w.reportIgnoredSkills(child)
		}
	}
}
