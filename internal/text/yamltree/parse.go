// Package yamltree parses YAML that a stranger may have written into a tree
// that is safe to walk.
package yamltree

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/skillcheck/skillcheck/internal/text/tree"
)

// MaxNodes is the most values that a tree may hold, with its aliases expanded.
const MaxNodes = 200_000

// maxBytes bounds the text, since the nodes can be counted only once all are in memory.
const maxBytes = 1 << 20

// A SyntaxError is YAML that cannot be read.
type SyntaxError struct {
	// Line and Column count from 1 within the parsed text.
	Line, Column int
	// Message gives the cause, without the position.
	Message string
	// Limit reports that the text is refused for its size and may be valid.
	Limit bool
}

func (e *SyntaxError) Error() string {
	return fmt.Sprintf("%d:%d: %s", e.Line, e.Column, e.Message)
}

// Parse returns the root of the only document in text, or nil if there is none.
// Aliases in the tree can be followed without a check for cycles or size.
// Duplicate keys are left for the caller to judge. The error is a [*SyntaxError].
func Parse(text string) (*yaml.Node, error) {
	if len(text) > maxBytes {
		message := fmt.Sprintf("the YAML is larger than %d MB", maxBytes>>20)
		return nil, &SyntaxError{Line: 1, Column: 1, Message: message, Limit: true}
	}
	loader, err := yaml.NewLoader(strings.NewReader(text))
	if err != nil {
		return nil, syntaxError(err)
	}
	var document, second yaml.Node
	err = loader.Load(&document)
	if errors.Is(err, io.EOF) {
		return nil, nil
	}
	if err != nil {
		return nil, syntaxError(err)
	}
	err = loader.Load(&second)
	if err == nil {
		return nil, &SyntaxError{Line: second.Line, Column: second.Column, Message: "a second YAML document starts here"}
	}
	if !errors.Is(err, io.EOF) {
		return nil, syntaxError(err)
	}
	if len(document.Content) == 0 {
		return nil, nil
	}
	root, budget := document.Content[0], MaxNodes
	if err := checkSize(root, 0, &budget); err != nil {
		return nil, err
	}
	return root, nil
}

// Resolve returns the node that an alias stands for, and any other node itself.
func Resolve(node *yaml.Node) *yaml.Node {
	for node != nil && node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	return node
}

const tooDeep = "the YAML nests more than %d levels deep"

func checkSize(node *yaml.Node, depth int, budget *int) error {
	refuse := func(format string, limit int) error {
		return &SyntaxError{Line: node.Line, Column: node.Column, Message: fmt.Sprintf(format, limit), Limit: true}
	}
	*budget--
	if *budget < 0 {
		return refuse("the YAML, with its aliases, expands to more than %d values", MaxNodes)
	}
	if depth > tree.MaxDepth {
		return refuse(tooDeep, tree.MaxDepth)
	}
	for _, child := range Resolve(node).Content {
		if err := checkSize(child, depth+1, budget); err != nil {
			return err
		}
	}
	return nil
}

func syntaxError(err error) error {
	load, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		return &SyntaxError{Line: 1, Column: 1, Message: err.Error()}
	}
	syntax := &SyntaxError{Line: max(load.Mark.Line, 1), Column: max(load.Mark.Column, 1), Message: load.Message}
	if strings.Contains(load.Message, "max depth") { // The library's own limit is higher than the one that counts.
		syntax.Message, syntax.Limit = fmt.Sprintf(tooDeep, tree.MaxDepth), true
	}
	return syntax
}
