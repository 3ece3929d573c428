package report

import (
	"bufio"

	"github.com/skillcheck/skillcheck/internal/result"
)

// writeResults writes each result as its own command does, and then the verdict of several.
func writeResults(w *bufio.Writer, report *result.Report, style Style) error {
	if len(report.Results) == 1 {
		return writeText(w, report.Results[0], style)
	}
	t := &terminal{w, style}
	for _, doc := range report.Results {
		if err := writeText(w, doc, style); err != nil {
			return err
		}
		t.line("")
	}
	tone := [...]color{green, red, red}[report.ExitCode(style.Strict)]
	t.line("%s: %s", count(len(report.Results), "result"), tone.paint(verdictOf(report, style)))
	return nil
}
