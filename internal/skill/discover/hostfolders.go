package discover

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/agent"
	"github.com/skillcheck/skillcheck/internal/sys/project"
)

// skillsFolderName is what a folder of skills is called, unless a host has another name for its own.
const skillsFolderName = "skills"

// reqForgeFolders are where ReqForge looks for a skill, in order.
var reqForgeFolders = []string{"core/skills", ".claude/skills", ".cursor/rules/skills", ".opencode/skills", ".forge/skills"}

var (
	// hostFolders are the folders that the hosts declare, such as ".claude/skills".
	hostFolders = foldersOf(agent.Hosts)
	// namedFolders are where a skill's name is looked up first, in order.
	namedFolders = lookupOrder(hostFolders)
)

// foldersOf returns each of the hosts' folders once: those that several share,
// then each host's first, then each host's second, and so on.
func foldersOf(hosts []agent.Host) []string {
	const shared = -1
	var folders []string
	rank := map[string]int{}
	for _, host := range hosts {
		for i, folder := range host.SkillDirs {
			if slices.Contains(folders, folder) {
				rank[folder] = shared
				continue
			}
			folders = append(folders, folder)
			rank[folder] = i
		}
	}
	slices.SortStableFunc(folders, func(a, b string) int { return rank[a] - rank[b] })
	return folders
}

// lookupOrder puts ReqForge's folders before the hosts', and leaves out those that only a home folder has.
func lookupOrder(ofHosts []string) []string {
	folders := slices.Clone(reqForgeFolders)
	for _, folder := range ofHosts {
		if !slices.Contains(folders, folder) && !strings.HasPrefix(folder, ".config/") {
			folders = append(folders, folder)
		}
	}
	return folders
}

// ownerOf returns the name of the folder that holds a host's skills folder, such as ".claude".
func ownerOf(hostFolder string) string { return path.Base(path.Dir(hostFolder)) }

// isSkillsFolder reports whether dir is named as a folder of skills. A host's own name
// for one counts in any folder that is called after the host.
func isSkillsFolder(dir string) bool {
	name := filepath.Base(dir)
	return name == skillsFolderName || slices.ContainsFunc(hostFolders, func(folder string) bool {
		return name == path.Base(folder) && strings.HasSuffix(filepath.Dir(dir), strings.TrimPrefix(ownerOf(folder), "."))
	})
}

// isHostFolder reports whether dir is a skills folder such as .claude/skills. One in any
// hidden folder counts, since there are more hosts than those that are declared.
func isHostFolder(dir string) bool {
	if !isSkillsFolder(dir) {
		return false
	}
	owner := filepath.Base(filepath.Dir(dir))
	isDeclared := func(folder string) bool { return owner == ownerOf(folder) }
	return strings.HasPrefix(owner, ".") || slices.ContainsFunc(hostFolders, isDeclared)
}

// hostFolderOf returns the nearest host's skills folder above file, or "".
func hostFolderOf(file string) string {
	for above := range project.Upward(filepath.Dir(file)) {
		if isHostFolder(above) {
			return above
		}
	}
	return ""
}

// isHostHome reports whether dir is a hidden folder that is known to hold a skills folder, such as .claude.
func isHostHome(dir string) bool {
	name := filepath.Base(dir)
	return strings.HasPrefix(name, ".") && slices.ContainsFunc(namedFolders, func(folder string) bool {
		return path.Dir(folder) == name
	})
}

// hostFoldersBelow returns the paths below dir at which a host's skills folder would lie.
func hostFoldersBelow(dir string) []string {
	var folders []string
	for _, folder := range hostFolders {
		folders = append(folders, join(dir, path.Base(folder)))
		if rest, ok := strings.CutPrefix(path.Dir(folder), filepath.Base(dir)+"/"); ok {
			folders = append(folders, hostFoldersBelow(filepath.Join(dir, rest))...)
		}
	}
	slices.Sort(folders)
	return slices.DeleteFunc(slices.Compact(folders), func(folder string) bool { return !isHostFolder(folder) })
}
