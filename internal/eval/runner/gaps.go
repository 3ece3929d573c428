package runner

import (
	"reflect"
	"slices"

	"github.com/skillcheck/skillcheck/internal/agent/transcript"
	"github.com/skillcheck/skillcheck/internal/eval/cases"
	"github.com/skillcheck/skillcheck/internal/text/redact"
	"github.com/skillcheck/skillcheck/sdk"
)

// A field is a field of a fact, by its name in expressions.
type field struct {
	fact reflect.Type
	name string
}

func fieldOf[Fact any](name string) field { return field{reflect.TypeFor[Fact](), name} }

// A gap is a field that shows less than there was.
type gap struct {
	field
	cause string
	// inRecording reports that a live run would not have it.
	inRecording bool
	// isUsual reports that most runs have it, so that it matters only to an assertion that names the field.
	isUsual bool
}

// partsShown holds the fields that show each part of a run. Of two gaps in one field, the earlier part's is told.
var partsShown = []struct {
	part   string
	fields []field
}{
	{sdk.PartAnswer, []field{fieldOf[sdk.Trace]("output"), fieldOf[sdk.Trace]("error"), fieldOf[cases.Evidence]("text")}},
	{sdk.PartCost, []field{fieldOf[sdk.Trace]("metrics")}},
	{sdk.PartFailures, []field{fieldOf[sdk.Event]("failed")}},
	{sdk.PartSkills, []field{fieldOf[sdk.Trace]("skills")}},
	{sdk.PartSteps, []field{fieldOf[sdk.Trace]("events"), fieldOf[sdk.Trace]("skills")}},
	{sdk.PartRefusals, []field{fieldOf[sdk.Trace]("events")}},
	{sdk.PartEncoding, []field{
		fieldOf[sdk.Trace]("output"), fieldOf[cases.Evidence]("text"),
		fieldOf[sdk.Event]("text"), fieldOf[sdk.Event]("target"), fieldOf[sdk.Event]("input"), fieldOf[sdk.Event]("result"),
	}},
}

// gapsIn returns what a trace lacks. Unless it was redacted, a mark of redaction is the agent's own text.
func gapsIn(trace *sdk.Trace, wasRedacted bool) []gap {
	var gaps []gap
	add := func(g gap) {
		if g.cause != "" && !slices.ContainsFunc(gaps, func(other gap) bool { return other.field == g.field }) {
			gaps = append(gaps, g)
		}
	}
	for _, shown := range partsShown {
		for _, f := range shown.fields {
			add(gap{field: f, cause: transcript.Lacking(trace, shown.part)})
		}
	}
	if len(trace.StandIns) == 0 {
		const cause = "only the calls of stand-ins are known, and the run had none"
		add(gap{field: fieldOf[sdk.Trace]("commands"), cause: cause, isUsual: true})
	}
	rewriteTexts(trace, func(f field, what, text string) string {
		switch {
		case wasRedacted && redact.IsMarked(text):
			add(gap{field: f, cause: "the recording has a part of " + what + " redacted", inRecording: true})
		case transcript.IsCut(text):
			add(gap{field: f, cause: "the trace keeps only the start and the end of " + what})
		case f == fieldOf[sdk.Event]("result") && transcript.IsPreview(text):
			add(gap{field: f, cause: "the host has kept only a preview of " + what})
		}
		return text
	})
	return gaps
}

// rewriteTexts returns a copy of a trace with each text that the user, the agent or a tool
// produced passed through change, which is also told the text's field and what it is in prose.
func rewriteTexts(trace *sdk.Trace, change func(f field, what, text string) string) *sdk.Trace {
	changed := *trace
	changed.Output = change(fieldOf[sdk.Trace]("output"), "the answer", trace.Output)
	if trace.Error != nil {
		changed.Error = new(change(fieldOf[sdk.Trace]("error"), "the error", *trace.Error))
	}
	changed.Events = slices.Clone(trace.Events)
	for i := range changed.Events {
		e := &changed.Events[i]
		e.Text = change(fieldOf[sdk.Event]("text"), "a message", e.Text)
		e.Target = change(fieldOf[sdk.Event]("target"), "a tool's arguments", e.Target)
		e.Result = change(fieldOf[sdk.Event]("result"), "a tool's result", e.Result)
		e.Questions = slices.Clone(e.Questions)
		for j, question := range e.Questions {
			e.Questions[j] = change(fieldOf[sdk.Event]("questions"), "a question", question)
		}
		e.Input = rewriteValue(e.Input, func(text string) string {
			return change(fieldOf[sdk.Event]("input"), "a tool's arguments", text)
		}).(map[string]any)
	}
	changed.Commands = slices.Clone(trace.Commands)
	for i := range changed.Commands {
		call := &changed.Commands[i]
		call.Args = change(fieldOf[sdk.CommandCall]("args"), "a command's arguments", call.Args)
	}
	return &changed
}

// rewriteValue returns a copy of decoded JSON with each string and key passed through change.
func rewriteValue(value any, change func(string) string) any {
	switch v := value.(type) {
	case string:
		return change(v)
	case []any:
		list := slices.Clone(v)
		for i, item := range v {
			list[i] = rewriteValue(item, change)
		}
		return list
	case map[string]any:
		if v == nil {
			return v
		}
		table := make(map[string]any, len(v))
		for key, item := range v {
			table[change(key)] = rewriteValue(item, change)
		}
		return table
	}
	return value
}
