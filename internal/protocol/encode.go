package protocol

import (
	"bytes"
	"encoding"
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"strings"
	"sync"
	"unicode"
)

// A Member is a field of a struct as it appears in a JSON object.
type Member struct {
	Name  string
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
	var data bytes.Buffer
	encoder := json.NewEncoder(&data)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(plain(reflect.ValueOf(value)))
	return bytes.TrimSpace(data.Bytes()), err
}

func plain(v reflect.Value) any {
	switch v.Kind() {
	case reflect.Invalid:
		return nil
	case reflect.Pointer, reflect.Interface:
		return plain(v.Elem())
	case reflect.Float32, reflect.Float64:
		if f := v.Float(); math.IsNaN(f) || math.IsInf(f, 0) {
			return fmt.Sprint(f) // YAML has these numbers and JSON does not.
		}
	case reflect.Slice:
		list := make([]any, v.Len())
		for i := range list {
			list[i] = plain(v.Index(i))
		}
		return list
	case reflect.Map:
		object := make(map[string]any, v.Len())
		for key, item := range v.Seq2() {
			object[fmt.Sprint(key)] = plain(item)
		}
		return object
	case reflect.Struct:
		if text, ok := reflect.TypeAssert[encoding.TextMarshaler](v); ok {
			return text
		}
		object := map[string]any{}
		for _, member := range Members(v.Type()) {
			object[member.Name] = plain(v.FieldByIndex(member.Field.Index))
		}
		return object
	}
	return v.Interface()
}
