package redact

import "strings"

// IsMarked reports whether a text shows that redaction took something from it. The mark
// of the workspace does not count, since that folder's path was made up for one run.
func IsMarked(text string) bool {
	return strings.Contains(text, Placeholder) || strings.Contains(text, HomeMark)
}
