package cases

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/skillcheck/skillcheck/engine"
	"github.com/skillcheck/skillcheck/internal/text/datafile"
)

// evals reads an evals.json. Its shapes are many and other tools own them, so unknown keys pass.
func (r *reader) evals(n *datafile.Node, skillDir string) []*Case {
	if n.Kind != datafile.List {
		n = n.Get("evals", "cases", "test_cases", "tests")
	}
	var found []*Case
	for i, item := range read(r, n.Items) {
		if item.Get("should_trigger", "expected_trigger").Exists() && !item.Get("expectations", "assertions", "expected_output").Exists() {
			continue // It belongs to a trigger set.
		}
		r.noSlips(item, "expectations", "assertions", "expected_behavior", "expected_output", "files", "split")
		prompt := item.Get("prompt", "query", "input")
		c := &Case{Span: prompt.Span, Format: FormatEvals, Prompt: r.filled(prompt, "the prompt")}
		id := item.Optional("name", "eval_name", "id")
		if c.Name = cmp.Or(read(r, id.Text), strconv.Itoa(i+1)); id.Kind == datafile.Number || !id.Exists() {
			c.Name = "eval-" + c.Name
		}
		r.split(c, item.Optional("split"))
		for _, file := range r.list(item.Optional("files")) {
			c.Fixtures = append(c.Fixtures, r.fixture(c, file, skillDir))
		}
		for _, key := range []string{"expectations", "assertions", "expected_behavior"} {
			r.expectations(c, item.Optional(key))
		}
		if expected := item.Optional("expected_output"); expected.Kind == datafile.String {
			if c.Description = read(r, expected.Text); len(c.Assertions) == 0 && strings.TrimSpace(c.Description) != "" {
				r.expectations(c, expected)
			}
		}
		found = append(found, c)
	}
	return found
}

// expectations turns prose into assertions for a judge.
func (r *reader) expectations(c *Case, n *datafile.Node) {
	for _, item := range r.list(n) {
		a, text := Assertion{Type: "judge"}, item
		if item.Kind == datafile.Object {
			text = item.Get("text", "description", "check", "criteria", "assertion", "name")
			if text.Key != "name" {
				a.ID = read(r, item.Optional("id", "name").Text)
			}
		}
		r.filled(text, "an expectation")
		a.Span, a.Arguments = text.Span, []engine.Argument{r.textArgument("criteria", text)}
		c.add(a)
	}
}
