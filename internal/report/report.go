// Package report renders results. Each format is a file, and the text of each
// command's result is a file named text_COMMAND.go.
package report

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/skillcheck/skillcheck/internal/pack"
	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/transcript"
)

// Style is how text is to look.
type Style struct {
	// Color allows the terminal's escape sequences.
	Color bool
}

// formats maps each format's name to its writer. Errors of w are reported by its Flush.
var formats = map[string]func(w *bufio.Writer, doc result.Document, style Style) error{
	"text": writeText,
	"json": writeJSON,
}

// Formats returns the names of the formats.
func Formats() []string { return slices.Sorted(maps.Keys(formats)) }

// CheckFormat returns an error unless there is a format with that name.
func CheckFormat(name string) error {
	if formats[name] == nil {
		return fmt.Errorf("unknown format %q%s", name, pack.Suggest(name, Formats()))
	}
	return nil
}

// Write renders a result in a format.
func Write(w io.Writer, format string, doc result.Document, style Style) error {
	if err := CheckFormat(format); err != nil {
		return err
	}
	buffered := bufio.NewWriterSize(w, 64<<10)
	if err := formats[format](buffered, doc, style); err != nil {
		return err
	}
	return buffered.Flush()
}

func writeJSON(w *bufio.Writer, doc result.Document, _ Style) error {
	if trace, ok := doc.(*result.Trace); ok {
		return transcript.Write(w, trace.Trace) // It can be too large to encode in one piece.
	}
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(doc)
}
