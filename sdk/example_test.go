package sdk_test

import (
	"context"
	"fmt"
	"strings"

	"github.com/skillcheck/skillcheck/sdk"
)

// A main function needs no more than this. A rule can then assert
// acme.words(skill) <= 2000.
func ExampleServe() {
	words := func(skill *sdk.Skill) int { return len(strings.Fields(skill.Body)) }
	sdk.Serve(sdk.Provider{Functions: []sdk.Function{
		sdk.Func("words", "The number of words in the body.", words, "skill"),
	}})
}

// A function that returns items gives a rule's forbid its findings.
func ExampleItem() {
	longLines := func(skill *sdk.Skill, limit int) (items []sdk.Item) {
		for i, line := range strings.Split(skill.Text, "\n") {
			if len(line) > limit {
				items = append(items, sdk.Item{Line: i + 1, Text: line})
			}
		}
		return items
	}
	provider := sdk.Provider{Functions: []sdk.Function{
		sdk.Func("longLines", "The lines of more than limit bytes.", longLines, "skill", "limit"),
	}}

	skill := &sdk.Skill{Text: "short\nrather longer\n"}
	items, err := sdk.Call[[]sdk.Item](context.Background(), provider, "longLines", skill, 10)
	fmt.Println(items[0].Line, items[0].Text, err)
	// Output: 2 rather longer <nil>
}

// A struct is a record to expressions, as in acme.shell(trace).failed == 0.
func ExampleFunc() {
	type usage struct{ Calls, Failed int }
	shell := func(trace *sdk.Trace) (u usage) {
		for _, event := range trace.Events {
			if event.Tool == sdk.ToolShell {
				u.Calls++
				if event.Failed {
					u.Failed++
				}
			}
		}
		return u
	}
	provider := sdk.Provider{Functions: []sdk.Function{sdk.Func("shell", "How the agent used the shell.", shell, "trace")}}

	trace := &sdk.Trace{Events: []sdk.Event{{Tool: sdk.ToolShell}, {Tool: sdk.ToolShell, Failed: true}}}
	fmt.Println(sdk.Call[map[string]int](context.Background(), provider, "shell", trace))
	// Output: map[calls:2 failed:1] <nil>
}

// Call checks arguments as a served provider does.
func ExampleCall() {
	provider := sdk.Provider{Functions: []sdk.Function{sdk.Func("upper", "The text in capitals.", strings.ToUpper, "text")}}

	fmt.Println(sdk.Call[string](context.Background(), provider, "upper", "pdf"))
	_, err := sdk.Call[string](context.Background(), provider, "upper", 7)
	fmt.Println(err)
	// Output:
	// PDF <nil>
	// text: want string, not int
}
