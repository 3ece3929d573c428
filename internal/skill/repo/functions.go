package repo

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"reflect"
	"strings"

	"github.com/skillcheck/skillcheck/internal/rules/engine"
	"github.com/skillcheck/skillcheck/internal/rules/expression"
	"github.com/skillcheck/skillcheck/internal/text/frontmatter"
	"github.com/skillcheck/skillcheck/internal/text/tree"
)

func functions() []*expression.Function {
	data := expression.Param{Name: "data", Wants: "file or field", Accepts: holdsData}
	schema := expression.Param{Name: "schema", Wants: "name or table", Accepts: holdsSchema}
	route := engine.NewParam[string]("route")
	route.Prepare = checkRoute
	return []*expression.Function{
		engine.NewFunction("parse", "The file with that name, which has to exist, as `file` is given to a rule on files.",
			func(c engine.Call) (*File, error) { return parse(c.Subject(), c.Text(0)) }, engine.NewParam[string]("name")),
		engine.NewFunction("gitIgnores", "In a rule on files, whether git ignores a name and does not track it.",
			gitIgnores, engine.NewParam[string]("name")),
		engine.NewFunction("isLeftOut", "In a rule on files, whether the checkout lacks what git has under a name, as a sparse one may, "+
			"or has a link's text or a pointer of Git LFS in its place. The run then says so.",
			isLeftOut, engine.NewParam[string]("name")),
		engine.NewFunction("select", "The fields that a route such as `plugins.*.name` leads to. "+
			"`*` stands for each key or item, and `**` for any depth.",
			func(c engine.Call) ([]*tree.Field, error) {
				root, err := treeOf(c.Args[0])
				if err != nil {
					return nil, err
				}
				return fieldsAt(root, c.Text(1)), nil
			}, data, route),
		engine.NewFunction("validate", "Each place at which data does not fit a JSON Schema, "+
			"which is a file of the project or a table.",
			validate, data, schema),
	}
}

// checkRoute catches the syntax of other query languages, which would find nothing.
func checkRoute(route any) (any, error) {
	if text := route.(string); strings.Contains(text, "[") || strings.HasPrefix(text, "$.") || strings.HasPrefix(text, ".") {
		return nil, fmt.Errorf("%q is no route; write keys and indexes between dots, as in plugins.0.name", text)
	}
	return route, nil
}

func parse(subject *engine.Subject, name string) (*File, error) {
	if subject.Files == nil {
		return nil, fmt.Errorf("there are no files to look at in the scope %s", subject.Scope)
	}
	return shelf{files: subject.Files, display: subject.PathOf, past: subject.Past}.open(name, subject.Read)
}

var errNotOnFile = errors.New("only a rule on files can ask this")

func isLeftOut(c engine.Call) (bool, error) {
	facts, isOnFile := c.Subject().Facts.(FileFacts)
	if !isOnFile {
		return false, errNotOnFile
	}
	return filepath.IsLocal(c.Text(0)) && facts.Repo.noteGap(c.Text(0)), nil
}

func gitIgnores(c engine.Call) (bool, error) {
	facts, isOnFile := c.Subject().Facts.(FileFacts)
	if !isOnFile {
		return false, errNotOnFile
	}
	name := path.Clean(c.Text(0))
	if !filepath.IsLocal(name) {
		return false, nil
	}
	// Asking for the files on which the answer rests is how --changed comes to know of them.
	_, _ = c.Subject().Files.Size(name)
	for dir := name; dir != "."; {
		dir = path.Dir(dir)
		_, _ = c.Subject().Files.Size(path.Join(dir, ".gitignore"))
	}
	return facts.Repo.checkout.Ignores(filepath.Join(facts.Repo.tree.Real(), name)), nil
}

func holdsData(t reflect.Type) bool {
	switch t {
	case reflect.TypeFor[*File](), reflect.TypeFor[*tree.Field](), reflect.TypeFor[*frontmatter.Frontmatter]():
		return true
	}
	return t.Kind() == reflect.Interface
}

func holdsSchema(t reflect.Type) bool {
	return t.Kind() == reflect.String || t.Kind() == reflect.Map || t.Kind() == reflect.Interface
}

// treeOf returns the data of a value whose type passes [holdsData].
func treeOf(data any) (*tree.Field, error) {
	switch data := data.(type) {
	case *File:
		if data != nil {
			return data.parsed()
		}
	case *frontmatter.Frontmatter:
		return mappingOf(data.Span, data.List), nil
	case *tree.Field:
		return cmp.Or(data, &tree.Field{}), nil
	}
	return nil, errors.New("want a file, a frontmatter or a field")
}
