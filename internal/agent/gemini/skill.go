package gemini

import (
	"strings"

	"github.com/skillcheck/skillcheck/internal/agent/skillparse"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

var dialect = skillparse.Dialect{Modern: true, UniqueKeys: true, KnownTags: true, Merges: true, LegacyTypes: true}

// readSkill returns what Gemini CLI extracts from a SKILL.md.
func readSkill(f *skillparse.File) skillparse.Reading {
	block, ok := cutFrontmatter(decodeSkill(f))
	if !ok {
		return skillparse.Refuse(skillparse.Fences)
	}
	r := skillparse.Reading{Origin: "yaml"}
	fields, fault := dialect.Parse(f, block)
	name, hasName := fields.Get("name").(string)
	description, hasDescription := fields.Get("description").(string)
	if !hasName || !hasDescription {
		r.Origin, r.Fault = "lines", fault
		found := scanLines(block)
		name, hasName = found["name"]
		description, hasDescription = found["description"]
	}
	switch {
	case !hasDescription:
		r.Fault = skillparse.BadField("description", "a string")
	case !hasName:
		r.Fault = skillparse.BadField("name", "a string")
	default:
		r.Parsed, r.Description, r.Length = true, description, skillparse.UTF16Length(description)
		r.Name = strings.Map(func(c rune) rune {
			if strings.ContainsRune(`:\/<>*?"|`, c) {
				return '-'
			}
			return c
		}, name)
	}
	return r
}

// decodeSkill honours the byte order marks of UTF-16 and UTF-32.
func decodeSkill(f *skillparse.File) string {
	for _, mark := range []string{"\xff\xfe", "\xfe\xff", "\x00\x00\xfe\xff"} {
		if strings.HasPrefix(f.Raw, mark) {
			text, _ := source.Decode(f.Raw)
			return text
		}
	}
	return strings.TrimPrefix(f.Text(), skillparse.BOM)
}

// cutFrontmatter takes at least one line, so a doubled opening fence is passed over.
func cutFrontmatter(text string) (block string, ok bool) {
	isFence := func(line string) bool {
		return strings.TrimRight(strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r"), " \t") == "---"
	}
	opener, rest, _ := strings.Cut(strings.TrimPrefix(text, skillparse.BOM), "\n")
	if !isFence(opener) {
		return "", false
	}
	length := 0
	for line := range strings.Lines(rest) {
		if length > 0 && isFence(line) {
			return rest[:length], true
		}
		length += len(line)
	}
	return "", false
}

// scanLines is the host's second try. It finds the two keys at any depth and in
// any letter case, and adds to the description every line up to the next key.
func scanLines(block string) map[string]string {
	found := map[string]string{}
	var parts []string
	margin := -1 // the indent of the description, while it is being read
	for line := range strings.Lines(block) {
		content := strings.TrimLeft(line, " \t")
		indent := len(line) - len(content)
		key, value, isField := strings.Cut(content, ":")
		key, value = strings.ToLower(strings.TrimRight(key, " \t")), strings.TrimSpace(value)
		content = strings.TrimSpace(content)
		switch {
		case isField && key == "name":
			found[key], margin = unquote(value), -1
		case isField && key == "description":
			found[key], parts, margin = "", []string{value}, indent
			if len(value) <= 2 && strings.Trim(value, "+-") != "" && strings.Trim(value, "|>+-") == "" {
				parts = nil
			}
		case margin < 0:
		case content == "", content[0] == '#', isField && indent <= margin && isWord(key):
			margin = -1
		default:
			parts = append(parts, content)
		}
	}
	if _, ok := found["description"]; ok {
		found["description"] = unquote(strings.TrimSpace(strings.Join(parts, " ")))
	}
	return found
}

func isWord(key string) bool {
	return key != "" && strings.Trim(key, "abcdefghijklmnopqrstuvwxyz0123456789_-") == ""
}

func unquote(value string) string {
	if skillparse.Quoted(value) {
		return value[1 : len(value)-1]
	}
	return value
}
