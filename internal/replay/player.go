package replay

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/skillcheck/skillcheck/internal/source"
	"github.com/skillcheck/skillcheck/internal/wire"
	"github.com/skillcheck/skillcheck/sdk"
)

// A Player answers an agent's requests from a recording, once.
type Player struct {
	recording *Recording
	at        Place

	mu      sync.Mutex
	threads []*thread
	// extra is the first request that the recording had no answer to.
	extra *Departure
}

// A thread is a conversation and how far it has been played.
type thread struct {
	wire.Conversation
	name   string
	played int
	// lastCall is the id of the latest call that was played.
	lastCall string
}

// NewPlayer returns a player for a run at a place. The recording must pass [Recording.Check].
func NewPlayer(r *Recording, at Place) *Player {
	p := &Player{recording: r, at: at}
	for i, c := range r.rewrite(at.restore()).Conversations {
		t := &thread{Conversation: c, name: "the main conversation"}
		if i > 0 {
			t.name = fmt.Sprintf("the sub-agent %q", source.Shorten(head(at.hide()(c.Prompt)), 60))
		}
		p.threads = append(p.threads, t)
	}
	return p
}

// Respond is a [wire.Model].
func (p *Player) Respond(r *wire.Request) (wire.Response, error) {
	if len(r.Tools) == 0 {
		// A title or a summary that the CLI wants for itself is in no session file.
		return wire.Response{Text: "Not recorded."}, nil
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	index := p.route(r.Messages)
	if index < 0 {
		return p.refuse("the agent opened a conversation that is not in the recording")
	}
	t := p.threads[index]
	if t.played == len(t.Responses) {
		return p.refuse(fmt.Sprintf("the agent asked for response %d of %s, and the recording has %d", t.played+1, t.name, t.played))
	}
	response := t.Responses[t.played]
	t.played++
	for i := range response.Calls {
		t.lastCall = fmt.Sprintf("call_%d_%d_%d", index, t.played, i)
		response.Calls[i].ID = t.lastCall
	}
	return response, nil
}

func (p *Player) refuse(message string) (wire.Response, error) {
	if p.extra == nil {
		p.extra = &Departure{Kind: KindCourse, Message: message}
	}
	return wire.Response{}, errors.New("replay: " + message)
}

// route returns the index of the thread that a request belongs to, or -1. Sub-agents run at the
// same time as their parent, so the order of requests does not tell.
func (p *Player) route(messages []wire.Message) int {
	if p.threads[0].played == 0 {
		return 0
	}
	var lastCall string
	spoken := 0 // The model has not seen the messages from here on.
	for i, m := range messages {
		if m.Role == wire.Assistant {
			spoken = i + 1
		}
		if len(m.CallIDs) > 0 {
			lastCall = m.CallIDs[len(m.CallIDs)-1]
		}
	}
	// Gemini CLI puts the tool's name before the id.
	current := slices.IndexFunc(p.threads, func(t *thread) bool {
		return t.lastCall != "" && strings.HasSuffix(lastCall, t.lastCall)
	})
	if current < 0 && spoken > 0 {
		current = p.byPrompt(wire.Text(messages, wire.User), func(t *thread) bool { return t.played > 0 && t.lastCall == "" })
	}
	// A sub-agent may inherit its parent's history, and then differs only by the task at its end.
	// A skill's body may quote that task as well, so the parent must have handed it over.
	fresh := p.byPrompt(wire.Text(messages[spoken:], wire.User), func(t *thread) bool {
		return t.played == 0 && (current < 0 || p.threads[current].delegated(t.Prompt))
	})
	switch {
	case fresh >= 0:
		return fresh
	case spoken == 0:
		// The host wrote this prompt, and may word it differently today.
		return slices.IndexFunc(p.threads, func(t *thread) bool { return t.played == 0 })
	case current < 0 && p.threads[0].lastCall == "":
		return 0
	}
	return current
}

// byPrompt returns the index of the eligible thread with the longest prompt in text, or -1.
func (p *Player) byPrompt(text string, eligible func(*thread) bool) int {
	best := -1
	for i, t := range p.threads {
		if eligible(t) && t.Prompt != "" && strings.Contains(text, t.Prompt) &&
			(best < 0 || len(t.Prompt) > len(p.threads[best].Prompt)) {
			best = i
		}
	}
	return best
}

// delegated reports whether a call that has been played had task as an argument.
func (t *thread) delegated(task string) bool {
	found := false
	for _, response := range t.Responses[:t.played] {
		for _, call := range response.Calls {
			rewriteValue(call.Input, func(argument string) string {
				found = found || strings.TrimSpace(argument) == strings.TrimSpace(task)
				return argument
			})
		}
	}
	return found
}

// Departures compares the finished replay, whose trace is given, with the recording. The first
// departure is the likely cause of the others.
func (p *Player) Departures(trace *sdk.Trace) []Departure {
	p.mu.Lock()
	defer p.mu.Unlock()
	replayed := Recording{Results: results(trace)}.rewrite(p.at.hide())
	departures := compare(p.recording.Results, replayed.Results)
	if p.extra != nil {
		return append(departures, *p.extra)
	}
	for _, t := range p.threads {
		if t.played < len(t.Responses) {
			departures = append(departures, Departure{Kind: KindCourse,
				Message: fmt.Sprintf("%s ended after %d of its %d recorded responses", t.name, t.played, len(t.Responses))})
		}
	}
	return departures
}
