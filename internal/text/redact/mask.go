package redact

import (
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
	return replace(text, findWith(additions, text), stars)
}

// findWith returns the secrets that the built-in patterns and the additions find.
func findWith(additions []*Redactor, text string) []span {
	if text == "" {
		return nil
	}
	spans := builtinMask().find(text)
	for _, r := range additions {
		spans = append(spans, r.find(text)...)
	}
	return spans
}

func stars(secret string) string {
	firstWord, _, _ := strings.Cut(secret, " ")
	shown := min(4, utf8.RuneCountInString(firstWord)/4)
	return strings.Map(func(c rune) rune {
		shown--
		if shown >= 0 && c != '@' || unicode.IsSpace(c) { // In a URL, an @ would seem to end the secret.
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

// KeepBuiltinCredentials adds back the built-in kinds of credential that a pack has changed or switched off.
// Such a pack tunes what is reported, and a recording must not hold the real thing for that.
func (s *Settings) KeepBuiltinCredentials() {
	for name, pattern := range builtin().Credentials {
		if s.Credentials[name] != pattern {
			s.Credentials["built-in "+name] = pattern
		}
	}
}

var builtinMask = sync.OnceValue(func() *Redactor {
	s := builtin()
	return newBuiltin(Settings{
		Credentials: s.Credentials, LikelySecrets: s.LikelySecrets, SecretColumns: s.SecretColumns,
		SecretLists: s.SecretLists, SecretLabels: s.SecretLabels, RandomWords: s.RandomWords, Parts: s.Parts, HarmlessValues: s.HarmlessValues,
	})
})

// newBuiltin is [New] for settings that have only built-in patterns.
func newBuiltin(s Settings) *Redactor {
	r, err := New(s)
	if err != nil {
		panic(err) // The pack is embedded, and tested.
	}
	return r
}
