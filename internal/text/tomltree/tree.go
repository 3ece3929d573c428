// Package tomltree reads TOML into a tree in which every key and value knows its
// place. The TOML library decodes the values, but keeps no positions.
package tomltree

import (
	"errors"
	"fmt"
	"strings"

	"github.com/BurntSushi/toml"

	"github.com/skillcheck/skillcheck/internal/text/source"
)

// A Node is a value together with the key that names it.
type Node struct {
	// Key is empty for the root and for the items of a list.
	Key string
	// Value is a string, int, float64, bool, time, []any or map[string]any.
	Value any
	// Children are a table's entries in the file's order, or a list's items.
	Children []*Node
	// Comment is the comment on the lines just above the key.
	Comment string

	file       *source.File
	key, value [2]int // offsets
	byKey      map[string]*Node
}

// Parse returns the root table. The error is a [*source.Error].
func Parse(f *source.File) (*Node, error) {
	if err := checkSize(f); err != nil {
		return nil, err
	}
	var values map[string]any
	if _, err := toml.Decode(f.Text, &values); err != nil {
		if syntax, ok := errors.AsType[toml.ParseError](err); ok {
			start := min(max(syntax.Position.Start, 0), len(f.Text))
			at := f.Span(start, min(start+max(syntax.Position.Len, 0), len(f.Text)))
			return nil, source.Errorf(at, "invalid TOML: %s%s", syntax.Message, f.PasteHint(at.Line))
		}
		return nil, source.Errorf(f.At(1, 1), "invalid TOML: %v", err)
	}
	root, s := &Node{file: f}, &scanner{text: f.Text}
	if s.document(root); s.unnamed != nil { // TOML allows it, but the library loses values under it.
		return nil, source.Errorf(s.unnamed.KeyAt(), "this key is empty; give it a name")
	}
	root.fill(values)
	return root, nil
}

func (n *Node) fill(value any) any {
	switch v := value.(type) {
	case int64:
		value = int(v)
	case map[string]any:
		for key, entry := range v {
			v[key] = n.child(key, n.key).fill(entry)
		}
	case []map[string]any:
		items := make([]any, len(v))
		for i, table := range v {
			items[i] = table
		}
		return n.fill(items)
	case []any:
		for i, item := range v {
			if i == len(n.Children) {
				n.add(n.value)
			}
			v[i] = n.Children[i].fill(item)
		}
	}
	n.Value = value
	return value
}

func (n *Node) add(at [2]int) *Node {
	child := &Node{file: n.file, key: at, value: at}
	n.Children = append(n.Children, child)
	return child
}

func (n *Node) child(key string, at [2]int) *Node {
	if n.byKey == nil {
		n.byKey = map[string]*Node{}
	}
	if n.byKey[key] == nil {
		n.byKey[key] = n.add(at)
		n.byKey[key].Key = key
	}
	return n.byKey[key]
}

// Get returns a table's entry, or nil.
func (n *Node) Get(key string) *Node { return n.byKey[key] }

// KeyAt returns where the key is written.
func (n *Node) KeyAt() source.Span { return n.file.Span(n.key[0], n.key[1]) }

// At returns where the value is written. For a table with a header, that is its key.
func (n *Node) At() source.Span { return n.file.Span(n.value[0], n.value[1]) }

// Locate returns where the bytes [start, end) of a string value are written,
// allowing for quotes and escapes.
func (n *Node) Locate(start, end int) source.Span {
	return n.file.Span(n.writtenOffset(start), n.writtenOffset(end))
}

func (n *Node) writtenOffset(offset int) int {
	written := n.file.Text[n.value[0]:n.value[1]]
	at := 1
	if strings.HasPrefix(written, `"""`) || strings.HasPrefix(written, `'''`) {
		at = len(written) - len(strings.TrimPrefix(written[3:], "\n"))
	}
	for offset > 0 && at < len(written)-1 {
		size, yields := 1, 1
		if written[0] == '"' && written[at] == '\\' {
			size, yields = escapeSize(written[at:])
		}
		at, offset = at+size, offset-yields
	}
	return min(n.value[0]+at, n.value[1])
}

// escapeSize returns the length of the escape that starts s, and of what it stands for.
func escapeSize(s string) (written, decoded int) {
	digits := []int{0, 2, 4, 8}[strings.IndexByte("xuU", s[1])+1]
	switch {
	case digits > 0 && len(s) >= 2+digits:
		var r rune
		_, _ = fmt.Sscanf(s[2:2+digits], "%x", &r) // The library has accepted the digits.
		return 2 + digits, len(string(r))
	case strings.ContainsRune(" \t\n", rune(s[1])):
		return len(s) - len(strings.TrimLeft(s[1:], " \t\n")), 0
	}
	return 2, 1
}
