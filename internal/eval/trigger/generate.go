package trigger

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/skillcheck/skillcheck/internal/result"

	"github.com/skillcheck/skillcheck/internal/text/terms"
)

// maxPerLabel bounds the work that a pack can ask for.
const maxPerLabel = 1000

// generation is the parameters from which prompts are made.
type generation struct {
	PerLabel       int                 `json:"generated_per_label"`
	FromNeighbours int                 `json:"near_misses_from_neighbours"`
	FromExclusions int                 `json:"near_misses_from_exclusions"`
	LeadIns        []string            `json:"lead_ins"`
	Requests       map[string][]string `json:"requests"`
	Asides         map[string][]string `json:"asides"`
}

// A generator makes prompts by putting phrases of descriptions into templates.
// It draws nothing at random, and never looks at the outcome of a prompt.
type generator struct {
	*catalog
	generation
	phraser
	language string
	set      *Set
}

func (c *catalog) generate(ctx context.Context, settings generation) (*Set, error) {
	g := &generator{
		catalog: c, generation: settings, phraser: phraser{c.model.Reader, terms.NewPhrases(settings.LeadIns...)},
		language: languageOf(c.own.Description),
		set:      &Set{Span: c.own.Frontmatter.Field("description").Span, Source: result.Generated},
	}
	claimed, excluded := c.model.Claims(c.own.Description)
	own := g.phrases(claimed)
	g.positives(own)

	total := len(g.set.Cases) + g.PerLabel
	for _, phrase := range first(g.phrases(excluded), min(g.FromExclusions, g.PerLabel)) {
		g.add(g.request(phrase), false, "")
	}
	g.fromNeighbours(ctx, own, min(g.FromNeighbours, total-len(g.set.Cases)))
	g.asides(claimed, total-len(g.set.Cases))
	return g.set, ctx.Err()
}

// positives spreads the prompts over the whole description.
func (g *generator) positives(phrases []string) {
	if len(phrases) == 0 {
		phrases = []string{strings.Trim(g.own.Description, " \n.。")}
	}
	for i := range g.PerLabel {
		at := i % len(phrases)
		if len(phrases) > g.PerLabel {
			at = i * len(phrases) / g.PerLabel
		}
		g.add(g.request(phrases[at]), true, "")
	}
}

// fromNeighbours takes a phrase in turn from each of the closest neighbours that
// are written in the same language. One that the skill has too is no near miss.
func (g *generator) fromNeighbours(ctx context.Context, own []string, count int) {
	type candidate struct {
		name, claimed string
		closeness     float64
	}
	var candidates []candidate
	for _, other := range g.neighbours {
		if ctx.Err() == nil && languageOf(other.Description) == g.language {
			claimed, _ := g.model.Claims(other.Description)
			closeness := g.own.profile.Estimate(g.model.Prompt(claimed)).Signals.Share
			candidates = append(candidates, candidate{other.Label(), claimed, closeness})
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.closeness, a.closeness) })
	candidates = first(candidates, count)
	phrases := make([][]string, len(candidates))
	for i, other := range candidates {
		phrases[i] = slices.DeleteFunc(g.phrases(other.claimed), func(phrase string) bool { return slices.Contains(own, phrase) })
	}
	for round := range count {
		for i, other := range candidates {
			if round < len(phrases[i]) && count > 0 {
				g.add(g.request(phrases[i][round]), false, other.name)
				count--
			}
		}
	}
}

// asides mention a word of the description while asking for something else. A
// template that asks for what the skill offers is used last.
func (g *generator) asides(claimed string, count int) {
	words := g.keywords(claimed)
	if len(words) == 0 {
		words = []string{g.own.Label()}
	}
	templates := slices.Clone(g.Asides[g.language])
	slices.SortStableFunc(templates, func(a, b string) int {
		return cmp.Compare(len(g.model.Shared(a, claimed)), len(g.model.Shared(b, claimed)))
	})
	for i := range count {
		g.add(fill(templates, i, words[i%len(words)]), false, "")
	}
}

func (g *generator) request(phrase string) string {
	return fill(g.Requests[g.language], len(g.set.Cases), phrase)
}

func (g *generator) add(prompt string, shouldTrigger bool, from string) {
	g.set.Cases = append(g.set.Cases, &Case{Span: g.set.Span, Prompt: prompt, ShouldTrigger: shouldTrigger, From: from})
}

// fill puts text into the nth of the templates, which repeat.
func fill(templates []string, n int, text string) string {
	if len(templates) == 0 {
		return text
	}
	return strings.ReplaceAll(templates[n%len(templates)], "{}", text)
}

func first[T any](items []T, n int) []T { return items[:max(0, min(n, len(items)))] }

// languageOf returns "zh" for text that is largely Chinese, and else "en".
func languageOf(text string) string {
	const lettersPerCharacter = 4 // A Chinese character says about as much.
	han, others := 0, 0
	for _, r := range text {
		switch {
		case unicode.Is(unicode.Han, r):
			han++
		case unicode.In(r, unicode.Hiragana, unicode.Katakana):
			return "en"
		case unicode.IsLetter(r):
			others++
		}
	}
	if han*lettersPerCharacter > others {
		return "zh"
	}
	return "en"
}
