package cases

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/skillcheck/skillcheck/internal/rules/engine"
	"github.com/skillcheck/skillcheck/internal/text/datafile"
)

// evals reads an evals.json. Its shapes are many and other tools own them, so unknown keys pass.
func (r *reader) evals(n *datafile.Node, skillDir string) []*Case {
	var found []*Case
	shared := sharedCheckKeys(n)
	for i, item := range r.evalItems(n) {
		if !isTriggerPrompt(item) {
			c := r.eval(item, i+1, skillDir)
			c.Notes = append(c.Notes, shared...)
			found = append(found, c)
		}
	}
	return found
}

// sharedCheckKeys returns the keys beside a file's list that may hold checks for all of its cases. They are not read.
func sharedCheckKeys(root *datafile.Node) (keys []string) {
	fields, _ := root.Fields() // A list has none.
	for _, field := range fields {
		items, _ := field.Items()
		endsKey := func(check string) bool { return strings.HasSuffix(datafile.FoldKey(field.Key), check) }
		if HasCheck(field) || len(items) > 0 && (slices.ContainsFunc(checkKeys, endsKey) || demandKey().MatchString(field.Key)) {
			keys = append(keys, field.Key)
		}
	}
	return keys
}

// evalItems returns the items of a file's list, and then the cases in any further one, as a file that was merged has.
func (r *reader) evalItems(n *datafile.Node) []*datafile.Node {
	if n.Kind == datafile.List {
		return read(r, n.Items)
	}
	keys := []string{"evals", "cases", "test_cases", "tests"}
	first := n.Get(keys[0], keys[1:]...)
	items := read(r, first.Items)
	fields, _ := n.Fields() // Reading the first list has reported what is no object.
	for _, field := range fields {
		further, _ := field.Items() // What is no list belongs to another tool.
		for _, item := range further {
			if field.Key != first.Key && promptOf(item).Exists() && (slices.Contains(keys, field.Key) || HasCheck(item)) {
				items = append(items, item)
			}
		}
	}
	return items
}

func promptOf(item *datafile.Node) *datafile.Node {
	return item.Get("prompt", "query", "input", "question")
}

// isTriggerPrompt reports whether an item only says if the skill should load, and so belongs to a trigger set.
func isTriggerPrompt(item *datafile.Node) bool {
	return item.Get("should_trigger", "expected_trigger").Exists() && !HasCheck(item)
}

// checkKeys are those, apart from the demands, under which an eval says what is to come of it, as [datafile.FoldKey] spells them.
var checkKeys = []string{
	"expectations", "assertions", "assert", "checks", "expectedbehavior", "expectedoutput", "groundtruth",
	"contains", "notcontains", "expectedskill", "expectedscript", "expectedreferences",
}

// HasCheck reports whether an item of a list is an eval that checks a run.
func HasCheck(item *datafile.Node) bool {
	fields, _ := item.Fields() // What is no object has no check.
	isCheck := func(field *datafile.Node) bool { return slices.Contains(checkKeys, datafile.FoldKey(field.Key)) }
	return slices.ContainsFunc(fields, isCheck) || len(demandsOf(item)) > 0 || len(demandsOf(item.Get("expected"))) > 0
}

// noteKeys returns the keys of an eval that hold a list or an object, as checks do, and that are not read.
func noteKeys(item *datafile.Node) (keys []string) {
	known := append([]string{"files", "expected", "tags", "metadata"}, checkKeys...)
	fields, _ := item.Fields() // Reading its values reports what is no object.
	for _, field := range fields {
		items, _ := field.Items()
		isFilled := len(items) > 0 || field.Kind == datafile.Object
		if isFilled && !slices.Contains(known, datafile.FoldKey(field.Key)) && !demandKey().MatchString(field.Key) {
			keys = append(keys, field.Key)
		}
	}
	return keys
}

