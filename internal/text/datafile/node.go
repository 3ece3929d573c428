// Package datafile reads a user's JSON or YAML file into one tree in which
// every value knows its position, so that a reader of any format can say where
// a file is wrong.
package datafile

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/skillcheck/skillcheck/internal/text/source"
)

// A Kind is the type of a value.
type Kind int

// The kinds of value. Missing stands for a key that is not there.
const (
	Missing Kind = iota
	Null
	Bool
	Number
	String
	List
	Object
)

func (k Kind) String() string {
	return [...]string{"nothing", "null", "true or false", "a number", "text", "a list", "an object"}[k]
}

// A Node is a value in a file. Its accessors return a [*source.Error] when the
// value is not of the type asked for.
type Node struct {
	source.Span
	Kind Kind

	// Key is the name under which an object holds the value, and KeyAt is where
	// that name is written.
	Key   string
	KeyAt source.Span

	scalar   string // as written, without quotes and escapes
	children []*Node
	parent   *Node
	optional bool
}

// Parse reads a file by its extension: .json as JSON, .jsonl and .ndjson as a
// list with a JSON value on each line, and any other as YAML. A file without a
// value, or with a key twice in one object, is an error.
func Parse(file *source.File) (*Node, error) { return parse(file, filepath.Ext(file.Path)) }

// ParseJSON is [Parse] for a file that has to be JSON, whatever its name.
func ParseJSON(file *source.File) (*Node, error) { return parse(file, ".json") }

func parse(file *source.File, extension string) (*Node, error) {
	if strings.TrimSpace(file.Text) == "" {
		return nil, source.Errorf(file.At(1, 1), "the file is empty")
	}
	if file.Encoding == source.Unknown {
		at := max(strings.Index(file.Text, "\uFFFD"), 0)
		return nil, source.Errorf(file.Span(at, at), "the file's encoding is not recognized; save it as UTF-8")
	}
	switch strings.ToLower(extension) {
	case ".json":
		return parseJSON(file)
	case ".jsonl", ".ndjson":
		return parseJSONLines(file)
	}
	return parseYAML(file)
}

// Get returns the value of the first of the keys that n has. If it has none, or
// is no object, the result is [Missing], and reading it gives an error that says so.
func (n *Node) Get(key string, aliases ...string) *Node {
	if child := n.child(key); child != nil {
		return child
	}
	for _, alias := range aliases {
		if child := n.child(alias); child != nil {
			return child
		}
	}
	return &Node{Span: n.Span, Key: key, parent: n}
}

// Optional is [Node.Get] for a key that may be left out or null: reading it
// then gives the zero value and no error.
func (n *Node) Optional(key string, aliases ...string) *Node {
	child := n.Get(key, aliases...)
	if child.Exists() || n.Exists() && n.Kind != Object {
		return child
	}
	return &Node{Span: child.Span, Key: key, parent: n, optional: true}
}

// Exists reports whether n is neither missing nor null.
func (n *Node) Exists() bool { return n.Kind > Null }

// Errorf returns a [*source.Error] at n.
func (n *Node) Errorf(format string, args ...any) error {
	return source.Errorf(n.Span, format, args...)
}

func (n *Node) child(key string) *Node {
	if n.Kind == Object {
		for _, child := range n.children {
			if child.Key == key {
				return child
			}
		}
	}
	return nil
}

// adopt makes children the items or fields of n.
func (n *Node) adopt(children []*Node) error {
	n.children = children
	seen := map[string]*Node{}
	for _, child := range children {
		child.parent = n
		if n.Kind != Object {
			continue
		}
		if first := seen[child.Key]; first != nil {
			return source.Errorf(child.KeyAt, "%q is already set on line %d; keep one of the two", child.Key, first.KeyAt.Line)
		}
		seen[child.Key] = child
	}
	return nil
}

// subject names n in a message.
func (n *Node) subject() string {
	switch {
	case n.parent == nil:
		return "the file"
	case n.Kind != Missing && n.parent.Kind == List:
		return "each item of " + n.parent.subject()
	}
	return fmt.Sprintf("%q", n.Key)
}
