package discover

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/text/source"
)

const skillFileName = "SKILL.md"

func isSkillFile(name string) bool {
	return len(name) == len(skillFileName) && strings.EqualFold(name, skillFileName)
}

func isSkillFolder(dir string) bool {
	entries, _ := os.ReadDir(dir) // What cannot be listed is not known to be a skill.
	return skillFile(dir, entries, false) != nil
}

// skillFile returns the entry that makes dir a skill, or nil.
func skillFile(dir string, entries []fs.DirEntry, insideSkill bool) fs.DirEntry {
	if file := entryNamed(entries, skillFileName); file != nil {
		return file
	}
	file := misCasedFile(entries)
	if file == nil || isDocument(join(dir, file.Name()), entries, insideSkill) {
		return nil
	}
	return file
}

func misCasedFile(entries []fs.DirEntry) fs.DirEntry {
	for _, entry := range entries {
		if isSkillFile(entry.Name()) && !entry.IsDir() {
			return entry
		}
	}
	return nil
}

// entryNamed searches entries, which are sorted.
func entryNamed(entries []fs.DirEntry, name string) fs.DirEntry {
	i, ok := slices.BinarySearchFunc(entries, name, func(e fs.DirEntry, name string) int { return strings.Compare(e.Name(), name) })
	if !ok {
		return nil
	}
	return entries[i]
}

// isDocument reports whether a mis-cased skill.md is plainly a page about
// skills, or a command of that name, and not an attempt at a skill.
func isDocument(path string, neighbours []fs.DirEntry, insideSkill bool) bool {
	dir := filepath.Dir(path)
	switch name := strings.ToLower(filepath.Base(dir)); {
	case isSkillsFolder(filepath.Dir(dir)):
		return false
	case name == "agents" || name == "commands":
		return true
	case declaredName(path) != "":
		return false
	case insideSkill || name == "doc" || name == "docs":
		return true
	}
	return slices.ContainsFunc(neighbours, func(e fs.DirEntry) bool {
		name := strings.ToLower(e.Name())
		return strings.HasSuffix(name, ".md") && !isSkillFile(name) && !strings.HasPrefix(name, "readme")
	})
}

// declaredName returns the name in a file's frontmatter, or "". It reads the
// one line and not the YAML, so that a skill with broken YAML is found too.
func declaredName(path string) string {
	const enough = 16 << 10
	text := strings.TrimSpace(source.New(path, readRegular(path, enough)).Text)
	rest, ok := strings.CutPrefix(text, "---")
	if !ok {
		return ""
	}
	frontmatter, _, _ := strings.Cut(rest, "\n---")
	_, rest, _ = strings.Cut(frontmatter, "\nname:")
	name, _, _ := strings.Cut(rest, "\n")
	name, _, _ = strings.Cut(name, " #")
	return strings.Trim(name, " \t\"'")
}

// readRegular returns at most limit bytes of a file, or nil if it is a link,
// something special or unreadable.
func readRegular(path string, limit int64) []byte {
	info, err := os.Lstat(path)
	if err != nil || !info.Mode().IsRegular() {
		return nil
	}
	f, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer f.Close()
	data := make([]byte, min(info.Size(), limit))
	n, _ := io.ReadFull(f, data)
	return data[:n]
}

// isFixtureFolder reports whether a folder inside a skill holds its tests.
func isFixtureFolder(dir string) bool {
	switch strings.Trim(strings.ToLower(filepath.Base(dir)), "_.") {
	case "test", "tests", "testdata", "test-data", "test_data", "fixture", "fixtures", "test-fixtures", "test_fixtures", "eval", "evals":
		return !isSkillsFolder(filepath.Dir(dir))
	}
	return false
}

func isSkillsFolder(dir string) bool {
	name := filepath.Base(dir)
	return name == "skills" || name == "skill" && strings.HasSuffix(filepath.Dir(dir), "opencode")
}

// isAmongSkills reports whether path stands where a skill or a skills folder would.
func isAmongSkills(path string) bool {
	return isSkillsFolder(path) || isSkillsFolder(filepath.Dir(path))
}

// isHostFolder reports whether dir is a skills folder such as .claude/skills.
func isHostFolder(dir string) bool {
	owner := filepath.Base(filepath.Dir(dir))
	return isSkillsFolder(dir) && (strings.HasPrefix(owner, ".") || owner == "opencode")
}

// hostFolderOf returns the nearest host's skills folder above path, or "".
func hostFolderOf(path string) string {
	for above := filepath.Dir(path); above != filepath.Dir(above); above = filepath.Dir(above) {
		if isHostFolder(above) {
			return above
		}
	}
	return ""
}

// couldBeSkill reports whether a host would look for skills at or below path, to judge by the path alone.
func couldBeSkill(path string) bool {
	isHostHome := slices.Contains(namedFolders, filepath.Base(path)+"/skills") && strings.HasPrefix(filepath.Base(path), ".")
	return isHostHome || isAmongSkills(path) || isHostFolder(filepath.Dir(filepath.Dir(path)))
}

func isMarkdown(path string) bool { return strings.EqualFold(filepath.Ext(path), ".md") }

// catalogOf returns the host's skills folder that a skill lies in at any
// depth, or else its parent. A repository that is one skill stands alone.
func catalogOf(dir string, isGitRoot bool) string {
	parent := filepath.Dir(dir)
	if folder := hostFolderOf(dir); folder != "" {
		return folder
	}
	if isGitRoot && !isSkillsFolder(parent) {
		return dir
	}
	return parent
}
