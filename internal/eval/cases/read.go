package cases

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/rules/engine"
	"github.com/skillcheck/skillcheck/internal/text/datafile"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// version is that of a scenario and of cases.json.
const version = 1

// Parse reads the cases of a file. A YAML file holds one scenario; the shape of a
// JSON file tells cases.json from evals.json. The fixtures of evals.json are
// relative to skillDir. The error is a *source.Error.
func Parse(file *source.File, skillDir string) ([]*Case, error) {
	root, err := datafile.Parse(file)
	if err := cmp.Or(file.CheckLegible(), err); err != nil {
		return nil, err
	}
	r := &reader{}
	var found []*Case
	switch {
	case !strings.EqualFold(path.Ext(file.Path), ".json"):
		found = []*Case{r.scenario(root)}
	case holdsArtifactCases(root):
		found = r.artifactCases(root)
	default:
		found = r.evals(root, skillDir)
	}
	if r.Err != nil {
		return nil, r.Err
	}
	for _, c := range found {
		c.PassRate = cmp.Or(c.PassRate, 1)
		c.MinScore = cmp.Or(c.MinScore, 1)
	}
	return found, nil
}

// holdsArtifactCases reports whether a JSON file has both the name and the shape of skill-eval's cases.json.
func holdsArtifactCases(root *datafile.Node) bool {
	hasShapeOfEvals := root.Kind == datafile.List || root.Get("evals").Exists() && !root.Get("version").Exists()
	return strings.EqualFold(path.Base(root.Path), "cases.json") && !hasShapeOfEvals
}

// A reader reads the parts of cases.
type reader struct{ datafile.Reader }

func read[T any](r *reader, get func() (T, error)) T { return datafile.Read(&r.Reader, get) }

func (r *reader) text(n *datafile.Node) string { return read(r, n.Text) }

// noSlips refuses a key of an object that is one slip from a known key which the object
// lacks. Other unknown keys are the notes of the file's author, or another tool's.
func (r *reader) noSlips(n *datafile.Node, known ...string) {
	absent := slices.DeleteFunc(slices.Clone(known), func(key string) bool { return n.Get(key).Exists() })
	fields, _ := n.Fields() // Reading its values reports what is no object.
	for _, field := range fields {
		if meant := source.Closest(field.Key, absent, 1); meant != "" && !slices.Contains(known, field.Key) {
			r.Check(source.Errorf(field.KeyAt, "unknown key %q; did you mean %q?", field.Key, meant))
		}
	}
}

// noChecksAt refuses the keys that hold checks elsewhere, and that would pass for notes here.
func (r *reader) noChecksAt(n *datafile.Node, keys ...string) {
	fields, _ := n.Fields() // Reading its values reports what is no object.
	for _, field := range fields {
		if slices.Contains(keys, field.Key) {
			r.Check(source.Errorf(field.KeyAt, `the checks under %q would not run; a case has them under "assertions"`, field.Key))
		}
	}
}

// filled reads text that must not be blank.
func (r *reader) filled(n *datafile.Node, what string) string {
	text := r.text(n)
	if strings.TrimSpace(text) == "" {
		r.Check(n.Errorf("%s is empty", what))
	}
	return text
}

// list reads a list, or a lone value as a list of one.
func (r *reader) list(n *datafile.Node) []*datafile.Node {
	if n.Exists() && n.Kind != datafile.List {
		return []*datafile.Node{n}
	}
	return read(r, n.Items)
}

func (r *reader) split(c *Case, n *datafile.Node) {
	c.Split, c.SplitAt = Train, c.Span
	if n.Exists() {
		c.Split, c.SplitAt = r.text(n), n.Span
	}
}

// fixture reads a path that is relative to base. The file goes where the prompts
// name it, and otherwise loses the folders that only set it apart from the cases.
func (r *reader) fixture(c *Case, n *datafile.Node, base string) Fixture {
	if n.Kind == datafile.Object {
		r.Check(n.Only("from", "to"))
		f := r.fixture(c, n.Get("from"), base)
		to := n.Get("to")
		f.Target = path.Clean(r.filled(to, "to"))
		if !filepath.IsLocal(f.Target) {
			r.Check(to.Errorf("%s is outside the workspace; give a relative path without ..", f.Target))
		}
		return f
	}
	written := path.Clean(strings.ReplaceAll(r.filled(n, "a fixture's path"), `\`, "/"))
	f := Fixture{Span: n.Span, Source: join(base, written), Target: written}
	switch {
	case !filepath.IsLocal(written):
		f.Target = path.Base(written)
	case !c.says(written):
		for _, folder := range []string{"evals/", "files/", "fixtures/"} {
			f.Target = strings.TrimPrefix(f.Target, folder)
		}
	}
	return f
}

// join leaves an absolute name as it is, for the project to refuse or allow.
func join(base, name string) string {
	if path.IsAbs(name) || filepath.IsAbs(name) {
		return name
	}
	return path.Join(base, name)
}

func argument(name string, n *datafile.Node) engine.Argument {
	return engine.Argument{Name: name, Value: n.Value(), NameAt: n.KeyAt, ValueAt: n.Span, IsBlock: n.HasBlockText()}
}

// implied returns an argument that follows from what is written at a place.
func implied(name string, value any, at source.Span) engine.Argument {
	return engine.Argument{Name: name, Value: value, NameAt: at, ValueAt: at}
}

// textArgument keeps a number or a boolean as it is written.
func (r *reader) textArgument(name string, n *datafile.Node) engine.Argument {
	arg := argument(name, n)
	arg.Value = r.text(n)
	return arg
}
