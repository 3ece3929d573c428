package expression

import (
	"reflect"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"
)

// A FieldSet holds fields of facts, each with whether an expression names it. It errs on the side of holding too many.
type FieldSet map[fieldOf]bool

// A fieldOf is a field's name in expressions. Its owner is nil if only a run can tell.
type fieldOf struct {
	owner reflect.Type
	name  string
}

// Has reports whether the set holds a field of a struct type.
func (s FieldSet) Has(owner reflect.Type, name string) bool {
	_, isPartOfWhole := s[fieldOf{owner, name}]
	return isPartOfWhole || s.Names(owner, name)
}

// Names is [FieldSet.Has] without the fields that are read only as part of a whole fact.
func (s FieldSet) Names(owner reflect.Type, name string) bool {
	return s[fieldOf{owner, name}] || s[fieldOf{nil, name}]
}

// fieldsRead returns the fields that a checked tree names, and all those of each
// fact that it turns into data or hands to a provider.
func fieldsRead(root *ast.Node) FieldSet {
	set := FieldSet{}
	walk(root, func(node *ast.Node) {
		switch n := (*node).(type) {
		case *ast.MemberNode:
			set.addMember(n)
		case *ast.BuiltinNode:
			set.addCall(n.Name, n.Arguments)
		case *ast.CallNode:
			set.addCall(n.Callee.String(), n.Arguments)
		}
	})
	return set
}

func (s FieldSet) addMember(n *ast.MemberNode) {
	owner := indirect(n.Node.Type())
	name, named := n.Property.(*ast.StringNode)
	switch {
	case named && owner.Kind() == reflect.Struct:
		s[fieldOf{owner, name.Value}] = true
	case named && owner.Kind() == reflect.Interface:
		s[fieldOf{nil, name.Value}] = true
	case owner.Kind() == reflect.Struct:
		s.addAll(owner)
	}
}

func (s FieldSet) addCall(function string, arguments []ast.Node) {
	isProvider := strings.Contains(function, ".")
	if !isProvider && !slices.Contains([]string{"toJSON", "string", "get"}, function) {
		return
	}
	for _, argument := range arguments {
		s.addValue(argument)
	}
}

// addValue adds all that a value holds. If its type is not known, it may hold any fact that it was made from.
func (s FieldSet) addValue(value ast.Node) {
	if !s.addAll(value.Type()) {
		return
	}
	isOwner := map[ast.Node]bool{}
	walk(&value, func(node *ast.Node) {
		if member, ok := (*node).(*ast.MemberNode); ok {
			isOwner[member.Node] = true
		}
	})
	walk(&value, func(node *ast.Node) {
		if !isOwner[*node] {
			s.addAll((*node).Type())
		}
	})
}

// addAll adds every field within a type, and reports whether the type's items are of an unknown one.
func (s FieldSet) addAll(t reflect.Type) (unknown bool) {
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Map:
		return s.addAll(t.Elem())
	case reflect.Struct:
		for _, field := range Fields(t) {
			key := fieldOf{t, field.Name}
			if _, isKnown := s[key]; !isKnown {
				s[key] = false
				s.addAll(field.Go.Type)
			}
		}
	}
	return t.Kind() == reflect.Interface
}
