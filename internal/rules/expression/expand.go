package expression

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"

	"github.com/skillcheck/skillcheck/internal/text/search"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// maxExpansions bounds macros that each use another several times.
const maxExpansions = 500

type visitor func(*ast.Node)

func (v visitor) Visit(node *ast.Node) { v(node) }

// walk visits children before their parent.
func walk(root *ast.Node, visit func(*ast.Node)) { ast.Walk(root, visitor(visit)) }

func replace(node *ast.Node, with ast.Node) {
	with.SetLocation((*node).Location())
	*node = with
}

func (u *unit) parse(text Text) *parser.Tree {
	tree, err := parser.ParseWithConfig(text.Code, u.config)
	if err != nil {
		u.err = sources{text}.locate(err)
		return nil
	}
	if !unshare(text.Code, &tree.Node) {
		u.err = source.Errorf(text.At(), "the expression is too large with its chained comparisons and ?: written out")
		return nil
	}
	shift := len(u.program.sources) * sourceStride
	u.program.sources = append(u.program.sources, text)
	walk(&tree.Node, func(node *ast.Node) {
		at := (*node).Location()
		(*node).SetLocation(file.Location{From: at.From + shift, To: at.To + shift})
		if let, ok := (*node).(*ast.VariableDeclaratorNode); ok {
			let.Name = u.rename(let.Name, &let.Expr)
		}
	})
	return tree
}

// renameMark starts the suffix of a renamed variable. No user can write it.
const renameMark = "′"

// rename gives a variable a name of its own within its scope. So it cannot clash
// with one around a macro's use, nor with a function or fact of a later release.
func (u *unit) rename(name string, scope *ast.Node) string {
	u.renamed++
	unique := fmt.Sprint(name, renameMark, u.renamed)
	walk(scope, func(node *ast.Node) {
		switch n := (*node).(type) {
		case *ast.IdentifierNode:
			if n.Value == name {
				n.Value = unique
			}
		case *ast.CallNode:
			if callee, ok := n.Callee.(*ast.IdentifierNode); ok && callee.Value == unique {
				callee.Value = name // Only a function can be called.
			}
		}
	})
	return unique
}

// written returns a node's code with the variables under their own names.
func written(node ast.Node) string {
	parts := strings.Split(node.String(), renameMark)
	for i := 1; i < len(parts); i++ {
		parts[i] = strings.TrimLeft(parts[i], "0123456789")
	}
	return strings.Join(parts, "")
}

// expand writes out parameters and macros, and resolves calls into namespaces.
func (u *unit) expand(root *ast.Node) {
	isNamespace := namespacesIn(root)
	walk(root, func(node *ast.Node) {
		if u.err != nil || isNamespace[*node] {
			return
		}
		switch n := (*node).(type) {
		case *ast.IdentifierNode:
			if macro, ok := u.env.Macros[n.Value]; ok && len(macro.Params) == 0 {
				u.expandMacro(node, n.Value, nil)
			} else if _, ok := u.env.Variables[n.Value]; ok {
				u.program.Reads[n.Value] = true
			}
		case *ast.MemberNode:
			u.expandParam(node, n)
		case *ast.CallNode:
			u.expandCall(node, n)
		case *ast.BinaryNode:
			u.expandMatch(n)
			u.checkContains(n)
		case *ast.StringNode:
			if strings.Contains(n.Value, "\b") {
				u.fail(n, "\\b in quotes is a backspace; write the pattern between backticks")
			}
		}
	})
}

// namespacesIn returns the names that stand before the dot of a call. Facts have no methods,
// so such a name is a provider's, even where a fact or a definition has it too.
func namespacesIn(root *ast.Node) map[ast.Node]bool {
	names := map[ast.Node]bool{}
	walk(root, func(node *ast.Node) {
		if call, ok := (*node).(*ast.CallNode); ok {
			if callee, ok := call.Callee.(*ast.MemberNode); ok {
				_, names[callee.Node] = callee.Node.(*ast.IdentifierNode)
			}
		}
	})
	return names
}

// expandMatch hides a constant pattern from expr, which would compile it twice
// whether or not it is ever used. guardOperator then puts it to work.
func (u *unit) expandMatch(n *ast.BinaryNode) {
	if n.Operator != "matches" {
		return
	}
	value, _ := constant(n.Right)
	pattern, isConstant := value.(string)
	if !isConstant {
		return
	}
	err := search.CheckWrittenRE2(pattern)
	if err == nil && !u.env.Tested {
		_, err = search.Compile(pattern)
	}
	if err != nil {
		u.fail(n.Right, "%w", err)
	}
	replace(&n.Right, &ast.ConstantNode{Value: pattern})
}

