package expression

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/checker/nature"
)

// listFunctions are those of expr that go through the items of their first argument.
var listFunctions = []string{
	"all", "any", "none", "one", "filter", "map", "count", "sum", "reduce", "groupBy", "sortBy",
	"find", "findIndex", "findLast", "findLastIndex", "join", "flatten", "first", "last",
}

// askedAboutNil returns the nodes whose value is compared with nil, or stands before "??".
// In those places a missing value has to be nil, and not the empty value of its type.
func askedAboutNil(root *ast.Node) map[ast.Node]bool {
	q := nilQuestions{asked: map[ast.Node]bool{}, values: map[string]ast.Node{}}
	walk(root, func(node *ast.Node) {
		if let, ok := (*node).(*ast.VariableDeclaratorNode); ok {
			q.values[let.Name] = let.Value
		}
	})
	walk(root, func(node *ast.Node) {
		if n, ok := (*node).(*ast.BinaryNode); ok {
			if isNil(n.Right) || n.Operator == "??" {
				q.ask(n.Left)
			} else if isNil(n.Left) {
				q.ask(n.Right)
			}
		}
	})
	// What may now be nil loses its type, since expr would take the value's word for it.
	walk(root, func(node *ast.Node) {
		if name, ok := (*node).(*ast.IdentifierNode); ok && q.asked[q.values[name.Value]] && name.Type().Kind() == reflect.String {
			name.SetNature(nature.Nature{})
		}
	})
	return q.asked
}

type nilQuestions struct {
	asked map[ast.Node]bool
	// values holds what each variable is bound to. Their names are unique.
	values map[string]ast.Node
}

// ask marks a node, and each that it may take its value from.
func (q nilQuestions) ask(node ast.Node) {
	if node == nil || q.asked[node] {
		return
	}
	q.asked[node] = true
	switch n := node.(type) {
	case *ast.ChainNode:
		q.ask(n.Node)
	case *ast.MemberNode:
		if n.Optional {
			q.ask(n.Node)
		}
	case *ast.IdentifierNode:
		q.ask(q.values[n.Value])
	case *ast.VariableDeclaratorNode:
		q.ask(n.Expr)
	case *ast.ConditionalNode:
		q.ask(n.Exp1)
		q.ask(n.Exp2)
	case *ast.BinaryNode:
		if n.Operator == "??" {
			q.ask(n.Right)
		}
	}
}

func isNil(node ast.Node) bool {
	_, ok := node.(*ast.NilNode)
	return ok
}

func isUntyped(node ast.Node) bool { return node.Type().Kind() == reflect.Interface }

// guardList lets a function of lists take a missing value for an empty list.
func guardList(function string, arguments []ast.Node) {
	if len(arguments) == 0 || !isUntyped(arguments[0]) {
		return
	}
	list := arguments[0]
	if function == "len" {
		arguments[0] = hook(list, orElse, list, &ast.StringNode{})
	} else if slices.Contains(listFunctions, function) {
		arguments[0] = hook(list, asList, list, &ast.StringNode{Value: function})
	}
}

// guardEmptyText makes a missing value equal to "", as it is in a map of strings.
func guardEmptyText(n *ast.BinaryNode) {
	if n.Operator != "==" && n.Operator != "!=" {
		return
	}
	isEmpty := func(node ast.Node) bool {
		text, ok := node.(*ast.StringNode)
		return ok && text.Value == ""
	}
	if isUntyped(n.Left) && isEmpty(n.Right) {
		n.Left = hook(n.Left, orElse, n.Left, &ast.StringNode{})
	} else if isUntyped(n.Right) && isEmpty(n.Left) {
		n.Right = hook(n.Right, orElse, n.Right, &ast.StringNode{})
	}
}

// guardEmptyList makes any list without items equal to []. The language knows that only of lists of texts and numbers.
func guardEmptyList(n *ast.BinaryNode) {
	if n.Operator != "==" && n.Operator != "!=" {
		return
	}
	isEmpty := func(node ast.Node) bool {
		list, ok := node.(*ast.ArrayNode)
		return ok && len(list.Nodes) == 0
	}
	if isEmpty(n.Right) {
		n.Left = hook(n.Left, orEmptyList, n.Left, &ast.NilNode{})
	} else if isEmpty(n.Left) {
		n.Right = hook(n.Right, orEmptyList, n.Right, &ast.NilNode{})
	}
}

// orEmptyList passes on a value, or [] for a list of any type that has no item.
func orEmptyList(value, _ any) any {
	if list := reflect.ValueOf(value); list.Kind() == reflect.Slice && list.Len() == 0 {
		return []any{}
	}
	return value
}

// orElse passes on a value, or the fallback for nil.
func orElse(value, fallback any) any {
	if value == nil {
		return fallback
	}
	return value
}

// member reads a key of a value whose type only a run can tell.
func member(from, key any) any {
	if from != nil && isTableOfFacts(reflect.TypeOf(from)) {
		return entry(from, key)
	}
	return Get(from, key)
}

// nilIfEmpty passes on the text of a fact, which is "" where there is none.
func nilIfEmpty(text, _ any) any {
	if text == "" {
		return nil
	}
	return text
}

// asList passes on the list that a function is given.
func asList(value, function any) any {
	if value == nil {
		return []any{}
	}
	if kind := indirect(reflect.TypeOf(value)).Kind(); kind != reflect.Slice && kind != reflect.Array {
		panic(fmt.Errorf("%s wants a list, not %s", function, describe(value)))
	}
	return value
}
