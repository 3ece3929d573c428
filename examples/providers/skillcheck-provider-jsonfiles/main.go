// The provider jsonfiles parses the JSON files that a skill bundles.
package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"path"

	"github.com/skillcheck/skillcheck/sdk"
)

func main() {
	sdk.Serve(sdk.Provider{Functions: []sdk.Function{
		sdk.Func("errors", "The first syntax error of each bundled JSON file.", syntaxErrors, "skill"),
	}})
}

func syntaxErrors(skill *sdk.Skill) ([]sdk.Item, error) {
	// A root keeps a link in a stranger's skill from leading out of it.
	root, err := os.OpenRoot(skill.Dir)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	var items []sdk.Item
	for _, name := range skill.Files {
		if path.Ext(name) != ".json" {
			continue
		}
		data, err := root.ReadFile(name)
		if err != nil {
			return nil, err
		}
		if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(data, new(any))); ok {
			line := 1 + bytes.Count(data[:max(syntax.Offset-1, 0)], []byte("\n"))
			items = append(items, sdk.Item{Path: name, Line: line, Text: syntax.Error()})
		}
	}
	return items, nil
}
