package expression

import (
	"reflect"
	"slices"
	"sync"
)

// A Field is a part of a fact that expressions can read: one with an expr tag.
type Field struct {
	// Name is how expressions spell it.
	Name string
	// Go is the field as Go declares it, possibly in an embedded struct.
	Go reflect.StructField

	// lazy is set for a field with a lazy tag, and filler is the method that the tag names.
	lazy   bool
	filler reflect.Value
}

var fieldsOfType sync.Map

// Fields returns the readable fields of a struct type. The caller must not change the list.
func Fields(t reflect.Type) []Field {
	if fields, ok := fieldsOfType.Load(t); ok {
		return fields.([]Field)
	}
	var fields []Field
	for _, declared := range reflect.VisibleFields(t) {
		name := declared.Tag.Get("expr")
		if name == "" || name == "-" || !declared.IsExported() {
			continue
		}
		field := Field{Name: name, Go: declared}
		if method, isLazy := declared.Tag.Lookup("lazy"); isLazy {
			field.lazy, field.filler = true, fillerOf(t, method)
		}
		fields = append(fields, field)
	}
	fieldsOfType.Store(t, fields)
	return fields
}

// Of returns the field's value in a struct, or in a pointer to one. It fills a lazy field first.
func (f *Field) Of(fact any) any {
	f.fill(fact)
	return reflect.Indirect(reflect.ValueOf(fact)).FieldByIndex(f.Go.Index).Interface()
}

// FactTypes returns some struct types and all those that expressions can reach from them, each once.
func FactTypes(roots ...reflect.Type) []reflect.Type {
	var types []reflect.Type
	var add func(reflect.Type)
	add = func(t reflect.Type) {
		if t.Kind() != reflect.Struct || slices.Contains(types, t) {
			return
		}
		types = append(types, t)
		for _, field := range Fields(t) {
			add(indirect(itemType(field.Go.Type)))
		}
	}
	for _, root := range roots {
		add(root)
	}
	return types
}

// itemType returns what a list or a map holds at its deepest level, and any other type as it is.
func itemType(t reflect.Type) reflect.Type {
	for t.Kind() == reflect.Slice || t.Kind() == reflect.Map {
		t = t.Elem()
	}
	return t
}

func indirect(t reflect.Type) reflect.Type {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return t
}
