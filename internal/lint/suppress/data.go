package suppress

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/skillcheck/skillcheck/internal/text/datafile"
	"github.com/skillcheck/skillcheck/internal/text/source"
	"github.com/skillcheck/skillcheck/internal/text/tree"
)

// commentKey is the key whose value stands for a comment in JSON, as it does in JSON Schema.
const commentKey = "$comment"

var bareDirective = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\s*` + keyword + `(-file)?(?:\s+([^:：]*?))?\s*(?:[:：](?s:(.*)))?$`)
})

// inData returns the comments of a JSON, YAML or TOML file, given all that look like one. What
// stands in a string is none, apart from the value of a key "$comment" in JSON.
func inData(file *source.File, lookalikes []comment) []comment {
	root, err := datafile.ParseTree(file)
	if err != nil {
		return lookalikes
	}
	comments := slices.DeleteFunc(lookalikes, func(c comment) bool {
		start, _ := c.Offsets()
		return liesInString(root, start)
	})
	if strings.EqualFold(path.Ext(file.Path), ".json") {
		comments = append(comments, commentsUnder(root, false)...)
	}
	return comments
}

func liesInString(field *tree.Field, offset int) bool {
	holds := func(span source.Span) bool {
		start, end := span.Offsets()
		return start < offset && offset < end
	}
	if holds(field.Key.Span) || field.Type == tree.String && holds(field.Span) {
		return true
	}
	return slices.ContainsFunc(field.List, func(child *tree.Field) bool { return liesInString(child, offset) })
}

// commentsUnder returns the comments in a JSON value. Each is about the object that holds it.
func commentsUnder(object *tree.Field, isInner bool) []comment {
	var comments []comment
	for _, field := range object.List {
		if field.Name != commentKey {
			comments = append(comments, commentsUnder(field, true)...)
			continue
		}
		for _, text := range append([]*tree.Field{field}, field.List...) {
			m := bareDirective().FindStringSubmatch(text.Text)
			if m == nil {
				continue
			}
			c := comment{Span: text.Span, rules: m[2], reason: strings.TrimSpace(m[3]), about: object.File().Whole()}
			if m[1] == "" {
				c.about, c.isInner = withKey(object), isInner
			}
			comments = append(comments, c)
		}
	}
	return comments
}

// withKey returns a field's value together with its key, if it has one.
func withKey(field *tree.Field) source.Span {
	start, end := field.Offsets()
	if field.Key.File() != nil {
		start, _ = field.Key.Offsets()
	}
	return field.File().Span(start, end)
}
