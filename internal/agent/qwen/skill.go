package qwen

import (
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/agent/skillparse"
)

var dialect = skillparse.Dialect{Modern: true, Strict: true, Controls: true, UniqueKeys: true}

// readSkill returns what Qwen Code extracts from a SKILL.md.
func readSkill(f *skillparse.File) skillparse.Reading {
	block, ok := cutFrontmatter(f.Text())
	if !ok {
		return skillparse.Refuse(skillparse.Fences)
	}
	fields, fault := dialect.Parse(f, block)
	r, get := skillparse.Reading{Origin: "yaml", Fault: fault}, fields.Get
	if fault.Retry() {
		found := scanLines(block)
		r.Origin, get = "lines", func(key string) any { return found[key] }
	}
	if fault := checkFields(get); fault.Stage != skillparse.NoFault {
		r.Fault = fault
		return r
	}
	r.Parsed, r.Name, r.Description = true, skillparse.String(get("name")), skillparse.String(get("description"))
	r.Length = skillparse.UTF16Length(r.Description)
	r.Manual = skillparse.String(get("disable-model-invocation")) == "true"
	return r
}

// cutFrontmatter accepts any line end but only exact fences, with at least one line between them.
func cutFrontmatter(text string) (block string, ok bool) {
	text = strings.TrimPrefix(text, skillparse.BOM)
	if strings.Contains(text, "\r") {
		text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	}
	rest, opened := strings.CutPrefix(text, "---\n")
	if !opened {
		return "", false
	}
	block, _, ok = strings.Cut(rest, "\n---\n")
	if ok {
		return block, true
	}
	return strings.CutSuffix(rest, "\n---")
}

func checkFields(get func(key string) any) skillparse.Fault {
	for _, key := range []string{"description", "name"} {
		// An object that came from YAML cannot be converted to a string at all.
		value := get(key)
		items, _ := value.([]any)
		hasObject := value == (skillparse.Object{}) || slices.Contains(items, any(skillparse.Object{}))
		if hasObject || strings.TrimSpace(skillparse.String(value)) == "" {
			return skillparse.BadField(key, "a string")
		}
	}
	switch get("model").(type) {
	case nil, string:
	default:
		return skillparse.BadField("model", "a string")
	}
	for _, key := range []string{"allowedTools", "paths"} {
		if _, isList := get(key).([]any); !isList && get(key) != nil {
			return skillparse.BadField(key, "a list")
		}
	}
	if paths, _ := get("paths").([]any); slices.ContainsFunc(paths, leavesProject) {
		return skillparse.BadField("paths", "a list of patterns inside the project")
	}
	return skillparse.Fault{}
}

func leavesProject(pattern any) bool {
	path := strings.ReplaceAll(strings.TrimSpace(skillparse.String(pattern)), `\`, "/")
	return strings.HasPrefix(path, "/") || strings.Index(path, ":") == 1 || strings.Contains("/"+path+"/", "/../")
}

// scanLines is the host's second try. Any line with a colon is a field whose
// value ends with the line, unless it lies under a key that has no value.
func scanLines(block string) map[string]any {
	found := map[string]any{}
	parent := "" // the key without a value that the indented lines belong to
	for line := range strings.Lines(block) {
		content := strings.TrimSpace(line)
		if content == "" || content[0] == '#' {
			continue
		}
		item, isItem := strings.CutPrefix(line, "  - ")
		items, inList := found[parent].([]any)
		key, value, isField := strings.Cut(content, ":")
		key, value = strings.TrimSpace(key), strings.TrimSpace(value)
		switch {
		case isItem && found[parent] != (skillparse.Object{}):
			found[parent] = append(items, lineValue(strings.TrimSpace(item)))
		case parent != "" && !inList && strings.HasPrefix(line, "  "):
			found[parent] = skillparse.Object{}
		case isField && value == "":
			parent = key
		case isField:
			found[key], parent = lineValue(value), ""
		default:
			parent = ""
		}
	}
	return found
}

// lineValue strips double quotes, but not single ones.
func lineValue(text string) any {
	if n, ok := skillparse.Number(text); ok {
		return n
	}
	switch {
	case text == "null":
		return nil
	case text == "true", text == "false":
		return text == "true"
	case skillparse.Quoted(text) && text[0] == '"':
		return strings.ReplaceAll(strings.ReplaceAll(text[1:len(text)-1], `\"`, `"`), `\\`, `\`)
	}
	return text
}
