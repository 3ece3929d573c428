// Package plainjson is encoding/json for people and models to read: it leaves <, >
// and & as they are, and its errors name no Go type.
package plainjson

import (
	"bytes"
	"encoding/json"
	"io"
	"strings"
)

// NewEncoder returns an encoder that indents each level, or with "" writes a value on one line.
func NewEncoder(w io.Writer, indent string) *json.Encoder {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	return encoder
}

// Line returns a value on one line, without a line end.
func Line(value any) (string, error) {
	var text strings.Builder
	err := NewEncoder(&text, "").Encode(value)
	return strings.TrimSuffix(text.String(), "\n"), err
}

// File returns a value as a file that is committed: indented, with a final line end.
func File(value any) ([]byte, error) {
	var text bytes.Buffer
	err := NewEncoder(&text, "  ").Encode(value)
	return text.Bytes(), err
}
