package tomltree

import (
	"strconv"
	"strings"
)

// A scanner finds the keys and values of a document that is known to be valid.
type scanner struct {
	text    string
	at      int
	comment []string // the comment lines since the last key or blank line
	// unnamed is a node whose key is "", if there is one.
	unnamed *Node
}

func (s *scanner) document(root *Node) {
	table := root
	for s.skip(); s.at < len(s.text); s.skip() {
		if !s.take("[") {
			s.entry(table)
			continue
		}
		isItem := s.take("[")
		table = s.path(root)
		if isItem {
			table = table.add([2]int{s.at - len(table.Key), s.at})
			s.take("]")
		}
		s.take("]")
	}
}

func (s *scanner) take(prefix string) bool {
	found := strings.HasPrefix(s.text[s.at:], prefix)
	if found {
		s.at += len(prefix)
	}
	return found
}

// until moves to the next of the given bytes, but always forward.
func (s *scanner) until(bytes string) {
	if i := strings.IndexAny(s.text[s.at:], bytes); i >= 0 {
		s.at += max(i, 1)
	} else {
		s.at = len(s.text)
	}
}

// skip passes over white space and comments.
func (s *scanner) skip() {
	for newLines := 0; s.at < len(s.text); {
		switch start := s.at; {
		case s.take(" "), s.take("\t"):
		case s.take("\n"):
			if newLines++; newLines > 1 {
				s.comment = nil
			}
		case s.text[s.at] == '#':
			s.until("\n")
			if start == 0 || s.text[start-1] == '\n' {
				s.comment = append(s.comment, strings.TrimSpace(s.text[start+1:s.at]))
			}
			newLines = 0
		default:
			return
		}
	}
}

// path reads a dotted key. A list of tables on the way stands for its last item.
func (s *scanner) path(node *Node) *Node {
	comment := strings.Join(s.comment, " ")
	s.comment = nil
	for more := true; more && s.at < len(s.text); more = s.take(".") {
		if node.byKey == nil && len(node.Children) > 0 {
			node = node.Children[len(node.Children)-1]
		}
		s.skip()
		start := s.at
		if !s.quoted() {
			s.until(" \t.=]")
		}
		key := unquote(s.text[start:s.at])
		isNew := node.Get(key) == nil
		if node = node.child(key, [2]int{start, s.at}); isNew {
			node.Comment = comment
		}
		if key == "" {
			s.unnamed = node
		}
		s.skip()
	}
	return node
}

func unquote(key string) string {
	if len(key) > 1 && key[0] == '\'' {
		return key[1 : len(key)-1]
	}
	if plain, err := strconv.Unquote(key); err == nil {
		return plain
	}
	return key
}

func (s *scanner) entry(table *Node) {
	node := s.path(table)
	s.take("=")
	s.skip()
	s.value(node)
}

func (s *scanner) value(node *Node) {
	start := s.at
	each := func(end string, read func()) {
		for s.skip(); s.at < len(s.text) && !s.take(end); s.skip() {
			if !s.take(",") {
				read()
			}
		}
		s.comment = nil
	}
	switch {
	case s.quoted():
	case s.take("["):
		each("]", func() { s.value(node.add([2]int{s.at, s.at})) })
	case s.take("{"):
		each("}", func() { s.entry(node) })
	default:
		s.until(",]}#\n")
	}
	node.value = [2]int{start, start + len(strings.TrimRight(s.text[start:s.at], " \t"))}
}

// quoted passes over a string, if one starts here.
func (s *scanner) quoted() bool {
	for _, quote := range []string{`"""`, `'''`, `"`, `'`} {
		if !s.take(quote) {
			continue
		}
		for s.at < len(s.text) && (s.text[s.at] != quote[0] || !s.take(quote)) {
			if quote[0] == '"' && s.text[s.at] == '\\' {
				s.at++
			}
			s.at = min(s.at+1, len(s.text))
		}
		for len(quote) == 3 && s.take(quote[:1]) { //nolint:revive // A long string may end in quotes of its own.
		}
		return true
	}
	return false
}
