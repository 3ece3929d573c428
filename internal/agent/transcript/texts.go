package transcript

import "github.com/skillcheck/skillcheck/sdk"

// Texts returns what was said, aimed at and answered in each step of a trace.
func Texts(trace *sdk.Trace) []string {
	var texts []string
	for _, event := range trace.Events {
		texts = append(texts, event.Text, event.Target, event.Result)
	}
	return texts
}
