package report

import (
	"fmt"
	"io"

	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// WriteFaults writes, as diagnostics, the checks of a result that could not be done.
func WriteFaults(w io.Writer, doc result.Document) error {
	for _, fault := range faultsOf(doc) {
		text := fmt.Sprintf("skillcheck: could not run %s on %s: %s", fault.Rule, placesOf(fault), fault.Message)
		if _, err := fmt.Fprintln(w, Inert(source.PrintableLines(text))); err != nil {
			return err
		}
	}
	return nil
}

func faultsOf(doc result.Document) (faults []result.Fault) {
	switch doc := doc.(type) {
	case *result.Report:
		for _, part := range doc.Results {
			faults = append(faults, faultsOf(part)...)
		}
	case interface{ Undone() []result.Fault }:
		faults = doc.Undone()
	}
	return faults
}
