package report

import (
	"fmt"
	"io"

	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/source"
)

// WriteFaults writes, as diagnostics, the checks of a result that could not be done.
func WriteFaults(w io.Writer, doc result.Document) error {
	checks, ok := doc.(interface{ Undone() []result.Fault })
	if !ok {
		return nil
	}
	for _, fault := range checks.Undone() {
		text := fmt.Sprintf("skillcheck: could not run %s on %s: %s", fault.Rule, placesOf(fault), fault.Message)
		if _, err := fmt.Fprintln(w, Inert(source.PrintableLines(text))); err != nil {
			return err
		}
	}
	return nil
}
