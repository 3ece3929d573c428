package protocol

import (
	"bytes"
	"cmp"
	"encoding"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// A Member is a field of a struct as it appears in a JSON object.
type Member struct {
	// Name is the key in the JSON object.
	Name string
	// Field has an Index that counts from the outermost struct.
	Field reflect.StructField
	// Optional members may be missing, which lets skill and trace grow.
	Optional bool
}

var membersOfType sync.Map

// Members returns the exported fields of a struct type, those of embedded structs
// included. Each is named by its json tag, or else by its name in lower camel case.
func Members(t reflect.Type) []Member {
	if members, ok := membersOfType.Load(t); ok {
		return members.([]Member)
	}
	var members []Member
	for i := range t.NumField() {
		field := t.Field(i)
		name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		switch {
		case !field.IsExported() || name == "-":
		case field.Anonymous && name == "" && field.Type.Kind() == reflect.Struct:
			for _, member := range Members(field.Type) {
				member.Field.Index = append([]int{i}, member.Field.Index...)
				members = append(members, member)
			}
		case name == "":
			name = lowerCamel(field.Name)
			fallthrough
		default:
			members = append(members, Member{Name: name, Field: field, Optional: strings.Contains(options, "omit")})
		}
	}
	membersOfType.Store(t, members)
	return members
}

// lowerCamel turns Name into name, ID into id and URLPath into urlPath.
func lowerCamel(name string) string {
	end := strings.IndexFunc(name, unicode.IsLower)
	if end < 0 {
		return strings.ToLower(name)
	}
	end = max(1, end-1)
	return strings.ToLower(name[:end]) + name[end:]
}

// Encode returns value as JSON. Unlike encoding/json, it writes a nil list or map as
// an empty one and leaves no member out, so that null never stands for "nothing found".
func Encode(value any) ([]byte, error) {
	var w writer
	w.value(reflect.ValueOf(value))
	return w.Bytes(), w.err
}

// A writer holds the JSON so far, and the first error.
type writer struct {
	bytes.Buffer
	err error
}

func (w *writer) value(v reflect.Value) {
	switch v.Kind() {
	case reflect.Invalid:
		w.WriteString("null")
	case reflect.Pointer, reflect.Interface:
		w.value(v.Elem())
	case reflect.String:
		w.marshal(v.String())
	case reflect.Float32, reflect.Float64:
		if f := v.Float(); math.IsNaN(f) || math.IsInf(f, 0) {
			w.marshal(fmt.Sprint(f)) // YAML has these numbers and JSON does not.
		} else {
			w.marshal(v.Interface())
		}
	case reflect.Slice:
		w.WriteByte('[')
		for i := range v.Len() {
			w.separate(i)
			w.value(v.Index(i))
		}
		w.WriteByte(']')
	case reflect.Map:
		object := make(map[string]reflect.Value, v.Len())
		for key, item := range v.Seq2() {
			object[fmt.Sprint(key)] = item
		}
		w.object(object)
	case reflect.Struct:
		if text, ok := reflect.TypeAssert[encoding.TextMarshaler](v); ok {
			w.marshal(text)
			return
		}
		members := Members(v.Type())
		object := make(map[string]reflect.Value, len(members))
		for _, member := range members {
			object[member.Name] = v.FieldByIndex(member.Field.Index)
		}
		w.object(object)
	default:
		w.marshal(v.Interface())
	}
}

func (w *writer) object(members map[string]reflect.Value) {
	w.WriteByte('{')
	for i, name := range slices.Sorted(maps.Keys(members)) {
		w.separate(i)
		w.marshal(name)
		w.WriteByte(':')
		w.value(members[name])
	}
	w.WriteByte('}')
}

func (w *writer) separate(index int) {
	if index > 0 {
		w.WriteByte(',')
	}
}

func (w *writer) marshal(value any) {
	encoder := json.NewEncoder(&w.Buffer)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		w.err = cmp.Or(w.err, err)
		return
	}
	w.Truncate(w.Len() - len("\n"))
}
