package codex

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"github.com/skillcheck/skillcheck/internal/agent/skillparse"
	"github.com/skillcheck/skillcheck/internal/text/yamltree"
)

// Codex reads YAML with a port of libyaml.
var dialect skillparse.Dialect

// readSkill returns what Codex extracts from a SKILL.md.
func readSkill(f *skillparse.File) skillparse.Reading {
	if !f.IsUTF8() {
		return skillparse.Refuse(skillparse.Decoding)
	}
	block, ok := cutFrontmatter(f.Raw)
	if !ok {
		return skillparse.Refuse(skillparse.Fences)
	}
	r := skillparse.Reading{Origin: "yaml", End: skillparse.EndLine(block) - 1}
	name, description, fault := decodeFrontmatter(f, block)
	if fault.Retry() {
		r.Origin = "retry"
		name, description, fault = decodeFrontmatter(f, quoteValues(f, block))
	}
	r.Fault = fault
	if fault.Stage == skillparse.NoFault && description == "" {
		r.Fault = skillparse.BadField("description", "a string")
	}
	if r.Fault.Stage == skillparse.NoFault {
		r.Parsed, r.Name, r.Description = true, cmp.Or(name, f.Folder), description
		r.Length = utf8.RuneCountInString(description)
	}
	return r
}

// cutFrontmatter takes any line for a fence that is three dashes once trimmed.
func cutFrontmatter(text string) (block string, ok bool) {
	opener, rest, _ := strings.Cut(text, "\n")
	if strings.TrimSpace(opener) != "---" {
		return "", false
	}
	length := 0
	for line := range strings.Lines(rest) {
		if strings.TrimSpace(line) == "---" {
			return rest[:length], true
		}
		length += len(line)
	}
	return "", false
}

func decodeFrontmatter(f *skillparse.File, block string) (name, description string, fault skillparse.Fault) {
	fields, fault := dialect.Parse(f, block)
	if fault.Stage != skillparse.NoFault {
		return "", "", fault
	}
	values, fault := pick(fields.Node, "name", "description", "metadata")
	if fault.Stage != skillparse.NoFault {
		return "", "", fault
	}
	name, ok := scalar(values[0])
	if !ok {
		return "", "", skillparse.BadField("name", "a string")
	}
	description, ok = scalar(values[1])
	if !ok {
		return "", "", skillparse.BadField("description", "a string")
	}
	return name, description, checkMetadata(values[2])
}

func checkMetadata(metadata *yaml.Node) skillparse.Fault {
	if metadata == nil || skillparse.IsNull(metadata) && metadata.Value == "" {
		return skillparse.Fault{}
	}
	if metadata.Kind != yaml.MappingNode {
		return skillparse.BadField("metadata", "a mapping")
	}
	values, fault := pick(metadata, "short-description")
	if _, ok := scalar(values[0]); !ok {
		return skillparse.BadField("metadata", "a mapping whose short-description is a string")
	}
	return fault
}

// pick returns the values of the keys that Codex knows. Only those may not be set twice.
func pick(mapping *yaml.Node, keys ...string) ([]*yaml.Node, skillparse.Fault) {
	values := make([]*yaml.Node, len(keys))
	for i := 0; mapping != nil && i+1 < len(mapping.Content); i += 2 {
		key := yamltree.Resolve(mapping.Content[i])
		switch known := slices.Index(keys, key.Value); {
		case key.Kind != yaml.ScalarNode:
			return values, skillparse.Fault{Stage: skillparse.YAML, Line: key.Line + 1, Text: "a key is not a string"}
		case known >= 0 && values[known] != nil:
			return values, skillparse.Fault{Stage: skillparse.YAML, Line: key.Line + 1, Text: "a key is set twice"}
		case known >= 0:
			values[known] = yamltree.Resolve(mapping.Content[i+1])
		}
	}
	return values, skillparse.Fault{}
}

// scalar returns a value of any scalar type as it is written, on one line.
func scalar(node *yaml.Node) (string, bool) {
	if node == nil || skillparse.IsNull(node) {
		return "", true
	}
	return skillparse.OneLine(node.Value), node.Kind == yaml.ScalarNode
}

// quoteValues is the host's second try. At any depth, it quotes the one-line
// values that hold a colon or that start like a collection and are none.
func quoteValues(f *skillparse.File, block string) string {
	lines := strings.Split(block, "\n")
	blockMargin := -1 // the indent of the key whose block scalar is being passed over
	for i, line := range lines {
		indent := len(line) - len(strings.TrimLeft(line, " "))
		if blockMargin >= 0 && (indent > blockMargin || strings.TrimSpace(line) == "") {
			continue
		}
		blockMargin = -1
		key, rest, _ := strings.Cut(line, ":")
		if strings.TrimSpace(key) == "" || strings.IndexFunc(rest, unicode.IsSpace) != 0 {
			continue
		}
		value, _, _ := strings.Cut(strings.ReplaceAll(rest, "\t", " "), " #")
		value = strings.TrimSpace(value)
		switch {
		case value == "", value[0] == '"', value[0] == '\'':
		case value[0] == '|', value[0] == '>':
			blockMargin = indent
		case strings.Contains(value, ": "), strings.ContainsAny(value[:1], "[{@`") && !isValue(f, value):
			lines[i] = key + ": '" + strings.ReplaceAll(value, "'", "''") + "'"
		}
	}
	return strings.Join(lines, "\n")
}

func isValue(f *skillparse.File, text string) bool {
	_, fault := dialect.Parse(f, "key: "+text)
	return fault.Stage == skillparse.NoFault
}
