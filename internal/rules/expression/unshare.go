package expression

import (
	"reflect"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"
)

// maxNodes bounds shared nodes within shared nodes, each of which doubles the tree.
const maxNodes = 20_000

// unshare copies the x of "a < x < b" and of "x ?: b", which the parser points at twice, so
// that no rewriting applies to it twice. It reports false if the tree gets too large.
func unshare(code string, root *ast.Node) bool {
	isShort := func(afterMark string) bool { return strings.IndexAny(strings.TrimSpace(afterMark), ":/") == 0 }
	if strings.Count(code, "<")+strings.Count(code, ">") < 2 && !slices.ContainsFunc(strings.Split(code, "?")[1:], isShort) {
		return true
	}
	room := maxNodes
	var duplicate func(*ast.Node)
	duplicate = func(node *ast.Node) {
		room--
		if room < 0 || *node == nil {
			return
		}
		original := reflect.ValueOf(*node).Elem()
		copied := reflect.New(original.Type()).Elem()
		copied.Set(original)
		*node = copied.Addr().Interface().(ast.Node)
		for i := range copied.NumField() {
			if field := copied.Field(i); field.CanSet() {
				switch children := field.Addr().Interface().(type) {
				case *ast.Node:
					duplicate(children)
				case *[]ast.Node:
					*children = slices.Clone(*children)
					for j := range *children {
						duplicate(&(*children)[j])
					}
				}
			}
		}
	}
	duplicate(root)
	return room >= 0
}
