// Package shell reads a script or a command line as Bash does, without running any of it.
package shell

import (
	"errors"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"

	"github.com/skillcheck/skillcheck/internal/text/source"
	"github.com/skillcheck/skillcheck/internal/text/tree"
)

// A Script is what some shell code says.
type Script struct {
	// Commands are its simple commands in the order written, those in pipes, functions and `$(…)` included.
	Commands []Command `expr:"commands"`
	// Mistakes holds the first one that keeps it from being parsed. Commands then has those before it.
	Mistakes []tree.Token `expr:"mistakes"`
	// POSIXMistakes holds the first one for a shell that has none of Bash's additions, such as Debian's sh.
	POSIXMistakes []tree.Token `expr:"posixMistakes" lazy:"NeedPOSIXMistakes"`
	// HereDocuments are the lines that `<<` gives to its commands, without the closing one.
	HereDocuments []tree.Token `expr:"hereDocuments"`
	// LongQuotes are its quoted strings that run over a line end, with their quotes.
	LongQuotes []tree.Token `expr:"longQuotes"`

	reader   reader
	readOnce sync.Once
}

// A Command is a program with its arguments.
type Command struct {
	source.Span
	// Text is the command as written, without redirections.
	Text string `expr:"text"`
	// Program is its first word after any assignments.
	Program Word `expr:"program"`
	// Args are its further words.
	Args []Word `expr:"args"`
}

// A Word is a program's name or one argument.
type Word struct {
	source.Span
	// Text is the word without quotes and escapes. `$NAME` is given as `${NAME}`, and other expansions as written.
	Text string `expr:"text"`
	// Variables names those that the shell expands in it. One between single quotes is not among them.
	Variables []string `expr:"variables"`
}

// Parse reads code that stands at a span. Where the span does not hold it letter for letter,
// as a JSON string with escapes does not, each part has the position of the whole.
func Parse(code string, at source.Span) *Script {
	r := reader{code: code, at: at, offset: strings.LastIndex(at.Source(), code)}
	script := &Script{reader: r}
	for statement, err := range syntax.NewParser().StmtsSeq(strings.NewReader(code)) {
		if err != nil {
			script.Mistakes = []tree.Token{r.mistake(err, "Bash")}
			break
		}
		for node := range syntax.Preorder(statement) {
			script.add(node)
		}
	}
	return script
}

func (s *Script) add(node syntax.Node) {
	switch node := node.(type) {
	case *syntax.CallExpr:
		if len(node.Args) > 0 {
			s.Commands = append(s.Commands, s.reader.command(node))
		}
	case *syntax.SglQuoted, *syntax.DblQuoted:
		if node.End().Line() > node.Pos().Line() {
			s.LongQuotes = append(s.LongQuotes, tree.Token{Span: s.reader.span(node.Pos(), node.End()), Text: s.reader.written(node)})
		}
	case *syntax.Redirect:
		if node.Hdoc != nil && len(node.Hdoc.Parts) > 0 {
			s.HereDocuments = append(s.HereDocuments, s.reader.hereDocument(node.Hdoc))
		}
	}
}

// NeedPOSIXMistakes fills POSIXMistakes.
func (s *Script) NeedPOSIXMistakes() {
	s.readOnce.Do(func() {
		parser := syntax.NewParser(syntax.Variant(syntax.LangPOSIX))
		if _, err := parser.Parse(strings.NewReader(s.reader.code), ""); err != nil {
			s.POSIXMistakes = []tree.Token{s.reader.mistake(err, "POSIX sh")}
		}
	})
}

type reader struct {
	code string
	at   source.Span
	// offset is where code starts in at, or -1.
	offset int
}

func (r reader) span(from, to syntax.Pos) source.Span { return r.between(r.index(from), r.index(to)) }

func (r reader) between(from, to int) source.Span {
	if r.offset < 0 || r.at.File() == nil {
		return r.at
	}
	start, _ := r.at.Offsets()
	start += r.offset
	return r.at.File().Span(start+from, start+max(from, to))
}

func (r reader) index(pos syntax.Pos) int { return min(int(pos.Offset()), len(r.code)) }

func (r reader) written(node syntax.Node) string {
	start := r.index(node.Pos())
	return r.code[start:max(start, r.index(node.End()))]
}

func (r reader) hereDocument(body *syntax.Word) tree.Token {
	start, text := r.index(body.Pos()), r.written(body)
	text = text[:strings.LastIndexByte(text, '\n')+1] // The parser counts the closing line in.
	return tree.Token{Span: r.between(start, start+len(text)), Text: text}
}

func (r reader) mistake(err error, shell string) tree.Token {
	if parse, ok := errors.AsType[syntax.ParseError](err); ok {
		return tree.Token{Span: r.span(parse.Pos, parse.Pos), Text: parse.Text}
	}
	if dialect, ok := errors.AsType[syntax.LangError](err); ok {
		return tree.Token{Span: r.span(dialect.Pos, dialect.Pos), Text: shell + " has no " + dialect.Feature}
	}
	return tree.Token{Span: r.at, Text: err.Error()}
}

func (r reader) command(call *syntax.CallExpr) Command {
	words := make([]Word, len(call.Args))
	for i, arg := range call.Args {
		words[i].Span = r.span(arg.Pos(), arg.End())
		r.addParts(&words[i], arg.Parts, false)
	}
	return Command{Span: r.span(call.Pos(), call.End()), Text: r.written(call), Program: words[0], Args: words[1:]}
}

func (r reader) addParts(word *Word, parts []syntax.WordPart, isQuoted bool) {
	var text strings.Builder
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			text.WriteString(unescape(part.Value, isQuoted))
		case *syntax.SglQuoted:
			text.WriteString(part.Value)
		case *syntax.DblQuoted:
			r.addParts(word, part.Parts, true)
			text.WriteString(word.Text)
		case *syntax.ParamExp:
			text.WriteString(r.parameter(word, part))
		default:
			text.WriteString(r.written(part))
		}
	}
	word.Text = text.String()
}

// parameter notes the variable that an expansion reads, and returns the expansion with braces.
func (r reader) parameter(word *Word, expansion *syntax.ParamExp) string {
	if expansion.Param == nil {
		return r.written(expansion)
	}
	word.Variables = append(word.Variables, expansion.Param.Value)
	if expansion.Short {
		return "${" + expansion.Param.Value + "}"
	}
	return r.written(expansion)
}

// unescape takes out each backslash that quotes a character. Between double quotes, only a few can be.
func unescape(literal string, isQuoted bool) string {
	var text strings.Builder
	for i := 0; i < len(literal); i++ {
		if literal[i] == '\\' && i+1 < len(literal) && (!isQuoted || strings.IndexByte("$`\"\\", literal[i+1]) >= 0) {
			i++
		}
		text.WriteByte(literal[i])
	}
	return text.String()
}
