package expression

import (
	"slices"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/parser"
)

// A Use is a place at which an expression reads a value.
type Use struct {
	// Path is the way to the value, on which a list stands for its items: `trace.events.tool`.
	Path string `expr:"path"`
	// Texts are those that `==`, `!=` or `in` compares it with there.
	Texts []string `expr:"texts"`
	// Parts are those that `contains`, `startsWith`, `endsWith` or `matches` looks for in it there.
	Parts []string `expr:"parts"`
}

// selectors are the functions of expr that give items of their first argument.
var selectors = []string{"filter", "find", "findLast", "first", "last", "reverse", "sort", "sortBy", "take", "uniq"}

// UsesIn returns the keys that some code reads, and the values that it compares with texts.
func UsesIn(code string) ([]Use, error) {
	tree, err := parser.Parse(code)
	if err != nil {
		return nil, err
	}
	o := originsIn(&tree.Node)
	uses := []Use{}
	walk(&tree.Node, func(node *ast.Node) {
		switch n := (*node).(type) {
		case *ast.MemberNode:
			uses = append(uses, Use{Path: o.path(n)})
		case *ast.BinaryNode:
			switch n.Operator {
			case "==", "!=", "in":
				uses = append(uses, Use{Path: o.path(n.Left), Texts: textsOf(n.Right)}, Use{Path: o.path(n.Right), Texts: textsOf(n.Left)})
			case "contains", "startsWith", "endsWith", "matches":
				uses = append(uses, Use{Path: o.path(n.Left), Parts: textsOf(n.Right)})
			}
		}
	})
	return slices.DeleteFunc(uses, func(use Use) bool { return use.Path == "" }), nil
}

func textsOf(node ast.Node) (texts []string) {
	switch n := node.(type) {
	case *ast.StringNode:
		return []string{n.Value}
	case *ast.ArrayNode:
		for _, item := range n.Nodes {
			texts = append(texts, textsOf(item)...)
		}
	}
	return texts
}

// origins holds the list of each # in a tree, and the value of each variable.
type origins map[ast.Node]ast.Node

func originsIn(root *ast.Node) origins {
	o := origins{}
	// The walk meets an inner scope first, and that keeps its claim.
	claim := func(scope *ast.Node, origin ast.Node, belongs func(ast.Node) bool) {
		walk(scope, func(node *ast.Node) {
			if o[*node] == nil && belongs(*node) {
				o[*node] = origin
			}
		})
	}
	walk(root, func(node *ast.Node) {
		switch n := (*node).(type) {
		case *ast.VariableDeclaratorNode:
			claim(&n.Expr, n.Value, func(node ast.Node) bool {
				name, ok := node.(*ast.IdentifierNode)
				return ok && name.Value == n.Name
			})
		case *ast.BuiltinNode:
			if hasPredicate(n) {
				claim(&n.Arguments[1], n.Arguments[0], func(node ast.Node) bool {
					pointer, ok := node.(*ast.PointerNode)
					return ok && pointer.Name == ""
				})
			}
		}
	})
	return o
}

func hasPredicate(call *ast.BuiltinNode) bool {
	if len(call.Arguments) < 2 {
		return false
	}
	_, ok := call.Arguments[1].(*ast.PredicateNode)
	return ok
}

// path returns [Use.Path] for a node, or "" if its value is computed.
func (o origins) path(node ast.Node) string {
	if origin := o[node]; origin != nil {
		return o.path(origin)
	}
	switch n := node.(type) {
	case *ast.IdentifierNode:
		return n.Value
	case *ast.ChainNode:
		return o.path(n.Node)
	case *ast.PredicateNode:
		return o.path(n.Node)
	case *ast.MemberNode:
		owner := o.path(n.Node)
		if key, ok := n.Property.(*ast.StringNode); ok && owner != "" {
			return owner + "." + key.Value
		}
		return owner
	case *ast.BuiltinNode:
		if n.Name == "map" && hasPredicate(n) {
			return o.path(n.Arguments[1])
		}
		if slices.Contains(selectors, n.Name) && len(n.Arguments) > 0 {
			return o.path(n.Arguments[0])
		}
	}
	return ""
}
