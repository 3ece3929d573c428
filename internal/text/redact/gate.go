package redact

import (
	"io"
	"maps"
	"regexp"
	"slices"
	"sync"
)

// A Gate masks the secrets in all that one run prints or stores. It knows the
// built-in patterns, the values of the secret variables, and what it has learnt from
// packs. A nil Gate knows only the first. It is safe for concurrent use.
type Gate struct {
	environ []string
	memory  Memory

	mu        sync.RWMutex
	additions []*Redactor
	// patterns are those that it knows, built in or added.
	patterns []string
}

// NewGate returns the gate of a run whose environment is some NAME=value pairs.
func NewGate(environ []string) *Gate {
	go Mask("a text") // Every run prints something, so the patterns are compiled while it works.
	s := builtin()
	variables := newBuiltin(Settings{
		SecretVariables: s.SecretVariables, HarmlessVariables: s.HarmlessVariables, HarmlessValues: s.HarmlessValues,
		Environ: environ,
	})
	return &Gate{environ: environ, additions: []*Redactor{variables}, patterns: s.secretPatterns()}
}

// Learn adds the kinds of secret in s that the gate does not know yet. Nothing makes a gate forget one.
func (g *Gate) Learn(s Settings) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	news := Settings{Credentials: map[string]string{}, Environ: g.environ}
	for _, pattern := range s.secretPatterns() {
		if !slices.Contains(g.patterns, pattern) {
			news.Credentials[pattern], news.Credentials[ellipsis] = pattern, cutWord
		}
	}
	for _, pattern := range s.SecretVariables {
		if !slices.Contains(builtin().SecretVariables, pattern) {
			news.SecretVariables = append(news.SecretVariables, pattern)
		}
	}
	added, err := New(news)
	if err != nil {
		return err
	}
	g.additions = append(g.additions, added)
	g.patterns = slices.AppendSeq(g.patterns, maps.Values(news.Credentials))
	return nil
}

// secretPatterns returns the patterns of the credentials and the likely secrets, with their parts filled in.
func (s Settings) secretPatterns() (patterns []string) {
	for _, table := range []map[string]string{s.Credentials, s.LikelySecrets} {
		for _, pattern := range table {
			if pattern != "" {
				patterns = append(patterns, s.expand(pattern))
			}
		}
	}
	return patterns
}

// Mask is [Mask] with all that the gate knows. Call it before a text is cut or split into words.
func (g *Gate) Mask(text string) string { return g.maskUnder("", text) }

// maskUnder is [Gate.Mask] for a value that follows a lead.
func (g *Gate) maskUnder(lead, text string) string {
	if findingID().MatchString(text) {
		return text
	}
	return replace(text, findUnder(lead, text, g.find), stars)
}

// findingID matches the id that a history gives a finding. One such as safety/secret:53ab12cd
// reads like a secret by its name, and with stars it would be the same as others.
var findingID = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[a-z][a-z\d-]*/[a-z][a-z\d-]*:[\da-f]{8}(?:#\d+)?$`)
})

func (g *Gate) find(text string) []span {
	if g == nil {
		return findWith(nil, text)
	}
	g.mu.RLock()
	defer g.mu.RUnlock()
	return g.memory.appendKnown(findWith(g.additions, text), text)
}

// Notice has the gate mask the secrets of some texts wherever else they stand.
func (g *Gate) Notice(texts ...string) {
	if g == nil {
		return
	}
	for _, text := range texts {
		g.memory.note(text, g.find(text))
	}
}

// Writer returns a writer that masks what it passes on to w. Each write has to be whole lines.
func (g *Gate) Writer(w io.Writer) io.Writer { return maskingWriter{g, w} }

type maskingWriter struct {
	gate *Gate
	w    io.Writer
}

func (m maskingWriter) Write(lines []byte) (int, error) {
	if _, err := io.WriteString(m.w, m.gate.Mask(string(lines))); err != nil {
		return 0, err
	}
	return len(lines), nil
}
