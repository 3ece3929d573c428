package transcript

import (
	"slices"

	"github.com/skillcheck/skillcheck/sdk"
)

// The causes of the gaps in a transcript that stops in the middle of a turn.
const (
	unfinished      = "the transcript ends before the run does"
	unfinishedChild = "the transcript of a sub-agent ends before its work does"
)

// A turn follows whether the file being read could end here, since a saved session has no closing record.
// A prompt or a call means that more must follow, and an answer or an error that nothing has to.
type turn struct {
	underWay bool
	hasMain  bool // the file holds more than a sub-agent's steps
}

// ContinueTurn notes that the agent has more to do, whatever it said last.
func (b *Builder) ContinueTurn() { b.setUnderWay(true) }

// EndTurn notes that the turn is over even without an answer, as when the user interrupts it.
func (b *Builder) EndTurn() { b.setUnderWay(false) }

func (b *Builder) setUnderWay(underWay bool) {
	b.turn.hasMain = b.turn.hasMain || !b.Subagent
	if !b.Subagent || !b.turn.hasMain {
		b.turn.underWay = underWay
	}
}

// Restart notes that a further stream begins in the file, as when a run is resumed into the same log. If
// the one before it was closed, the user has spoken in between, although most streams do not hold the words.
func (b *Builder) Restart(wasClosed bool) {
	b.Subagent = false
	if wasClosed {
		b.add(sdk.Event{Type: sdk.EventUser})
	} else if b.failure == nil {
		b.Broken("a stream in the transcript ends before its run does, and another follows")
	}
}

// Broken notes, with a warning, that some of the steps are missing for a cause.
func (b *Builder) Broken(cause string) {
	if !slices.Contains(b.warnings, cause) {
		b.warn("%s", cause)
	}
	b.Lacks(cause, sdk.PartSteps, sdk.PartCost)
}

// LateStart is the cause of the gap in a transcript that has lost its first records.
const LateStart = "the transcript starts after the run does"

// EndStream notes whether a stream had its closing record, which alone tells that it is whole.
func (b *Builder) EndStream(closed bool) {
	b.Subagent = false
	b.EndTurn()
	if !closed && b.failure == nil {
		b.Fail("the output ends before the run does")
		b.ContinueTurn()
	}
}

// checkEnd notes the gaps of a file that has ended in the middle of a turn. A cut-off line has its own warning.
func (b *Builder) checkEnd(name string, cutOff bool) {
	if !b.turn.underWay || cutOff {
		return
	}
	if b.inChild {
		b.warn("%s: %s", name, unfinishedChild)
		b.Lacks(unfinishedChild, sdk.PartSteps, sdk.PartCost)
		return
	}
	b.warn("%s: %s", name, unfinished)
	b.Lacks(unfinished)
}

// EndedThere notes that a run really ended where its transcript does, as when the agent
// crashed. The missing end is then no gap.
func EndedThere(trace *sdk.Trace) {
	trace.Gaps = slices.DeleteFunc(trace.Gaps, func(gap sdk.Gap) bool { return isMissingEnd(gap.Cause) })
}

func isMissingEnd(cause string) bool { return cause == unfinished || cause == unfinishedChild }
