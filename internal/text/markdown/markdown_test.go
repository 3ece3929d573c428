package markdown

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/skillcheck/skillcheck/internal/text/source"
)

func parse(text string) *Document { return Parse(source.FromString("SKILL.md", text), 0) }

// check compares the facts of each text, as show prints them, with those that it maps to.
func check[Fact any](t *testing.T, facts func(*Document) []Fact, show func(Fact) string, cases map[string][]string) {
	t.Helper()
	for text, want := range cases {
		var got []string
		for _, fact := range facts(parse(text)) {
			got = append(got, show(fact))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%.80q:\n got %q\nwant %q", text, got, want)
		}
	}
}

func showPassage(p Passage) string { return fmt.Sprintf("%d:%d %s", p.Line, p.Column, p.Text) }

func TestStartSkipsFrontmatter(t *testing.T) {
	const frontmatter = "---\nname: x\n---\n"
	headings := Parse(source.FromString("SKILL.md", frontmatter+"# Title"), len(frontmatter)).Headings()
	if len(headings) != 1 || headings[0].Text != "Title" || headings[0].Line != 4 {
		t.Errorf("got %+v, want only the title on line 4", headings)
	}
}

func TestHeadings(t *testing.T) {
	show := func(h Heading) string { return fmt.Sprintf("L%d h%d %s: %s", h.Line, h.Level, h.Text, h.Section.Text) }
	check(t, (*Document).Headings, show, map[string][]string{
		"# A\na\n## B ##\nb\n# C#": {"L1 h1 A: a\n## B ##\nb\n", "L3 h2 B: b\n", "L5 h1 C#: "},
		"A\n===\nB \n-\nb":         {"L1 h1 A: B \n-\nb", "L3 h2 B: b"},
		"#\n# #":                   {"L1 h1 : ", "L2 h1 : "},
		"#tag\n```\n# code\n```":   nil,
	})
}

func TestLists(t *testing.T) {
	show := func(l List) string {
		s := fmt.Sprintf("L%d depth %d ordered %t", l.Line, l.Depth, l.Ordered)
		for _, item := range l.Items {
			s += fmt.Sprintf(" [%d %s]", item.Number, item.Text)
		}
		return s
	}
	check(t, (*Document).Lists, show, map[string][]string{
		"3. a\n\t- b\n\n4. c\nlazy": {"L1 depth 1 ordered true [3 a] [4 c\nlazy]", "L2 depth 2 ordered false [0 b]"},
		"- a\n-\n+ b":               {"L1 depth 1 ordered false [0 a] [0 ]", "L3 depth 1 ordered false [0 b]"},
		"in the year\n1984. Then":   nil,
	})
}

func TestTables(t *testing.T) {
	show := func(table Table) string {
		s := fmt.Sprintf("L%d %s", table.Line, strings.Join(table.Header, ","))
		for _, row := range table.Rows {
			s += fmt.Sprintf(" L%d %s", row.Line, strings.Join(row.Cells, ","))
		}
		return s
	}
	check(t, (*Document).Tables, show, map[string][]string{
		"intro\n| a | b |\n|:-|-:|\n| x \\| y | |\n|z|\n\nafter": {`L2 a,b L4 x \| y, L5 z`},
		"> a | b\n> --|--\n> 1 | 2\n> # end":                     {"L1 a,b L3 1,2"},
		"| a | b |\n|---|":                                       nil,
	})
}

func TestLinks(t *testing.T) {
	show := func(l Link) string {
		return fmt.Sprintf("%d:%d %s|%s|%s|%s|%s|%t", l.Line, l.Column, l.Text, l.Scheme, l.File, l.Fragment, l.Title, l.Image)
	}
	check(t, (*Document).Links, show, map[string][]string{
		"见 [a](ref/a%20b.md?raw#%E7%94%A8 \"t\")":   {"1:3 a||ref/a b.md|用|t|false"},
		"[![a](<i 1.png>)](HTTPS://example.com/#x)": {"1:1 ![a](<i 1.png>)|https||x||false", "1:2 a||i 1.png|||true"},
		`[a](100%.md) [b](C:\x\_y) [c](//host/x)`:   {"1:1 a||100%.md|||false", `1:14 b||C:\x_y|||false`, "1:27 c|||||false"},
		"[a][B  c] [b c] [d]\n\n[b c]: e.md 't'":    {"1:1 a||e.md||t|false", "1:11 b c||e.md||t|false"},
		"a | b\n-|-\n[x](#y) | <me@example.com>":    {"3:1 x|||y||false", "3:11 me@example.com|mailto||||false"},
		`\![a](b)`:                                  {"1:3 a||b|||false"},
		"`[a](b)` <!-- [a](b) -->\n\n    [a](b)":    nil,
	})
}

