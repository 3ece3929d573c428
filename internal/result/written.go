package result

// Written is the result of a command that creates files.
type Written struct {
	Version int      `json:"version"`
	Files   []string `json:"files"`
	// Kept are the files that were already there, and were left alone.
	Kept []string `json:"kept,omitempty"`
	// Next tells the user what to do now.
	Next string `json:"next,omitempty"`
}

// ExitCode implements [Document].
func (*Written) ExitCode(bool) int { return ExitPassed }
