package frontmatter

import (
	"errors"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"github.com/skillcheck/skillcheck/internal/text/tree"
	"github.com/skillcheck/skillcheck/internal/text/yamltree"
)

// Broken YAML is parsed again in pieces. These bound that work.
const (
	maxRecoveryDepth = 4
	maxProblems      = 20
)

// block returns the fields between two offsets, and their tree if it is sound.
func (r *reader) block(start, end int) (*yaml.Node, []*Field) {
	root, err := yamltree.Parse(r.file.Text[start:end])
	if err == nil && root == nil {
		return nil, nil
	}
	if err == nil && isMapping(root) {
		return root, yamltree.Convert(r.file, start, end, root).List
	}
	syntax, _ := errors.AsType[*yamltree.SyntaxError](err)
	known := len(r.problems)
	if syntax != nil && syntax.Limit {
		r.reportSyntax(syntax, start, end)
		quiet := reader{file: r.file}
		return nil, quiet.recoverFields(start, end, maxRecoveryDepth)
	}
	list := r.recoverFields(start, end, 0)
	switch {
	case len(list) == 0 && syntax == nil:
		r.problems = r.problems[:known]
		r.report("not-mapping", start, start, "the frontmatter is not made of key: value lines")
	case len(r.problems) == known && syntax != nil:
		r.reportSyntax(syntax, start, end)
	}
	return nil, list
}

// isMapping refuses a key such as "description:Use when", which is valid YAML
// but is a field that lacks its space.
func isMapping(root *yaml.Node) bool {
	if root == nil || root.Kind != yaml.MappingNode {
		return false
	}
	for i := 0; i < len(root.Content); i += 2 {
		node := root.Content[i]
		if key, _ := leadingKey(node.Value); node.Style == 0 && (key == "name" || key == "description") {
			return false
		}
	}
	return true
}

func (r *reader) reportSyntax(err *yamltree.SyntaxError, start, end int) {
	kind, at := "syntax", err.Offset(r.file, start, end)
	if err.Limit {
		kind = "limit"
	}
	at = min(at, start+len(strings.TrimRight(r.file.Text[start:end], " \t\n")))
	r.report(kind, at, at, err.Message)
}

// recoverFields cuts a broken mapping at its keys and reads each piece alone,
// so that a mistake in one field costs no other.
func (r *reader) recoverFields(start, end, depth int) []*Field {
	var starts []int
	margin := -1
	for l := range lines(r.file.Text, start, end) {
		content := strings.TrimLeft(l.text, " \t")
		if content == "" || content[0] == '#' {
			continue
		}
		if indent := len(l.text) - len(content); margin < 0 || indent <= margin && startsField(content) {
			starts, margin = append(starts, l.start), indent
		}
	}
	var list []*Field
	for i, from := range starts {
		to, known := end, len(r.problems)
		if i+1 < len(starts) {
			to = starts[i+1]
		}
		fields := r.recoverField(from, to, depth)
		for j := known; j < len(r.problems) && len(fields) > 0; j++ {
			r.problems[j].Field = fields[0].Name
		}
		list = append(list, fields...)
		r.problems = r.problems[:min(len(r.problems), maxProblems)]
	}
	return list
}