// checkContains refuses a pattern such as /sorry/i where a plain text is looked for.
func (u *unit) checkContains(n *ast.BinaryNode) {
	sought, isText := n.Right.(*ast.StringNode)
	if n.Operator != "contains" || !isText {
		return
	}
	if strings.HasPrefix(sought.Value, "/") && strings.HasSuffix(sought.Value, "/i") && strings.Count(sought.Value, "/") == 2 {
		u.fail(sought, "contains looks for plain text, slashes and all; write matches, and (?i) for any letter case")
	}
}

func (u *unit) expandParam(node *ast.Node, n *ast.MemberNode) {
	base, isName := n.Node.(*ast.IdentifierNode)
	key, named := n.Property.(*ast.StringNode)
	if !isName || base.Value != "params" {
		return
	}
	if !named {
		u.fail(n, "a parameter is read by its name, as in params.max_bytes")
		return
	}
	value, ok := u.env.Params[key.Value]
	if !ok {
		u.fail(n, "unknown parameter %q%s", key.Value, source.DidYouMean(key.Value, slices.Sorted(maps.Keys(u.env.Params))))
		return
	}
	u.program.Reads["params."+key.Value] = true
	if text, ok := value.(string); ok {
		replace(node, &ast.StringNode{Value: text}) // Only this kind of node is compiled ahead as a pattern.
	} else {
		replace(node, &ast.ConstantNode{Value: value})
	}
}

func (u *unit) expandCall(node *ast.Node, call *ast.CallNode) {
	switch callee := call.Callee.(type) {
	case *ast.IdentifierNode:
		if _, ok := u.env.Macros[callee.Value]; ok {
			u.expandMacro(node, callee.Value, call.Arguments)
		} else if u.functions[callee.Value] == nil && u.config.Builtins[callee.Value] == nil {
			u.fail(callee, "unknown function %q%s", callee.Value, source.DidYouMean(callee.Value, u.names()))
		}
	case *ast.MemberNode:
		u.resolveInNamespace(call, callee)
	default:
		u.fail(call, "%s is not a function", written(call.Callee))
	}
}

func (u *unit) resolveInNamespace(call *ast.CallNode, callee *ast.MemberNode) {
	namespace, isName := callee.Node.(*ast.IdentifierNode)
	name, named := callee.Property.(*ast.StringNode)
	const noMethods = "facts have no methods; write f(x) or x | f() in place of x.f()"
	if !isName || !named || strings.Contains(namespace.Value, renameMark) {
		u.fail(callee, noMethods)
		return
	}
	_, isFact := u.env.Variables[namespace.Value]
	_, isDefined := u.env.Macros[namespace.Value]
	var f *Function
	var err error
	if u.env.Namespaces != nil {
		f, err = u.env.Namespaces(namespace.Value, name.Value)
	}
	switch {
	case err != nil:
		u.fail(callee, "%w", err)
	case f == nil && (isFact || isDefined):
		u.fail(callee, noMethods)
	case f == nil:
		u.fail(namespace, "unknown provider %q; list it in this pack's requires", namespace.Value)
	default:
		qualified := namespace.Value + "." + name.Value
		u.declare(qualified, f)
		replace(&call.Callee, &ast.IdentifierNode{Value: qualified})
	}
}

// expandMacro puts a macro's body in the place of its use, and binds the arguments with let.
func (u *unit) expandMacro(node *ast.Node, name string, arguments []ast.Node) {
	macro := u.env.Macros[name]
	switch {
	case slices.Contains(u.expanding, name):
		u.fail(*node, "%s is defined in terms of itself", name)
	case len(arguments) != len(macro.Params):
		u.fail(*node, "%s takes (%s), but is given %d arguments", name, strings.Join(macro.Params, ", "), len(arguments))
	case len(u.program.sources) > maxExpansions:
		u.fail(*node, "the expression uses definitions more than %d times", maxExpansions)
	}
	if u.err != nil {
		return
	}
	tree := u.parse(macro.Body)
	if tree == nil {
		return
	}
	params := make([]string, len(macro.Params))
	for i, param := range macro.Params {
		params[i] = u.rename(param, &tree.Node)
	}
	u.expanding = append(u.expanding, name)
	u.expand(&tree.Node)
	u.expanding = u.expanding[:len(u.expanding)-1]

	body := tree.Node
	for i, argument := range slices.Backward(arguments) {
		body = &ast.VariableDeclaratorNode{Name: params[i], Value: argument, Expr: body}
		body.SetLocation((*node).Location())
	}
	*node = body
}
