package agent

import (
	"slices"
	"strings"
	"testing"
)

func TestConversationsHoldWhatTheModelSent(t *testing.T) {
	for name, known := range truths(t) {
		if !strings.Contains(name, ".session.") || strings.Contains(name, "/acp") {
			continue
		}
		host := Hosts[slices.IndexFunc(Hosts, func(h Host) bool { return h.Name == known.Agent })]
		conversation, err := host.CLI.Conversation(strings.NewReader(capture(t, name)))
		if err != nil {
			t.Errorf("%s: %v", name, err)
		}
		tokens, calls, last := 0, 0, ""
		for _, response := range conversation.Responses {
			tokens, calls, last = tokens+response.Usage.Total(), calls+len(response.Calls), response.Text
		}
		if len(conversation.Responses) != known.Rounds || tokens != known.total() || calls != len(known.Calls) || last != known.Output {
			t.Errorf("%s: %d responses, %d tokens, %d calls and %q; want %+v", name, len(conversation.Responses), tokens, calls, last, known)
		}
		if strings.Contains(name, "-child") && conversation.Prompt != "SUBTASK: count the rows in sales.csv" {
			t.Errorf("%s: prompt %q", name, conversation.Prompt)
		}
	}
}

func FuzzConversation(f *testing.F) {
	for name := range truths(f) {
		if strings.Contains(name, "-child") {
			f.Add(capture(f, name))
		}
	}
	f.Fuzz(func(_ *testing.T, session string) {
		for _, host := range Hosts {
			_, _ = host.CLI.Conversation(strings.NewReader(session))
		}
	})
}
