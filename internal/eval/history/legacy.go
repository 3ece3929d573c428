package history

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/skillcheck/skillcheck/internal/result"
)

const (
	countRule   = "reflint/stale-count"
	legacyCount = "ref-lint"
	// legacyFolder opens the id under which skill-eval reported a missing artifacts folder.
	legacyFolder = "artifacts-"
)

// legacyRules lists skill-eval's ids for the findings of a rule. One that ends in
// a hyphen is completed by the finding's key.
func legacyRules() map[string][]string {
	return map[string][]string{
		"evals/missing":                  {"eval-dir", "triggers-file", "cases-file"},
		"evals/trigger-version":          {"triggers-version"},
		"evals/trigger-id":               {"triggers-field-?"},
		"evals/trigger-positives":        {"triggers-should-count", "triggers-cases", "triggers-file", "eval-dir"},
		"evals/trigger-negatives":        {"triggers-should-not-count", "triggers-cases", "triggers-file", "eval-dir"},
		"evals/trigger-obvious-negative": {"triggers-obvious-negative-"},
		"evals/case-count":               {"cases-nonempty", "cases-file", "eval-dir", anyLegacyCase},
		"evals/case-without-assertions":  {legacyEmptyCase},
		"evals/artifacts-missing":        {legacyFolder},
	}
}

const legacyEmptyCase = "cases-assertions-"

// anyLegacyCase is a further id of each case that skill-eval found without assertions.
const anyLegacyCase = "cases-assertions"

func legacyIDsOf(f result.Finding, key string) []string {
	if f.Rule == countRule {
		return []string{legacyCountID(f.Message), legacyCount}
	}
	ids := legacyRules()[f.Rule]
	for i, id := range ids {
		if strings.HasSuffix(id, "-") {
			ids[i] += key
		}
	}
	return ids
}

// LegacyIDsOf returns the ids under which skill-eval may have reported that an
// assertion did not pass.
func (c *Case) LegacyIDsOf(a *Assertion) []string {
	if len(a.LegacyIDs) == 0 {
		return nil
	}
	return append(slices.Clone(a.LegacyIDs), legacyFolder+c.Name)
}

var claimPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`" claims (\d+) `) })

// legacyCountID replaces the id ref-lint-L12, which changes when the line moves.
func legacyCountID(message string) string {
	if found := claimPattern().FindStringSubmatch(message); found != nil {
		return legacyCount + ":claims-" + found[1]
	}
	return legacyCount
}

// upgrade makes a snapshot of skill-eval read like one of run.
func (s *Snapshot) upgrade() {
	s.Command = "run"
	for i := range s.Failed {
		f := &s.Failed[i]
		if strings.HasPrefix(f.ID, legacyCount+"-L") {
			f.ID, f.Rule = legacyCountID(f.Message), countRule
		}
		if f.LegacyIDs = []string{f.ID}; strings.HasPrefix(f.ID, legacyEmptyCase) {
			f.LegacyIDs = append(f.LegacyIDs, anyLegacyCase)
		}
	}
	s.numberRepeats()
}

// IsSharedLegacyID reports whether skill-eval gave an id to each of several
// checks, so that one failure under it accounts for only one of them.
func IsSharedLegacyID(id string) bool {
	return strings.HasPrefix(id, legacyCount) || strings.HasSuffix(id, "-must-match") || strings.HasSuffix(id, "-must-not")
}

// IsStaticLegacyID reports whether an id of skill-eval is that of one of its own
// checks, and not of an author's assertion.
func IsStaticLegacyID(id string) bool {
	opens := func(prefix string) bool { return strings.HasPrefix(id, prefix) }
	return slices.ContainsFunc([]string{"eval-dir", "triggers-", "cases-", legacyCount}, opens)
}
