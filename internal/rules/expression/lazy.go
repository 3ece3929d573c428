package expression

import (
	"fmt"
	"reflect"
	"slices"
)

// CheckFacts returns an error for a lazy field, in some struct types or in any fact
// within them, that could not be filled.
//
// A field tagged `lazy:"NeedLines"` is filled by the method NeedLines, which is called before
// each read. The method has no parameter and no result, and its fact is held by a pointer.
func CheckFacts(roots ...reflect.Type) error {
	for _, root := range roots {
		if hasLazyField(root) {
			return fmt.Errorf("%s has a lazy field, which a variable cannot be; move it into a fact", root)
		}
	}
	for _, t := range FactTypes(roots...) {
		for _, field := range Fields(t) {
			if field.lazy && !field.filler.IsValid() {
				return fmt.Errorf("the lazy tag of %s.%s names %q; it must name an exported method without parameters or results",
					t, field.Go.Name, field.Go.Tag.Get("lazy"))
			}
			if held := itemType(field.Go.Type); hasLazyField(held) {
				return fmt.Errorf("%s.%s holds a copy of %s, whose lazy fields cannot be filled; hold a pointer", t, field.Go.Name, held)
			}
		}
	}
	return nil
}

func hasLazyField(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && slices.ContainsFunc(Fields(t), func(f Field) bool { return f.lazy })
}

// fillerOf returns a method of a fact as a function of its pointer, or the zero Value if none fits.
func fillerOf(fact reflect.Type, name string) reflect.Value {
	method, ok := reflect.PointerTo(fact).MethodByName(name)
	if !ok || method.Type.NumIn() != 1 || method.Type.NumOut() != 0 {
		return reflect.Value{}
	}
	return method.Func
}

// lazyField returns the lazy field of a name in a struct type, or nil.
func lazyField(t reflect.Type, name string) *Field {
	if t.Kind() != reflect.Struct {
		return nil
	}
	fields := Fields(t)
	for i := range fields {
		if fields[i].lazy && fields[i].Name == name {
			return &fields[i]
		}
	}
	return nil
}

// fill has a fact work out the field, if that is lazy.
func (f *Field) fill(fact any) {
	if v := reflect.ValueOf(fact); f.lazy && v.Kind() == reflect.Pointer && !v.IsNil() {
		f.filler.Call([]reflect.Value{v})
	}
}
