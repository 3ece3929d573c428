package report

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/skillcheck/skillcheck/internal/text/source"
	"github.com/skillcheck/skillcheck/sdk"
)

func (t *terminal) trace(trace *sdk.Trace) {
	title := strings.TrimSpace(cmp.Or(trace.Agent, "an agent") + " " + trace.AgentVersion)
	t.line("%s %s", bold.paint(title), dim.paint("("+cmp.Or(trace.Model, "model unknown")+")"))
	t.line("")
	calls, failed := 0, 0
	for _, event := range trace.Events {
		t.traceEvent(event)
		if event.Type == sdk.EventToolCall {
			calls++
		}
		if event.Failed {
			failed++
		}
	}

	costs := []string{"tokens unknown", "rounds unknown", count(calls, "tool call")}
	if tokens := trace.Metrics.Tokens; tokens != nil {
		costs[0] = count(*tokens, "token")
	}
	if rounds := trace.Metrics.Rounds; rounds != nil {
		costs[1] = count(*rounds, "round")
	}
	if failed > 0 {
		costs[2] += fmt.Sprintf(" (%d failed)", failed)
	}
	if duration := trace.Metrics.Duration; duration != nil {
		costs = append(costs, traceTime(*duration))
	}
	t.line("")
	t.line("Skills: %s", cmp.Or(strings.Join(trace.Skills, ", "), "none"))
	t.line("Cost:   %s", strings.Join(costs, ", "))
	if trace.Error != nil {
		t.line("Error:  %s", red.paint(*trace.Error))
	}
}

// traceEvent writes one step of a timeline, with a sub-agent's indented.
func (t *terminal) traceEvent(event sdk.Event) {
	var margin string
	if event.Time != nil {
		margin = fmt.Sprintf("%8s  ", traceTime(*event.Time))
	}
	if event.Subagent {
		margin += "| "
	}
	label, text := bold.paint(event.Type), event.Text
	if event.Type == sdk.EventToolCall {
		label, text = cyan.paint(event.Tool), cmp.Or(strings.Join(event.Questions, " "), event.Target)
		if text == "" || event.Tool == sdk.ToolOther {
			text = event.Name + " " + literal(event.Input)
		}
	}
	if event.Failed || event.Type == sdk.EventError {
		label.color = red
	}
	label.text = fmt.Sprintf("%-9s", label.text)
	t.line("%s%s  %s", dim.paint(margin), label, oneLine(text))
	if event.Failed {
		t.line("%*s%s", len(margin)+len(label.text)+2, "", red.paint(oneLine("failed: "+cmp.Or(event.Result, "no reason given"))))
	}
}

func oneLine(text string) string {
	const width = 100
	text = source.Shorten(text, 8*width) // Enough remains once runs of white space are gone.
	return source.Shorten(strings.Join(strings.Fields(text), " "), width)
}

func traceTime(milliseconds int) string {
	elapsed := time.Duration(milliseconds) * time.Millisecond
	if elapsed < time.Minute {
		return fmt.Sprintf("%.1fs", elapsed.Seconds())
	}
	return elapsed.Round(time.Second).String()
}
