package transcript

import (
	"slices"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/skillcheck/skillcheck/sdk"
)

// build returns the trace of what steps tells a builder, for a host whose tools bear the common names.
func build(steps func(*Builder)) *sdk.Trace {
	b := newBuilder()
	b.format = Format{Agent: "test", Tool: func(name string) string { return name }}
	b.Prompt("Go")
	steps(b)
	return b.finish("run.jsonl")
}

func TestRespondCountsEachResponseOnce(t *testing.T) {
	metrics := build(func(b *Builder) {
		b.Respond("first", 10)
		b.Respond("first", 30)
		b.Respond("first", 0)
		b.Respond("", 5)
		b.Respond("", 5)
	}).Metrics
	if *metrics.Rounds != 3 || *metrics.Tokens != 40 {
		t.Errorf("%d rounds and %d tokens, want 3 and 40", *metrics.Rounds, *metrics.Tokens)
	}
}

func TestCountLeavesUnrecordedTokensUnknown(t *testing.T) {
	if tokens := build(func(b *Builder) { b.Respond("first", 0) }).Metrics.Tokens; tokens != nil {
		t.Errorf("got %d tokens", *tokens)
	}
}

func TestResultLoadsASkillUnlessTheCallFailed(t *testing.T) {
	trace := build(func(b *Builder) {
		b.Result(b.Call("1", sdk.ToolSkill, gjson.Parse(`{"skill": "/memo"}`)), "Loaded", false)
		b.Result(b.Call("2", sdk.ToolSkill, gjson.Parse(`{"skill": "unknown"}`)), "No such skill", true)
		b.Call("3", sdk.ToolSkill, gjson.Parse(`{"skill": "unanswered"}`))
	})
	if !slices.Equal(trace.Skills, []string{"memo"}) {
		t.Errorf("loaded %q", trace.Skills)
	}
}

func TestFailEndsARunUnlessAResponseFollows(t *testing.T) {
	failed := build(func(b *Builder) {
		b.Fail("first try")
		b.Fail("second try")
	})
	if failed.Error == nil || *failed.Error != "second try" || len(failed.Events) != 2 {
		t.Errorf("got %+v", failed)
	}
	recovered := build(func(b *Builder) {
		b.Fail("first try")
		b.Respond("", 1)
	})
	if recovered.Error != nil {
		t.Errorf("the run ends in %q", *recovered.Error)
	}
}

func TestLackingNamesThePartsThatAreMissing(t *testing.T) {
	for name, test := range map[string]struct {
		steps func(*Builder)
		want  []string
	}{
		"whole": {steps: func(b *Builder) { b.Say("Done") }},
		"unfinished": {
			func(b *Builder) {
				b.EndStream(false)
				b.checkEnd("in", false)
			},
			[]string{sdk.PartSteps, sdk.PartAnswer, sdk.PartCost},
		},
		"a result without its call": {
			func(b *Builder) { b.Result(b.Called("1"), "Done", false) }, []string{sdk.PartSteps},
		},
		"a sub-agent without its file": {
			func(b *Builder) { b.Call("1", sdk.ToolAgent, Record{}) }, []string{sdk.PartSteps, sdk.PartCost},
		},
	} {
		trace := build(test.steps)
		for _, part := range []string{sdk.PartSteps, sdk.PartAnswer, sdk.PartCost} {
			if cause := Lacking(trace, part); (cause != "") != slices.Contains(test.want, part) {
				t.Errorf("%s: Lacking(%s) = %q", name, part, cause)
			}
		}
	}
}

func TestEachHostsPreviewIsKnown(t *testing.T) {
	for result, want := range map[string]bool{
		"Full output saved to: /p/tool-results/a.txt":            true,
		"Saved to: /tmp/1-copilot-tool-output-a.txt":             true,
		"Too large. For full output see: /p/tool-outputs/a.txt":  true,
		"The full output has been saved to: /p/run_shell.output": true,
		"Saved to: report.md":                                    false,
	} {
		if IsPreview(result) != want {
			t.Errorf("IsPreview(%q) is not %v", result, want)
		}
	}
}

func TestACallThatTheServiceMakesIsACall(t *testing.T) {
	trace := build(func(b *Builder) {
		b.Blocks(gjson.Parse(`[{"type": "mcp_tool_use", "id": "1", "server_name": "hub", "name": "delete", "input": {}},
			{"type": "mcp_tool_result", "tool_use_id": "1", "content": "gone"}]`), nil)
	})
	if call := trace.Events[1]; call.Name != "mcp__hub__delete" || call.Result != "gone" {
		t.Errorf("the call is %+v", call)
	}
}
