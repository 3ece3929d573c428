package expression

import (
	"reflect"

	"github.com/expr-lang/expr/ast"
)

// runVariable holds the [*Run]. It has a name that no expression can spell.
const runVariable = "the run"

// guard rewrites a checked tree so that loops watch the deadline, lazy facts are
// filled before they are read, and an unknown figure is never taken for a value.
func (u *unit) guard(root *ast.Node) {
	mayBeNil, figures := askedAboutNil(root), map[ast.Node]string{}
	walk(root, func(node *ast.Node) {
		if n, ok := (*node).(*ast.MemberNode); ok {
			u.checkField(n)
			if isFigure(n.Type()) {
				figures[n] = written(n) // A tree with hooks in it cannot be printed.
			}
		}
	})
	walk(root, func(node *ast.Node) {
		switch n := (*node).(type) {
		case *ast.PredicateNode:
			n.Node = hook(n.Node, tick, n.Node, &ast.IdentifierNode{Value: runVariable})
		case *ast.MemberNode:
			guardMember(node, n, mayBeNil[n], figures[n])
			if mayBeNil[n] && isTextOfFact(n) {
				replace(node, hook(&ast.NilNode{}, nilIfEmpty, *node, &ast.NilNode{}))
			}
		case *ast.SliceNode:
			guardSlice(node, n)
		case *ast.BuiltinNode:
			guardList(n.Name, n.Arguments)
		case *ast.BinaryNode:
			guardEmptyText(n)
			guardEmptyList(n)
			guardFallback(node, n)
			guardOperator(node, n)
		case *ast.CallNode:
			u.program.calls = true
			guardList(n.Callee.String(), n.Arguments)
			u.guardCall(n)
		}
	})
}

// isFigure reports whether t is a number or the like that may be unknown.
func isFigure(t reflect.Type) bool {
	return t.Kind() == reflect.Pointer && t.Elem().Kind() != reflect.Struct && t.Elem().Kind() != reflect.String
}

func isTextOfFact(n *ast.MemberNode) bool {
	return indirect(n.Node.Type()).Kind() == reflect.Struct && n.Type() == reflect.TypeFor[string]()
}

func guardMember(node *ast.Node, n *ast.MemberNode, mayBeNil bool, figure string) {
	base := indirect(n.Node.Type())
	name, named := n.Property.(*ast.StringNode)
	_, isKeyRead := n.Node.(*ast.MemberNode)
	isComputed := base.Kind() == reflect.Interface && !named && !n.Optional
	switch {
	case mayBeNil && (base.Kind() == reflect.Map || isComputed):
		// A missing key reads as the zero value, unless the expression asks about nil.
		replace(node, hook(&ast.NilNode{}, Get, n.Node, n.Property))
	case isComputed:
		replace(node, hook(&ast.NilNode{}, member, n.Node, n.Property))
	case isTableOfFacts(base):
		*node = hook(n, entry, n.Node, n.Property)
	case base.Kind() == reflect.Interface && !named:
		n.Node = hook(n.Node, nilIfText, n.Node, &ast.NilNode{})
	case !named:
	case base.Kind() == reflect.Interface && isKeyRead:
		// What is missing has no keys either.
		n.Node = hook(n.Node, need, hook(n.Node, orElse, n.Node, &ast.ConstantNode{Value: map[string]any{}}), name)
	case base.Kind() == reflect.Interface:
		n.Node = hook(n.Node, need, n.Node, name)
	case lazyField(base, name.Value) != nil:
		n.Node = hook(n.Node, filled, n.Node, &ast.ConstantNode{Value: lazyField(base, name.Value)})
	case figure != "" && !mayBeNil:
		*node = hook(n, known, n, &ast.StringNode{Value: figure})
	}
}

func guardOperator(node *ast.Node, n *ast.BinaryNode) {
	right, _ := constant(n.Right)
	list, isList := right.([]string)
	switch {
	case n.Operator == "matches":
		*node = hook(n, matches, n.Left, n.Right)
	case n.Operator == "in" && isList && n.Left.Type() == reflect.TypeFor[string]():
		*node = hook(n, isAmong, n.Left, &ast.ConstantNode{Value: list})
	}
}

// guardCall checks a call's arguments, prepares the constant ones, and adds the run.
func (u *unit) guardCall(call *ast.CallNode) {
	name, ok := call.Callee.(*ast.IdentifierNode)
	if !ok || u.functions[name.Value] == nil || u.functions[name.Value].Unchecked {
		return
	}
	f := u.functions[name.Value]
	if len(call.Arguments) != len(f.Params) {
		u.fail(name, "%s is given %d arguments; it is %s", name.Value, len(call.Arguments), f.Signature())
		return
	}
	for i, param := range f.Params {
		argument := call.Arguments[i]
		if !param.accepts(argument.Type()) {
			u.fail(argument, "%s wants %s for %s, not %s", name.Value, param.typeName(), param.Name, TypeName(argument.Type()))
		} else if err := param.refuses(argument); err != nil {
			u.fail(argument, "%s: %w", name.Value, err)
		} else if value, ok := constant(argument); ok {
			ready, err := param.prepare(value)
			if err != nil {
				u.fail(argument, "%s: %w", name.Value, err)
			}
			replace(&call.Arguments[i], &ast.ConstantNode{Value: &prepared{ready}})
		}
	}
	call.Callee = &ast.IdentifierNode{Value: name.Value} // Untyped, so that expr leaves the arguments alone.
	call.Arguments = append(call.Arguments, &ast.IdentifierNode{Value: runVariable})
}

func (p Param) refuses(argument ast.Node) error {
	if value, ok := constant(argument); ok && p.RefuseConstant != nil {
		_, isParameter := argument.(*ast.ConstantNode)
		return p.RefuseConstant(value, !isParameter)
	}
	member, ok := argument.(*ast.MemberNode)
	if !ok || p.RefuseField == nil || member.Type().Kind() != reflect.String {
		return nil
	}
	if name, ok := member.Property.(*ast.StringNode); ok {
		return p.RefuseField(name.Value)
	}
	return nil
}

// constant returns the value of a node that is the same in every run, and nil for any other.
func constant(node ast.Node) (any, bool) {
	switch n := node.(type) {
	case *ast.StringNode:
		return n.Value, true
	case *ast.ConstantNode:
		return n.Value, true
	case *ast.ArrayNode:
		items := make([]any, len(n.Nodes))
		for i, item := range n.Nodes {
			value, ok := constant(item)
			if !ok {
				return nil, false
			}
			items[i] = value
		}
		return items, true
	case *ast.MapNode:
		return constantTable(n)
	case *ast.BinaryNode:
		left, _ := constant(n.Left)
		right, _ := constant(n.Right)
		a, leftText := left.(string)
		b, rightText := right.(string)
		if n.Operator == "+" && leftText && rightText {
			return a + b, true
		}
	}
	return nil, false
}

func constantTable(n *ast.MapNode) (any, bool) {
	table := make(map[string]any, len(n.Pairs))
	for _, node := range n.Pairs {
		pair := node.(*ast.PairNode)
		key, isNamed := pair.Key.(*ast.StringNode)
		value, isConstant := constant(pair.Value)
		if !isNamed || !isConstant {
			return nil, false
		}
		table[key.Value] = value
	}
	return table, true
}
