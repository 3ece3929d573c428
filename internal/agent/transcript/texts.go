package transcript

import (
	"maps"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/sdk"
)

// Texts returns what was said, passed and answered in each step of a trace, and each reply of the user's with its question.
func Texts(trace *sdk.Trace) []string {
	var texts []string
	question := ""
	for _, event := range trace.Events {
		texts = append(texts, event.Text, event.Target, event.Result, event.Cut)
		texts = appendArguments(texts, "", event.Input)
		switch {
		case event.Type == sdk.EventAssistant:
			question = event.Text
		case event.Tool == sdk.ToolAskUser:
			question = strings.Join(event.Questions, " ")
			texts = append(texts, Reply(question, event.Result))
		case event.Tool == sdk.ToolShell && len(strings.Fields(event.Result)) == 1: // The command may ask a vault for it.
			texts = append(texts, Reply(event.Target, event.Result))
		case event.Type == sdk.EventUser:
			texts = append(texts, Reply(question, event.Text))
		}
	}
	return texts
}

// appendArguments adds the texts in the value of a key. One that is a single word follows that key, which may show it to be a password.
func appendArguments(texts []string, key string, value any) []string {
	switch value := value.(type) {
	case string:
		if !strings.ContainsAny(value, " \n\"") {
			value = `"` + key + `": "` + value + `"`
		}
		return append(texts, value)
	case []any:
		for _, item := range value {
			texts = appendArguments(texts, key, item)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			texts = appendArguments(texts, key, value[key])
		}
	}
	return texts
}

// Reply puts the end of a question before each line of a short answer, since
// only the question may show that line to be a password. For a long answer it returns "".
func Reply(question, answer string) string {
	const longestQuestion, longestAnswer = 200, 1000 // bytes
	if question == "" || len(answer) > longestAnswer {
		return ""
	}
	question = strings.ToValidUTF8(question[max(len(question)-longestQuestion, 0):], "")
	question = strings.NewReplacer("\n", " ", `"`, "").Replace(question)
	var pairs strings.Builder
	for line := range strings.Lines(answer) {
		pairs.WriteString(`"` + question + ` "="` + strings.TrimSpace(line) + "\"\n")
	}
	return pairs.String()
}
