package history

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/skillcheck/skillcheck/internal/eval/cases"
	"github.com/skillcheck/skillcheck/internal/text/redact"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// The values of [Case.Status].
const (
	Passed   = "passed"
	Failed   = "failed"
	Errored  = "errored"
	Stale    = "stale"
	Filtered = "filtered" // the user left it out
	Skipped  = "skipped"  // there was no output and no recording to check
)

// A Case is what a case asked for, and how it fared. A labelled prompt of
// trigger is a case too, with its label as the one assertion.
type Case struct {
	Name   string `json:"name"`
	Split  string `json:"split,omitempty"`
	Status string `json:"status"`
	Path   string `json:"path,omitempty"`
	Line   int    `json:"line,omitempty"`
	// Tokens, Rounds and AskUserCount are nil if they are not known.
	Tokens       *int `json:"tokens,omitempty"`
	Rounds       *int `json:"rounds,omitempty"`
	AskUserCount *int `json:"askUserCount,omitempty"`
	// Questions holds the ids of the questions that the agent asked.
	Questions []string `json:"questions,omitempty"`
	// Fingerprints has one for each part of the case other than its assertions.
	Fingerprints map[string]string `json:"fingerprints,omitempty"`
	Assertions   []Assertion       `json:"assertions,omitempty"`
}

// An Assertion is what an assertion asked for. In a case that ran, it passed
// unless it was skipped or a [Failure] names it.
type Assertion struct {
	ID   string `json:"id"`
	Type string `json:"type"`
	Line int    `json:"line,omitempty"`
	// Args holds numbers, booleans and short texts. Any other value is a text
	// that ends in its fingerprint.
	Args      map[string]any `json:"args,omitempty"`
	Skipped   bool           `json:"skipped,omitempty"`
	LegacyIDs []string       `json:"legacy_ids,omitempty"`
}

// NewCase describes a case. The caller adds what the run measured.
func NewCase(c *cases.Case, status string) Case {
	input := append([]string{c.Prompt}, c.FollowUps...)
	for _, fixture := range c.Fixtures {
		input = append(input, fixture.Target)
	}
	described := Case{
		Name: c.Name, Split: c.Split, Status: status, Path: c.Path, Line: c.Line,
		Fingerprints: map[string]string{"input": Fingerprint(input...)},
	}
	if c.Artifacts != "" {
		described.Fingerprints["artifacts folder"] = Fingerprint(c.Artifacts)
	}
	for _, q := range c.Questions {
		described.Fingerprints["question "+q.ID] = Fingerprint(q.Pattern, q.Answer)
	}
	for _, b := range c.Baselines {
		described.Fingerprints[baselinePart(b.Model)] = Fingerprint(asJSON([]any{b.Tokens, b.Rounds, b.AskUserCount, b.Questions}))
	}
	for _, a := range c.Assertions {
		args := map[string]any{}
		for _, arg := range a.Arguments {
			args[arg.Name] = storable(arg.Value)
		}
		described.Assertions = append(described.Assertions, Assertion{ID: a.ID, Type: a.Type, Line: a.Line, Args: args, LegacyIDs: a.LegacyIDs})
	}
	return described
}

func baselinePart(model string) string {
	if model == "" {
		return "baseline"
	}
	return "baseline for " + model
}

// Ran reports whether the case was checked and came to a verdict.
func (c *Case) Ran() bool { return c.Status == Passed || c.Status == Failed }

// Assertion returns the assertion with an id, or nil.
func (c *Case) Assertion(id string) *Assertion {
	if i := slices.IndexFunc(c.Assertions, func(a Assertion) bool { return a.ID == id }); i >= 0 {
		return &c.Assertions[i]
	}
	return nil
}

// Fingerprint is the same for assertions that ask for the same.
func (a *Assertion) Fingerprint() string { return Fingerprint(a.Type, asJSON(a.Args)) }

// Fingerprint returns a short digest of some texts. Histories store it, so the
// way it is worked out must not change.
func Fingerprint(parts ...string) string {
	digest := sha256.New()
	for _, part := range parts {
		fmt.Fprintf(digest, "%d:%s", len(part), part)
	}
	return hex.EncodeToString(digest.Sum(nil)[:8])
}

// storable keeps an argument short and free of secrets, and a change to it visible.
func storable(value any) any {
	const longest = 80
	text, isText := value.(string)
	switch value.(type) {
	case nil, bool, int:
		return value
	case float64:
		if _, err := json.Marshal(value); err == nil {
			return value
		}
	}
	if !isText {
		text = asJSON(value)
	}
	if shown := source.Shorten(redact.Mask(text), longest); shown != text {
		return shown + " #" + Fingerprint(text)
	}
	return text
}

func asJSON(value any) string {
	data, err := json.Marshal(value)
	if err != nil { // YAML has numbers that JSON lacks.
		return fmt.Sprint(value)
	}
	return string(data)
}
