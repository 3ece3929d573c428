// Package askuser is the provider that finds the questions an agent put to the user.
package askuser

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/sdk"
)

// Provider returns the askuser provider.
func Provider() sdk.Provider {
	return sdk.Provider{Functions: []sdk.Function{
		sdk.Func("questions", "The questions that the agent put to the user: each one of an ask-user tool call, "+
			"and one for each turn that stops on a question in plain text.", questions, "trace", "phrases"),
	}}
}

type question struct {
	// ID depends on the words alone, not on case, punctuation, kind or place.
	ID   string
	Text string
	// Kind is tool or text.
	Kind string
	// Event is the index of the event that holds it.
	Event int
}

func newQuestion(text, kind string, event int) question {
	digest := sha256.Sum256([]byte(normalize(text)))
	return question{ID: "q-" + hex.EncodeToString(digest[:4]), Text: text, Kind: kind, Event: event}
}

func questions(trace *sdk.Trace, lists phrases) []question {
	var found []question
	var current turn
	end := func() {
		text := strings.Join(current.askedInText(lists), " ")
		switch last := len(found) - 1; {
		case text == "":
		case current.lostACall() && found[last].Text == "":
			found[last] = newQuestion(text, "tool", found[last].Event)
		default:
			found = append(found, newQuestion(text, "text", current.lastEvent))
		}
		current = turn{}
	}
	if len(trace.Events) == 0 {
		current.closing = trace.Output
	}
	for i, event := range trace.Events {
		if event.Type == sdk.EventToolCall && event.Tool == sdk.ToolAskUser {
			for _, text := range textsOf(event) {
				found = append(found, newQuestion(text, "tool", i))
			}
		}
		switch {
		case event.Subagent: // Its text goes to the main agent, not to the user.
		case event.Type == sdk.EventUser:
			end()
		default:
			current.add(i, event)
		}
	}
	end()
	return found
}

// textsOf counts a call whose arguments could not be read as one question.
func textsOf(call sdk.Event) []string {
	if len(call.Questions) == 0 {
		return []string{call.Target}
	}
	return call.Questions
}

// A turn is what the agent did between two prompts.
type turn struct {
	// closing is the text after the last tool call.
	closing   string
	lastEvent int
	wrote     bool
	askCalls  []sdk.Event
}

func (t *turn) add(index int, event sdk.Event) {
	switch event.Type {
	case sdk.EventAssistant:
		t.closing, t.lastEvent = t.closing+"\n\n"+event.Text, index
	case sdk.EventToolCall:
		t.closing = ""
		t.wrote = t.wrote || !event.Failed && (event.Tool == sdk.ToolWrite || event.Tool == sdk.ToolEdit)
		if event.Tool == sdk.ToolAskUser {
			t.askCalls = append(t.askCalls, event)
		}
	}
}

// lostACall reports that the last ask-user call failed and left no text, as happens in
// OpenCode. The question that the turn then stops on is that call's.
func (t *turn) lostACall() bool {
	last := len(t.askCalls) - 1
	return last >= 0 && t.askCalls[last].Failed && len(t.askCalls[last].Questions) == 0
}

// askedInText returns the sentences that the turn stops on, less those that a call asked.
func (t *turn) askedInText(lists phrases) []string {
	asked := closingQuestions(t.closing, t.wrote, lists)
	fresh := slices.DeleteFunc(slices.Clone(asked), func(text string) bool { return t.repeats(text, lists) })
	if len(fresh) < len(asked) && !slices.ContainsFunc(fresh, endsAsQuestion) {
		return nil // "Please tell me" belongs to the repeated question.
	}
	return fresh
}

// repeats reports whether text asks what a call did. After a failed call agents reword the
// question, so most of its terms suffice. After any other it takes all of them: Codex
// accepts a call that nobody can answer, and its agent then asks in text.
func (t *turn) repeats(text string, lists phrases) bool {
	for _, call := range t.askCalls {
		for _, earlier := range call.Questions {
			share := overlap(terms(earlier, lists.Addresses), terms(text, lists.Addresses))
			if normalize(earlier) == normalize(text) || share == 1 || call.Failed && share > 0.5 {
				return true
			}
		}
	}
	return false
}
