package replay

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/skillcheck/skillcheck/internal/source"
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
		case !now.Failed:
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

// differ describes the first line in which two outputs of one call differ, or returns "".
func differ(before, now Result) string {
	was, is := stableLines(before), stableLines(now)
	quote := func(lines []line, i int) string {
		if i == len(lines) {
			return "nothing more"
		}
		return fmt.Sprintf("%q", source.Shorten(lines[i].text, 160))
	}
	for i := range max(len(was), len(is)) {
		if i == len(was) || i == len(is) || was[i].stable != is[i].stable {
			return fmt.Sprintf("gives %s where the recording has %s", quote(is, i), quote(was, i))
		}
	}
	return ""
}

// A line of output is compared by its stable part.
type line struct{ text, stable string }

func stableLines(r Result) []line {
	var lines []line
	for text := range strings.Lines(r.Output) {
		text = strings.TrimSpace(text)
		stable := strings.Join(strings.Fields(volatile().ReplaceAllString(text, " ")), " ")
		if stable != "" {
			lines = append(lines, line{text, stable})
		}
	}
	if r.Tool == sdk.ToolShell && listsFiles().MatchString(r.Target) {
		slices.SortFunc(lines, func(a, b line) int { return strings.Compare(a.stable, b.stable) })
	}
	return lines
}

// volatile matches what differs between two runs of a sound command.
var volatile = sync.OnceValue(func() *regexp.Regexp {
	const (
		day   = `(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]*,? +)?`
		month = `(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*`
		clock = `\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?[AP]M)?(?:Z| ?[+-]\d\d(?::?\d\d)?| [A-Z]{1,3}T\b| UTC)?`
	)
	return regexp.MustCompile(strings.Join([]string{
		`^[-dl][-rwxsStT]{9}[@+.]? +\d+ +\S+ +\S+ +\S+ `, `^total \d+$`, // The columns of ls -l.
		`\b\d{4}[-/]\d\d[-/]\d\d(?:[T _]` + clock + `)?`, `\d{4}年\d\d?月\d\d?日`, `\b\d\d?/\d\d?/\d{4}\b`,
		`\b` + day + `(?:` + month + ` +\d\d?|\d\d? ` + month + `)\b,?(?: +` + clock + `)?(?: +\d{4}\b)?`,
		`20\d\d[01]\d[0-3]\d[-_T][0-2]\d{5}`, `\b` + clock,
		`\b\d+(?:\.\d+)? ?(?:[nµum]?s|secs?|seconds?)\b`,
		`[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}`, `\b0x[0-9a-f]{8,}`,
		`(?i:\b(?:pg?id|chunk id|original token count))[:= ]+\w+`,
		`(?:\{\{@temp\}\}|/tmp)/[^\s/]+`,
	}, "|"))
})

// listsFiles matches commands that print files in an order that depends on the machine.
var listsFiles = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:^|[\s;&|('"])(?:ls|find|fd|tree|du|rg|grep +-\w*[rR]\w*)(?:\s|$)`)
})
