package datafile

import (
	"fmt"
	"slices"

	"github.com/skillcheck/skillcheck/internal/text/source"
	"github.com/skillcheck/skillcheck/internal/text/tree"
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

// types holds the type in the tree of each kind.
var types = []string{
	Null: tree.Null, Bool: tree.Boolean, Number: tree.Number, String: tree.String, List: tree.List, Object: tree.Mapping,
}

func (k Kind) String() string { return tree.Noun(types[k]) }

// A Node is a view of one field of a tree, or of a key that is missing from it. Its accessors
// return a [*source.Error] when the value is not of the type asked for.
type Node struct {
	source.Span
	// Kind is the type of the value.
	Kind Kind

	// Key is the name under which an object holds the value, and KeyAt is where
	// that name is written.
	Key   string
	KeyAt source.Span

	field    *tree.Field
	parent   *Node
	optional bool
}

// Empty returns an object without fields, to stand for a file or a block that is not there.
func Empty() *Node { return newNode(&tree.Field{Present: true, Type: tree.Mapping}, nil) }

func newNode(field *tree.Field, parent *Node) *Node {
	kind := Kind(slices.Index(types, field.Type))
	return &Node{Span: field.Span, Kind: kind, Key: field.Name, KeyAt: field.Key.Span, field: field, parent: parent}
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

// HasBlockText reports whether the value, or one within it, is written after YAML's | or >.
func (n *Node) HasBlockText() bool {
	return n.Exists() && (n.field.Style == "literal" || n.field.Style == "folded" || slices.ContainsFunc(n.children(), (*Node).HasBlockText))
}

// Errorf returns a [*source.Error] at n.
func (n *Node) Errorf(format string, args ...any) error {
	return source.Errorf(n.Span, format, args...)
}

func (n *Node) child(key string) *Node {
	if n.Kind != Object || n.field.Fields[key] == nil {
		return nil
	}
	return newNode(n.field.Fields[key], n)
}

func (n *Node) children() []*Node {
	var children []*Node
	for _, field := range n.field.List {
		children = append(children, newNode(field, n))
	}
	return children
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
