package model

import (
	"encoding/json"
	"net/http"
	"slices"

	"github.com/tidwall/gjson"
)

// anthropic returns the Messages API.
func anthropic() api {
	return api{
		keyVariable:  "ANTHROPIC_API_KEY",
		baseVariable: "ANTHROPIC_BASE_URL",
		defaultBase:  "https://api.anthropic.com",
		path:         "/v1/messages",
		authorize: func(header http.Header, key string) {
			header.Set("Anthropic-Version", "2023-06-01")
			if key != "" {
				header.Set("X-Api-Key", key)
			}
		},
		optional: []string{"output_config"},
		encode:   encodeMessage,
		decode:   decodeMessage,
	}
}

// encodeMessage sets no temperature, which some models reject.
func encodeMessage(model string, request Request, rejected []string) object {
	body := object{
		"model":      model,
		"max_tokens": request.MaxTokens,
		"messages":   []object{{"role": "user", "content": request.Prompt}},
	}
	if request.System != "" {
		body["system"] = request.System
	}
	if request.Schema != "" && !slices.Contains(rejected, "output_config") {
		body["output_config"] = object{"format": object{"type": "json_schema", "schema": json.RawMessage(request.Schema)}}
	}
	return body
}

func decodeMessage(body gjson.Result) (reply, error) {
	if !body.Get("content").IsArray() {
		return reply{}, ErrProtocol
	}
	var got reply
	for _, kind := range []string{"input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens", "output_tokens"} {
		got.tokens += int(body.Get("usage." + kind).Int())
	}
	for _, block := range body.Get("content").Array() {
		if block.Get("type").Str == "text" {
			got.text += block.Get("text").Str
		}
	}
	switch body.Get("stop_reason").Str {
	case "refusal":
		return got, ErrRefused
	case "max_tokens", "model_context_window_exceeded":
		return got, ErrCutOff
	}
	return got, nil
}
