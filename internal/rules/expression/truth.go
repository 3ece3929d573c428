package expression

import (
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"
)

// A truth is what the form of a condition shows of its value.
type truth int

const (
	never truth = iota - 1
	depends
	always
)

// truthOf judges a checked tree. It errs on the side of [depends].
func truthOf(node ast.Node) truth {
	switch n := node.(type) {
	case *ast.BoolNode:
		return truthFrom(n.Value, !n.Value)
	case *ast.UnaryNode:
		return -truthOf(n.Node) // The only operator on a condition is "not".
	case *ast.VariableDeclaratorNode:
		return truthOf(n.Expr)
	case *ast.PredicateNode:
		return truthOf(n.Node)
	case *ast.ConditionalNode:
		first, second := truthOf(n.Exp1), truthOf(n.Exp2)
		return truthFrom(min(first, second) == always, max(first, second) == never)
	case *ast.BuiltinNode:
		return truthOverList(n)
	case *ast.BinaryNode:
		return truthOfOperator(n)
	}
	return depends
}

func truthFrom(isAlways, isNever bool) truth {
	switch {
	case isAlways:
		return always
	case isNever:
		return never
	}
	return depends
}

func truthOverList(call *ast.BuiltinNode) truth {
	if len(call.Arguments) != 2 {
		return depends
	}
	isEmpty, ofItem := isEmptyList(call.Arguments[0]), truthOf(call.Arguments[1])
	switch call.Name {
	case "all":
		return truthFrom(isEmpty || ofItem == always, false)
	case "none":
		return truthFrom(isEmpty || ofItem == never, false)
	case "any", "one":
		return truthFrom(false, isEmpty || ofItem == never)
	}
	return depends
}

func isEmptyList(node ast.Node) bool {
	if list, ok := node.(*ast.ArrayNode); ok {
		return len(list.Nodes) == 0
	}
	return selectsNothing(node, "filter")
}

// selectsNothing reports whether a node calls a function with a condition that no item meets.
func selectsNothing(node ast.Node, function string) bool {
	call, ok := node.(*ast.BuiltinNode)
	return ok && call.Name == function && len(call.Arguments) == 2 && truthOf(call.Arguments[1]) == never
}

func truthOfOperator(n *ast.BinaryNode) truth {
	switch n.Operator {
	case "||", "or":
		return truthOfChain(operands(n, "||", "or"), "!=", always)
	case "&&", "and":
		return truthOfChain(operands(n, "&&", "and"), "==", never)
	case "in":
		return truthFrom(false, isEmptyList(n.Right))
	case "contains", "startsWith", "endsWith":
		part, _ := constant(n.Right)
		return truthFrom(part == "", isOfOtherCase(n.Left, n.Right))
	case "matches":
		pattern, _ := constant(n.Right)
		return truthFrom(pattern == "" || pattern == ".*", false)
	case "==":
		return truthOfEqual(n.Left, n.Right)
	case "!=":
		return -truthOfEqual(n.Left, n.Right)
	case "<":
		return truthOfLess(n.Left, n.Right)
	case ">":
		return truthOfLess(n.Right, n.Left)
	case "<=":
		return -truthOfLess(n.Right, n.Left)
	case ">=":
		return -truthOfLess(n.Left, n.Right)
	}
	return depends
}

func operands(node ast.Node, operators ...string) []ast.Node {
	if n, ok := node.(*ast.BinaryNode); ok && slices.Contains(operators, n.Operator) {
		return append(operands(n.Left, operators...), operands(n.Right, operators...)...)
	}
	return []ast.Node{node}
}

// truthOfChain judges the operands of || or &&. One whose truth is the settling one settles the chain.
// So do two that compare one value with different texts, as in x != "a" || x != "b".
func truthOfChain(chain []ast.Node, comparison string, settling truth) truth {
	result := -settling
	comparedWith := map[string]string{}
	for _, operand := range chain {
		switch truthOf(operand) {
		case settling:
			return settling
		case depends:
			result = depends
		}
		if n, ok := operand.(*ast.BinaryNode); ok && n.Operator == comparison {
			if text, ok := n.Right.(*ast.StringNode); ok {
				if earlier, ok := comparedWith[n.Left.String()]; ok && earlier != text.Value {
					return settling
				}
				comparedWith[n.Left.String()] = text.Value
			}
		}
	}
	return result
}

func truthOfEqual(left, right ast.Node) truth {
	a, b := rangeOf(left), rangeOf(right)
	switch {
	case isNil(right):
		return truthFrom(selectsNothing(left, "find"), isComputedList(left) || isTextField(left))
	case isOfOtherCase(left, right):
		return never
	case right.Type().Kind() == reflect.Bool && truthOf(right) != depends:
		return truthOf(left) * truthOf(right)
	}
	return truthFrom(a.least == b.most && a.most == b.least || left.String() == right.String(), a.most < b.least || b.most < a.least)
}

// isOfOtherCase reports whether a constant has a letter that lower() or upper() has taken out of a text.
func isOfOtherCase(text, part ast.Node) bool {
	call, isCall := text.(*ast.BuiltinNode)
	wanted, isConstant := part.(*ast.StringNode)
	if !isCall || !isConstant {
		return false
	}
	return call.Name == "lower" && strings.ToLower(wanted.Value) != wanted.Value ||
		call.Name == "upper" && strings.ToUpper(wanted.Value) != wanted.Value
}

func isComputedList(node ast.Node) bool {
	call, ok := node.(*ast.BuiltinNode)
	return ok && (call.Name == "filter" || call.Name == "map")
}

// isTextField reports whether a node is a fact's own text, such as trace.output, which may be empty but not nil.
func isTextField(node ast.Node) bool {
	member, ok := node.(*ast.MemberNode)
	if !ok || member.Type().Kind() != reflect.String {
		return false
	}
	fact, ok := member.Node.(*ast.IdentifierNode)
	return ok && fact.Type().Kind() != reflect.Map
}

func truthOfLess(left, right ast.Node) truth {
	a, b := rangeOf(left), rangeOf(right)
	return truthFrom(a.most < b.least, a.least >= b.most)
}

// A numberRange bounds a value, if that is a number.
type numberRange struct{ least, most float64 }

func rangeOf(node ast.Node) numberRange {
	switch n := node.(type) {
	case *ast.IntegerNode:
		return numberRange{float64(n.Value), float64(n.Value)}
	case *ast.UnaryNode:
		if inner := rangeOf(n.Node); n.Operator == "-" {
			return numberRange{-inner.most, -inner.least}
		}
	case *ast.BuiltinNode:
		return rangeOfCall(n, n.Name, n.Arguments)
	case *ast.CallNode:
		return rangeOfCall(n, n.Callee.String(), n.Arguments)
	}
	return numberRange{math.Inf(-1), math.Inf(1)}
}

func rangeOfCall(call ast.Node, function string, arguments []ast.Node) numberRange {
	switch {
	case selectsNothing(call, "count"), function == "len" && len(arguments) == 1 && isEmptyList(arguments[0]):
		return numberRange{}
	case function == "len", function == "count":
		return numberRange{0, math.Inf(1)}
	case function == "indexOf", function == "lastIndexOf":
		return numberRange{-1, math.Inf(1)}
	}
	return numberRange{math.Inf(-1), math.Inf(1)}
}
