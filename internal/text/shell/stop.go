package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// StoppingAtFailure returns a script that ends at the first of its lines that fails. The option -e
// passes over a failure before &&, which is right only where a test stands there.
func StoppingAtFailure(code string) string {
	file, err := syntax.NewParser().Parse(strings.NewReader(code), "")
	if err != nil {
		return "set -e\n" + code // The shell reports the mistake.
	}
	for _, statement := range slices.Backward(file.Stmts) {
		if isChain(statement) {
			end := statement.Cmd.End().Offset()
			code = code[:end] + " || exit" + code[end:]
		}
	}
	return "set -e\n" + code
}

// isChain reports whether a statement is some commands joined by &&, of which the first is no test.
func isChain(statement *syntax.Stmt) bool {
	chain, ok := statement.Cmd.(*syntax.BinaryCmd)
	if !ok || chain.Op != syntax.AndStmt || statement.Background {
		return false
	}
	first := ""
	for node := range syntax.Preorder(chain) {
		switch node := node.(type) {
		case *syntax.Redirect:
			if node.Hdoc != nil {
				return false // Nothing can follow the end of a here-document.
			}
		case *syntax.CallExpr:
			if first == "" && len(node.Args) > 0 {
				first = node.Args[0].Lit()
			}
		}
	}
	return !slices.Contains([]string{"[", "test", "command", "which", "type", "grep"}, first)
}
