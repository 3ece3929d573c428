package source

import "strings"

// PasteHint returns the end of a message on a syntax error in a line, if the line
// shows the marks of a chat, a word processor or an input method. Else it returns "".
func (f *File) PasteHint(line int) string {
	switch text := f.Line(line); {
	case strings.HasPrefix(strings.TrimSpace(f.Text), "```"):
		return "; remove the Markdown fence (```) around the file's content"
	case strings.ContainsAny(f.Line(line-1)+text, "\u00a0\u3000"): // YAML notices a line late.
		return "; this line or the one above has a no-break or full-width space, so type the spaces again"
	case strings.ContainsAny(text, "“”‘’"):
		return "; this line has curly quotes, which do not count as quotes"
	case strings.ContainsAny(text, "：，＝［］"):
		return "; this line has full-width punctuation, which counts only as text"
	}
	return ""
}
