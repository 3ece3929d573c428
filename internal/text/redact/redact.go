// Package redact keeps secrets and personal details out of what is printed or saved.
// A [Gate] masks all that a run shows or stores, and a [Redactor] rids a recording of them.
package redact

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/skillcheck/skillcheck/internal/text/search"
)

// Placeholder stands where a secret was.
const Placeholder = "[redacted]"

// Settings say what to hide. The fields with tags are the parameters of the
// pack "secrets", and each table maps a name to a pattern. The part to hide is
// the first group that takes part in a match, or else the whole match.
type Settings struct {
	// Credentials are the patterns for what is a secret by its form.
	Credentials map[string]string `json:"credentials" toml:"credentials"`
	// LikelySecrets are the patterns for what is a secret by its name, unless its value is harmless.
	LikelySecrets map[string]string `json:"likely_secrets" toml:"likely_secrets"`
	// Personal are the patterns for data about a person.
	Personal map[string]string `json:"personal" toml:"personal"`
	// SecretColumns are the patterns for the heading of a table's column of secrets, with a separator beside it.
	SecretColumns []string `json:"secret_columns" toml:"secret_columns"`
	// SecretLists are the patterns for the name of a list or a table of secrets, up to its bracket or its line's end.
	SecretLists []string `json:"secret_lists" toml:"secret_lists"`
	// SecretLabels are the patterns for a word near which any that matches RandomWords is a secret.
	SecretLabels []string `json:"secret_labels" toml:"secret_labels"`
	RandomWords  []string `json:"random_words" toml:"random_words"`
	// Parts are the alternatives that (?&name) stands for in the patterns.
	Parts map[string][]string `json:"pattern_parts" toml:"pattern_parts"`
	// SecretVariables are patterns for the names in Environ whose values are secret.
	SecretVariables []string `json:"secret_variables" toml:"secret_variables"`
	// HarmlessVariables, HarmlessValues and HarmlessAddresses are patterns for the exceptions to the
	// built-in SecretVariables, LikelySecrets and Personal. What another pack adds has no exceptions.
	HarmlessVariables []string `json:"harmless_variables" toml:"harmless_variables"`
	HarmlessValues    []string `json:"harmless_values" toml:"harmless_values"`
	HarmlessAddresses []string `json:"harmless_addresses" toml:"harmless_addresses"`

	// Environ holds NAME=value pairs, as [os.Environ] does.
	Environ []string `json:"-"`
	// Memory, if set, takes in each secret that is found, and has it hidden in that text and all later ones.
	Memory *Memory `json:"-"`
	// Home, Workspace and Plugins are folders, or "".
	Home, Workspace, Plugins string `json:"-"`
}

// A Redactor hides what its [Settings] describe. It is safe for concurrent use.
type Redactor struct {
	patterns *search.Pattern
	// exceptions holds, for each of the patterns, what it does not hide, or nil.
	exceptions []*search.Pattern
	headings   *search.Pattern
	lists      *search.Pattern
	labels     *search.Pattern
	random     *search.Pattern
	harmless   *search.Pattern
	values     []string
	memory     *Memory
	folders    []Folder
}

// New returns a Redactor, or an error if a pattern is not valid.
func New(s Settings) (*Redactor, error) {
	r := &Redactor{memory: s.Memory}
	var err error
	compile := func(sources []string) *search.Pattern {
		expanded := make([]string, len(sources))
		for i, source := range sources {
			expanded[i] = s.expand(source)
		}
		pattern, mistake := search.Compile(expanded...)
		err = cmp.Or(err, mistake)
		return pattern
	}
	var secrets []string
	add := func(table, builtIn map[string]string, exceptions *search.Pattern) {
		for _, name := range slices.Sorted(maps.Keys(table)) {
			switch pattern := table[name]; pattern {
			case "":
			case builtIn[name]:
				secrets, r.exceptions = append(secrets, pattern), append(r.exceptions, exceptions)
			default:
				secrets, r.exceptions = append(secrets, pattern), append(r.exceptions, nil)
			}
		}
	}
	r.harmless = compile(s.HarmlessValues)
	add(s.Credentials, nil, nil)
	add(s.LikelySecrets, builtin().LikelySecrets, r.harmless)
	add(s.Personal, builtin().Personal, compile(s.HarmlessAddresses))
	r.patterns = compile(secrets)
	r.headings, r.lists = compile(s.SecretColumns), compile(s.SecretLists)
	r.labels, r.random = compile(s.SecretLabels), compile(s.RandomWords)
	if err != nil {
		return nil, err
	}
	r.values, err = secretValues(s, r.harmless)
	if err != nil {
		return nil, err
	}
	r.folders = []Folder{{s.Workspace, WorkspaceMark}, {s.Plugins, PluginsMark}, {s.Home, HomeMark}}
	if len(s.Home) > len(s.Workspace) {
		slices.Reverse(r.folders) // One may lie in the other, and the inner comes first.
	}
	return r, nil
}

// Text returns text with [Placeholder] for each secret, and {{@workspace}} and
// {{@home}} for those folders.
func (r *Redactor) Text(text string) string { return r.textUnder("", text) }

// Notice adds the secrets of some texts to the redactor's [Memory], if it has one.
func (r *Redactor) Notice(texts ...string) {
	if r.memory == nil {
		return
	}
	for _, text := range texts {
		r.find(text)
	}
}

// textUnder is [Redactor.Text] for a value that follows a lead.
func (r *Redactor) textUnder(lead, text string) string {
	text = replace(text, findUnder(lead, text, r.find), func(string) string { return Placeholder })
	for _, folder := range r.folders {
		text = folder.Hide(text)
	}
	return text
}

// Value returns a copy of what encoding/json decodes into an any, with each
// string and key redacted. A string is judged together with its key, as in
// {"password": "…"}, or with its name, as in {"name": "password", "value": "…"}.
func (r *Redactor) Value(value any) any { return r.valueUnder("", value) }

func (r *Redactor) valueUnder(lead string, value any) any {
	switch v := value.(type) {
	case string:
		return r.textUnder(lead, v)
	case float64, json.Number:
		if digits := digitsOf(v); lead != "" && r.textUnder(lead, digits) != digits {
			return Placeholder
		}
	case []any:
		list := slices.Clone(v)
		word := func(i int) string {
			text, _ := v[i].(string) // Any other value is no word.
			return text
		}
		for i, item := range v {
			list[i] = r.valueUnder(itemLead(lead, i, word), item)
		}
		return list
	case map[string]any:
		table := make(map[string]any, len(v))
		for _, key := range slices.Sorted(maps.Keys(v)) {
			table[unusedKey(table, r.Text(key))] = r.valueUnder(entryLead(lead, key, textsOf(v)), v[key])
		}
		return table
	}
	return value
}

// unusedKey keeps apart the entries whose keys redact to the same text.
func unusedKey(table map[string]any, key string) string {
	if _, used := table[key]; used {
		return unusedKey(table, fmt.Sprintf("%s %d", key, len(table)))
	}
	return key
}
