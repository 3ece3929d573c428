package suppress

import (
	"regexp"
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

// inJSON returns the comments of a JSON file that parses. Each is about the object that holds it.
func inJSON(file *source.File) []comment {
	root, err := datafile.ParseTree(file)
	if err != nil {
		return nil
	}
	return commentsUnder(root)
}

func commentsUnder(object *tree.Field) []comment {
	var comments []comment
	for _, field := range object.List {
		if field.Name != commentKey {
			comments = append(comments, commentsUnder(field)...)
			continue
		}
		for _, text := range append([]*tree.Field{field}, field.List...) {
			m := bareDirective().FindStringSubmatch(text.Text)
			if m == nil {
				continue
			}
			c := comment{Span: text.Span, rules: m[2], reason: strings.TrimSpace(m[3]), about: object.File().Whole()}
			if m[1] == "" {
				c.about = withKey(object)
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
