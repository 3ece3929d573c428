package tomltree

import (
	"strconv"
	"strings"

	"github.com/skillcheck/skillcheck/internal/text/source"
)

// ParseTested is [Parse] in a third of the time, for a text that a test has shown to
// give the same tree. It checks nothing, and knows no date and no number but decimals.
func ParseTested(f *source.File) *Node {
	root := &Node{file: f}
	(&scanner{text: f.Text}).document(root)
	root.decode()
	return root
}

func (n *Node) decode() any {
	written := n.file.Text[n.value[0]:n.value[1]]
	isAssigned := n.value != n.key || n.Key == "" && written != ""
	switch {
	case isAssigned && written[0] == '[', n.byKey == nil && n.Children != nil:
		items := make([]any, len(n.Children))
		for i, child := range n.Children {
			items[i] = child.decode()
		}
		n.Value = items
	case n.byKey != nil, !isAssigned, written[0] == '{':
		table := make(map[string]any, len(n.Children))
		for _, child := range n.Children {
			table[child.Key] = child.decode()
		}
		n.Value = table
	default:
		n.Value = decodeScalar(written)
	}
	return n.Value
}

func decodeScalar(written string) any {
	switch written[0] {
	case 't', 'f':
		return written == "true"
	case '"', '\'':
		return decodeString(written)
	}
	digits := strings.ReplaceAll(written, "_", "")
	if whole, err := strconv.Atoi(digits); err == nil {
		return whole
	}
	fraction, _ := strconv.ParseFloat(digits, 64) // The text is tested.
	return fraction
}

func decodeString(written string) string {
	text := written[1 : len(written)-1]
	if len(text) >= 4 && strings.HasPrefix(text, written[:1]+written[:1]) {
		text = strings.TrimPrefix(text[2:len(text)-2], "\n")
	}
	if written[0] == '\'' || !strings.Contains(text, `\`) {
		return text
	}
	var decoded strings.Builder
	for {
		plain, rest, escaped := strings.Cut(text, `\`)
		if decoded.WriteString(plain); !escaped {
			return decoded.String()
		}
		escape := text[len(plain):]
		size, yields := escapeSize(escape)
		if yields > 0 {
			char, _, _, _ := strconv.UnquoteChar(escape, '"') // The text is tested.
			decoded.WriteRune(char)
		}
		text = rest[size-1:]
	}
}
