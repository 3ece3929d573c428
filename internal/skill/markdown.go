package skill

import (
	"github.com/skillcheck/skillcheck/internal/skill/counts"
	"github.com/skillcheck/skillcheck/internal/text/markdown"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// Markdown is the structure of a Markdown file after its frontmatter.
type Markdown struct {
	// Headings are its headings.
	Headings []markdown.Heading `expr:"headings" lazy:""`
	// Lists are its lists, nested ones included.
	Lists []markdown.List `expr:"lists" lazy:""`
	// Tables are its tables.
	Tables []markdown.Table `expr:"tables" lazy:""`
	// Links are its links and images outside code.
	Links []markdown.Link `expr:"links" lazy:""`
	// CodeBlocks are its fenced and indented blocks of code.
	CodeBlocks []markdown.CodeBlock `expr:"codeBlocks" lazy:""`
	// InlineCode is what stands between backticks.
	InlineCode []markdown.Passage `expr:"inlineCode" lazy:""`
	// Comments are its HTML comments outside code.
	Comments []markdown.Passage `expr:"comments" lazy:""`
	// Prose is its text apart from code.
	Prose []markdown.Passage `expr:"prose" lazy:""`
	// Counts are the phrases that announce how many things follow, with how many do.
	Counts []counts.Claim `expr:"counts" lazy:""`
	// Limits are the places at which it is too large or too deep to be read as Markdown.
	Limits []markdown.Problem `expr:"limits" lazy:""`

	document *markdown.Document
}

// fill works out a field from the text that body covers. It passes over the name of any other.
func (m *Markdown) fill(field string, body source.Span) {
	document := func() *markdown.Document {
		if m.document == nil {
			start, _ := body.Offsets()
			m.document = markdown.Parse(body.File(), start)
		}
		return m.document
	}
	switch field {
	case "headings":
		m.Headings = document().Headings()
	case "lists":
		m.Lists = document().Lists()
	case "tables":
		m.Tables = document().Tables()
	case "links":
		m.Links = document().Links()
	case "codeBlocks":
		m.CodeBlocks = document().CodeBlocks()
	case "inlineCode":
		m.InlineCode = document().InlineCode()
	case "comments":
		m.Comments = document().Comments()
	case "prose":
		m.Prose = document().Prose()
	case "counts":
		m.Counts = counts.Find(document())
	case "limits":
		m.Limits = document().Problems()
	}
}

// dropStructure drops the facts and the tree that they came from.
func (m *Markdown) dropStructure() {
	if m.document != nil {
		m.document.Release()
	}
	*m = Markdown{}
}
