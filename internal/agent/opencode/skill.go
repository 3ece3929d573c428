package opencode

import (
	"regexp"
	"strings"
	"sync"

	"github.com/skillcheck/skillcheck/internal/agent/skillparse"
)

var dialect = skillparse.Dialect{Modern: true, UniqueKeys: true, KnownTags: true, Merges: true, LegacyTypes: true}

// readSkill returns what OpenCode extracts from a SKILL.md.
func readSkill(f *skillparse.File) skillparse.Reading {
	text := f.Text()
	block, ok := cutFrontmatter(strings.TrimPrefix(text, skillparse.BOM))
	if !ok {
		return skillparse.Refuse(skillparse.Fences)
	}
	r := skillparse.Reading{Origin: "yaml"}
	fields, fault := dialect.Parse(f, dropTabs(block))
	if fault.Retry() {
		if split, again := dialect.Parse(f, closedValue().ReplaceAllString(block, "$1\n$2")); again.Stage == skillparse.NoFault {
			fields, fault = split, again
		}
	}
	if fault.Retry() && hasExactFences(text) {
		repaired, origins := blockValues(block)
		r.Origin = "retry"
		fields, fault = dialect.Parse(f, dropTabs(repaired))
		if fault.Stage != skillparse.NoFault {
			fault.Line = origins[min(max(fault.Line-2, 0), len(origins)-1)] + 2
		}
	}
	name, hasName := fields.Get("name").(string)
	description, hasDescription := fields.Get("description").(string)
	switch {
	case fault.Stage != skillparse.NoFault:
		r.Fault = fault
	case !hasDescription:
		r.Fault = skillparse.BadField("description", "a string")
	case !hasName:
		r.Fault = skillparse.BadField("name", "a string")
	default:
		r.Parsed, r.Name, r.Description, r.Length = true, name, description, skillparse.UTF16Length(description)
	}
	return r
}

// cutFrontmatter lets the opening fence name its language, and ends the block
// at a line that starts with three dashes or else with the file.
func cutFrontmatter(text string) (block string, ok bool) {
	rest, opened := strings.CutPrefix(text, "---")
	end := strings.IndexByte(rest, '\n')
	if !opened || end < 0 {
		return "", false
	}
	switch language := strings.Trim(rest[:end], " \t\r"); strings.ToLower(language) {
	case "", "yaml", "yml":
		block, _, _ = strings.Cut(rest[end:], "\n---")
		return strings.TrimPrefix(block, "\n"), true
	}
	return "", false
}

func hasExactFences(text string) bool {
	return (strings.HasPrefix(text, "---\n") || strings.HasPrefix(text, "---\r\n")) && strings.Contains(text, "\n---")
}

// dropTabs imitates the host's YAML library, for which the indent of a line
// ends at its first tab. Such a line cannot be the second item of a list, nor
// the first line of all, so there the tab is left to fail.
func dropTabs(block string) string {
	if !strings.Contains(block, "\t") {
		return block
	}
	lines := strings.Split(block, "\n")
	inList := false
	for i, line := range lines {
		content := strings.TrimLeft(line, " \t")
		isItem := strings.HasPrefix(content, "- ")
		if tab := strings.IndexByte(line[:len(line)-len(content)], '\t'); tab >= 0 && i > 0 && (!isItem || !inList) {
			lines[i] = line[:tab] + content
		}
		inList = isItem || inList && !strings.HasSuffix(strings.TrimSpace(content), ":")
	}
	return strings.Join(lines, "\n")
}

// After a closing quote or bracket, the host's YAML library takes the rest of
// the line for another field if it holds a colon.
var closedValue = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)^([\w-]+: +(?:"(?:[^"\\\n]|\\.)*"|'(?:[^'\n]|'')*'|\[[^\]\n]*\])) *([^\s:#'].*:\s)`)
})

// A key with a hyphen does not match, so the values of allowed-tools and argument-hint are never repaired.
var topField = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^([a-zA-Z_]\w*)\s*:\s*([^\s"'].*)$`) })

// blockValues is the host's second try. It makes a block scalar of each unquoted
// top-level value that holds a colon. For each new line, origins has the index of the old.
func blockValues(block string) (repaired string, origins []int) {
	lines := strings.Split(block, "\n")
	for i, line := range lines {
		origins = append(origins, i)
		if match := topField().FindStringSubmatch(line); match != nil && strings.Contains(match[2], ":") {
			lines[i] = match[1] + ": |-\n  " + strings.TrimSpace(match[2])
			origins = append(origins, i)
		}
	}
	return strings.Join(lines, "\n"), origins
}
