package history

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"strconv"

	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/result/stats"
	"github.com/skillcheck/skillcheck/internal/text/redact"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// The values of [Case.Status].
const (
	Passed   = result.StatusPassed
	Failed   = result.StatusFailed
	Errored  = result.StatusErrored
	Stale    = result.StatusStale
	Filtered = "filtered"           // the user left it out
	Skipped  = result.StatusSkipped // there was no output and no recording to check
)

// A Tally is how often a check was made, and how often it passed.
type Tally struct {
	Passes   int `json:"passes"`
	Attempts int `json:"attempts"`
}

// NewTally returns the counts of a rate.
func NewTally(rate stats.Rate) Tally { return Tally{Passes: rate.Hits, Attempts: rate.Trials} }

// HasMiss reports that some attempt failed.
func (t Tally) HasMiss() bool { return t.Passes < t.Attempts }

// Rate returns the share of the attempts that passed.
func (t Tally) Rate() stats.Rate { return stats.NewRate(t.Passes, t.Attempts) }

// A Case is what a case asked for, and how it fared.
type Case struct {
	Name   string `json:"name"`
	Split  string `json:"split,omitempty"`
	Status string `json:"status"`
	Path   string `json:"path,omitempty"`
	Line   int    `json:"line,omitempty"`
	Tally
	// OnFiles reports that it was checked on a folder of artifacts, and not on a run of an agent.
	OnFiles bool `json:"on_files,omitempty"`
	// Metrics are the means over its runs.
	result.Metrics
	// Questions holds the ids of the questions that the agent asked.
	Questions []string `json:"questions,omitempty"`
	// Skills is the fingerprint of all the skills that it installs, or "" if that is not known.
	Skills string `json:"skills,omitempty"`
	// Plugins is the same for the plugins that it installs.
	Plugins string `json:"plugins,omitempty"`
	// Fingerprints has one for each part of the case other than its assertions.
	Fingerprints map[string]string `json:"fingerprints,omitempty"`
	// PassRate and MinScore are those that the case sets, or 0 if it asks for all.
	PassRate   float64     `json:"passRate,omitempty"`
	MinScore   float64     `json:"minScore,omitempty"`
	Assertions []Assertion `json:"assertions,omitempty"`
}

// weightArg is the key of an assertion's weight in [Assertion.Args].
const weightArg = "weight"

// An Assertion is what an assertion asked for, and how it fared.
type Assertion struct {
	ID   string `json:"id"`
	Type string `json:"type"`
	Line int    `json:"line,omitempty"`
	// Args holds numbers, booleans and short texts. Any other value is a text
	// that ends in its fingerprint.
	Args map[string]any `json:"args,omitempty"`
	Tally
	// Skipped reports that it was not evaluated, though its case ran.
	Skipped bool `json:"skipped,omitempty"`
}

// A Prompt is a labelled prompt, and how often it got its label.
type Prompt struct {
	// Name is its id, or else the start of its text.
	Name string `json:"name"`
	// Fingerprint is that of its text and its label.
	Fingerprint   string `json:"fingerprint"`
	ShouldTrigger bool   `json:"should_trigger"`
	Split         string `json:"split,omitempty"`
	Path          string `json:"path,omitempty"`
	Line          int    `json:"line,omitempty"`
	Tally
}

// HasSkillsOf reports that nothing shows two cases to have had different skills or plugins.
func (c *Case) HasSkillsOf(other *Case) bool {
	mayBeSame := func(a, b string) bool { return a == b || a == "" || b == "" }
	return mayBeSame(c.Skills, other.Skills) && mayBeSame(c.Plugins, other.Plugins)
}

// Ran reports whether the case was checked and came to a verdict.
func (c *Case) Ran() bool { return c.Status == Passed || c.Status == Failed }

// Assertion returns the assertion with an id, or nil.
func (c *Case) Assertion(id string) *Assertion {
	for i := range c.Assertions {
		if c.Assertions[i].ID == id {
			return &c.Assertions[i]
		}
	}
	return nil
}

// Fingerprint is the same for assertions that ask for the same.
func (a *Assertion) Fingerprint() string {
	if len(a.Args) == 0 {
		return Fingerprint(a.Type) // An empty map is read back as none.
	}
	return Fingerprint(a.Type, asJSON(a.Args))
}

// Weight returns its part in the score of a case that has a [Case.MinScore].
func (a *Assertion) Weight() float64 {
	weight, err := strconv.ParseFloat(asJSON(a.Args[weightArg]), 64)
	if err != nil {
		return 1
	}
	return weight
}

// Fingerprint returns a short digest of some texts. Histories store it, so the
// way it is worked out must not change.
func Fingerprint(parts ...string) string {
	digest := sha256.New()
	for _, part := range parts {
		fmt.Fprintf(digest, "%d:%s", len(part), part)
	}
	return hex.EncodeToString(digest.Sum(nil)[:8])
}

// Storable keeps an argument short and free of secrets, and a change to it visible.
func Storable(value any) any {
	const longest = 80
	text, isText := value.(string)
	switch value.(type) {
	case nil, bool, int:
		return value
	case float64:
		if _, err := json.Marshal(value); err == nil {
			return value
		}
	case int64:
		return value
	}
	if !isText {
		text = asJSON(value)
	}
	if shown := source.Shorten(redact.Mask(text), longest); shown != text {
		return shown + " #" + Fingerprint(text)
	}
	return text
}

// IsSameValue reports whether two storable values are equal, whether or not they were read back from a file.
func IsSameValue(a, b any) bool { return asJSON(a) == asJSON(b) }

func asJSON(value any) string {
	data, err := json.Marshal(value)
	if err != nil { // YAML has numbers that JSON lacks.
		return fmt.Sprint(value)
	}
	return string(data)
}
