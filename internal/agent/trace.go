package agent

import (
	"errors"
	"fmt"
	"io"

	"github.com/skillcheck/skillcheck/internal/agent/transcript"
	"github.com/skillcheck/skillcheck/sdk"
)

// ReadTrace normalizes the saved session, headless stream or stored trace at
// path, together with the sub-agents' files where the host keeps them. The
// warnings name what had to be left out. A file of any other kind is an error
// that wraps [transcript.ErrUnrecognized].
func ReadTrace(path string) (trace *sdk.Trace, warnings []string, err error) {
	trace, warnings, err = transcript.ReadFile(path, formats())
	if errors.Is(err, transcript.ErrUnrecognized) {
		err = fmt.Errorf("%w; give an agent's saved session or the JSON that it prints when run headless", err)
	}
	return trace, warnings, err
}

// ParseTrace is [ReadTrace] for a transcript that is not in a file. Errors and warnings call it name.
func ParseTrace(name string, r io.Reader) (trace *sdk.Trace, warnings []string, err error) {
	return transcript.Parse(name, r, formats())
}

func formats() []transcript.Format {
	all := []transcript.Format{transcript.Stored()}
	for _, host := range Hosts {
		all = append(all, host.Formats()...)
	}
	return all
}
