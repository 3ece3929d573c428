package report

import (
	"bufio"
	"bytes"
	"io"

	"github.com/skillcheck/skillcheck/internal/agent/transcript"
	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/text/plainjson"
)

func writeJSON(w *bufio.Writer, doc result.Document, _ Style) error {
	if trace, ok := doc.(*result.Trace); ok {
		return transcript.Write(w, trace.Trace) // It can be too large to encode in one piece.
	}
	if report, ok := doc.(*result.Report); ok && len(report.Results) == 1 {
		doc = report.Results[0] // Merged shards read like the run that was never split.
	}
	return encodeJSON(w, doc)
}

func encodeJSON(w io.Writer, value any) error {
	return plainjson.NewEncoder(inertWriter{w, `#\u0023[`}, "  ").Encode(value)
}

// An inertWriter respells the mark of GitHub's older commands in a way that the
// format reads as the same text. The mark must not be split over two writes.
type inertWriter struct {
	w        io.Writer
	spelling string
}

func (i inertWriter) Write(p []byte) (int, error) {
	inert := p
	if bytes.Contains(p, []byte(oldCommand)) {
		inert = bytes.ReplaceAll(p, []byte(oldCommand), []byte(i.spelling))
	}
	_, err := i.w.Write(inert)
	return len(p), err
}
