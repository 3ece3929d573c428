package launch

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/skillcheck/skillcheck/internal/text/source"
	"github.com/skillcheck/skillcheck/sdk"
)

// An Error says that an agent could not do its work, so the run tells nothing about the skill.
type Error struct {
	Agent  string
	Reason Reason
	// Detail holds the agent's own words, and what to do next.
	Detail string
}

func (e *Error) Error() string {
	return fmt.Sprintf("%s %s: %s", e.Agent, e.Reason, source.PrintableLines(e.Detail))
}

// Lasting reports that further jobs will fail in the same way.
func (e *Error) Lasting() bool {
	return !slices.Contains([]Reason{TimedOut, Rejected, Unprepared, Failed}, e.Reason)
}

// A Reason is a kind of [Error], worded to follow the agent's name.
type Reason string

// The values of [Error.Reason].
const (
	Missing     Reason = "is not installed"
	LoggedOut   Reason = "is not logged in"
	RateLimited Reason = "is rate-limited"
	Unreachable Reason = "cannot reach its model"
	Rejected    Reason = "had a request rejected by its model's service"
	TimedOut    Reason = "timed out"
	Unprepared  Reason = "could not be given the case's world"
	NoSandbox   Reason = "cannot run commands in its sandbox"
	Failed      Reason = "failed"
)

// Outage returns an [Error] if a saved run ended because its agent could not work, or else nil.
func Outage(trace *sdk.Trace) error {
	if trace.Error == nil {
		return nil
	}
	if reason, down := outage(*trace.Error); down || !responded(trace) {
		return &Error{"its agent", reason, *trace.Error}
	}
	return nil
}

// outage returns the reason if what ended a run speaks of the service and not of the task.
func outage(message string) (Reason, bool) {
	if turnLimitSign().MatchString(message) { // Its figure may look like an HTTP status.
		return Failed, false
	}
	for _, sign := range outageSigns() {
		if sign.pattern.MatchString(message) {
			return sign.reason, true
		}
	}
	return Failed, false
}

type outageSign struct {
	reason  Reason
	pattern *regexp.Regexp
}

var outageSigns = sync.OnceValue(func() []outageSign {
	sign := func(reason Reason, status string, phrases ...string) outageSign {
		status = `(?:^|\(|(?:error|status|code|http)\W{1,3})(?:` + status + `)\b`
		return outageSign{reason, regexp.MustCompile(`(?i)` + status + `|` + strings.Join(phrases, "|"))}
	}
	return []outageSign{
		sign(RateLimited, `429|402`, `rate.?limit`, `too many requests`, `quota`, `usage limit`, `hit your \w* ?limit`,
			`credit balance`, `resource.?exhausted`),
		sign(LoggedOut, `40[13]`, `unauthori[sz]ed`, `authenticat`, `api.?key`, `(?:logged|signed) (?:in|out)`,
			`(?:^|\s/?)log ?in(?:$|[^\w.]|\.\W|\.$)`, `auth (?:type|method)`, `(?:access|refresh|oauth) token`),
		sign(Unreachable, `5\d\d`, `overloaded`, `high demand`, `internal server error`, `service unavailable`,
			`connection (?:error|refused|reset|failed)`, `(?:unable to|cannot) connect`, `fetch failed`, `stream disconnected`,
			`request timed out`, `\bE(?:CONN\w+|NOTFOUND|AI_AGAIN|TIMEDOUT)\b`),
		sign(Rejected, `4[0-2]\d`, `invalid.request.error`, `bad request`, `invalid.argument`),
	}
})
