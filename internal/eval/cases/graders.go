package cases

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/rules/engine"
	"github.com/skillcheck/skillcheck/internal/sys/project"
	"github.com/skillcheck/skillcheck/internal/text/datafile"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// A grader is an item of graders in case.yaml, or the frontmatter of a file in graders/.
type grader struct {
	*datafile.Node
	// body is the file's text after its frontmatter. It stands for a pattern or criteria that have no key.
	body source.Span
}

var graderTypes = []string{"regex", "tool_used", "tool_order", "file_exists", "llm", "baseline"}

// graders adds an assertion for each grader.
func (r *pluginReader) graders() {
	for _, item := range read(&r.reader, r.yaml.Optional("graders").Items) {
		r.grader(grader{Node: item}, "")
	}
	dir, _ := r.home.entryNamed(r.dir, gradersFolder)
	if r.home.project.IsFolder(dir) {
		if _, err := r.home.project.ReadDir(dir); err != nil {
			r.Check(fmt.Errorf("%s: %w", r.home.project.Display(dir), project.Cause(err)))
		}
	}
	for _, file := range r.home.entriesOf(dir) {
		extension := filepath.Ext(file)
		if !strings.EqualFold(extension, ".md") {
			continue
		}
		name := strings.TrimSuffix(filepath.Base(file), extension)
		front, body := r.markdown(file)
		if front.File() == nil {
			r.Check(source.Errorf(source.Top(body.Path), "a grader starts with frontmatter that gives its type"))
			continue
		}
		r.grader(grader{front, body}, name)
	}

	all := r.c.Assertions
	if len(all) == 0 {
		r.Check(source.Errorf(r.c.Span, "the case has no grader; write one in %s/", gradersFolder))
	}
	// As in the CLI, they all count without the plugin if none would be left.
	if !slices.ContainsFunc(all, func(a Assertion) bool { return !a.NeedsSkill }) {
		for i := range all {
			all[i].NeedsSkill = false
		}
	}
}

func (r *pluginReader) grader(g grader, fileName string) {
	var a Assertion
	kind, err := g.Get("type").OneOf(graderTypes...)
	r.Check(err)
	switch kind {
	case "regex":
		a = r.regex(g)
	case "tool_used":
		a = r.toolUsed(g)
	case "tool_order":
		a = r.toolOrder(g)
	case "file_exists":
		a = r.fileExists(g)
	case "llm":
		a = r.llm(g)
	case "baseline":
		a = r.baselineGrader(g)
	default:
		return
	}
	a.Span = g.Get("type").Span
	a.ID = cmp.Or(fileName, r.text(g.Optional("name")))
	if weight := g.Get("weight"); weight.Exists() {
		a.Weight, err = weightOf(argument("weight", weight))
		r.Check(err)
	}
	arm, err := g.Optional("arm").OneOf("with-only", "both")
	r.Check(err)
	if arm != "" {
		a.NeedsSkill = arm == "with-only"
	}
	r.c.add(a)
}

// only refuses a key that is neither one of every grader nor among the options of its type.
func (r *pluginReader) only(g grader, options ...string) {
	r.Check(g.Only(append(options, "type", "name", "description", "weight", "arm")...))
}

// textOrBody reads a key for which the body of a grader's file can stand.
func (r *pluginReader) textOrBody(g grader, key string) engine.Argument {
	text, at := g.body.Source(), g.body
	if g.Get(key).Exists() || text == "" {
		text, at = r.filled(g.Get(key), key), g.Get(key).Span
	}
	r.noteHooks(at, text)
	arg := implied(key, text, at)
	arg.IsBlock = g.Get(key).HasBlockText()
	return arg
}

func (r *pluginReader) toolUsed(g grader) Assertion {
	r.only(g, "tool", "input_match", "min", "max")
	a := Assertion{Type: "tool_used", Arguments: r.call(g.Node, "tool", "input")}
	for _, key := range []string{"min", "max"} {
		if limit := g.Get(key); limit.Exists() {
			a.Arguments = append(a.Arguments, argument(key, limit))
		}
	}
	a.NeedsSkill = a.Argument("tool") == "Skill"
	return a
}

func (r *pluginReader) toolOrder(g grader) Assertion {
	r.only(g, "before", "after")
	a := Assertion{Type: "tool_precedes"}
	for _, key := range []string{"before", "after"} {
		if g.Get(key).Kind == datafile.Object {
			r.Check(g.Get(key).Only("tool", "input_match"))
		}
		a.Arguments = append(a.Arguments, r.call(g.Get(key), key, key+"Input")...)
	}
	return a
}

// call reads a tool's name, or an object with tool and input_match, into arguments of the given names.
func (r *pluginReader) call(n *datafile.Node, toolName, inputName string) []engine.Argument {
	tool, input := n, n.Get("input_match")
	if n.Kind == datafile.Object {
		tool = n.Get("tool")
	}
	arguments := []engine.Argument{r.textArgument(toolName, tool)}
	pattern := ""
	if input.Exists() {
		pattern = r.text(input)
		arguments = append(arguments, r.textArgument(inputName, input))
	}
	r.noteTool(tool, pattern)
	return arguments
}

func (r *pluginReader) fileExists(g grader) Assertion {
	r.only(g, "path", "exists")
	a := Assertion{Type: "file_count", Arguments: []engine.Argument{r.textArgument("file", g.Get("path"))}}
	if wanted := g.Get("exists"); wanted.Exists() && !read(&r.reader, wanted.Bool) {
		a.Arguments = append(a.Arguments, implied("max", 0, wanted.Span))
	}
	return a
}
