package source

import (
	"fmt"
	"strings"
)

// An Error is a mistake at a position in a user's file.
type Error struct {
	At      Span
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
func (e *Error) Error() string {
	head := fmt.Sprintf("%s:%d:%d: %s", e.At.Path, e.At.Line, e.At.Column, e.Message)
	if e.At.file == nil {
		return head
	}
	line := e.At.file.Line(e.At.Line)
	if strings.TrimSpace(line) == "" {
		return head
	}
	endLine, endColumn := e.At.End()
	if endLine > e.At.Line {
		endColumn = e.At.Column
	}
	shown, carets := Underline(line, e.At.Column, endColumn)
	return fmt.Sprintf("%s\n  %4d | %s\n       | %s", head, e.At.Line, shown, carets)
}
