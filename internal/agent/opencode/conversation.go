package opencode

import (
	"encoding/json"
	"io"

	"github.com/skillcheck/skillcheck/internal/agent/modelapi"
)

// readConversation reads an exported session, in which a step-finish part ends each response.
func readConversation(session io.Reader) (modelapi.Conversation, error) {
	var document struct {
		Messages []struct {
			Info  struct{ Role string }
			Parts []struct {
				Type, Text, Tool string
				State            struct{ Input any }
				Tokens           struct {
					Input, Output, Reasoning int
					Cache                    struct{ Read, Write int }
				}
			}
		}
	}
	var c modelapi.Conversation
	err := json.NewDecoder(session).Decode(&document)
	for _, message := range document.Messages {
		var next modelapi.Response
		for _, part := range message.Parts {
			switch tokens := part.Tokens; {
			case message.Info.Role == "user":
				if c.Prompt == "" {
					c.Prompt = part.Text
				}
			case part.Type == "text":
				next.Text += part.Text
			case part.Type == "tool":
				next.Calls = append(next.Calls, modelapi.Call{Name: part.Tool, Input: part.State.Input})
			case part.Type == "step-finish":
				next.Usage = modelapi.Usage{
					Input: tokens.Input, Output: tokens.Output + tokens.Reasoning,
					CacheRead: tokens.Cache.Read, CacheWrite: tokens.Cache.Write,
				}
				c.Responses = append(c.Responses, next)
				next = modelapi.Response{}
			}
		}
	}
	return c, err
}
