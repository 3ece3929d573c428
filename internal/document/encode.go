package document

import (
	"bytes"
	"encoding/json"
)

// Encode returns a value as indented JSON for people to read and commit, with a
// margin before each line but the first, and a final line end.
func Encode(value any, margin string) ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent(margin, "  ")
	err := encoder.Encode(value)
	return text.Bytes(), err
}
