package redact

import (
	"encoding/base64"
	"encoding/json"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/skillcheck/skillcheck/internal/search"
)

// shortestValue keeps a setting such as USE_TOKEN=false from hiding a common word.
const shortestValue = 6

// secretValues returns the values of the secret variables, in each of their spellings.
func secretValues(namePatterns, environ []string) ([]string, error) {
	secretName, err := search.Compile(namePatterns...)
	if err != nil {
		return nil, err
	}
	var values []string
	for _, pair := range environ {
		name, value, _ := strings.Cut(pair, "=")
		value = strings.TrimSpace(value)
		if matches, _ := secretName.FindAll(name, 1); len(matches) > 0 && len(value) >= shortestValue {
			values = append(values, spellings(value)...)
		}
	}
	slices.Sort(values)
	return slices.Compact(values), nil
}

// spellings returns a value as it stands in plain text, a quoted string, a URL and Base64.
func spellings(value string) []string {
	quoted := strconv.Quote(value)
	inJSON, _ := json.Marshal(value) // A string always has a JSON form.
	// The last bytes are left out because their Base64 depends on what follows.
	inBase64 := base64.StdEncoding.EncodeToString([]byte(value[:len(value)/3*3]))
	return []string{
		value, quoted[1 : len(quoted)-1], string(inJSON[1 : len(inJSON)-1]),
		url.QueryEscape(value), url.PathEscape(value), inBase64,
	}
}
