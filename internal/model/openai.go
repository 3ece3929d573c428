package model

import (
	"encoding/json"
	"net/http"
	"slices"

	"github.com/tidwall/gjson"
)

// openAI returns the Chat Completions API, which is the one that other servers imitate.
func openAI() api {
	return api{
		keyVariable:  "OPENAI_API_KEY",
		baseVariable: "OPENAI_BASE_URL",
		defaultBase:  "https://api.openai.com/v1",
		path:         "/chat/completions",
		authorize: func(header http.Header, key string) {
			if key != "" {
				header.Set("Authorization", "Bearer "+key)
			}
		},
		optional: []string{"response_format", "max_completion_tokens"},
		encode:   encodeCompletion,
		decode:   decodeCompletion,
	}
}

// encodeCompletion sets no temperature, which reasoning models reject.
func encodeCompletion(model string, request Request, rejected []string) object {
	var messages []object
	if request.System != "" {
		messages = append(messages, object{"role": "system", "content": request.System})
	}
	body := object{"model": model, "messages": append(messages, object{"role": "user", "content": request.Prompt})}
	// Reasoning models reject the older name, and older servers the newer one.
	if slices.Contains(rejected, "max_completion_tokens") {
		body["max_tokens"] = request.MaxTokens
	} else {
		body["max_completion_tokens"] = request.MaxTokens
	}
	if request.Schema != "" && !slices.Contains(rejected, "response_format") {
		schema := object{"name": "answer", "strict": true, "schema": json.RawMessage(request.Schema)}
		body["response_format"] = object{"type": "json_schema", "json_schema": schema}
	}
	return body
}

func decodeCompletion(body gjson.Result) (reply, error) {
	if !body.Get("choices").IsArray() {
		return reply{}, ErrProtocol
	}
	choice := body.Get("choices.0")
	content := choice.Get("message.content")
	got := reply{text: content.Str, tokens: int(body.Get("usage.prompt_tokens").Int() + body.Get("usage.completion_tokens").Int())}
	if content.IsArray() {
		for _, part := range content.Get(`#(type=="text")#.text`).Array() {
			got.text += part.Str
		}
	}
	switch refusal, reason := choice.Get("message.refusal").Str, choice.Get("finish_reason").Str; {
	case refusal != "", reason == "content_filter":
		got.text = refusal
		return got, ErrRefused
	case reason == "length":
		return got, ErrCutOff
	}
	return got, nil
}
