package qwen

import (
	"io"

	"github.com/skillcheck/skillcheck/internal/agent/cli"
	"github.com/skillcheck/skillcheck/internal/agent/modelapi"
)

// A responseRecord is what a replay needs of a line of a session.
type responseRecord struct {
	Type    string
	Message struct {
		Parts []struct {
			Text         string
			Thought      bool
			FunctionCall *struct {
				Name string
				Args any
			}
		}
	}
	UsageMetadata *struct{ PromptTokenCount, CachedContentTokenCount, CandidatesTokenCount int }
}

// readConversation reads one response from each assistant record of a main session. In a
// sub-agent's, the calls follow the record that has the usage in records of their own.
func readConversation(session io.Reader) (modelapi.Conversation, error) {
	var c modelapi.Conversation
	open := false // No prompt or tool result has followed the last response.
	err := cli.Records(session, func(record responseRecord) {
		parts, usage := record.Message.Parts, record.UsageMetadata
		if record.Type == "user" && c.Prompt == "" && len(parts) > 0 {
			c.Prompt = parts[0].Text
		}
		if record.Type != "assistant" {
			open = open && record.Type == "system"
			return
		}
		if usage != nil || !open {
			c.Responses = append(c.Responses, modelapi.Response{})
		}
		open = true
		response := &c.Responses[len(c.Responses)-1]
		if usage != nil {
			cached := usage.CachedContentTokenCount
			response.Usage = modelapi.Usage{
				Input: usage.PromptTokenCount - cached, CacheRead: cached, Output: usage.CandidatesTokenCount,
			}
		}
		for _, part := range parts {
			if call := part.FunctionCall; call != nil {
				response.Calls = append(response.Calls, modelapi.Call{Name: call.Name, Input: call.Args})
			} else if !part.Thought {
				response.Text += part.Text
			}
		}
	})
	return c, err
}
