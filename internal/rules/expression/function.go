package expression

import (
	"fmt"
	"reflect"
	"strings"
)

// A Function is something that expressions can call.
type Function struct {
	// Name is how a call spells it, and Doc says what it returns.
	Name, Doc string
	// Params are all required.
	Params []Param
	// Result is the type of what Call returns.
	Result reflect.Type
	// Call receives an argument per parameter, converted and prepared.
	Call func(run *Run, args []any) (any, error)
	// Unchecked marks a stand-in for a function that is not known yet. It lets
	// the rest of an expression be checked; the program cannot be run.
	Unchecked bool

	// resultOf, if set, gives the result's type from that of the first argument.
	resultOf func(reflect.Type) reflect.Type
}

// A Param is a parameter of a [Function].
type Param struct {
	// Name stands for it in signatures and errors.
	Name string
	// Type is what the argument is converted to.
	Type reflect.Type
	// Accepts, if set, says which types are allowed. The argument is then passed as it is.
	Accepts func(reflect.Type) bool
	// Wants describes what Accepts allows, if the name of Type does not.
	Wants string
	// Prepare, if set, turns the argument into what Call receives. A constant is
	// prepared once, and a mistake in it is found when the pack loads.
	Prepare func(any) (any, error)
	// RefuseField, if set, judges an argument that is a string field of a fact, by that field's name.
	RefuseField func(name string) error
	// RefuseConstant, if set, judges a constant argument. It is a literal unless it comes from a parameter.
	RefuseConstant func(value any, isLiteral bool) error
}

// prepared is a constant argument that needs no more work.
type prepared struct{ value any }

// Signature returns the way that the function is written in a reference.
func (f *Function) Signature() string {
	params := make([]string, len(f.Params))
	for i, param := range f.Params {
		params[i] = param.Name + ": " + param.typeName()
	}
	return fmt.Sprintf("%s(%s) → %s", f.Name, strings.Join(params, ", "), TypeName(f.Result))
}

func (f *Function) resultType(args []reflect.Type) (reflect.Type, error) {
	if f.resultOf != nil && len(args) > 0 && args[0] != nil {
		return f.resultOf(args[0]), nil
	}
	return f.Result, nil
}

func (f *Function) invoke(args ...any) (any, error) {
	run := args[len(args)-1].(*Run)
	if err := run.Err(); err != nil {
		return nil, err
	}
	args = args[:len(args)-1]
	for i, param := range f.Params {
		if ready, ok := args[i].(*prepared); ok {
			args[i] = ready.value
			continue
		}
		argument, err := param.prepare(args[i])
		if err != nil {
			return nil, fmt.Errorf("%s: %s: %w", f.Name, param.Name, err)
		}
		args[i] = argument
	}
	return f.Call(run, args)
}

func (p Param) typeName() string {
	if p.Wants != "" {
		return p.Wants
	}
	return TypeName(p.Type)
}

func (p Param) accepts(t reflect.Type) bool {
	if p.Accepts != nil {
		return t.Kind() == reflect.Interface || p.Accepts(t)
	}
	return convertible(t, p.Type)
}

func (p Param) prepare(value any) (any, error) {
	if p.Accepts == nil {
		converted, err := Convert(value, p.Type)
		if err != nil {
			return nil, err
		}
		value = converted.Interface()
	} else if value == nil || !p.Accepts(reflect.TypeOf(value)) {
		return nil, fmt.Errorf("want %s, not %s", p.typeName(), describe(value))
	}
	if p.Prepare != nil {
		return p.Prepare(value)
	}
	return value, nil
}

// convertible reports whether [Convert] can succeed for some value of type from.
func convertible(from, to reflect.Type) bool {
	switch {
	case from.Kind() == reflect.Interface, from.AssignableTo(to):
		return true
	case from.Kind() == reflect.Pointer:
		return convertible(from.Elem(), to)
	case from.Kind() == to.Kind() && (to.Kind() == reflect.Slice || to.Kind() == reflect.Map):
		return convertible(from.Elem(), to.Elem())
	}
	return from.Kind() == reflect.Int && to.Kind() == reflect.Float64
}

// Convert returns value as type to. It converts lists and maps item by item and
// whole numbers between int and float, and nothing else.
func Convert(value any, to reflect.Type) (reflect.Value, error) {
	v := reflect.ValueOf(value)
	switch {
	case value == nil:
		if to.Kind() == reflect.Interface {
			return reflect.Zero(to), nil
		}
	case v.Type().AssignableTo(to):
		return v, nil
	case v.Kind() == reflect.Pointer && !v.IsNil():
		return Convert(v.Elem().Interface(), to)
	case v.CanInt() && (to.Kind() == reflect.Int || to.Kind() == reflect.Float64),
		v.CanFloat() && to.Kind() == reflect.Int && v.Float() == float64(int(v.Float())):
		return v.Convert(to), nil
	case v.Kind() == reflect.Slice && to.Kind() == reflect.Slice:
		list := reflect.MakeSlice(to, v.Len(), v.Len())
		for i := range v.Len() {
			item, err := Convert(v.Index(i).Interface(), to.Elem())
			if err != nil {
				return v, err
			}
			list.Index(i).Set(item)
		}
		return list, nil
	case v.Kind() == reflect.Map && to.Kind() == reflect.Map:
		table := reflect.MakeMap(to)
		for _, key := range sortedKeys(v) {
			item, err := Convert(v.MapIndex(key).Interface(), to.Elem())
			if err != nil {
				return v, err
			}
			table.SetMapIndex(reflect.ValueOf(Format(key.Interface())), item)
		}
		return table, nil
	}
	return v, fmt.Errorf("want %s, not %s", TypeName(to), describe(value))
}

func describe(value any) string {
	if value == nil {
		return "nil"
	}
	return TypeName(reflect.TypeOf(value))
}
