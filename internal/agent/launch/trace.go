package launch

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"sync"

	"github.com/skillcheck/skillcheck/internal/agent"
	"github.com/skillcheck/skillcheck/internal/agent/transcript"
	"github.com/skillcheck/skillcheck/internal/text/source"
	"github.com/skillcheck/skillcheck/sdk"
)

// parse returns the trace in an agent's output, or nil if that is no transcript.
func parse(output []byte) *sdk.Trace {
	trace, _, err := agent.ParseTrace("the agent's output", bytes.NewReader(output))
	if err != nil {
		return nil
	}
	return trace
}

// checkStop returns errStopped if the output so far meets the job's condition.
func (job *Job) checkStop(output []byte) error {
	if job.Stop == nil {
		return nil
	}
	if trace := parse(output); trace != nil && job.Stop(trace) {
		return errStopped
	}
	return nil
}

// responded reports whether the model got as far as saying or doing anything.
func responded(trace *sdk.Trace) bool {
	return trace.Output != "" || slices.ContainsFunc(trace.Events, func(e sdk.Event) bool {
		return e.Type == sdk.EventAssistant || e.Type == sdk.EventToolCall
	})
}

// namedSkill matches where a prompt invokes a skill: /name at its start or, in Codex, $name anywhere.
var namedSkill = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\s*/[^\s/]+(?:\s|$)|(?:^|\s)\$[a-z]`) })

// noteNamedSkills adds a gap to the trace of a host's stream if a prompt may have loaded a skill.
func noteNamedSkills(trace *sdk.Trace, prompts ...string) {
	if trace.Agent != "" && slices.ContainsFunc(prompts, namedSkill().MatchString) {
		const cause = "a stream does not show a skill that the prompt invokes by name; " + transcript.UseSession
		trace.Gaps = append(trace.Gaps, sdk.Gap{Part: sdk.PartSkills, Cause: cause})
	}
}

// fail ends a trace with an error, unless it has one.
func fail(trace *sdk.Trace, message string) {
	if trace.Error == nil {
		trace.Error = &message
		trace.Events = append(trace.Events, sdk.Event{Type: sdk.EventError, Text: message})
	}
}

// complaint returns the best account of why a turn went wrong. The trace of its output may be nil.
func (e exit) complaint(trace *sdk.Trace) string {
	if trace != nil && trace.Error != nil {
		return *trace.Error
	}
	status := "it printed no transcript"
	if e.failure != nil {
		status = e.failure.Error()
	}
	said := e.stderr
	if trace == nil {
		said = cmp.Or(said, source.Shorten(string(bytes.TrimSpace(e.stdout)), 500))
	}
	if said == "" {
		return status
	}
	return status + ": " + said
}

// join appends a later turn, which had a transcript of its own, to a trace.
func join(trace, later *sdk.Trace) {
	if transcript.IsPlainAnswer(trace) != transcript.IsPlainAnswer(later) {
		const cause = "one turn gave a plain answer, which does not show its steps"
		trace.Gaps = append(trace.Gaps, sdk.Gap{Part: sdk.PartSteps, Cause: cause})
	}
	for _, event := range later.Events {
		event.Time = sum(event.Time, trace.Metrics.Duration)
		trace.Events = append(trace.Events, event)
	}
	for _, skill := range later.Skills {
		if !slices.Contains(trace.Skills, skill) {
			trace.Skills = append(trace.Skills, skill)
		}
	}
	trace.Gaps = append(trace.Gaps, later.Gaps...)
	trace.Output, trace.Error = later.Output, later.Error
	a, b := trace.Metrics, later.Metrics
	trace.Metrics = sdk.Metrics{
		Tokens: sum(a.Tokens, b.Tokens), Rounds: sum(a.Rounds, b.Rounds), Duration: sum(a.Duration, b.Duration),
	}
}

// sum is unknown if either part is.
func sum(a, b *int) *int {
	if a == nil || b == nil {
		return nil
	}
	return new(*a + *b)
}
