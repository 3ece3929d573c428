package cases

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/skillcheck/skillcheck/internal/eval/recording"
	"github.com/skillcheck/skillcheck/internal/text/yamltree"
)

// Compose returns the text of a new scenario. The files are relative to its folder.
func Compose(name string, prompts, files []string) (string, error) {
	type input struct {
		User      string   `yaml:"user"`
		FollowUps []string `yaml:"followUps,omitempty"`
		Files     []string `yaml:"files,omitempty"`
	}
	return dump(struct {
		Name  string `yaml:"name"`
		Input input  `yaml:"input"`
	}{name, input{prompts[0], prompts[1:], files}})
}

// SetBaseline returns the text of a valid scenario with b in the place of the
// baseline for that model, or else beside the others.
func SetBaseline(text string, b recording.Baseline) (string, error) {
	figures := mapping(map[string]any{
		"model": b.Model, "tokens": b.Tokens, "rounds": b.Rounds, "askUserCount": b.AskUserCount, "questions": b.Questions,
	}, "model", "tokens", "rounds")
	root, err := yamltree.Parse(text)
	if err != nil {
		return "", err
	}
	if anchor := anchorIn(field(root, "baseline")); anchor != "" {
		return "", fmt.Errorf("its baseline has the anchor &%s, which new figures would change or lose; remove that", anchor)
	}
	return rewrite(text, "baseline", func(value *yaml.Node) {
		entries := value.Content
		if value.Kind == yaml.MappingNode {
			entries = []*yaml.Node{new(*value)}
		}
		i := slices.IndexFunc(entries, func(entry *yaml.Node) bool {
			return cmp.Or(field(yamltree.Resolve(entry), "model"), &yaml.Node{}).Value == b.Model
		})
		if i < 0 {
			entries = append(entries, figures)
		} else {
			entries[i] = withCommentsOf(entries[i], figures)
		}
		switch {
		case value.Kind == yaml.SequenceNode:
			value.Content = entries
		case len(entries) == 1:
			*value = *entries[0]
		default:
			*value = yaml.Node{Kind: yaml.SequenceNode, Content: entries}
		}
	})
}

// anchorIn returns the first anchor in a value, which may be nil, or else "".
func anchorIn(n *yaml.Node) string {
	if n == nil {
		return ""
	}
	anchor := n.Anchor
	for _, inner := range n.Content {
		anchor = cmp.Or(anchor, anchorIn(inner))
	}
	return anchor
}

// withCommentsOf gives a new mapping the style and the comments of the one it replaces.
func withCommentsOf(old, fresh *yaml.Node) *yaml.Node {
	keep := func(from, to *yaml.Node) {
		to.HeadComment, to.LineComment, to.FootComment = from.HeadComment, from.LineComment, from.FootComment
	}
	keep(old, fresh)
	fresh.Style = old.Style
	for was := range slices.Chunk(old.Content, 2) {
		for is := range slices.Chunk(fresh.Content, 2) {
			if was[0].Value == is[0].Value {
				keep(was[0], is[0])
				keep(was[1], is[1])
			}
		}
	}
	return fresh
}

// AddAssertions returns the text of a valid scenario with further assertions, each
// a type and its arguments.
func AddAssertions(text string, assertions []map[string]any) (string, error) {
	items := &yaml.Node{Kind: yaml.SequenceNode}
	for _, assertion := range assertions {
		item := mapping(assertion, "type")
		item.Style = yaml.FlowStyle
		items.Content = append(items.Content, item)
	}
	root, err := yamltree.Parse(text)
	if err != nil {
		return "", err
	}
	if list := field(root, "asserts"); isPlainList(list) {
		added, err := dump(items)
		lines, _, end := entryLines(text, root, "asserts")
		for line := range strings.Lines(added) {
			lines[end-1] += strings.Repeat(" ", list.Column-1) + line
		}
		return strings.Join(lines, ""), err
	}
	return rewrite(text, "asserts", func(value *yaml.Node) {
		items.Content = append(yamltree.Resolve(value).Content, items.Content...)
		items.HeadComment, items.Anchor = value.LineComment, value.Anchor
		*value = *items
	})
}

