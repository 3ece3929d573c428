package transcript

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/sdk"
)

// finish returns the trace, and warns of what it lacks.
func (b *Builder) finish(name string) *sdk.Trace {
	if b.stored != nil {
		b.stored.Gaps = append(b.stored.Gaps, b.gaps...)
		return b.stored
	}
	trace := &sdk.Trace{
		Agent:        b.format.Agent,
		AgentVersion: b.version,
		Model:        b.model,
		Skills:       append([]string{}, b.skills...),
		Output:       strings.Clone(b.answer),
		Events:       b.timeline(),
		Metrics:      b.Count(),
	}
	if b.Totals != nil {
		trace.Metrics = *b.Totals
	}
	if b.failure != nil {
		trace.Error = new(b.failure.Text)
	}

	has := func(match func(sdk.Event) bool) bool { return slices.ContainsFunc(trace.Events, match) }
	switch {
	case len(trace.Events) == 0:
		b.warn("%s: the transcript holds no conversation", name)
		if b.Totals == nil { // A stream's closing record can show that nothing was said.
			b.Lacks("the transcript holds no conversation")
		}
	case !has(func(e sdk.Event) bool { return !e.Subagent }):
		b.promote(trace)
	case has(func(e sdk.Event) bool { return e.Subagent }):
	case has(func(e sdk.Event) bool { return e.Tool == sdk.ToolAgent && !e.Failed }):
		const cause = "a sub-agent ran, but its transcript was not found"
		missing := []string{sdk.PartSteps, sdk.PartCost}
		if b.SubagentsCounted {
			missing = []string{sdk.PartSteps}
		}
		b.warn("%s: %s; its %s are left out", name, cause, strings.Join(missing, " and "))
		b.Lacks(cause, missing...)
	}
	if slices.ContainsFunc(b.awaited, func(id string) bool { return !b.Repeated(id) }) {
		const cause = "a record follows one that the session does not hold"
		b.warn("%s: %s; give the whole file", name, cause)
		b.Lacks(cause, sdk.PartSteps, sdk.PartCost)
	}
	for call := range b.unanswered {
		if call.Tool == sdk.ToolShell && !call.Failed {
			b.Lacks("the transcript holds a command, and not its result", sdk.PartFailures)
		}
	}
	if b.overran {
		b.warn("%s: the run holds more than %d MB of text; later events keep only the start and end of theirs", name, maxKept>>20)
	}
	trace.Gaps = b.gaps
	return trace
}

// promote makes the sub-agent the main conversation, for a sub-agent's file that is read alone.
func (b *Builder) promote(trace *sdk.Trace) {
	trace.Model = b.subagentModel
	for i := range trace.Events {
		event := &trace.Events[i]
		event.Subagent = false
		if event.Type == sdk.EventAssistant {
			trace.Output = event.Text
		}
	}
	if last := trace.Events[len(trace.Events)-1]; last.Type == sdk.EventError {
		trace.Error = &last.Text
	}
}

// timeline returns the main file's events in file order, since its clock can
// run backwards, with those of sub-agents' files placed among them by time.
func (b *Builder) timeline() []sdk.Event {
	main, children := b.events, []*sdk.Event(nil)
	if b.inChild {
		main, children = b.events[:b.mainEvents], b.events[b.mainEvents:]
	}
	byTime := func(x, y *sdk.Event) int {
		if x.Time == nil || y.Time == nil {
			return 0
		}
		return cmp.Compare(*x.Time, *y.Time)
	}
	slices.SortStableFunc(children, byTime)

	events := make([]sdk.Event, 0, len(b.events))
	for len(main)+len(children) > 0 {
		if len(main) == 0 || len(children) > 0 && byTime(children[0], main[0]) < 0 {
			events = append(events, *children[0])
			children = children[1:]
		} else {
			events = append(events, *main[0])
			main = main[1:]
		}
	}
	for _, event := range events {
		if event.Time != nil {
			*event.Time -= b.first
		}
	}
	return events
}
