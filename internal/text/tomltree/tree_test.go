package tomltree

import (
	"strings"
	"testing"

	"github.com/skillcheck/skillcheck/internal/text/source"
)

const sample = `# Not about a.

# About
# a.
a = 1 # not above b
b."c.d" = [ 'x', { e = """
one \
   two\u4E2D\tTARGET"""" }, # ]
]

[[t.list]]
f = 'first'
[[t.list]]
f = '''it's TARGET'''
[t.list.sub]
g = true
`

func TestPositions(t *testing.T) {
	root, err := Parse(source.FromString("p.toml", sample))
	if err != nil {
		t.Fatal(err)
	}
	a, items, list := root.Get("a"), root.Get("b").Get("c.d").Children, root.Get("t").Get("list").Children
	if a.Value != 1 || a.Comment != "About a." || root.Get("b").Get("c.d").Comment != "" {
		t.Errorf("a = %#v with the comment %q", a.Value, a.Comment)
	}
	for want, got := range map[string]source.Span{
		"1": a.At(), `"c.d"`: root.Get("b").Get("c.d").KeyAt(), "'x'": items[0].At(),
		"'first'": list[0].Get("f").At(), "true": list[1].Get("sub").Get("g").At(),
	} {
		if got.Source() != want {
			t.Errorf("got %q, want %q", got.Source(), want)
		}
	}
	for _, n := range []*Node{items[1].Get("e"), list[1].Get("f")} {
		start := strings.Index(n.Value.(string), "TARGET")
		if got := n.Locate(start, start+len("TARGET")).Source(); got != "TARGET" {
			t.Errorf("located %q in %q", got, n.Value)
		}
	}
}

func TestSyntaxError(t *testing.T) {
	_, err := Parse(source.FromString("p.toml", "a = 1\na = 2\n"))
	if err == nil || !strings.HasPrefix(err.Error(), "p.toml:2:") {
		t.Errorf("got %v", err)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(sample)
	f.Add(`a."" = ['x', {}]`)
	f.Fuzz(func(t *testing.T, text string) {
		root, err := Parse(source.FromString("p.toml", text))
		if err != nil {
			_ = err.Error()
			return
		}
		var visit func(*Node)
		visit = func(n *Node) {
			if s, ok := n.Value.(string); ok {
				n.Locate(0, len(s)).Source()
			} else if n.Value == nil && n != root {
				t.Errorf("the scanner found a key %q that the library did not", n.Key)
			}
			for _, child := range n.Children {
				visit(child)
			}
		}
		visit(root)
	})
}
