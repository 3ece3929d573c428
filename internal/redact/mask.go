package redact

import (
	"maps"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/BurntSushi/toml"

	"github.com/skillcheck/skillcheck/rulepacks"
)

// Mask returns text, for printing, with stars for all but the start of each
// secret, so that its owner can tell which it is. Every character keeps its line
// and column. The built-in patterns for secrets always apply, whatever a
// repository configures, and so do those of the additions.
func Mask(text string, additions ...*Redactor) string {
	if text == "" {
		return ""
	}
	spans := builtinMask().find(text)
	for _, r := range additions {
		spans = append(spans, r.find(text)...)
	}
	return replace(text, 0, spans, stars)
}

// Additions returns, for [Mask], the patterns for secrets that s has beyond the built-in ones.
func Additions(s Settings) (*Redactor, error) {
	without := func(table, builtin map[string]string) map[string]string {
		table = maps.Clone(table)
		maps.DeleteFunc(table, func(name, pattern string) bool { return builtin[name] == pattern })
		return table
	}
	return New(Settings{
		Credentials:   without(s.Credentials, builtin().Credentials),
		LikelySecrets: without(s.LikelySecrets, builtin().LikelySecrets),
	})
}

func stars(secret string) string {
	shown := min(4, utf8.RuneCountInString(secret)/4)
	return strings.Map(func(c rune) rune {
		if shown--; shown >= 0 || unicode.IsSpace(c) {
			return c
		}
		return '*'
	}, secret)
}

var builtin = sync.OnceValue(func() Settings {
	var pack struct{ Params Settings }
	if _, err := toml.DecodeFS(rulepacks.FS, "secrets.toml", &pack); err != nil {
		panic(err) // The pack is embedded, and tested.
	}
	return pack.Params
})

var builtinMask = sync.OnceValue(func() *Redactor {
	r, err := New(Settings{Credentials: builtin().Credentials, LikelySecrets: builtin().LikelySecrets})
	if err != nil {
		panic(err) // The pack is embedded, and tested.
	}
	return r
})
