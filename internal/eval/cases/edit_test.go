package cases

import (
	"strings"
	"testing"

	"github.com/skillcheck/skillcheck/internal/eval/recording"
	"github.com/skillcheck/skillcheck/internal/result"
)

const input = "input:   {user: \"Hi\"}  # spaced out\n"

func TestSetBaseline(t *testing.T) {
	const fresh = "baseline:\n  model: m\n  tokens: 9\n"
	for name, test := range map[string]struct{ before, after string }{
		"none":              {input + "# The end.", input + "# The end.\n" + fresh},
		"empty":             {"baseline:\n" + input, fresh + input},
		"only a comment":    {"baseline:\n  # tokens: 800\n" + input, fresh + "  # tokens: 800\n" + input},
		"end of document":   {input + "...\n", input + fresh + "...\n"},
		"flow":              {"baseline: {model: m, tokens: 1} # Keep.\n" + input, "baseline: {model: m, tokens: 9} # Keep.\n" + input},
		"written as JSON":   {`{"input": {"user": "Hi"}}`, `{"input": {"user": "Hi"}, baseline: {model: m, tokens: 9}}` + "\n"},
		"for another model": {input + "baseline:\n  model: other # Slow.\n", input + "baseline:\n  - model: other # Slow.\n  - model: m\n    tokens: 9\n"},
		"comments": {
			"# Above.\nbaseline: # Beside.\n  model: m\n  # Why.\n  tokens: 1 # Measured.\n  rounds: 2\n\n# Next.\n" + input,
			"# Above.\nbaseline: # Beside.\n  model: m\n  # Why.\n  tokens: 9 # Measured.\n\n# Next.\n" + input,
		},
		"in a list": {
			input + "baseline:\n  - {model: other, tokens: 1}\n  # Ours.\n  - {model: m, tokens: 2}\n",
			input + "baseline:\n  - {model: other, tokens: 1}\n  # Ours.\n  - {model: m, tokens: 9}\n",
		},
	} {
		if got, err := SetBaseline(test.before, recording.Baseline{Model: "m", Metrics: result.Metrics{Tokens: new(9)}}); err != nil || got != test.after {
			t.Errorf("%s: %v\ngot:\n%s\nwant:\n%s", name, err, got, test.after)
		}
	}
}

func TestABaselineWithAnAnchorIsNotEdited(t *testing.T) {
	_, err := SetBaseline(input+"baseline:\n  - &b {model: m, tokens: 5}\n  - {<<: *b, model: other}\n", recording.Baseline{Model: "m"})
	if err == nil || !strings.Contains(err.Error(), "the anchor &b") {
		t.Errorf("got %v", err)
	}
}

func TestAddAssertions(t *testing.T) {
	const added = "- {type: contains, expect: \"42\"}\n"
	for name, test := range map[string]struct{ before, after string }{
		"none":       {input, input + "asserts:\n  " + added},
		"empty":      {input + "asserts: [] # Later.\n", input + "asserts:\n  # Later.\n  " + added},
		"comments":   {input + "asserts:\n  # To do.\n", input + "asserts:\n  " + added + "  # To do.\n"},
		"bracket":    {"asserts: [ # Keep.\n  no_error\n]\n" + input, "asserts:\n  - no_error\n  " + added + "  # Keep.\n" + input},
		"anchor":     {"asserts: &a [no_error]\n" + input, "asserts: &a\n  - no_error\n  " + added + input},
		"flow":       {"asserts: [no_error]\n" + input, "asserts:\n  - no_error\n  " + added + input},
		"unindented": {input + "asserts:\n- no_error   # Keep.", input + "asserts:\n- no_error   # Keep.\n" + added},
		"block": {
			"asserts:\n    - type: contains\n\n      expect: |\n        # Title\n\n# Next.\n" + input,
			"asserts:\n    - type: contains\n\n      expect: |\n        # Title\n    " + added + "\n# Next.\n" + input,
		},
	} {
		if got, err := AddAssertions(test.before, []map[string]any{{"type": "contains", "expect": "42"}}); err != nil || got != test.after {
			t.Errorf("%s: %v\ngot:\n%s\nwant:\n%s", name, err, got, test.after)
		}
	}
}
