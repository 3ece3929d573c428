package sdk

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/skillcheck/skillcheck/internal/protocol"
)

// A Function is a Go function that expressions can call. [Func] makes one.
type Function struct {
	name, doc string
	fn        reflect.Value
	params    []string
}

// Func makes fn available as PROVIDER.name. Since Go keeps no parameter names,
// params gives them, in order.
//
// The function may take a [context.Context] first, which ends with the call's deadline,
// and returns a value or a value and an error. Its parameters and its value may be
// a string, bool, int, float64, any, [*Skill], [*Trace] or [Item], or a slice, a map
// with string keys or a struct of those. A struct's fields are named by their json
// tags, or else in lower camel case. [Serve] and [Call] report any other signature.
func Func(name, doc string, fn any, params ...string) Function {
	return Function{name: name, doc: doc, fn: reflect.ValueOf(fn), params: params}
}

// paramTypes returns the types of the parameters that an expression supplies.
func (f Function) paramTypes() []reflect.Type {
	types := slices.Collect(f.fn.Type().Ins())
	if len(types) > 0 && types[0] == reflect.TypeFor[context.Context]() {
		return types[1:]
	}
	return types
}

func (f Function) describe() (*protocol.Function, error) {
	if f.fn.Kind() != reflect.Func || f.fn.IsNil() {
		return nil, errors.New("sdk.Func was not given a function")
	}
	t, types := f.fn.Type(), f.paramTypes()
	switch {
	case t.IsVariadic():
		return nil, errors.New("it is variadic; take a slice")
	case t.NumOut() != 1 && (t.NumOut() != 2 || t.Out(1) != reflect.TypeFor[error]()):
		return nil, errors.New("it must return a value, or a value and an error")
	case len(types) != len(f.params):
		return nil, fmt.Errorf("it has %d parameters, but sdk.Func names %d", len(types), len(f.params))
	}
	result, err := describeType(t.Out(0), nil)
	if err != nil {
		return nil, fmt.Errorf("result: %w", err)
	}
	described := &protocol.Function{Name: f.name, Doc: f.doc, Result: result}
	for i, name := range f.params {
		param, err := describeType(types[i], nil)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		described.Params = append(described.Params, &protocol.Field{Name: name, Type: param})
	}
	return described, protocol.CheckNames(f.params)
}

// describeType describes t, which is part of each of the outer types.
func describeType(t reflect.Type, outer []reflect.Type) (*protocol.Type, error) {
	if slices.Contains(outer, t) {
		return nil, fmt.Errorf("the type %s contains itself", t)
	}
	outer = append(outer, t)
	described, err := new(protocol.Type), error(nil)
	switch zero, kind := reflect.Zero(t), t.Kind(); {
	case t == reflect.TypeFor[Skill]():
		described.Kind = protocol.KindSkill
	case t == reflect.TypeFor[Trace]():
		described.Kind = protocol.KindTrace
	case t == reflect.TypeFor[Item]():
		described.Kind = protocol.KindItem
	case t == reflect.TypeFor[any]():
		described.Kind = protocol.KindAny
	case kind == reflect.String:
		described.Kind = protocol.KindString
	case kind == reflect.Bool:
		described.Kind = protocol.KindBool
	case zero.CanInt():
		described.Kind = protocol.KindInt
	case zero.CanFloat():
		described.Kind = protocol.KindFloat
	case kind == reflect.Slice:
		described.Kind = protocol.KindList
		described.Element, err = describeType(t.Elem(), outer)
	case kind == reflect.Map && t.Key().Kind() == reflect.String:
		described.Kind = protocol.KindMap
		described.Element, err = describeType(t.Elem(), outer)
	case kind == reflect.Pointer && t.Elem().Kind() == reflect.Struct:
		return describeType(t.Elem(), outer)
	case kind == reflect.Struct && len(protocol.Members(t)) > 0:
		described.Kind = protocol.KindObject
		for _, member := range protocol.Members(t) {
			field, err := describeType(member.Field.Type, outer)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", member.Name, err)
			}
			described.Fields = append(described.Fields, &protocol.Field{Name: member.Name, Type: field})
		}
	default:
		err = fmt.Errorf("expressions have no type for %s; see sdk.Func for those that they have", t)
	}
	return described, err
}

func (f Function) call(ctx context.Context, args [][]byte) ([]byte, error) {
	types := f.paramTypes()
	if len(args) != len(types) {
		return nil, fmt.Errorf("%s takes %d arguments, not %d", f.name, len(types), len(args))
	}
	var in []reflect.Value
	if f.fn.Type().NumIn() > len(types) {
		in = append(in, reflect.ValueOf(ctx))
	}
	for i, arg := range args {
		value, err := protocol.Decode(arg, types[i])
		if err != nil {
			return nil, fmt.Errorf("%s: %w", f.params[i], err)
		}
		in = append(in, value)
	}
	out := f.fn.Call(in)
	if len(out) == 2 && !out[1].IsNil() {
		return nil, out[1].Interface().(error)
	}
	return protocol.Encode(out[0].Interface())
}
