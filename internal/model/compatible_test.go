package model

import (
	"errors"
	"slices"
	"strings"
	"testing"
)

func TestBaseAddresses(t *testing.T) {
	const chat, messages = "/chat/completions", "/v1/messages"
	yes, noPage := completion("yes", "stop"), canned{404, "", "404 page not found"}
	tests := []struct {
		name, model, base string
		responses         []canned
		paths             []string // of two questions
		kind              error
	}{
		{"a version too many", "anthropic:m", "/v1/", []canned{message("yes", "end_turn")}, []string{messages, messages}, nil},
		{"a gateway", "anthropic:m", "/av1", []canned{noPage}, []string{"/av1" + messages, "/av1" + messages}, ErrRejected},
		{"the whole path", "openai:m", "/v1" + chat, []canned{yes}, []string{"/v1" + chat, "/v1" + chat}, nil},
		{"a server without versions", "openai:m", "", []canned{yes}, []string{chat, chat}, nil},
		{"a missing version", "openai:m", "", []canned{noPage, yes}, []string{chat, "/v1" + chat, "/v1" + chat}, nil},
		{"neither", "openai:m", "", []canned{noPage}, []string{chat, "/v1" + chat, "/v1" + chat}, ErrRejected},
		{"an unknown model", "openai:m", "", []canned{{404, "", "no such model"}}, []string{chat, chat}, ErrRejected},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			server := serve(t, test.responses...)
			t.Setenv("ANTHROPIC_BASE_URL", server.URL+test.base)
			t.Setenv("OPENAI_BASE_URL", server.URL+test.base)
			client := newClient(t, Config{Model: test.model})
			for range 2 {
				if _, err := client.Ask(t.Context(), Request{Prompt: "P"}); !errors.Is(err, test.kind) {
					t.Errorf("error = %v", err)
				}
			}
			var paths []string
			for i := range server.sent() {
				paths = append(paths, server.requests[i].URL.Path)
			}
			if !slices.Equal(paths, test.paths) {
				t.Errorf("asked at %q", paths)
			}
		})
	}
}

func TestASchemaIsDroppedWhenTheObjectionIsVague(t *testing.T) {
	for objection, requests := range map[string]int{"json_schema is unavailable": 2, "Unsupported parameter": 2, "roles must alternate": 1} {
		for _, model := range []string{"anthropic:m", "openai:m"} {
			server := serve(t, canned{400, "", objection})
			_, err := newClient(t, Config{Model: model}).Ask(t.Context(), Request{Prompt: "P", Schema: "{}"})
			if sent := server.sent(); !errors.Is(err, ErrRejected) || len(sent) != requests || requests == 2 && strings.Contains(sent[1], "schema") {
				t.Errorf("%s, %q: %v after %q", model, objection, err, sent)
			}
		}
	}
}