// isPlainList reports whether a value is a list in block style with no anchor, to which lines can be added.
func isPlainList(n *yaml.Node) bool {
	return n != nil && n.Kind == yaml.SequenceNode && n.Style&yaml.FlowStyle == 0 && n.Anchor == ""
}

// rewrite changes the value of a top-level key, which it adds if need be. Only the
// lines of that entry are written anew, unless they cannot be read apart from the rest.
func rewrite(text, key string, change func(value *yaml.Node)) (string, error) {
	root, err := yamltree.Parse(text)
	if err != nil {
		return "", err
	}
	var before, after string
	if root.Style&yaml.FlowStyle == 0 && root.Column == 1 {
		lines, start, end := entryLines(text, root, key)
		if entry, err := yamltree.Parse(strings.Join(lines[start:end], "")); err == nil {
			root = cmp.Or(entry, &yaml.Node{Kind: yaml.MappingNode})
			before, after = strings.Join(lines[:start], ""), strings.Join(lines[end:], "")
		}
	}
	if field(root, key) == nil {
		root.Content = append(root.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: key}, &yaml.Node{Kind: yaml.ScalarNode})
	}
	change(field(root, key))
	changed, err := dump(root)
	return before + changed + lostComments(text, before+changed+after) + after, err
}

// lostComments returns, each on a line, the comments of a text that its new version lacks.
// The parser keeps none under an empty value or after an opening bracket, and one that belongs to a key goes with that.
func lostComments(old, now string) string {
	var lost strings.Builder
	for line := range strings.Lines(old) {
		_, comment, _ := strings.Cut(" "+strings.TrimSpace(line), " #")
		if !strings.Contains(now, comment) {
			lost.WriteString("  #" + comment + "\n")
		}
	}
	return lost.String()
}

// entryLines returns the lines of a text and the bounds of a top-level entry, without
// the comments that lead to the next. An entry that is missing is empty, and last.
func entryLines(text string, root *yaml.Node, key string) (lines []string, start, end int) {
	lines = slices.Collect(strings.Lines(strings.TrimSuffix(text, "\n") + "\n"))
	end = len(lines)
	if marker := slices.Index(lines, "...\n"); marker >= 0 {
		end = marker
	}
	// A line break after a last value such as "user: |" would become a part of it.
	last := len(root.Content) - 2
	staysLast := last >= 0 && root.Content[last].Value != key && !strings.HasSuffix(text, "\n") && endsInBlock(root)
	if staysLast {
		lines, end = slices.Collect(strings.Lines(text)), root.Content[last].Line-1
	}
	for i := 0; i < len(root.Content); i += 2 {
		if root.Content[i].Value != key {
			continue
		}
		start = root.Content[i].Line - 1
		if i+2 < len(root.Content) {
			end = root.Content[i+2].Line - 1
		}
		for end > start+1 && (strings.TrimSpace(lines[end-1]) == "" || strings.HasPrefix(lines[end-1], "#")) {
			end--
		}
		return lines, start, end
	}
	return lines, end, end
}

func endsInBlock(n *yaml.Node) bool {
	if len(n.Content) > 0 {
		return endsInBlock(n.Content[len(n.Content)-1])
	}
	return n.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0
}

func field(mapping *yaml.Node, key string) *yaml.Node {
	for pair := range slices.Chunk(mapping.Content, 2) {
		if pair[0].Value == key {
			return pair[1]
		}
	}
	return nil
}

// mapping returns the values that are not empty: those of the leading keys, then the rest by name.
func mapping(values map[string]any, leading ...string) *yaml.Node {
	m := &yaml.Node{Kind: yaml.MappingNode}
	for _, key := range append(leading, slices.Sorted(maps.Keys(values))...) {
		value := &yaml.Node{}
		if field(m, key) != nil || value.Encode(values[key]) != nil {
			continue
		}
		if value.ShortTag() == "!!null" || value.Value == "" && len(value.Content) == 0 {
			continue
		}
		if value.Kind == yaml.SequenceNode {
			value.Style = yaml.FlowStyle
		}
		m.Content = append(m.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: key}, value)
	}
	return m
}

func dump(value any) (string, error) {
	text, err := yaml.Dump(value, yaml.WithIndent(2), yaml.WithCompactSeqIndent(false), yaml.WithLineWidth(-1))
	return string(text), err
}
