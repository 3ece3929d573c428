package result

// Aborted stands in for the result of a command that could not be done. Its one fault says why.
type Aborted struct {
	Version int    `json:"version"`
	Command string `json:"command"`
	// Aborted is always true. It tells this from the command's own kind of result.
	Aborted bool `json:"aborted"`
	Checks
}

// NewAborted returns the result of a command that ended for a cause.
func NewAborted(command, cause string) *Aborted {
	checks := Checks{Findings: []Finding{}, Faults: []Fault{{Rule: command, Paths: []string{"."}, Message: cause}}}
	return &Aborted{Version: Version, Command: command, Aborted: true, Checks: checks}
}

// ExitCode implements [Document].
func (*Aborted) ExitCode(bool) int { return ExitTrouble }
