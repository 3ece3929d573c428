// Package redact keeps secrets and personal details out of what is printed or saved.
package redact

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/search"
)

// Placeholder stands where a secret was.
const Placeholder = "[redacted]"

// Settings say what to hide. The fields with tags are the parameters of the
// pack "secrets", and each table maps a name to a pattern. The part to hide is
// the first group that takes part in a match, or else the whole match.
type Settings struct {
	Credentials   map[string]string `json:"credentials" toml:"credentials"`
	LikelySecrets map[string]string `json:"likely_secrets" toml:"likely_secrets"`
	Personal      map[string]string `json:"personal" toml:"personal"`
	// SecretVariables are patterns for the names in Environ whose values are secret.
	SecretVariables []string `json:"secret_variables" toml:"secret_variables"`

	// Environ holds NAME=value pairs, as [os.Environ] does.
	Environ []string `json:"-"`
	// Home and Workspace are folders, or "".
	Home, Workspace string `json:"-"`
}

// A Redactor hides what its [Settings] describe. It is safe for concurrent use.
type Redactor struct {
	patterns *search.Pattern
	values   []string
	folders  []Folder
}

// New returns a Redactor, or an error if a pattern is not valid.
func New(s Settings) (*Redactor, error) {
	var sources []string
	for _, table := range []map[string]string{s.Credentials, s.LikelySecrets, s.Personal} {
		for _, name := range slices.Sorted(maps.Keys(table)) {
			if table[name] != "" {
				sources = append(sources, table[name])
			}
		}
	}
	patterns, err := search.Compile(sources...)
	if err != nil {
		return nil, err
	}
	values, err := secretValues(s.SecretVariables, s.Environ)
	if err != nil {
		return nil, err
	}
	folders := []Folder{{s.Workspace, WorkspaceMark}, {s.Home, HomeMark}}
	if len(s.Home) > len(s.Workspace) {
		slices.Reverse(folders) // One may lie in the other, and the inner comes first.
	}
	return &Redactor{patterns: patterns, values: values, folders: folders}, nil
}

// Text returns text with [Placeholder] for each secret, and {{@workspace}} and
// {{@home}} for those folders.
func (r *Redactor) Text(text string) string { return r.textAfter("", text) }

// textAfter is [Redactor.Text] for a text that the patterns see after a context.
func (r *Redactor) textAfter(context, text string) string {
	text = context + text
	text = replace(text, len(context), r.find(text), func(string) string { return Placeholder })
	for _, folder := range r.folders {
		text = folder.Hide(text)
	}
	return text
}

// Value returns a copy of what encoding/json decodes into an any, with each
// string and key redacted. A string is judged together with its key, as in
// {"password": "…"}.
func (r *Redactor) Value(value any) any { return r.valueAfter("", value) }

func (r *Redactor) valueAfter(context string, value any) any {
	switch v := value.(type) {
	case string:
		return r.textAfter(context, v)
	case []any:
		list := slices.Clone(v)
		for i, item := range v {
			list[i] = r.valueAfter(context, item)
		}
		return list
	case map[string]any:
		table := make(map[string]any, len(v))
		for _, key := range slices.Sorted(maps.Keys(v)) {
			table[unusedKey(table, r.Text(key))] = r.valueAfter(key+`": "`, v[key])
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

type span struct{ start, end int }

// replace returns text from an offset on, with the spans replaced. It takes
// overlapping ones as one, so that no tail of either is left.
func replace(text string, from int, spans []span, with func(secret string) string) string {
	slices.SortFunc(spans, func(a, b span) int { return a.start - b.start })

	var out strings.Builder
	done := from
	for i := 0; i < len(spans); {
		start, end := max(spans[i].start, done), spans[i].end
		for i++; i < len(spans) && spans[i].start < end; i++ {
			end = max(end, spans[i].end)
		}
		if start < end {
			out.WriteString(text[done:start])
			out.WriteString(with(text[start:end]))
			done = end
		}
	}
	if out.Len() == 0 {
		return text[done:]
	}
	return out.String() + text[done:]
}

func (r *Redactor) find(text string) []span {
	var spans []span
	for _, value := range r.values {
		spans = appendOccurrences(spans, text, value, 0)
	}
	matches, _ := r.patterns.FindAll(text, 0) // Only JavaScript's patterns can fail.
	for _, m := range matches {
		secret := m.Groups[slices.IndexFunc(m.Groups[1:], func(g string) bool { return g != "" })+1]
		spans = appendOccurrences(spans, m.Groups[0], secret, m.Start)
	}
	return spans
}

func appendOccurrences(spans []span, text, secret string, offset int) []span {
	for secret != "" {
		i := strings.Index(text, secret)
		if i < 0 {
			break
		}
		spans = append(spans, span{offset + i, offset + i + len(secret)})
		text, offset = text[i+len(secret):], offset+i+len(secret)
	}
	return spans
}
