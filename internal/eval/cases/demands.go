package cases

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/skillcheck/skillcheck/internal/text/datafile"
)

// demandKey matches a key such as must_not_contain or shouldMention. Its group is all after the first word.
var demandKey = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?i:must|should)((?:[_ -]|[A-Z]|not).*)`) })

// spelt returns a key as an item spells it, in whatever letter case and with whatever separators.
func spelt(item *datafile.Node, key string) string {
	fields, _ := item.Fields() // Reading its values reports what is no object.
	for _, field := range fields {
		if datafile.FoldKey(field.Key) == datafile.FoldKey(key) {
			return field.Key
		}
	}
	return key
}

// demandsOf returns the fields of an eval that say what must be so, except for flags and labels.
func demandsOf(item *datafile.Node) []*datafile.Node {
	fields, _ := item.Fields() // Reading its values reports what is no object.
	return slices.DeleteFunc(slices.Clone(fields), func(field *datafile.Node) bool {
		isFlag := field.Kind == datafile.Bool || field.Kind == datafile.Null
		key := datafile.FoldKey(field.Key)
		isDemand := demandKey().MatchString(field.Key) || key == "contains" || key == "notcontains"
		return !isDemand || isFlag || strings.Contains(key, "trigger")
	})
}

func (r *reader) demands(c *Case, item *datafile.Node) {
	for _, field := range demandsOf(item) {
		r.demand(c, field)
	}
}

// demand reads one of [demandsOf]. What is not known by its key is put to a judge as it is written.
func (r *reader) demand(c *Case, field *datafile.Node) {
	switch datafile.FoldKey(demandKey().ReplaceAllString(field.Key, "$1")) {
	case "contain", "contains":
		r.expectedTexts(c, field, "contains")
	case "notcontain", "notcontains":
		r.expectedTexts(c, field, "not_contains")
	case "not":
		for _, n := range r.list(field) {
			c.add(judged(n, "The agent does not do this: "+r.filled(n, "an item of "+field.Key)))
		}
	default:
		for _, n := range r.list(field) {
			c.add(judged(n, passesCheck+field.Key+": "+n.Source()))
		}
	}
}

const passesCheck = "The run passes this check: "

// operandKeys are those that make more of an item than its prose says.
var operandKeys = []string{"value", "values", "pattern", "regex", "expected", "file", "path", "glob", "command", "min", "max", "negate"}

// negatingType matches a type such as not_contains, fileNotExists or absent.
var negatingType = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i:(?:^|[_ -])not(?:[_ -]|$)|absen|forbid|exclu)|(?:^n|N)ot[A-Z]`)
})

// isTyped reports whether an item that has prose, or a label, also has keys that say what is checked.
func isTyped(item *datafile.Node) bool {
	kind, _ := item.Get("type").Text() // A type that is no text is another tool's.
	return item.Get(operandKeys[0], operandKeys[1:]...).Exists() || negatingType().MatchString(kind)
}

// typedExpectation reads an item such as {"type": "contains", "value": "Total"}. One of another
// type, or with a key that may change its meaning, such as "file", is put to a judge as it is written.
func (r *reader) typedExpectation(c *Case, item *datafile.Node) {
	kind := map[string]string{"contains": "contains", "notcontains": "not_contains"}[datafile.FoldKey(r.text(item.Optional("type")))]
	value := item.Get("value")
	hasOtherKeys := item.Only("type", "value", "id", "name", "description", "weight", "metric", "note", "comment") != nil
	if kind == "" || hasOtherKeys || !value.Exists() && item.Get("name", "description").Exists() {
		c.add(judged(item, passesCheck+item.Source()))
		return
	}
	if len(r.list(value)) == 0 {
		r.Check(value.Errorf("the value is empty, so this cannot fail; give a text to look for"))
	}
	r.expectedTexts(c, value, kind)
}
