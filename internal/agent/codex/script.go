package codex

import (
	"encoding/json"
	"regexp"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"github.com/skillcheck/skillcheck/internal/agent/transcript"
)

// A scriptCall is a call of tools.NAME in a code mode script.
type scriptCall struct {
	name  string
	input transcript.Record
}

const stringLiteral = `"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|` + "`(?:[^`\\\\]|\\\\(?s:.))*`"

var stringField = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`["']?(\w+)["']?\s*:\s*(` + stringLiteral + `)`)
})

// scriptCalls returns the tool calls that a script spells out. A script without
// any is one call of no particular kind.
func scriptCalls(script string) []scriptCall {
	var calls []scriptCall
	for rest := script; rest != ""; {
		if length := literalLength(rest); length > 0 {
			rest = rest[length:]
			continue
		}
		after, isTool := strings.CutPrefix(rest, "tools.")
		if !isTool {
			rest = rest[1:]
			continue
		}
		name, arguments, _ := strings.Cut(after, "(")
		rest = after
		if !strings.ContainsAny(name, " \n.;,") {
			calls = append(calls, scriptCall{name, scriptInput(strings.TrimSpace(arguments), script)})
		}
	}
	if calls == nil {
		return []scriptCall{{input: jsonValue(script)}}
	}
	return calls
}

// scriptInput returns as much of a call's first argument as is written out,
// and the whole script if that is nothing.
func scriptInput(arguments, script string) transcript.Record {
	if length := literalLength(arguments); length > 0 {
		if text, ok := unquote(arguments[:length]); ok {
			return jsonValue(text)
		}
	}
	object := arguments[:objectLength(arguments)]
	if gjson.Valid(object) {
		return gjson.Parse(object)
	}
	fields := map[string]string{}
	for _, match := range stringField().FindAllStringSubmatch(object, -1) {
		if text, ok := unquote(match[2]); ok && fields[match[1]] == "" {
			fields[match[1]] = text
		}
	}
	if len(fields) == 0 {
		return jsonValue(script)
	}
	return jsonValue(fields)
}

// literalLength returns the length of the string literal that code starts with, or 0.
func literalLength(code string) int {
	if code == "" || code[0] != '"' && code[0] != '\'' && code[0] != '`' {
		return 0
	}
	for i := 1; i < len(code); i++ {
		switch {
		case code[i] == '\\':
			i++
		case code[i] == code[0]:
			return i + 1
		case code[i] == '\n' && code[0] != '`':
			return 0 // The quote is an apostrophe in a comment.
		}
	}
	return 0
}

// objectLength returns the length of the object literal that code starts with, or 0.
func objectLength(code string) int {
	if !strings.HasPrefix(code, "{") {
		return 0
	}
	for i, depth := 0, 0; i < len(code); i += max(literalLength(code[i:]), 1) {
		switch code[i] {
		case '{':
			depth++
		case '}':
			depth--
			if depth == 0 {
				return i + 1
			}
		}
	}
	return 0
}

// unquote returns the value of a string literal, unless it is a template that the script fills in.
func unquote(literal string) (string, bool) {
	if literal[0] == '`' && strings.Contains(literal, "${") {
		return "", false
	}
	if literal[0] == '"' && gjson.Valid(literal) {
		return gjson.Parse(literal).Str, true
	}
	escapes := strings.NewReplacer(`\\`, `\`, `\n`, "\n", `\t`, "\t", `\"`, `"`, `\'`, `'`, "\\`", "`")
	return escapes.Replace(literal[1 : len(literal)-1]), true
}

func jsonValue(value any) transcript.Record {
	text, _ := json.Marshal(value) // Strings and maps of strings always encode.
	return gjson.ParseBytes(text)
}
