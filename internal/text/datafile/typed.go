package datafile

import (
	"cmp"
	"regexp"
	"strings"
	"sync"

	"github.com/skillcheck/skillcheck/internal/text/source"
)

// CheckAsTyped returns an error for the first value, at or below n, that YAML reads otherwise than
// it was meant. It takes the end of "Post to #general" for a comment, and the start of "! grep -q x" for a tag.
func (n *Node) CheckAsTyped() error {
	if !n.Exists() || n.File() == nil {
		return nil
	}
	const quote = "put the whole text between quotes"
	field, text := n.field, n.File().Text
	if strings.HasPrefix(field.Tag, "!") && !strings.HasPrefix(field.Tag, "!!") {
		return n.Errorf("YAML takes %q for a tag, and drops it from the text; %s", field.Tag, quote)
	}
	var err error
	for _, child := range n.children() {
		err = cmp.Or(err, child.CheckAsTyped(), child.checkHasColon())
	}
	if n.Kind != String || field.Style != "plain" {
		return err
	}
	start, _ := n.Offsets()
	rest, hasComment := strings.CutPrefix(text[start+len(field.Written):], " #")
	switch {
	case hasComment && rest != "" && strings.IndexAny(rest, " #\n") != 0:
		return n.Errorf(`YAML takes " #" for the start of a comment; quote the text, or put a space after the #`)
	case field.Anchor != "" && !strings.Contains(text, "*"+field.Anchor):
		return n.Errorf("YAML takes &%s for an anchor, which nothing uses, and drops it from the text; %s", field.Anchor, quote)
	case swallowedItem().MatchString(field.Written):
		return n.Errorf("a line below starts with - and is indented so far that YAML takes it for a part of this text; move it left")
	}
	return nil
}

// swallowedItem matches a line that is an item of a list, and holds only a name such as no_error.
var swallowedItem = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)\n +- [a-z]+(?:_[a-z]+)+ *$`) })

// checkHasColon returns an error for the key "world" of {title: Hello, world}.
func (n *Node) checkHasColon() error {
	if n.Kind != Null || n.parent.Kind != Object || n.parent.field.Style != "flow" {
		return nil
	}
	_, end := n.KeyAt.Offsets()
	if strings.HasPrefix(strings.TrimLeft(n.KeyAt.File().Text[end:], " \t\n"), ":") {
		return nil
	}
	return source.Errorf(n.KeyAt, "a comma ends a value between braces, so YAML takes %q for a key; quote the value", n.Key)
}

// Unfolded returns a text as its file has it, if YAML may have joined its lines with spaces, and else "".
func (n *Node) Unfolded() string {
	if n.Kind != String || n.field.Style == "literal" {
		return ""
	}
	return n.field.Written
}
