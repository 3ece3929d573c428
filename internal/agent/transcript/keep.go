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
	maxCut    = 4 << 20 // of all that is cut from results
	whole     = math.MaxInt
)

// A keeper copies text out of records, within the limits above.
type keeper struct {
	kept    int
	cut     int
	overran bool   // some text was cut only because of maxKept
	answer  string // the agent's last text, which is never cut
}

// keep returns a copy of text. One longer than limit keeps its start and its end.
func (k *keeper) keep(text string, limit int) string {
	if k.kept > maxKept && len(text) > maxLate {
		limit = maxLate
		k.overran = true
	}
	k.kept += min(len(text), limit)
	if len(text) <= limit {
		return strings.Clone(text)
	}
	head, tail := cutPoints(text, limit)
	return fmt.Sprintf("%s\n[%d bytes left out]\n%s", text[:head], tail-head, text[tail:])
}

// keepCut returns a copy of the middle of a result that is too long to keep whole, as far as there is room.
func (k *keeper) keepCut(result string) string {
	if len(result) <= maxResult {
		return ""
	}
	head, tail := cutPoints(result, maxResult)
	middle := result[head:min(tail, head+maxCut-k.cut)]
	k.cut += len(middle)
	return strings.Clone(middle)
}

// Abridge returns a tool's result as a trace keeps it.
func Abridge(result string) string { return new(keeper).keep(result, maxResult) }

// cutPoints returns where the kept start of a long text ends, and where its kept end
// starts. They avoid the middle of a line or a word, and of a private key, since a
// part of a secret would no longer be recognized when the trace is redacted.
func cutPoints(text string, limit int) (head, tail int) {
	head, tail = limit/2, len(text)-limit/2
	reach, breaks := limit/8, []string{"\n", ",", " ", `"`}
	for _, mark := range breaks {
		if i := strings.LastIndex(text[head-reach:head], mark); i >= 0 {
			head += i - reach
			break
		}
	}
	for _, mark := range breaks {
		if i := strings.Index(text[tail:tail+reach], mark); i >= 0 {
			tail += i + 1
			break
		}
	}
	if before, _, found := strings.Cut(text[tail:], "PRIVATE KEY"); found {
		if end := strings.LastIndex(before, "-----END"); end > strings.LastIndex(before, "-----BEGIN") {
			tail += end
		}
	}
	for head > 0 && !utf8.RuneStart(text[head]) {
		head--
	}
	for tail < len(text) && !utf8.RuneStart(text[tail]) {
		tail++
	}
	return head, tail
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
