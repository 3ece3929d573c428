//go:build realmodel

package model

import (
	"errors"
	"os"
	"strings"
	"testing"
)

// TestRealServer checks the protocol, not the quality of any answer, against
// llama.cpp, which speaks both APIs:
//
//	llama-server -m MODEL.gguf -c 4096 --port 18089 --api-key local-test-key
//	SKILLCHECK_TEST_SERVER=http://127.0.0.1:18089 go test -tags realmodel -run RealServer ./internal/model
func TestRealServer(t *testing.T) {
	address := os.Getenv("SKILLCHECK_TEST_SERVER")
	if address == "" {
		t.Fatal("set SKILLCHECK_TEST_SERVER to the address of llama-server")
	}
	for _, protocol := range []struct{ model, base, prefix string }{
		{"openai:local", address + "/v1", "OPENAI"},
		{"anthropic:local", address, "ANTHROPIC"},
	} {
		t.Run(protocol.model, func(t *testing.T) {
			t.Setenv(protocol.prefix+"_BASE_URL", protocol.base)
			t.Setenv(protocol.prefix+"_API_KEY", "local-test-key")
			config := Config{Model: protocol.model, CacheDir: t.TempDir()}
			client := newClient(t, config)
			fails := func(what string, err, kind error) {
				t.Helper()
				t.Logf("%s: %v", what, err)
				if !errors.Is(err, kind) {
					t.Errorf("%s: want %q", what, kind)
				}
			}

			question := Request{System: "Answer in one short sentence.", Prompt: "What is the capital of France?", MaxTokens: 400}
			first, err := client.Ask(t.Context(), question)
			second, _ := client.Ask(t.Context(), question)
			t.Logf("%q, %+v", first, client.Spent())
			if spent := client.Spent(); err != nil || second != first || spent.Requests != 1 || spent.Cached != 1 || spent.Tokens < 20 {
				t.Errorf("error = %v, second answer = %q", err, second)
			}

			_, err = AskJSON(t.Context(), client, question, checkVerdict)
			fails("prose for JSON", err, ErrMalformed)
			_, err = client.Ask(t.Context(), Request{Prompt: "Tell a long story.", MaxTokens: 3})
			fails("three tokens", err, ErrCutOff)
			_, err = client.Ask(t.Context(), Request{Prompt: strings.Repeat("word ", 20000)})
			fails("a long prompt", err, ErrTooLong)

			if protocol.prefix == "OPENAI" { // llama.cpp ignores a schema on its other endpoint.
				question.Schema = `{"type":"object","properties":{"pass":{"type":"boolean"}},"required":["pass"],"additionalProperties":false}`
				if _, err := AskJSON(t.Context(), client, question, checkVerdict); err != nil {
					t.Errorf("with a schema: %v", err)
				}
			}

			t.Setenv(protocol.prefix+"_API_KEY", "the-wrong-test-key")
			_, err = newClient(t, config).Ask(t.Context(), Request{Prompt: "Hello"})
			fails("a wrong key", err, ErrAuth)
		})
	}
}
