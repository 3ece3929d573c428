package prompts

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/eval/cases"
	"github.com/skillcheck/skillcheck/internal/text/datafile"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// wrapperKeys name a list of cases that each carry their own label.
var wrapperKeys = []string{"cases", "evals", "queries", "testcases", "triggerevals", "triggers", "tests", "prompts"}

func parseTree(root *datafile.Node, names []string) (*Set, error) {
	set := &Set{Span: root.Span}
	set.Skill, set.Version = text(root, "skill", "skillname"), text(root, "version")
	part := root
	for _, name := range names {
		for _, holder := range []*datafile.Node{root, field(root, "skills")} {
			if own := partFor(holder, name); own != nil && own.Kind >= datafile.List && !isListKey(name) {
				part, set.Skill = own, name
			}
		}
	}
	found, err := set.read(part)
	if err != nil {
		return nil, err
	}
	if !found {
		const message = `no labelled prompts for this skill; write a list of {"query": "…", "should_trigger": true}`
		return nil, unlabelledError{part.Errorf(message)}
	}
	return set, nil
}

// partFor returns the value that holder, which may be nil, has for a skill's name in any letter case.
func partFor(holder *datafile.Node, name string) *datafile.Node {
	if holder == nil {
		return nil
	}
	if exact := holder.Get(name); exact.Exists() {
		return exact
	}
	return field(holder, datafile.FoldKey(name))
}

func isListKey(key string) bool {
	_, labels := namedLabel(key)
	return labels || slices.Contains(wrapperKeys, datafile.FoldKey(key))
}

// read adds the prompts under node, and reports whether it has the shape of a
// trigger set. An empty list has.
func (s *Set) read(node *datafile.Node) (found bool, err error) {
	if node.Kind == datafile.List {
		return s.readCases(node)
	}
	fields, _ := node.Fields()
	hasLists := slices.ContainsFunc(fields, func(f *datafile.Node) bool {
		_, isLabel := namedLabel(f.Key)
		return isLabel && f.Kind == datafile.List
	})
	for _, field := range fields {
		inside := false
		shouldTrigger, isLabel := namedLabel(field.Key)
		holdsPrompts := field.Kind == datafile.List || hasLists && field.Kind == datafile.String
		if isLabel && holdsPrompts {
			inside = true
			err = s.addList(field, shouldTrigger)
		} else if isListKey(field.Key) {
			inside, err = s.read(field)
		}
		if err != nil {
			return false, err
		}
		if !inside {
			s.skip(len(requests(field)), fmt.Sprintf("under %q, which is no list of labelled prompts", field.Key))
		}
		found = found || inside
	}
	return found, misspeltList(fields)
}

// readCases is [Set.read] for a list whose items carry their own labels.
func (s *Set) readCases(list *datafile.Node) (found bool, err error) {
	items, _ := list.Items()
	if len(items) > 0 && !slices.ContainsFunc(items, hasLabel) {
		return false, misspeltLabel(items[0])
	}
	// One list can hold both labelled prompts and cases that test the output.
	if slices.ContainsFunc(items, func(item *datafile.Node) bool { return field(item, strictLabelKeys...) != nil }) {
		labelled := slices.DeleteFunc(slices.Clone(items), testsOutputOnly)
		s.skip(len(items)-len(labelled), "cases without a label")
		items = labelled
	}
	return true, s.addAll(items, label)
}

func testsOutputOnly(item *datafile.Node) bool {
	return cases.HasCheck(item) && !hasLabel(item) && misspeltLabel(item) == nil
}

// requests returns the items of a list that have a prompt, or that read like one.
func requests(list *datafile.Node) []*datafile.Node {
	items, _ := list.Items()
	return slices.DeleteFunc(slices.Clone(items), func(item *datafile.Node) bool {
		text, _ := item.Text()
		return field(item, promptKeys...) == nil && !strings.Contains(text, " ")
	})
}

// addList adds a list whose name is the label of all its prompts.
func (s *Set) addList(list *datafile.Node, shouldTrigger bool) error {
	items, err := list.Items()
	if err != nil {
		return err
	}
	return s.addAll(items, func(*datafile.Node) (bool, error) { return shouldTrigger, nil })
}

func (s *Set) addAll(items []*datafile.Node, label func(*datafile.Node) (bool, error)) error {
	for _, item := range items {
		request := item
		if item.Kind == datafile.Object {
			request = field(item, promptKeys...)
			if request == nil {
				request = missingPrompt(item)
			}
		}
		prompt := Prompt{
			Span: request.Span, ID: text(item, "id"), Split: text(item, "split"),
			Confidence: text(item, "confidence"), Note: text(item, noteKeys...),
		}
		var err error
		prompt.Text, err = request.Text()
		if err := cmp.Or(err, request.CheckAsTyped()); err != nil {
			return err
		}
		if strings.TrimSpace(prompt.Text) == "" {
			return request.Errorf("the prompt is empty")
		}
		prompt.ShouldTrigger, err = label(item)
		if err != nil {
			return err
		}
		s.Prompts = append(s.Prompts, prompt)
	}
	return nil
}

// missingPrompt returns the absent key that item most likely meant.
func missingPrompt(item *datafile.Node) *datafile.Node {
	fields, _ := item.Fields()
	if slices.ContainsFunc(fields, func(f *datafile.Node) bool { return source.DidYouMean(f.Key, []string{"query"}) != "" }) {
		return item.Get("query")
	}
	return item.Get("prompt")
}

func hasLabel(item *datafile.Node) bool {
	_, err := label(item)
	return err == nil || field(item, strictLabelKeys...) != nil
}

func label(item *datafile.Node) (bool, error) {
	if value := field(item, strictLabelKeys...); value != nil {
		written, err := value.Text()
		if err != nil {
			return value.Bool()
		}
		return strictLabel(value.Span, value.Key, written)
	}
	for _, key := range looseLabelKeys {
		if shouldTrigger, ok := namedLabel(text(item, key)); ok {
			return shouldTrigger, nil
		}
	}
	if value := field(item, "expect", "expected"); value != nil {
		_, err := value.OneOf("trigger", "no-trigger")
		return false, err
	}
	return item.Get("should_trigger").Bool()
}

// field returns the value of the first of the folded keys that node has, or nil.
func field(node *datafile.Node, keys ...string) *datafile.Node {
	if node.Kind != datafile.Object {
		return nil
	}
	fields, _ := node.Fields()
	for _, key := range keys {
		for _, field := range fields {
			if datafile.FoldKey(field.Key) == key {
				return field
			}
		}
	}
	return nil
}

// text returns an optional remark, or "" if it is absent or is not text.
func text(node *datafile.Node, keys ...string) string {
	value := field(node, keys...)
	if value == nil {
		return ""
	}
	written, _ := value.Text()
	return written
}
