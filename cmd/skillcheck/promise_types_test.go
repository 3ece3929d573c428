package main

import (
	"cmp"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// addGo adds the exported names of the public packages, and the JSON keys of every result.
func (s surface) addGo(t *testing.T) {
	list, err := exec.CommandContext(t.Context(), "go", "list", "-export", "-f", "{{.ImportPath}}\t{{.Export}}",
		module+"engine/...", module+"plugins/...", module+"rulepacks/...", module+"sdk/...", module+"internal/result").Output()
	if err != nil {
		t.Fatal(err)
	}
	seen := map[string]bool{}
	for line := range strings.Lines(string(list)) {
		path, export, _ := strings.Cut(strings.TrimSpace(line), "\t")
		open := func(string) (io.ReadCloser, error) { return os.Open(export) }
		pkg, err := importer.ForCompiler(token.NewFileSet(), "gc", open).Import(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range slices.DeleteFunc(pkg.Scope().Names(), func(name string) bool { return !token.IsExported(name) }) {
			object := pkg.Scope().Lookup(name)
			if pkg.Name() != "result" {
				s.addObject("go "+strings.TrimPrefix(path, module), object, seen)
			} else if types.NewMethodSet(types.NewPointer(object.Type())).Lookup(nil, "ExitCode") != nil {
				s.addKeys("json "+spell(object.Type()), object.Type(), seen)
			}
		}
	}
}

// addObject also follows the object's type, since an internal type that it leads to is public too.
func (s surface) addObject(owner string, object types.Object, seen map[string]bool) {
	if !object.Exported() {
		return
	}
	member := object.Name() + " " + spell(object.Type())
	if constant, ok := object.(*types.Const); ok {
		member += " = " + constant.Val().String()
	}
	s.add(owner, member)
	named, ok := element(object.Type()).(*types.Named)
	if !ok || !strings.HasPrefix(named.String(), module) || seen[named.String()] {
		return
	}
	seen[named.String()], owner = true, "go "+spell(named)
	for method := range named.Methods() {
		s.addObject(owner, method, seen)
	}
	switch underlying := named.Underlying().(type) {
	case *types.Struct:
		for field := range underlying.Fields() {
			s.addObject(owner, field, seen)
		}
	case *types.Interface:
		s.add(owner, spell(underlying)) // A further method would break those who implement it.
	}
}

func (s surface) addKeys(owner string, object types.Type, seen map[string]bool) {
	fields, ok := element(object).Underlying().(*types.Struct)
	for i := 0; ok && i < fields.NumFields(); i++ {
		field := fields.Field(i)
		key, _, _ := strings.Cut(reflect.StructTag(fields.Tag(i)).Get("json"), ",")
		if key == "" && field.Embedded() {
			s.addKeys(owner, field.Type(), seen)
		} else if key != "-" && field.Exported() {
			s.add(owner, cmp.Or(key, field.Name())+" "+spell(field.Type()))
			if inner := "json " + spell(element(field.Type())); !seen[inner] {
				seen[inner] = true
				s.addKeys(inner, field.Type(), seen)
			}
		}
	}
}

func element(t types.Type) types.Type {
	if holder, ok := types.Unalias(t).(interface{ Elem() types.Type }); ok {
		return element(holder.Elem())
	}
	return types.Unalias(t)
}

// spell leaves out the names of parameters, on which no caller depends.
func spell(t types.Type) string {
	return parameterName.ReplaceAllString(types.TypeString(t, (*types.Package).Name), "$1")
}

var parameterName = regexp.MustCompile(`(\(|, )#?\w+ `)
