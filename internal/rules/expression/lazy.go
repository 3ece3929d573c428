package expression

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/expr-lang/expr/ast"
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

// A boxed is a fact on its way through "??", which would copy it and so leave its lazy fields empty.
type boxed struct{ fact any }

// guardFallback keeps the facts that pass through "??" behind their pointers.
func guardFallback(node *ast.Node, n *ast.BinaryNode) {
	mayBeFact := func(operand ast.Node) bool { return isUntyped(operand) || hasLazyField(indirect(operand.Type())) }
	if n.Operator != "??" || !mayBeFact(n.Left) && !mayBeFact(n.Right) {
		return
	}
	n.Left = hook(n.Left, box, n.Left, &ast.NilNode{})
	n.Right = hook(n.Right, box, n.Right, &ast.NilNode{})
	*node = hook(n, unbox, n, &ast.NilNode{})
}

func box(value, _ any) any {
	if v := reflect.ValueOf(value); v.Kind() == reflect.Pointer && v.Elem().Kind() == reflect.Struct {
		return boxed{value}
	}
	return value
}

func unbox(value, _ any) any {
	if b, ok := value.(boxed); ok {
		return b.fact
	}
	return value
}