func TestCodeBlocks(t *testing.T) {
	show := func(c CodeBlock) string {
		return fmt.Sprintf("L%d %s|%s|%s|fenced %t closed %t", c.Line, c.Language, c.Info, c.Text, c.Fenced, c.Closed)
	}
	check(t, (*Document).CodeBlocks, show, map[string][]string{
		"```` sh x=1\n```\n````\n~~~\n~~~": {"L1 sh|sh x=1|```|fenced true closed true", "L4 |||fenced true closed true"},
		"```\na\n``` not the end\n":        {"L1 ||a\n``` not the end|fenced true closed false"},
		"- ```\n  a\nb":                    {"L1 ||  a|fenced true closed false"},
		"a\n\n    b\n\nc":                  {"L3 ||b|fenced false closed true"},
		"```a``` b":                        nil,
	})
}

func TestInlineCode(t *testing.T) {
	check(t, (*Document).InlineCode, showPassage, map[string][]string{
		"`a` `` `b` `` \\`c": {"1:2 a", "1:8 `b`"},
		"``a `b`\n\n`c\n\n`": {"1:6 b"},
	})
}

func TestComments(t *testing.T) {
	check(t, (*Document).Comments, showPassage, map[string][]string{
		"a <!-- b --> `<!-- c -->` <!-- d": {"1:3 <!-- b -->"},
		"<div><!--a\nb--><!-->":            {"1:6 <!--a\nb-->", "2:5 <!-->"},
		"<!-- open\n\n# hidden":            {"1:1 <!-- open\n\n# hidden"},
	})
}

func TestProse(t *testing.T) {
	check(t, (*Document).Prose, showPassage, map[string][]string{
		"# a `b` `c` d\n```\ne\n```\nf": {"1:1 # a ", "1:12  d\n", "4:4 \nf"},
		"":                              nil,
	})
}

func TestWords(t *testing.T) {
	d := parse("## a `b` [c](d) <!--e--> f")
	if got, want := string(d.Words(d.root.First)), "a ```  c              f"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestLimits(t *testing.T) {
	row := strings.Repeat("|-", 2000) + "\n"
	deep, wide := "\n"+strings.Repeat(">", 5000)+"\n\n# After", "\n"+row+row+strings.Repeat("x\n", 2000)+"\n# After"
	check(t, (*Document).Problems, func(p Problem) string { return fmt.Sprintf("L%d %s", p.Line, p.Kind) }, map[string][]string{
		deep:                                 {"L2 nesting"},
		wide:                                 {"L2 table"},
		strings.Repeat("#\n", 2*maxBlocks):   {fmt.Sprintf("L%d blocks", maxBlocks+2)},
		strings.Repeat("`a` ", 2*maxInlines): {"L1 inlines"},
		strings.Repeat(">", maxNesting):      nil,
	})
	check(t, (*Document).Headings, func(h Heading) string { return h.Text }, map[string][]string{deep: {"After"}, wide: {"After"}})
}

// spans returns the position of every fact.
func spans(d *Document) []source.Span {
	return slices.Concat(locate(d.Headings()), locate(d.Lists()), locate(d.Tables()), locate(d.Links()),
		locate(d.CodeBlocks()), locate(d.InlineCode()), locate(d.Comments()), locate(d.Prose()))
}

func locate[Fact interface{ Location() source.Span }](facts []Fact) []source.Span {
	located := make([]source.Span, len(facts))
	for i, fact := range facts {
		located[i] = fact.Location()
	}
	return located
}

func FuzzParse(f *testing.F) {
	f.Add("# a\n\n> 1. b `c`\n>\t```go\n\n[d]: <e> 'f'\ng | h\n-|-\n![i][d] | [j](k \"l\")\n\nm\n==\n<p a='b'><!-- n -->")
	f.Fuzz(func(t *testing.T, text string) {
		d := parse(text)
		for b := range d.Blocks() {
			if b.Start < b.Parent.Start || b.End < b.Start || b.End > b.Parent.End || b.Next != nil && b.Next.Start < b.End {
				t.Errorf("block %+v overlaps its parent or sibling", b)
			}
		}
		for _, span := range spans(d) {
			if span.Source() == "" {
				t.Errorf("the fact at %d:%d covers nothing", span.Line, span.Column)
			}
		}
	})
}

// BenchmarkHostile shows linear time: the rate is about the same at both sizes.
func BenchmarkHostile(b *testing.B) {
	for _, unit := range []string{">", "- ", "> - a\n", "[", "[]", "[a](", "[a](<", "[a](b (", "![[a]", "\\``", "`a``", "a<!--", "<a b='", "[a]: b\n", "[a]: b '\n", "a|b\n-|-|-\n", "[a](&"} {
		for _, size := range []int{1 << 16, 1 << 20} {
			text := "[x]: y\n\n" + strings.Repeat(unit, size/len(unit))
			b.Run(fmt.Sprintf("%q/%d", unit, size), func(b *testing.B) {
				b.SetBytes(int64(size))
				for b.Loop() {
					spans(parse(text))
				}
			})
		}
	}
}