// eval reads the item that has a number in its list, from 1.
func (r *reader) eval(item *datafile.Node, number int, skillDir string) *Case {
	r.noSlips(item, "expectations", "assertions", "expected_behavior", "expected_output", "files", "split")
	r.noChecksAt(item, "asserts")
	prompt := promptOf(item)
	c := &Case{Span: prompt.Span, Format: FormatEvals, Prompt: r.filled(prompt, "the prompt")}
	id := item.Optional("name", "eval_name", "id")
	c.Name = cmp.Or(r.text(id), strconv.Itoa(number))
	if id.Kind == datafile.Number || !id.Exists() {
		c.Name = "eval-" + c.Name
	}
	r.split(c, item.Optional("split"))
	for _, file := range r.list(item.Optional("files")) {
		c.Fixtures = append(c.Fixtures, r.fixture(c, file, skillDir))
	}
	for _, key := range []string{"expectations", "assertions", "expected_behavior"} {
		r.expectations(c, item.Optional(key))
	}
	for _, key := range []string{"assert", "checks"} {
		if checks := item.Get(key); checks.Kind == datafile.List {
			r.expectations(c, checks)
		}
	}
	if expected := item.Get("expected_output", "ground_truth"); expected.Kind == datafile.String {
		c.Description = r.text(expected)
		if len(c.Assertions) == 0 && strings.TrimSpace(c.Description) != "" {
			r.expectations(c, expected)
		}
	}
	r.demands(c, item)
	if expected := item.Get("expected"); expected.Kind == datafile.Object {
		r.demands(c, expected)
		c.Notes = noteKeys(expected)
	}
	r.expectedSteps(c, item)
	c.Notes = append(c.Notes, noteKeys(item)...)
	return c
}

// expectations turns prose into assertions for a judge.
func (r *reader) expectations(c *Case, n *datafile.Node) {
	for _, item := range r.list(n) {
		a, text := Assertion{Type: "judge"}, item
		if item.Kind == datafile.Object {
			text = item.Get("text", "description", "check", "criteria", "assertion", "name")
			if fields, _ := item.Fields(); !text.Exists() && len(fields) > 0 || isTyped(item) {
				r.typedExpectation(c, item)
				continue
			}
			if text.Key != "name" {
				a.ID = r.text(item.Optional("id", "name"))
			}
		}
		r.filled(text, "an expectation")
		a.Span = text.Span
		a.Arguments = []engine.Argument{r.textArgument("criteria", text)}
		c.add(a)
	}
}

// expectedSteps reads the keys that say what the agent is to do on the way.
func (r *reader) expectedSteps(c *Case, item *datafile.Node) {
	for _, n := range r.list(item.Optional(spelt(item, "expected_references"))) {
		a := judged(n, "The agent reads "+r.filled(n, "a reference"))
		a.NeedsSkill = true
		c.add(a)
	}
	for _, n := range r.list(item.Optional(spelt(item, "expected_script"))) {
		script := regexp.QuoteMeta(path.Base(r.filled(n, "the script")))
		arguments := []engine.Argument{implied("tool", "shell", n.Span), implied("target", script, n.Span)}
		c.add(Assertion{Span: n.Span, Type: "tool_called", Arguments: arguments, NeedsSkill: true})
	}
	switch skill := item.Get(spelt(item, "expected_skill")); {
	case skill.Kind == datafile.Null:
		c.add(Assertion{Span: skill.Span, Type: "skill_not_loaded"})
	case skill.Exists():
		arguments := []engine.Argument{r.textArgument("skill", skill)}
		c.add(Assertion{Span: skill.Span, Type: "routes_to", Arguments: arguments, NeedsSkill: true})
	}
}

// expectedTexts adds an assertion of a type on the answer for each text of a list.
func (r *reader) expectedTexts(c *Case, list *datafile.Node, kind string) {
	for _, n := range r.list(list) {
		arguments := []engine.Argument{r.textArgument("expect", n), implied("ignoreCase", true, n.Span)}
		c.add(Assertion{Span: n.Span, Type: kind, Arguments: arguments})
	}
}

func judged(n *datafile.Node, criteria string) Assertion {
	return Assertion{Span: n.Span, Type: "judge", Arguments: []engine.Argument{implied("criteria", criteria, n.Span)}}
}
