package redact

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// keyLead returns the text that stands before the value of a key, or "" if the key is no name.
func keyLead(key string) string {
	if key == "" || strings.Contains(key, " ") {
		return ""
	}
	return key + `": "`
}

var (
	// valueKeys hold a value that something else names, and labelKeys what may name it.
	valueKeys = []string{"value", "Value", "ParameterValue", "text"}
	labelKeys = []string{"name", "Name", "key", "Key", "ParameterKey", "label", "element", "selector"}
	// labelName finds the name in a label such as "Password field" or "input[name=password]".
	labelName = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`([\pL\d_.-]+)\PL*(?: (?:field|input|box|textbox))*$`)
	})
)

// entryLead is [keyLead] for an entry of an object. In {"name": "A", "value": "…"} and in
// {"A": {"value": "…"}}, A stands for the key. The function textAt gives the object's strings.
func entryLead(objectLead, key string, textAt func(key string) string) string {
	if !slices.Contains(valueKeys, key) {
		return keyLead(key)
	}
	for _, labelKey := range labelKeys {
		if name := labelName().FindStringSubmatch(textAt(labelKey)); name != nil {
			return keyLead(name[1])
		}
	}
	return cmp.Or(objectLead, keyLead(key))
}

// textsOf returns a function that gives the string under a key of decoded JSON, or "".
func textsOf(object map[string]any) func(key string) string {
	return func(key string) string {
		text, _ := object[key].(string) // Any other value is no text.
		return text
	}
}

// digitsOf returns a number of decoded JSON as text, since it may be a password. For any other value it returns "".
func digitsOf(value any) string {
	switch number := value.(type) {
	case float64:
		return strconv.FormatFloat(number, 'f', -1, 64)
	case json.Number:
		return number.String()
	}
	return ""
}

// itemLead returns the text that stands before an item of a list. If the item is a flag or follows one,
// as in ["mysql", "--password", "…"], that is the command line so far. Otherwise it is the list's own lead.
func itemLead(listLead string, index int, item func(int) string) string {
	const mostWords = 16
	isFlag := func(word string) bool { return strings.HasPrefix(word, "-") && !strings.ContainsAny(word, " \n") }
	if index == 0 || !isFlag(item(index)) && !isFlag(item(index-1)) {
		return listLead
	}
	var line strings.Builder
	for i := max(index-mostWords, 0); i < index; i++ {
		line.WriteString(item(i) + " ")
	}
	if !isFlag(item(index)) {
		line.WriteString(`"`)
	}
	return line.String()
}

// findUnder returns the secrets in a value that follows a lead. If it is the lead that shows
// the value to be one, as in {"password": "…"}, then all of the value is.
func findUnder(lead, value string, find func(string) []span) []span {
	spans := find(value)
	if lead == "" {
		return spans
	}
	isFirst := func(s span) bool { return s.start == 0 }
	startsWithSecret := slices.ContainsFunc(spans, isFirst)
	for _, s := range find(lead + firstLines(value)) {
		if s.end > len(lead) {
			spans = append(spans, span{max(s.start-len(lead), 0), s.end - len(lead)})
		}
	}
	if !startsWithSecret && slices.ContainsFunc(spans, isFirst) {
		return []span{{0, len(value)}}
	}
	return spans
}

// firstLines returns the lines of a value that its lead may bear on.
func firstLines(value string) string {
	start := min(reach, len(value))
	if end := strings.IndexByte(value[start:], '\n'); end >= 0 {
		return value[:start+end]
	}
	return value
}