func (r *reader) recoverField(start, end, depth int) []*Field {
	text := r.file.Text[start:end]
	root, err := yamltree.Parse(text)
	if err == nil && isMapping(root) {
		return yamltree.Convert(r.file, start, end, root).List
	}
	syntax, ok := errors.AsType[*yamltree.SyntaxError](err)
	if !ok {
		syntax = &yamltree.SyntaxError{Line: 1, Column: 1, Message: "this line is not a key: value pair"}
	}
	if fields := r.recoverTabs(start, end, depth); fields != nil {
		return fields
	}
	content := strings.TrimLeft(text, " \t")
	key, separator := leadingKey(content)
	if key == "" {
		r.reportSyntax(syntax, start, end)
		return nil
	}
	keyStart := end - len(content)
	keyEnd := keyStart + len(key)
	afterKey := keyEnd + len(separator)
	written := trimValue(r.file.Text[afterKey:end])
	from := afterKey + strings.Index(r.file.Text[afterKey:end], written)
	field := &Field{
		Span: r.file.Span(from, from+len(written)), Present: true, Name: key, Key: tree.TokenAt(r.file, keyStart, keyEnd),
		Type: tree.String, Style: "plain", Written: written, Broken: true,
	}
	ownLine := strings.Contains(r.file.Text[afterKey:from], "\n")
	nested, _ := leadingKey(written)
	switch {
	case !strings.HasSuffix(separator, ":") || from == afterKey && written != "":
		message := `the key is not followed by ": "`
		if strings.HasSuffix(separator, "：") {
			message = `the key is followed by a full-width "："; write ": "`
		}
		problem := r.report("separator", keyEnd, from, message)
		if isMeantAsField(key, written) && !mayContinue(r.file.Text[:keyStart], key, written) {
			problem.repairWith(":" + gapAfterColon(r.file.Text[afterKey:from]))
		}
		field.Text, _ = unquote(yamltree.Unfold(written))
	case ownLine && nested != "" && key != "description" && depth < maxRecoveryDepth:
		known := len(r.problems)
		nextLine := afterKey + strings.IndexByte(r.file.Text[afterKey:], '\n') + 1
		field.SetFields(r.recoverFields(nextLine, end, depth+1))
		field.Style = "block"
		if len(r.problems) == known && !r.usesEarlierAnchor(syntax, start) {
			r.reportSyntax(syntax, start, end)
		}
		return []*Field{field}
	case r.usesEarlierAnchor(syntax, start):
		field.Style = "alias"
	case syntax.Limit || !r.diagnose(field):
		r.reportSyntax(syntax, start, end)
	}
	field.Value = field.Text
	return []*Field{field}
}

// isMeantAsField tells a field that lacks its space from more of the text above, such as
// "Usage:run it" or "c:\temp", and from one whose value a space would turn into YAML's syntax.
func isMeantAsField(key, value string) bool {
	lower := strings.ToLower(key)
	isKey := key == lower || lower == "name" || lower == "description"
	return isKey && strings.IndexAny(value, `\:#&!`) != 0
}

// mayContinue reports whether a line such as "model:latest is pulled" can be the rest of a sentence that stops short above it.
func mayContinue(above, key, value string) bool {
	above = strings.TrimRight(above, " \t\n")
	line := above[strings.LastIndexByte(above, '\n')+1:]
	last, _ := utf8.DecodeLastRuneInString(line)
	isProse := strings.HasPrefix(line, "description") || strings.Count(line, " ") > 2
	isUnfinished := isProse && (unicode.IsLetter(last) || strings.ContainsRune(",，", last))
	isWord := !strings.ContainsAny(key, "-_") && !strings.EqualFold(key, "name") && !strings.EqualFold(key, "description")
	return isUnfinished && isWord && (strings.ContainsAny(value, " 。，") || strings.HasSuffix(value, "."))
}

func gapAfterColon(gap string) string {
	if strings.Contains(gap, "\n") {
		return gap
	}
	return " "
}

// usesEarlierAnchor reports whether a piece failed only for being cut off from its anchor.
func (r *reader) usesEarlierAnchor(err *yamltree.SyntaxError, start int) bool {
	rest, ok := strings.CutPrefix(err.Message, "unknown anchor '")
	name, _, _ := strings.Cut(rest, "'")
	return ok && strings.Contains(r.file.Text[:start], "&"+name)
}

// leadingKey returns the word that text starts with and the colon after it, or
// nothing if there is no colon.
func leadingKey(text string) (key, separator string) {
	end := strings.IndexFunc(text, func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '-' && r != '_'
	})
	if end <= 0 || text[0] == '-' || strings.HasPrefix(text[end:], "://") {
		return "", ""
	}
	rest := strings.TrimLeft(text[end:], " ")
	for _, colon := range []string{":", "："} {
		if strings.HasPrefix(rest, colon) {
			return text[:end], text[end : len(text)-len(rest)+len(colon)]
		}
	}
	return "", ""
}

func startsField(content string) bool {
	if key, _ := leadingKey(content); key != "" {
		return true
	}
	key, _, found := strings.Cut(content+" ", ": ")
	return found && !strings.ContainsAny(key, " *`")
}

// trimValue drops the white space around a value and the comment lines after it.
func trimValue(text string) string {
	rows := slices.Collect(strings.Lines(text))
	for len(rows) > 1 && (rows[len(rows)-1][0] == '#' || strings.TrimSpace(rows[len(rows)-1]) == "") {
		rows = rows[:len(rows)-1]
	}
	return strings.Trim(strings.Join(rows, ""), " \t\n")
}
