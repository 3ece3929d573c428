package prompts

import (
	"slices"

	"github.com/skillcheck/skillcheck/internal/text/datafile"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// misspeltLabel reports a key that comes close to being the label.
func misspeltLabel(item *datafile.Node) error {
	fields, _ := item.Fields()
	for _, field := range fields {
		if err := misspelt(field, "should_trigger"); err != nil {
			return err
		}
	}
	return nil
}

// misspeltList reports a list whose prompts would be left out for a slip in its name.
func misspeltList(fields []*datafile.Node) error {
	hasKnownList := slices.ContainsFunc(fields, func(f *datafile.Node) bool { return isListKey(f.Key) })
	for _, field := range fields {
		if isListKey(field.Key) || field.Kind != datafile.List {
			continue
		}
		keys := []string{"should_trigger", "should_not_trigger", "should_trigger_prompts", "should_not_trigger_prompts"}
		if hasKnownList {
			keys = append(keys, "positive", "negative", "near_miss", "near_neighbor")
		}
		if slices.ContainsFunc(requests(field), hasLabel) {
			keys = append(keys, "cases", "evals", "queries", "test_cases", "trigger_evals", "triggers", "tests", "prompts")
		}
		if err := misspelt(field, keys...); err != nil {
			return err
		}
	}
	return nil
}

func misspelt(field *datafile.Node, keys ...string) error {
	if hint := source.DidYouMean(field.Key, keys); hint != "" {
		return source.Errorf(field.KeyAt, "unknown key %q%s", field.Key, hint)
	}
	return nil
}
