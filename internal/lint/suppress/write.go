package suppress

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/text/markdown"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// An Insertion is a comment, and the offset into a file's Text at which to put it.
type Insertion struct {
	Offset int
	Text   string
	// IsForFile reports that it covers all of the file.
	IsForFile bool
}

const (
	hashComment = "# %s"
	htmlComment = "<!-- %s -->"
)

// commentForms holds, for each way to write a comment, the extensions of the files that have it.
var commentForms = map[string][]string{
	hashComment: {".sh", ".bash", ".zsh", ".py", ".rb", ".pl", ".r", ".ps1", ".yaml", ".yml", ".toml"},
	htmlComment: {".md", ".html", ".xml", ".svg"},
	"// %s":     {".js", ".mjs", ".cjs", ".jsx", ".ts", ".tsx", ".go", ".rs", ".java", ".cs", ".c", ".cpp", ".swift", ".kt"},
	"-- %s":     {".sql", ".lua"},
	"/* %s */":  {".css"},
}

// Write returns the narrowest comment that silences a rule at a place, if the file's syntax has one.
func Write(at source.Span, rule, reason string) (Insertion, bool) {
	here := fmt.Sprintf("%s %s: %s", keyword, rule, reason)
	everywhere := fmt.Sprintf("%s-file %s: %s", keyword, rule, reason)
	for _, candidate := range candidates(at, here, everywhere) {
		if candidate.silences(at, rule) {
			return candidate, true
		}
	}
	return Insertion{}, false
}

func candidates(at source.Span, here, everywhere string) []Insertion {
	file := at.File()
	if strings.EqualFold(path.Ext(file.Path), ".json") {
		return inJSON(file, everywhere)
	}
	form := commentFormOf(file)
	if form == "" {
		return nil
	}
	atEnd := Insertion{Offset: len(file.Text), Text: fmt.Sprintf(form, everywhere) + "\n", IsForFile: true}
	if !strings.HasSuffix(file.Text, "\n") {
		atEnd.Text = "\n" + atEnd.Text
	}
	line, form := layoutOf(file).placeAbove(at.Line, form)
	if line == 0 {
		return []Insertion{atEnd}
	}
	text := file.Line(line)
	indent := text[:len(text)-len(strings.TrimLeft(text, " \t"))]
	if form == htmlComment { // In Markdown, an indent would make it code.
		indent = ""
	}
	return []Insertion{{Offset: file.Offset(line, 1), Text: indent + fmt.Sprintf(form, here) + "\n"}, atEnd}
}

func commentFormOf(file *source.File) string {
	for form, extensions := range commentForms {
		if slices.Contains(extensions, strings.ToLower(path.Ext(file.Path))) {
			return form
		}
	}
	return ""
}

// placeAbove returns the line above which a comment on some line goes, or 0, and the form that it has there.
func (l *layout) placeAbove(line int, form string) (int, string) {
	offset := l.file.Offset(line, 1)
	switch {
	case l.document == nil:
		mustStayFirst := strings.HasPrefix(l.file.Line(line), "#!") || strings.HasPrefix(l.file.Line(line), "<?")
		mayBeInMarkup := slices.Contains([]string{".jsx", ".tsx"}, strings.ToLower(path.Ext(l.file.Path)))
		if mustStayFirst || mayBeInMarkup || strings.HasSuffix(l.file.Line(line-1), `\`) || mayStartInText(l.file, line) {
			return 0, form
		}
		return line, form
	case offset < l.bodyStart:
		for line > 1 && (l.file.Line(line) == "" || strings.ContainsAny(l.file.Line(line)[:1], " \t-")) {
			line--
		}
		if line == 1 { // Nothing may precede the fence.
			return 0, form
		}
		return line, hashComment
	}
	for block := range l.document.Blocks() {
		if block.Kind != markdown.KindRoot && block.End > offset {
			if l.mayDescribe(block.Start) {
				return 0, form
			}
			first, _ := l.file.Position(block.Start)
			return min(first, line), form
		}
	}
	return line, form
}

// mayDescribe reports whether hosts may take the block at an offset for the description, as they take the first if there is none.
func (l *layout) mayDescribe(offset int) bool {
	head, above := l.file.Text[:l.bodyStart], l.file.Text[l.bodyStart:offset]
	return strings.TrimSpace(above) == "" && !strings.Contains(head, "\ndescription:")
}

// inJSON puts the comment into the outermost object, since a key of an inner one may be taken for a server or a hook.
func inJSON(file *source.File, directive string) []Insertion {
	rest, isObject := strings.CutPrefix(strings.TrimLeft(file.Text, " \t\n"), "{")
	if !isObject || strings.Contains(file.Text, `"`+commentKey+`"`) {
		return nil
	}
	members := strings.TrimLeft(rest, " \t\n")
	text := fmt.Sprintf("%s%q: %q", rest[:len(rest)-len(members)], commentKey, directive)
	if !strings.HasPrefix(members, "}") {
		text += ","
	}
	return []Insertion{{Offset: len(file.Text) - len(rest), Text: text, IsForFile: true}}
}

// silences tries the comment out, since what looks like one may stand in a string or in code.
func (i Insertion) silences(at source.Span, rule string) bool {
	text := at.File().Text
	after := source.FromString(at.Path, text[:i.Offset]+i.Text+text[i.Offset:])
	start, end := at.Offsets()
	if i.Offset <= start && end > 0 {
		start, end = start+len(i.Text), end+len(i.Text)
	}
	return slices.ContainsFunc(Read(after), func(s *Suppression) bool {
		return s.Rule == rule && s.Reason != "" && s.covers(after.Span(start, end))
	})
}
