package engine

import (
	"fmt"
	"path"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/skillcheck/skillcheck/internal/rules/expression"
	"github.com/skillcheck/skillcheck/internal/text/plainjson"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// writtenFunctions serve assertions on exactly what an agent wrote.
func writtenFunctions() []*expression.Function {
	name, glob := param[string]("name"), param[string]("glob")
	glob.Prepare = checkGlob
	return []*expression.Function{
		function("exactText", "The content of a text file with its byte order mark and carriage returns, which `fileText` drops.",
			exactText, name),
		function("matchesIn", "The text of each match of a pattern in a text.", matchesIn, param[string]("text"), patternParam()),
		function("jsonLine", "A value as JSON on one line, without spaces and with `<`, `>` and `&` as they are.",
			jsonLine, param[any]("value")),
		function("globMatches", "Whether a glob matches a name, whatever files there are.",
			func(c call) (bool, error) { return doublestar.MatchUnvalidated(path.Clean(c.text(1)), c.text(0)), nil }, name, glob),
	}
}

func matchesIn(c call) ([]string, error) {
	matches, err := c.args[1].(*pattern).FindAll(c.text(0), maxMatches+1)
	if len(matches) > maxMatches {
		return nil, fmt.Errorf("more than %d matches", maxMatches)
	}
	texts := []string{}
	for _, m := range matches {
		texts = append(texts, m.Groups[0])
	}
	return texts, err
}

func jsonLine(c call) (string, error) {
	value, err := expression.Plain(c.args[0])
	if err != nil {
		return "", err
	}
	return plainjson.Line(value)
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
