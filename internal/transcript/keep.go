package transcript

import (
	"fmt"
	"math"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"
)

// These limits, in bytes, keep a trace small however long its transcript is.
const (
	maxResult = 8 << 10  // of one tool result
	maxKept   = 32 << 20 // of all text; past it every text is cut to maxLate
	maxLate   = 160
	whole     = math.MaxInt
)

// A keeper copies text out of records, within the limits above.
type keeper struct {
	kept    int
	overran bool   // some text was cut only because of maxKept
	answer  string // the agent's last text, which is never cut
}

// keep returns a copy of text. One longer than limit keeps its start and its end.
func (k *keeper) keep(text string, limit int) string {
	if k.kept > maxKept && len(text) > maxLate {
		limit, k.overran = maxLate, true
	}
	k.kept += min(len(text), limit)
	if len(text) <= limit {
		return strings.Clone(text)
	}
	head, tail := limit/2, len(text)-limit/2
	for head > 0 && !utf8.RuneStart(text[head]) {
		head--
	}
	for tail < len(text) && !utf8.RuneStart(text[tail]) {
		tail++
	}
	return fmt.Sprintf("%s\n[%d bytes left out]\n%s", text[:head], tail-head, text[tail:])
}

func (k *keeper) keepMessage(text string, isAnswer bool) string {
	if isAnswer {
		k.answer = text
	}
	return k.keep(text, whole)
}

// keepValue returns a JSON value as encoding/json would decode it.
func (k *keeper) keepValue(value Record) any {
	switch {
	case value.IsObject():
		object := map[string]any{}
		for key, field := range value.ForEach {
			object[strings.Clone(key.Str)] = k.keepValue(field)
		}
		return object
	case value.IsArray():
		list := []any{}
		for _, item := range value.ForEach {
			list = append(list, k.keepValue(item))
		}
		return list
	case value.Type == gjson.String:
		return k.keep(value.Str, whole)
	case math.IsInf(value.Num, 0):
		return strings.Clone(value.Raw) // JSON cannot hold an infinity.
	}
	return value.Value()
}
