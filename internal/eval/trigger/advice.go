package trigger

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/text/terms"
)

// advice is the parameters that choose the words to add to a description.
type advice struct {
	MinPrompts int    `json:"add_min_prompts"`
	MaxWords   int    `json:"add_max_words"`
	NeverAdd   string `json:"never_add"`
}

// advise finds the words that the description lacks and that several of a set's missed prompts
// share. A word of one prompt alone is that prompt's detail, and adding it would only fit the test.
func (c *catalog) advise(set *Set, settings advice) error {
	neverAdd, err := regexp.Compile(settings.NeverAdd)
	if err != nil {
		return fmt.Errorf("the parameter never_add is not a regular expression: %w", err)
	}
	var missed []*Case
	lacking := map[string][]terms.Term{} // By prompt, so that a repeated one counts once.
	for _, test := range set.Cases {
		if test.ShouldTrigger && !test.Predicted {
			missed = append(missed, test)
			plain := neverAdd.ReplaceAllStringFunc(test.Prompt, blank)
			lacking[test.Prompt] = c.own.profile.Lacking(c.model.Prompt(plain))
		}
	}
	words := sharedWords(lacking, settings.MinPrompts)
	for _, word := range first(words, settings.MaxWords) {
		set.Add = append(set.Add, word.text)
		for _, test := range missed {
			if word.prompts[test.Prompt] {
				test.Add = append(test.Add, word.text)
			}
		}
	}
	return nil
}

func blank(text string) string { return strings.Repeat(" ", len(text)) }

// A sharedWord is a word, in its shortest form, and the prompts that have some form of it.
type sharedWord struct {
	text    string
	prompts map[string]bool
}

// sharedWords returns the words that enough prompts have, the most frequent first.
func sharedWords(byPrompt map[string][]terms.Term, enough int) []*sharedWord {
	counts := map[string]int{}
	for _, all := range byPrompt {
		for _, term := range all {
			counts[term.Stem]++
		}
	}
	isRare := func(term terms.Term) bool { return counts[term.Stem] < enough }

	// Chinese terms are pairs of characters, which make words only once the rare ones are gone.
	byStem := map[string]*sharedWord{}
	for prompt, all := range byPrompt {
		for _, text := range terms.Spell(slices.DeleteFunc(all, isRare)) {
			text = strings.ToLower(text)
			stem := terms.Stem(text)
			if byStem[stem] == nil {
				byStem[stem] = &sharedWord{text, map[string]bool{}}
			}
			word := byStem[stem]
			word.prompts[prompt] = true
			if cmp.Or(len(text)-len(word.text), strings.Compare(text, word.text)) < 0 {
				word.text = text
			}
		}
	}
	maps.DeleteFunc(byStem, func(_ string, word *sharedWord) bool { return len(word.prompts) < enough })
	return slices.SortedFunc(maps.Values(byStem), func(a, b *sharedWord) int {
		return cmp.Or(len(b.prompts)-len(a.prompts), strings.Compare(a.text, b.text))
	})
}
