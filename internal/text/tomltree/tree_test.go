package tomltree

import (
	"reflect"
	"strings"
	"testing"

	"github.com/skillcheck/skillcheck/internal/text/source"
	"github.com/skillcheck/skillcheck/internal/text/tree"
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
	a, items, list := root.Fields["a"], root.Fields["b"].Fields["c.d"].List, root.Fields["t"].Fields["list"].List
	if a.Value != 1 || a.Doc != "About a." || root.Fields["b"].Fields["c.d"].Doc != "" {
		t.Errorf("a = %#v with the comment %q", a.Value, a.Doc)
	}
	for want, got := range map[string]source.Span{
		"1": a.Span, `"c.d"`: root.Fields["b"].Fields["c.d"].Key.Span, "'x'": items[0].Span,
		"'first'": list[0].Fields["f"].Span, "true": list[1].Fields["sub"].Fields["g"].Span,
	} {
		if got.Source() != want {
			t.Errorf("got %q, want %q", got.Source(), want)
		}
	}
	for _, n := range []*tree.Field{items[1].Fields["e"], list[1].Fields["f"]} {
		start := strings.Index(n.Value.(string), "TARGET")
		if got := Locate(n, start, start+len("TARGET")).Source(); got != "TARGET" {
			t.Errorf("located %q in %q", got, n.Value)
		}
	}
}

func TestDatesAndTimesAreTextAsWritten(t *testing.T) {
	for _, written := range []string{"2026-03-01", "07:32:00.50", "2026-03-01 07:32:00", "2026-03-01T07:32:00+02:00"} {
		text := strings.ReplaceAll("a = @ # due\nb = [@, { c = @ }]\n[[d]]\ne = @\r\n", "@", written)
		root, err := Parse(source.FromString("p.toml", text))
		if err != nil {
			t.Fatal(err)
		}
		want := map[string]any{
			"a": written,
			"b": []any{written, map[string]any{"c": written}},
			"d": []any{map[string]any{"e": written}},
		}
		if !reflect.DeepEqual(root.Value, want) {
			t.Errorf("got %v, want %v", root.Value, want)
		}
		if got := Locate(root.Fields["a"], 0, len(written)).Source(); got != written {
			t.Errorf("located %q, want %q", got, written)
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
		var visit func(*tree.Field)
		visit = func(n *tree.Field) {
			if s, ok := n.Value.(string); ok {
				Locate(n, 0, len(s)).Source()
			} else if n.Value == nil && n != root {
				t.Errorf("the scanner found a key %q that the library did not", n.Name)
			}
			for _, child := range n.List {
				visit(child)
			}
		}
		visit(root)
	})
}
