package provider

import (
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/skillcheck/skillcheck/internal/protocol"
	"github.com/skillcheck/skillcheck/sdk"
)

// A Function is something that a provider offers.
type Function struct {
	// Name is the function's name without the provider's, and Doc is its description.
	Name, Doc string
	// Params are in the order of the arguments, all of which are required.
	Params []Param
	// Result is the type that a reply is decoded as.
	Result reflect.Type
}

// A Param is a parameter of a [Function].
type Param struct {
	// Name is for signatures and messages, since arguments go by position.
	Name string
	// Type is what an argument must be readable as.
	Type reflect.Type
}

// Signature returns the way that the function is written in a reference.
func (f Function) Signature() string {
	params := make([]string, len(f.Params))
	for i, param := range f.Params {
		params[i] = param.Name + ": " + TypeName(param.Type)
	}
	return fmt.Sprintf("%s(%s) → %s", f.Name, strings.Join(params, ", "), TypeName(f.Result))
}

// TypeName returns a described type as pack authors know it, with a record's members spelt out.
func TypeName(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Slice:
		return "list of " + TypeName(t.Elem())
	case reflect.Map:
		return "map of " + TypeName(t.Elem())
	case reflect.Pointer:
		return TypeName(t.Elem())
	case reflect.Interface:
		return protocol.KindAny
	case reflect.Float64:
		return protocol.KindFloat
	}
	if t.Name() != "" {
		return t.Name()
	}
	var members []string
	for _, member := range protocol.Members(t) {
		members = append(members, member.Name+": "+TypeName(member.Field.Type))
	}
	return "{" + strings.Join(members, ", ") + "}"
}

func functionsOf(description *protocol.Description) ([]Function, error) {
	var functions []Function
	var names []string
	for _, f := range description.Functions {
		params, err := paramsOf(f.Params)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", f.Name, err)
		}
		result, err := goType(f.Result)
		if err != nil {
			return nil, fmt.Errorf("%s: result: %w", f.Name, err)
		}
		functions = append(functions, Function{Name: f.Name, Doc: f.Doc, Params: params, Result: result})
		names = append(names, f.Name)
	}
	return functions, protocol.CheckNames(names)
}

func paramsOf(fields []*protocol.Field) ([]Param, error) {
	var params []Param
	var names []string
	for _, field := range fields {
		t, err := goType(field.Type)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", field.Name, err)
		}
		params = append(params, Param{Name: field.Name, Type: t})
		names = append(names, field.Name)
	}
	return params, protocol.CheckNames(names)
}

// goType returns the type that holds a described value. An object becomes a struct with
// expr tags, so that a misspelt member is found when a pack loads.
func goType(described *protocol.Type) (reflect.Type, error) {
	switch kind := described.GetKind(); kind {
	case protocol.KindString:
		return reflect.TypeFor[string](), nil
	case protocol.KindInt:
		return reflect.TypeFor[int](), nil
	case protocol.KindFloat:
		return reflect.TypeFor[float64](), nil
	case protocol.KindBool:
		return reflect.TypeFor[bool](), nil
	case protocol.KindAny:
		return reflect.TypeFor[any](), nil
	case protocol.KindItem:
		return reflect.TypeFor[sdk.Item](), nil
	case protocol.KindSkill:
		return reflect.TypeFor[*sdk.Skill](), nil
	case protocol.KindTrace:
		return reflect.TypeFor[*sdk.Trace](), nil
	case protocol.KindList, protocol.KindMap:
		element, err := goType(described.Element)
		if err != nil {
			return nil, err
		}
		if kind == protocol.KindList {
			return reflect.SliceOf(element), nil
		}
		return reflect.MapOf(reflect.TypeFor[string](), element), nil
	case protocol.KindObject:
		members, err := paramsOf(described.Fields)
		if err != nil {
			return nil, err
		}
		fields := make([]reflect.StructField, len(members))
		for i, member := range members {
			tag := fmt.Sprintf("expr:%[1]q json:%[1]q", member.Name)
			fields[i] = reflect.StructField{Name: "F" + strconv.Itoa(i), Type: member.Type, Tag: reflect.StructTag(tag)}
		}
		return reflect.StructOf(fields), nil
	case "":
		return nil, errors.New("a type is missing")
	}
	return nil, fmt.Errorf("unknown type %q; a newer skillcheck may know it", described.Kind)
}
