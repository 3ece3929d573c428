// Package schema checks a tree against a JSON Schema, and tells where each violation is written.
package schema

import (
	"errors"
	"fmt"
	"net/url"
	"path"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/skillcheck/skillcheck/internal/text/source"
	"github.com/skillcheck/skillcheck/internal/text/tree"
)

// A Schema is ready to check values. It is safe for concurrent use.
type Schema struct{ compiled *jsonschema.Schema }

// A Reader returns the schema in a file, whose name starts at the folder of the first schema.
type Reader func(name string) (*tree.Field, error)

// Compile reads a schema of any draft, by default 2020-12, and those that it refers to.
// It follows only relative references, so it never reaches the network.
func Compile(name string, root *tree.Field, read Reader) (*Schema, error) {
	files := &loader{read: read, base: home, roots: map[string]*tree.Field{}}
	address := home + url.PathEscape(name)
	files.roots[address] = root
	if id := root.Fields["$id"]; id != nil && strings.Contains(id.Text, "://") {
		files.base = id.Text[:strings.LastIndexByte(id.Text, '/')+1] // Its neighbours on the disk share the address.
	}

	compiler := jsonschema.NewCompiler()
	compiler.UseLoader(files)
	compiler.UseRegexpEngine(compilePattern)
	compiler.AssertFormat()
	if err := compiler.AddResource(address, root.Value); err != nil {
		return nil, err
	}
	compiled, err := compiler.Compile(address)
	if err != nil {
		return nil, files.explain(err, root)
	}
	return &Schema{compiled}, nil
}

// home stands for the first schema's folder. It lies deep, so that a reference can leave it with "..".
const home = "file:///-/-/-/-/-/-/-/-/-/-/-/-/-/-/-/-/"

// A loader gives the library the files that a schema refers to.
type loader struct {
	read Reader
	// base is the address of the first schema's folder, as that schema declares it.
	base  string
	roots map[string]*tree.Field // by address
}

func (l *loader) Load(address string) (any, error) {
	name, isLocal := relative(l.base, address)
	if !isLocal {
		return nil, fmt.Errorf("%s is not fetched; put a copy into the project, and refer to it by a relative path", address)
	}
	root, err := l.read(name)
	if err != nil {
		return nil, err
	}
	l.roots[address] = root
	return root.Value, nil
}

// relative returns the way from the address of a folder to another on the same host.
func relative(folder, address string) (name string, ok bool) {
	from, fromErr := url.Parse(folder)
	to, toErr := url.Parse(address)
	if fromErr != nil || toErr != nil || from.Scheme != to.Scheme || from.Host != to.Host {
		return "", false
	}
	up := ""
	for dir := path.Clean(from.Path); ; dir = path.Dir(dir) {
		if rest, below := strings.CutPrefix(to.Path, strings.TrimSuffix(dir, "/")+"/"); below {
			return up + rest, to.Scheme != "file" || dir != "/"
		}
		if dir == path.Dir(dir) {
			return "", false
		}
		up += "../"
	}
}

// explain places a mistake in the schema that has it.
func (l *loader) explain(err error, root *tree.Field) error {
	if failed, ok := errors.AsType[*jsonschema.LoadURLError](err); ok {
		return failed.Err
	}
	at, text := root.Span, strings.ReplaceAll(err.Error(), home, "")
	if invalid, ok := errors.AsType[*jsonschema.SchemaValidationError](err); ok {
		address, _, _ := strings.Cut(invalid.URL, "#")
		cause, isViolation := errors.AsType[*jsonschema.ValidationError](invalid.Err)
		if isViolation && l.roots[address] != nil {
			first := violationsOf(cause, l.roots[address])[0]
			at, text = first.Span, first.Text
		}
	}
	if at.File() == nil {
		return fmt.Errorf("the schema is not valid: %s", text)
	}
	return source.Errorf(at, "the schema is not valid: %s", text)
}
