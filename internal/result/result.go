// Package result holds what commands produce, in the shape of their JSON. Every
// output format is rendered from these types, so a stored result loses nothing.
package result

// Version is the version of the JSON. Keys may be added without changing it.
const Version = 1

// The exit codes.
const (
	ExitPassed  = 0
	ExitFailed  = 1
	ExitTrouble = 2 // the job could not be done
)

// A Document is the whole result of a command.
type Document interface {
	// ExitCode returns the verdict. With strict, warnings fail.
	ExitCode(strict bool) int
}
