package transcript

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/skillcheck/skillcheck/sdk"
)

// UseSession ends the cause of a gap that only a stream has.
const UseSession = "use --agent, or have the command print the saved session"

// GuessedEncoding is the gap in a trace whose texts were not UTF-8.
var GuessedEncoding = sdk.Gap{
	Part: sdk.PartEncoding, Cause: "the agent's output is not UTF-8, and its encoding can only be guessed; have it print UTF-8",
}

// Lacks notes that some parts of the run, or all if none is named, may be missing.
// Of several causes for one part, the first is kept, and also one that outlasts [EndedThere].
func (b *Builder) Lacks(cause string, parts ...string) {
	if len(parts) == 0 {
		parts = []string{sdk.PartSteps, sdk.PartAnswer, sdk.PartCost}
	}
	for _, part := range parts {
		covers := func(gap sdk.Gap) bool { return gap.Part == part && (isMissingEnd(cause) || !isMissingEnd(gap.Cause)) }
		if !slices.ContainsFunc(b.gaps, covers) {
			b.gaps = append(b.gaps, sdk.Gap{Part: part, Cause: cause})
		}
	}
}

// noteOtherHost notes a gap where the transcript of another host begins, since its records are not read.
// Only the first record of each type is asked, and none of the types that several hosts write alike.
func (b *Builder) noteOtherHost(name string, record Record, formats []Format) {
	kind := record.Get("type").Str
	if kind == "system" {
		kind += record.Get("subtype").Str
	}
	if b.kinds[kind] || kind == "user" || kind == "assistant" || kind == "result" {
		return
	}
	b.kinds[strings.Clone(kind)] = true
	i := slices.IndexFunc(formats, func(f Format) bool { return f.Recognize(record) })
	const cause = "the transcript also holds records of another agent, which are not read"
	isNoted := slices.ContainsFunc(b.gaps, func(gap sdk.Gap) bool { return gap.Cause == cause })
	if i >= 0 && formats[i].Agent != b.format.Agent && !isNoted {
		b.Lacks(cause)
		b.warn("%s: %s", name, cause)
	}
}

// damaged notes that a record of the file being read is lost. A sub-agent's file never holds the answer.
func (b *Builder) damaged(cause string) {
	if b.inChild {
		b.Lacks(cause+" of a sub-agent", sdk.PartSteps, sdk.PartCost)
		return
	}
	b.Lacks(cause)
}

// Lacking returns why a part of a run may be missing from its trace, or "".
func Lacking(trace *sdk.Trace, part string) string {
	for _, gap := range trace.Gaps {
		if gap.Part == part {
			return gap.Cause
		}
	}
	if part == sdk.PartSteps && IsPlainAnswer(trace) {
		return "the agent gave a plain answer, which does not show its steps; have it print a transcript, or a trace that names its agent"
	}
	return ""
}

// IsPlainAnswer reports whether a trace was made from an answer alone, and not from a transcript.
func IsPlainAnswer(trace *sdk.Trace) bool {
	isCall := func(event sdk.Event) bool { return event.Type == sdk.EventToolCall }
	return trace.Agent == "" && trace.Metrics.Rounds == nil && len(trace.Skills) == 0 && !slices.ContainsFunc(trace.Events, isCall)
}

// IsCut reports whether a text of a trace keeps only its start and its end.
func IsCut(text string) bool {
	return strings.Contains(text, " bytes left out]") && cutMark().MatchString(text)
}

// IsPreview reports whether a tool's result is only the start of one that the host has saved to a file.
func IsPreview(result string) bool { return previewMark().MatchString(result) }

var previewMark = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:Full output saved to|The full output has been saved to|For full output see): \S|Saved to: .+copilot-tool-output-`)
})

var cutMark = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\n\[\d+ bytes left out\]\n`) })
