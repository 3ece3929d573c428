package replay

import (
	"fmt"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/text/source"
	"github.com/skillcheck/skillcheck/sdk"
)

// A Departure is a point at which a replay differs from its recording. From there on, the
// recorded responses answer something that did not happen.
type Departure struct {
	// Kind is status (a call now fails, or no longer does), output (a command or a read gives
	// other text) or course (the run has other calls or requests).
	Kind string `expr:"kind" json:"kind"`
	// Message says where, and what differs.
	Message string `expr:"message" json:"message"`
}

// The values of [Departure.Kind].
const (
	KindStatus = "status"
	KindOutput = "output"
	KindCourse = "course"
)

// compare pairs calls by tool and target, since parallel calls finish in any order.
func compare(recorded, replayed []Result) []Departure {
	var departures []Departure
	for i, before := range recorded {
		depart := func(kind, what string) {
			message := fmt.Sprintf("tool call %d (%s: %s) %s", i+1, before.Tool, source.Shorten(head(before.Target), 100), what)
			departures = append(departures, Departure{kind, message})
		}
		match := slices.IndexFunc(replayed, func(r Result) bool { return r.Tool == before.Tool && r.Target == before.Target })
		if match < 0 {
			depart(KindCourse, "did not take place")
			continue
		}
		now := replayed[match]
		replayed = slices.Delete(replayed, match, match+1)
		switch {
		case now.Failed && !before.Failed:
			depart(KindStatus, strings.TrimSuffix("succeeded in the recording and now fails: "+lastLines(now.Output), ": "))
		case before.Failed && !now.Failed:
			depart(KindStatus, "failed in the recording and now succeeds")
		case !now.Failed || now.Tool == sdk.ToolShell:
			if difference := differ(before, now); difference != "" {
				depart(KindOutput, difference)
			}
		}
	}
	return departures
}

// lastLines returns the end of a failed command's output, where the reason usually is.
func lastLines(output string) string {
	const kept = 6
	lines := strings.Split(strings.TrimSpace(output), "\n")
	return source.Shorten(strings.Join(lines[max(0, len(lines)-kept):], "\n"), 600)
}
