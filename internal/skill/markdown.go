package skill

import (
	"github.com/skillcheck/skillcheck/internal/skill/counts"
	"github.com/skillcheck/skillcheck/internal/text/markdown"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// Markdown is the structure of a Markdown file after its frontmatter.
type Markdown struct {
	// Headings are its headings.
	Headings []markdown.Heading `expr:"headings" lazy:"NeedHeadings"`
	// Lists are its lists, nested ones included.
	Lists []markdown.List `expr:"lists" lazy:"NeedLists"`
	// Tables are its tables.
	Tables []markdown.Table `expr:"tables" lazy:"NeedTables"`
	// Links are its links and images outside code.
	Links []markdown.Link `expr:"links" lazy:"NeedLinks"`
	// CodeBlocks are its fenced and indented blocks of code.
	CodeBlocks []markdown.CodeBlock `expr:"codeBlocks" lazy:"NeedCodeBlocks"`
	// InlineCode is what stands between backticks.
	InlineCode []markdown.Passage `expr:"inlineCode" lazy:"NeedInlineCode"`
	// Comments are its HTML comments outside code.
	Comments []markdown.Passage `expr:"comments" lazy:"NeedComments"`
	// Prose is its text apart from code.
	Prose []markdown.Passage `expr:"prose" lazy:"NeedProse"`
	// Counts are the phrases that announce how many things follow, with how many do.
	Counts []counts.Claim `expr:"counts" lazy:"NeedCounts"`
	// Limits are the places at which it is too large or too deep to be read as Markdown.
	Limits []markdown.Problem `expr:"limits" lazy:"NeedLimits"`

	// read returns the text. It is called outside the filler's lock.
	read     func() source.Span
	filler   *filler
	document *markdown.Document
}

// MarkdownOf returns the structure of the text that body returns, which it calls when a field is needed.
func MarkdownOf(body func() source.Span) Markdown { return Markdown{read: body, filler: new(filler)} }

// NeedHeadings fills Headings.
func (m *Markdown) NeedHeadings() { derive(m, &m.Headings, (*markdown.Document).Headings) }

// NeedLists fills Lists.
func (m *Markdown) NeedLists() { derive(m, &m.Lists, (*markdown.Document).Lists) }

// NeedTables fills Tables.
func (m *Markdown) NeedTables() { derive(m, &m.Tables, (*markdown.Document).Tables) }

// NeedLinks fills Links.
func (m *Markdown) NeedLinks() { derive(m, &m.Links, (*markdown.Document).Links) }

// NeedCodeBlocks fills CodeBlocks.
func (m *Markdown) NeedCodeBlocks() { derive(m, &m.CodeBlocks, (*markdown.Document).CodeBlocks) }

// NeedInlineCode fills InlineCode.
func (m *Markdown) NeedInlineCode() { derive(m, &m.InlineCode, (*markdown.Document).InlineCode) }

// NeedComments fills Comments.
func (m *Markdown) NeedComments() { derive(m, &m.Comments, (*markdown.Document).Comments) }

// NeedProse fills Prose.
func (m *Markdown) NeedProse() { derive(m, &m.Prose, (*markdown.Document).Prose) }

// NeedCounts fills Counts.
func (m *Markdown) NeedCounts() { derive(m, &m.Counts, counts.Find) }

// NeedLimits fills Limits.
func (m *Markdown) NeedLimits() { derive(m, &m.Limits, (*markdown.Document).Problems) }

// derive fills a field of m from the parsed text.
func derive[T any](m *Markdown, field *T, from func(*markdown.Document) T) {
	body := m.read()
	m.filler.fill(field, func() {
		if m.document == nil {
			m.document = parseMarkdown(body)
		}
		*field = from(m.document)
	})
}

// parseMarkdown parses a file from the start of body.
func parseMarkdown(body source.Span) *markdown.Document {
	start, _ := body.Offsets()
	return markdown.Parse(body.File(), start)
}

// dropStructure drops the facts and the tree that they came from.
func (m *Markdown) dropStructure() {
	*m = Markdown{read: m.read, filler: m.filler}
}
