package source

import (
	"fmt"
	"strings"

	"github.com/skillcheck/skillcheck/internal/text/redact"
)

// An Error is a mistake at a position in a user's file.
type Error struct {
	// At is where the mistake is. If it lies in a file that was read, the error quotes its line.
	At Span
	// Message gives the cause in lower case, without the position.
	Message string
	// Cause is the underlying error, if there is one. Message already tells of it.
	Cause error
}

func (e *Error) Unwrap() error { return e.Cause }

// Errorf returns an [*Error] at a span.
func Errorf(at Span, format string, args ...any) error {
	return &Error{At: at, Message: fmt.Sprintf(format, args...)}
}

// Error returns "path:line:column: message" and, below it, the offending line.
// Secrets of the built-in kinds are masked in that line; see [Describe] for all others.
func (e *Error) Error() string {
	head := fmt.Sprintf("%s:%d:%d: %s", e.At.Path, e.At.Line, e.At.Column, e.Message)
	if e.At.file == nil || strings.TrimSpace(e.At.file.Line(e.At.Line)) == "" {
		return head
	}
	at := e.At
	if endLine, _ := at.End(); endLine > at.Line {
		at.end = at.start
	}
	shown, carets := Quote(at, nil)
	text := fmt.Sprintf("%s\n  %4d | %s\n       | %s", head, at.Line, shown, carets)
	if at.file.EncodingIsGuessed() && at.file.Encoding != Unknown {
		text += "\n  the file was read as " + at.file.Encoding + ", which is a guess"
	}
	return text
}

// Describe returns an error's text, for printing, without any part of a secret
// that the gate knows in it or in the lines that it is about.
func Describe(err error, gate *redact.Gate) string {
	return gate.MaskQuoting(err.Error(), quotedBy(err))
}

// quotedBy returns the text around each place that an error, or any that it wraps, points at.
func quotedBy(err error) string {
	text := ""
	switch err := err.(type) { //nolint:errorlint // It visits each error of the tree itself.
	case *Error:
		return Vicinity(err.At) + "\n" + quotedBy(err.Cause)
	case interface{ Unwrap() error }:
		return quotedBy(err.Unwrap())
	case interface{ Unwrap() []error }:
		for _, inner := range err.Unwrap() {
			text += quotedBy(inner)
		}
	}
	return text
}
