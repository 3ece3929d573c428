package gemini

import (
	"io"
	"strings"

	"github.com/skillcheck/skillcheck/internal/agent/cli"
	"github.com/skillcheck/skillcheck/internal/agent/modelapi"
)

// A responseRecord is what a replay needs of a line of a session.
type responseRecord struct {
	ID, Type  string
	Content   modelapi.Content
	Tokens    struct{ Input, Cached, Output, Thoughts int }
	ToolCalls []struct {
		Name string
		Args any
	}
}

// readConversation keeps the last version of each response, which is rewritten under one id.
func readConversation(session io.Reader) (modelapi.Conversation, error) {
	var c modelapi.Conversation
	index := map[string]int{}
	err := cli.Records(session, func(record responseRecord) {
		text, tokens := string(record.Content), record.Tokens
		if record.Type == "user" && c.Prompt == "" && !strings.HasPrefix(text, "<session_context>") {
			c.Prompt = text
		}
		if record.Type != "gemini" {
			return
		}
		usage := modelapi.Usage{
			Input: tokens.Input - tokens.Cached, CacheRead: tokens.Cached, Output: tokens.Output + tokens.Thoughts,
		}
		response := modelapi.Response{Text: text, Usage: usage}
		for _, call := range record.ToolCalls {
			response.Calls = append(response.Calls, modelapi.Call{Name: call.Name, Input: call.Args})
		}
		if i, known := index[record.ID]; known {
			c.Responses[i] = response
			return
		}
		index[record.ID] = len(c.Responses)
		c.Responses = append(c.Responses, response)
	})
	return c, err
}
