package expression

import (
	"reflect"
	"sync"
)

// A lazy fact fills a field tagged `lazy:""` when an expression first reads it.
type lazy interface{ Need(field string) }

// A Field is a part of a fact that expressions can read: one with an expr tag.
type Field struct {
	Name string
	// Go is the field as Go declares it, possibly in an embedded struct.
	Go   reflect.StructField
	lazy bool
}

var fieldsOfType sync.Map

// Fields returns the readable fields of a struct type.
func Fields(t reflect.Type) []Field {
	if fields, ok := fieldsOfType.Load(t); ok {
		return fields.([]Field)
	}
	var fields []Field
	for _, field := range reflect.VisibleFields(t) {
		if name := field.Tag.Get("expr"); name != "" && name != "-" && field.IsExported() {
			_, isLazy := field.Tag.Lookup("lazy")
			fields = append(fields, Field{Name: name, Go: field, lazy: isLazy})
		}
	}
	fieldsOfType.Store(t, fields)
	return fields
}

// Of returns the field's value in a struct, or in a pointer to one.
func (f Field) Of(fact any) any {
	if fact, ok := fact.(lazy); ok && f.lazy {
		fact.Need(f.Name)
	}
	return reflect.Indirect(reflect.ValueOf(fact)).FieldByIndex(f.Go.Index).Interface()
}

func indirect(t reflect.Type) reflect.Type {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return t
}
