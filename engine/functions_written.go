package engine

import (
	"path"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/skillcheck/skillcheck/internal/rules/expression"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// writtenFunctions serve assertions on exactly what an agent wrote.
func writtenFunctions() []*expression.Function {
	name, glob := param[string]("name"), param[string]("glob")
	glob.Prepare = checkGlob
	return []*expression.Function{
		function("exactText", "The content of a text file with its byte order mark and carriage returns, which `fileText` drops.",
			exactText, name),
		function("globMatches", "Whether a glob matches a name, whatever files there are.",
			func(c call) (bool, error) { return doublestar.MatchUnvalidated(path.Clean(c.text(1)), c.text(0)), nil }, name, glob),
	}
}

func exactText(c call) (string, error) {
	file, err := c.textFile(c.text(0))
	if err != nil {
		return "", err
	}
	text, _ := source.Decode(file.Raw)
	if file.HasByteOrderMark() {
		text = "\uFEFF" + text
	}
	return text, nil
}
