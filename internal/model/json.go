package model

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/skillcheck/skillcheck/internal/text/plainjson"
)

// AskJSON asks for a JSON object and decodes it into a T that check accepts.
// After a malformed answer the model is shown the fault and asked once more; a
// second one is [ErrMalformed]. Only an accepted answer is cached.
//
// A key that the model left out decodes as a zero value, so make required
// fields pointers or otherwise test for them in check.
func AskJSON[T any](ctx context.Context, c *Client, request Request, check func(T) error) (T, error) {
	var accepted T
	_, err := c.ask(ctx, request, func(text string) error {
		object, err := soleObject(text)
		if err != nil {
			return err
		}
		var value T
		if err := plainjson.Decode(string(object), &value); err != nil {
			return err
		}
		if err := check(value); err != nil {
			return err
		}
		accepted = value
		return nil
	})
	return accepted, err
}

// soleObject returns the JSON object in text, which may have prose or a code
// fence around it. Two are an error: one could be a quotation of the judged text.
func soleObject(text string) (json.RawMessage, error) {
	var found json.RawMessage
	for {
		start := strings.IndexByte(text, '{')
		if start < 0 {
			break
		}
		text = text[start:]
		if rest := strings.TrimSpace(text[1:]); !strings.HasPrefix(rest, `"`) {
			text = rest // This brace is prose.
			continue
		}
		var object json.RawMessage
		if err := json.NewDecoder(strings.NewReader(text)).Decode(&object); err != nil {
			return nil, fmt.Errorf("its JSON is not valid: %w", err)
		}
		if found != nil {
			return nil, errors.New("it holds more than one JSON object")
		}
		found, text = object, text[len(object):]
	}
	if found == nil {
		return nil, errors.New("it holds no JSON object, or an empty one")
	}
	return found, nil
}
