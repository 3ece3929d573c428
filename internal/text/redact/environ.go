package redact

import (
	"encoding/base64"
	"encoding/json"
	"html"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/skillcheck/skillcheck/internal/text/search"
)

// shortestValue keeps a setting such as USE_TOKEN=false from hiding a common word.
const shortestValue = 6

// shortestPart does the same for the lines and the items of a value.
const shortestPart = 16

// secretValues returns the values of the secret variables, in each of their spellings.
func secretValues(s Settings, harmlessValue *search.Pattern) ([]string, error) {
	secretName, err := search.Compile(s.SecretVariables...)
	if err != nil {
		return nil, err
	}
	harmlessName, err := search.Compile(s.HarmlessVariables...)
	if err != nil {
		return nil, err
	}
	isAdded := func(m search.Match) bool {
		return !slices.Contains(builtin().SecretVariables, s.SecretVariables[m.Index])
	}

	var values []string
	for _, pair := range s.Environ {
		name, value, _ := strings.Cut(pair, "=")
		value = strings.TrimSpace(value)
		if password := passwordIn(value); len(password) >= shortestValue && !occurs(harmlessValue, password) {
			values = append(values, spellings(password)...)
		}
		matches, _ := secretName.FindAll(name, 0)
		if len(matches) == 0 || len(value) < shortestValue {
			continue
		}
		isHarmless := occurs(harmlessName, name) || occurs(harmlessValue, value)
		if !isHarmless || slices.ContainsFunc(matches, isAdded) {
			values = slices.Concat(values, spellings(value), parts(value), shortParts(value))
		}
	}
	slices.Sort(values)
	return slices.Compact(values), nil
}

// passwordIn returns the password of a value that is a URL, or "".
func passwordIn(value string) string {
	address, err := url.Parse(value)
	if err != nil {
		return ""
	}
	password, _ := address.User.Password()
	return password
}

// parts returns what can show of a value without the rest: each key of a list, and each line of a private key.
func parts(value string) []string {
	all := strings.FieldsFunc(value, func(r rune) bool { return strings.ContainsRune(",\r\n", r) })
	for i := range all {
		all[i] = strings.TrimSpace(all[i])
	}
	return slices.DeleteFunc(all, func(part string) bool { return len(part) < shortestPart || strings.Contains(part, " ") })
}

// shortParts returns the items of a list such as "KEY KEY" or "user:password" that have a digit and are no plain word.
func shortParts(value string) []string {
	if strings.Contains(value, "://") {
		return nil // Of an address, only the password is secret by itself.
	}
	all := strings.FieldsFunc(value, func(r rune) bool { return strings.ContainsRune(",;:| \t\r\n", r) })
	return slices.DeleteFunc(all, func(part string) bool { return !strings.ContainsAny(part, digits) || !isDistinctive(part) })
}

// spellings returns a value as it stands in plain text, a quoted string, a command, a pattern, a URL, markup and Base64.
func spellings(value string) []string {
	quoted := strconv.Quote(value)
	inJSON, _ := json.Marshal(value) // A string always has a JSON form.
	// The last bytes are left out because their Base64 depends on what follows.
	inBase64 := base64.StdEncoding.EncodeToString([]byte(value[:len(value)/3*3]))
	return slices.Compact(slices.Sorted(slices.Values([]string{
		value, quoted[1 : len(quoted)-1], string(inJSON[1 : len(inJSON)-1]), escaped(value, "/"),
		escaped(value, "$"), escaped(value, " !\"#$&'()*;<>?[]`{|}"), regexp.QuoteMeta(value),
		url.QueryEscape(value), url.PathEscape(value), html.EscapeString(value), inBase64,
	})))
}

// escaped puts a backslash before each of some signs.
func escaped(value, signs string) string {
	for _, sign := range strings.Split(signs, "") {
		value = strings.ReplaceAll(value, sign, `\`+sign)
	}
	return value
}
