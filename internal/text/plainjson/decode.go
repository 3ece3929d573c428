package plainjson

import (
	"encoding/json"
	"errors"
	"fmt"
)

// A Mismatch is a value of the wrong kind.
type Mismatch struct{ *json.UnmarshalTypeError }

func (m Mismatch) Error() string {
	if m.Field == "" {
		return "it cannot be a JSON " + m.Value
	}
	return fmt.Sprintf("%q cannot be a JSON %s", m.Field, m.Value)
}

// Decode is [json.Unmarshal], with a [Mismatch] in place of a message about Go's types.
func Decode(text string, target any) error {
	err := json.Unmarshal([]byte(text), target)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return Mismatch{mismatch}
	}
	return err
}
