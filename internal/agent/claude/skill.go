package claude

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/skillcheck/skillcheck/internal/agent/skillparse"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

var dialect = skillparse.Dialect{Modern: true, Strict: true, Controls: true, Merges: true}

// readSkill returns what Claude Code extracts from a SKILL.md. It never gives
// up: without usable frontmatter, a line of the body stands in for the description.
func readSkill(f *skillparse.File) skillparse.Reading {
	r := skillparse.Reading{Parsed: true, Name: f.Folder, Origin: "yaml"}
	body := strings.TrimPrefix(f.Text(), skillparse.BOM)
	var fields skillparse.Mapping
	if block, rest, ok := cutFrontmatter(body); ok {
		body, r.End = rest, skillparse.EndLine(block)-1
		fields, r.Fault = parse(f, block)
		if r.Fault.Retry() {
			r.Origin = "retry"
			fields, r.Fault = parse(f, quoteValues(f, block))
		}
	} else {
		r.Fault.Stage = skillparse.Fences
	}

	switch value := fields.Get("description"); value.(type) {
	case string, float64, bool:
		r.Description = strings.TrimSpace(skillparse.String(value))
	}
	if r.Description == "" {
		r.Description, r.Origin = firstLine(body), "body"
		if r.Fault.Stage == skillparse.NoFault {
			r.Fault = skillparse.BadField("description", "a string")
		}
	}
	r.Description = visible(r.Description)
	r.Length = listedLength(r.Description)
	if when := skillparse.String(fields.Get("when_to_use")); when != "" {
		r.Length += len(" - ") + listedLength(when)
	}
	switch strings.ToLower(skillparse.String(fields.Get("disable-model-invocation"))) {
	case "true", "yes", "on", "1":
		r.Manual = true
	}
	return r
}

// cutFrontmatter ends the block at the first three dashes, wherever they are.
func cutFrontmatter(text string) (block, body string, ok bool) {
	rest, opened := strings.CutPrefix(text, "---")
	tail, rest, _ := strings.Cut(rest, "\n")
	if !opened || strings.TrimSpace(tail) != "" {
		return "", "", false
	}
	return strings.Cut(rest, "---")
}

func parse(f *skillparse.File, block string) (skillparse.Mapping, skillparse.Fault) {
	if before, _, found := strings.Cut(block, "\x00"); found {
		fault := skillparse.Fault{Stage: skillparse.YAML, Line: skillparse.EndLine(before) - 1, Text: "a NUL character"}
		return skillparse.Mapping{}, fault
	}
	return dialect.Parse(f, block)
}

var topField = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^([a-zA-Z_-]+):\s+(\S[^\r]*)\r?$`) })

// quoteValues is the host's second try. It quotes each top-level value that
// holds YAML punctuation, even a sound one such as the ">" that starts a block,
// and indents with spaces instead of tabs.
func quoteValues(f *skillparse.File, block string) string {
	lines := strings.Split(block, "\n")
	for i, line := range lines {
		content := strings.TrimLeft(line, "\t")
		lines[i] = strings.Repeat("  ", len(line)-len(content)) + content
		match := topField().FindStringSubmatch(line)
		if match == nil {
			continue
		}
		key, value := match[1], strings.TrimSpace(match[2])
		uncommented, _, _ := strings.Cut(value, " #")
		if skillparse.Quoted(value) || skillparse.Quoted(strings.TrimSpace(uncommented)) {
			continue
		}
		if value[0] == '[' && value[len(value)-1] == ']' {
			if _, fault := dialect.Parse(f, line); fault.Stage == skillparse.NoFault {
				continue
			}
		}
		if strings.ContainsAny(value, "{}[]*&#!|>%@`") || value[0] == ',' || strings.Contains(match[2], ": ") {
			lines[i] = key + ": " + strconv.Quote(value)
		}
	}
	return strings.Join(lines, "\n")
}

func firstLine(body string) string {
	const longest = 100
	for line := range strings.Lines(body) {
		line = strings.TrimSpace(line)
		if line == "" {
			continue
		}
		if title := strings.TrimLeft(line, "#"); strings.HasPrefix(title, " ") {
			line = strings.TrimSpace(title)
		}
		return source.Shorten(line, longest)
	}
	return "Skill"
}

// visible puts a space for each control, format or private character, except the joiners.
func visible(text string) string {
	return strings.Map(func(r rune) rune {
		if r >= ' ' && r < 0x7F || r == '\n' || r == '\u200C' || r == '\u200D' || !unicode.In(r, unicode.Cc, unicode.Cf, unicode.Co) {
			return r
		}
		return ' '
	}, text)
}

// listedLength counts angle brackets as the entities that the listing has for them,
// and a paragraph break as one space.
func listedLength(text string) int {
	text = strings.ReplaceAll(text, "\n\n", " ")
	return skillparse.UTF16Length(text) + (len("&lt;")-1)*(strings.Count(text, "<")+strings.Count(text, ">"))
}
