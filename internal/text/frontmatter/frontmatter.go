// Package frontmatter reads the YAML block at the top of a Markdown file as its
// author meant it, and lists what is wrong with the way it is written.
package frontmatter

import (
	"fmt"
	"sync"

	"go.yaml.in/yaml/v4"

	"github.com/skillcheck/skillcheck/internal/text/source"
	"github.com/skillcheck/skillcheck/internal/text/tree"
)

// MaxBytes is the size of the largest block that is parsed.
const MaxBytes = 256 << 10

// Frontmatter is the YAML block at the top of a file, fences included.
type Frontmatter struct {
	source.Span
	// Present reports that the file has a block, even a late or unclosed one.
	Present bool `expr:"present"`
	// Raw is the text between the fences.
	Raw string `expr:"raw"`
	// Data is the block as plain values: strings, numbers, booleans, lists and maps.
	Data map[string]any `expr:"data"`
	// Fields holds the top-level fields by key. Of two with one key, it holds the last.
	Fields map[string]*Field `expr:"fields"`
	// List holds the top-level fields in file order, duplicates included.
	List []*Field `expr:"list"`
	// All holds the fields and the items of lists at every depth, in file order.
	All []*Field `expr:"all" lazy:"NeedAll"`
	// Problems lists the mistakes in the block, one for each cause, up to 20.
	Problems []Problem `expr:"problems"`
	// StrictYAML is the block as Python's StrictYAML reads it, which allows "\ud83d\ude00", a comment
	// right after a quote, and a Unicode line break within a line.
	StrictYAML *Frontmatter `expr:"strictYAML" lazy:"NeedStrictYAML"`

	// BodyStart is the offset into the file's Text of what follows the block.
	BodyStart int
	// Tree is Raw parsed, or nil if Raw is not a valid YAML mapping.
	Tree *yaml.Node

	flatten, reread sync.Once
}

// Field returns the top-level field with a key. One that the file lacks is not Present.
func (f *Frontmatter) Field(key string) *Field {
	if field := f.Fields[key]; field != nil {
		return field
	}
	return absent
}

var absent = &Field{}

// NeedAll fills All. It is safe for concurrent use.
func (f *Frontmatter) NeedAll() {
	f.flatten.Do(func() { f.All = appendAll(nil, f.List) })
}

func appendAll(all, list []*Field) []*Field {
	for _, field := range list {
		all = appendAll(append(all, field), field.List)
	}
	return all
}

// A Field is a key and its value, or an item of a list.
type Field = tree.Field

// A Problem is a mistake in how a block is written.
type Problem struct {
	source.Span
	// Kind names the cause. For the block as a whole: "missing", "late",
	// "unclosed", "fence" (more than "---" on a fence's line), "limit" and
	// "not-mapping". For a field: "colon" (in an unquoted value), "indicator" (an
	// unquoted value starts with YAML punctuation), "quote", "indent", "tab",
	// "separator" (no ": " after the key), "character" (one that YAML forbids),
	// "duplicate" and, for any other, "syntax".
	Kind string `expr:"kind"`
	// Text describes the mistake.
	Text string `expr:"text"`
	// Field is the top-level key under which it lies, or "".
	Field string `expr:"field"`
	// Repairable reports that there is only one thing the text can be meant to say.
	Repairable bool `expr:"repairable"`
	// Repair says that thing in valid YAML, when put in the problem's place.
	Repair string `expr:"repair"`
}

// Read returns the frontmatter of file. Whatever is wrong with the block, the
// result is not nil and holds every field that could be made out.
func Read(file *source.File) *Frontmatter {
	b := findBlock(file)
	r := reader{file: file, problems: b.problems}
	f := &Frontmatter{
		Span:      file.Span(b.start, b.end),
		Present:   b.end > 0,
		Raw:       file.Text[b.rawStart:b.rawEnd],
		BodyStart: b.end,
	}
	if len(f.Raw) > MaxBytes {
		r.report("limit", b.start, b.start, fmt.Sprintf("the frontmatter is larger than %d KB", MaxBytes>>10))
	} else {
		f.Tree, f.List = r.block(b.rawStart, b.rawEnd)
	}
	r.finish(f, b)
	return f
}

// finish fills what follows from the List of f.
func (r *reader) finish(f *Frontmatter, b block) {
	f.Fields, f.Data = tree.Index(f.List)
	r.findDuplicates(f.List, "")
	r.doubtTheEnd(b)
	f.Problems = r.problems
}

// A reader collects the problems of one file. Its offsets are into the file's Text.
type reader struct {
	file     *source.File
	problems []Problem
}

// report adds a problem. The pointer is good until the next call.
func (r *reader) report(kind string, start, end int, text string) *Problem {
	r.problems = append(r.problems, Problem{Span: r.file.Span(start, end), Kind: kind, Text: text})
	return &r.problems[len(r.problems)-1]
}

func (p *Problem) repairWith(text string) {
	p.Repairable, p.Repair = true, text
}

func (r *reader) findDuplicates(list []*Field, top string) {
	lines := map[string]int{}
	for _, field := range list {
		under := top
		if under == "" {
			under = field.Name
		}
		if line, seen := lines[field.Name]; seen && len(r.problems) < maxProblems {
			text := fmt.Sprintf("%q is already set on line %d", field.Name, line)
			r.problems = append(r.problems, Problem{Span: field.Key.Span, Kind: "duplicate", Text: text, Field: under})
		} else if field.Name != "" {
			lines[field.Name] = field.Key.Line
		}
		if len(field.List) > 0 {
			r.findDuplicates(field.List, under)
		}
	}
}
