package markdown

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	tables "github.com/yuin/goldmark/v2/extension/ast"
	"github.com/yuin/goldmark/v2/parser"

	"github.com/skillcheck/skillcheck/internal/text/source"
)

// These tests compare the parser with goldmark, a complete implementation of CommonMark.

var (
	oracle      = parser.New(parser.WithExtensions(extension.NewTableParser()))
	oracleKinds = map[ast.NodeKind]string{
		ast.KindBlockquote: "quote", ast.KindList: "list", ast.KindListItem: "item", ast.KindParagraph: "paragraph",
		ast.KindHeading: "heading", ast.KindCodeBlock: "code", ast.KindHTMLBlock: "html", ast.KindThematicBreak: "break",
		tables.KindTable: "table", tables.KindTableHeader: "row", tables.KindTableRow: "row",
	}
	ownKinds = map[Kind]string{
		KindQuote: "quote", KindList: "list", KindItem: "item", KindParagraph: "paragraph", KindHeading: "heading",
		KindFence: "code", KindIndented: "code", KindHTML: "html", KindBreak: "break", KindTable: "table", KindRow: "row",
	}
)

// oracleOutline lists the blocks, then the links, then the code spans that goldmark finds.
func oracleOutline(text string) []string {
	var blocks, links, code []string
	var visit func(n ast.Node, path string)
	visit = func(n ast.Node, path string) {
		switch n := n.(type) {
		case *ast.Link:
			links = append(links, n.Destination.Value([]byte(text)))
		case *ast.Image:
			links = append(links, n.Destination.Value([]byte(text)))
		case *ast.AutoLink:
			links = append(links, n.Destination.Value([]byte(text)))
		case *ast.CodeSpan:
			code = append(code, "code span")
		}
		if kind := oracleKinds[n.Kind()]; kind != "" {
			path += "/" + kind
			blocks = append(blocks, path)
		}
		for child := n.FirstChild(); child != nil; child = child.NextSibling() {
			visit(child, path)
		}
	}
	visit(oracle.ParseStringSource(text), "")
	return slices.Concat(blocks, links, code)
}

func ownOutline(text string) []string {
	var outline []string
	d := parse(text)
	for b := range d.Blocks() {
		if b.Kind == KindDefinitions {
			continue
		}
		path := ""
		for ; b.Kind != KindRoot; b = b.Parent {
			path = "/" + ownKinds[b.Kind] + path
		}
		outline = append(outline, path)
	}
	for _, link := range d.Links() {
		outline = append(outline, link.Destination)
	}
	for range d.InlineCode() {
		outline = append(outline, "code span")
	}
	return outline
}

// difference describes the first disagreement about text, or returns "".
func difference(text string) string {
	got, want := ownOutline(text), oracleOutline(text)
	if slices.Equal(got, want) {
		return ""
	}
	i := 0
	for i < min(len(got), len(want)) && got[i] == want[i] {
		i++
	}
	return fmt.Sprintf("from element %d on, got %q, goldmark has %q", i, got[i:min(i+3, len(got))], want[i:min(i+3, len(want))])
}

// Tabs, "---" and empty items are left to other tests, because goldmark departs
// from the specification on them in rare places, such as a tab after ">".
func TestAgreesWithGoldmark(t *testing.T) {
	prefixes := []string{"", "", "", "", "> ", "- ", "1. ", "2) ", "* ", "  ", "   ", "    "}
	lines := []string{
		"", "", "text", "more text", "# title", "####### seven", "```", "````go", "~~~", "***", "===",
		"<div>", "<!-- note", "end -->", "<kbd>", "<pre>", "a</pre>", "`code` and ``a ` b``", "one ` tick",
		"[a](b.md) ![c](<d e.png> 'f')", "[![a](b)](c)", "[a [b](c)](d)", "[a](b c)", `\[a](b) [a](b\)&amp;)`,
		"[`a]`](b) `[a](b)`", "<https://example.com> <a@example.com>", `<a title="[a](b)"> x`,
	}
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(from []string) string { return from[random.IntN(len(from))] }
	for range 5000 {
		var text strings.Builder
		for range 1 + random.IntN(6) {
			if line := pick(lines); line != "" {
				text.WriteString(pick(prefixes) + pick(prefixes) + line)
			}
			text.WriteString("\n")
		}
		if diff := difference(text.String()); diff != "" {
			t.Errorf("%q: %s", text.String(), diff)
		}
	}
}

// corpus returns the files under $SKILLCHECK_CORPUS whose names match pattern.
func corpus(tb testing.TB, pattern string) []*source.File {
	root := os.Getenv("SKILLCHECK_CORPUS")
	if root == "" {
		tb.Skip("set SKILLCHECK_CORPUS to a folder of skills")
	}
	var files []*source.File
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if match, _ := filepath.Match(pattern, entry.Name()); !match || !entry.Type().IsRegular() {
			return nil
		}
		raw, err := os.ReadFile(path)
		files = append(files, source.New(path, raw))
		return err
	})
	if err != nil {
		tb.Fatal(err)
	}
	return files
}

// Malformed tables are read differently, so one file in a thousand may differ:
// goldmark drops the excess cells of a row, and takes "8. text" below one for a row.
func TestAgreesWithGoldmarkOnCorpus(t *testing.T) {
	files, differing := corpus(t, "*.md"), 0
	for _, f := range files {
		if diff := difference(f.Text); diff != "" {
			differing++
			t.Logf("%s: %s", f.Path, diff)
		}
	}
	if differing*1000 > len(files) {
		t.Errorf("%d of %d files differ", differing, len(files))
	}
}

func BenchmarkCorpus(b *testing.B) {
	files := corpus(b, "SKILL.md")
	for _, bench := range []struct {
		name string
		read func(f *source.File)
	}{
		{"blocks", func(f *source.File) { Parse(f, 0) }},
		{"links,code,comments", func(f *source.File) { d := Parse(f, 0); d.Links(); d.CodeBlocks(); d.Comments() }},
		{"everything", func(f *source.File) { spans(Parse(f, 0)) }},
		{"goldmark", func(f *source.File) { oracle.ParseStringSource(f.Text) }},
	} {
		b.Run(bench.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				for _, f := range files {
					bench.read(f)
				}
			}
		})
	}
}
