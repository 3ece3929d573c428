package history

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// reqForgeVersion is that of the snapshots which ReqForge's skill-eval writes. They
// list nothing but failures, under ids of their own.
const reqForgeVersion = 1

// A reqForgeCheck is one of skill-eval's own checks, with the rules that make it here.
type reqForgeCheck struct {
	// id is its id or, if that ends in a hyphen, the start that the finding's key completes.
	id    string
	rules []string
}

const countRule = "reflint/stale-count"

var reqForgeChecks = []reqForgeCheck{
	{"eval-dir", []string{"evals/missing", "evals/trigger-positives", "evals/trigger-negatives", "evals/case-count"}},
	{"triggers-file", []string{"evals/trigger-positives", "evals/trigger-negatives", "evals/missing"}},
	{"triggers-cases", []string{"evals/trigger-positives", "evals/trigger-negatives"}},
	{"triggers-version", []string{"evals/trigger-version"}},
	{"triggers-should-count", []string{"evals/trigger-positives"}},
	{"triggers-should-not-count", []string{"evals/trigger-negatives"}},
	{"triggers-obvious-negative-", []string{"evals/trigger-obvious-negative"}},
	{"triggers-field-", []string{"evals/trigger-id"}},
	{"cases-file", []string{"evals/case-count", "evals/missing"}},
	{"cases-nonempty", []string{"evals/case-count"}},
	{"cases-assertions-", []string{"evals/case-without-assertions", "evals/case-count"}},
	{"artifacts-", []string{"evals/artifacts-missing"}},
	{"ref-lint-L", []string{countRule}},
}

// convertReqForge makes a snapshot of skill-eval read like one of run. It takes the names of checks and
// the list of cases from the nearest snapshot of run, which is nil if the history has none.
func (s *Snapshot) convertReqForge(nearest *Snapshot) {
	s.Command, s.ListsOnlyFailures = Run, true
	for _, check := range reqForgeChecks {
		s.OnlyRules = append(s.OnlyRules, check.rules...)
	}
	if nearest == nil {
		nearest = &Snapshot{}
	}
	for _, c := range nearest.Cases {
		if c.Fingerprints[artifactsPart] != "" {
			s.Cases = append(s.Cases, passingCopy(c))
		}
	}
	failures := s.Failed
	s.Failed = []Failure{}
	for _, f := range failures {
		i := slices.IndexFunc(reqForgeChecks, func(check reqForgeCheck) bool { return strings.HasPrefix(f.ID, check.id) })
		if i >= 0 {
			s.convertOwnCheck(f, reqForgeChecks[i], nearest)
		} else {
			s.convertAssertion(f, nearest)
		}
	}
	s.numberRepeats()
}

func passingCopy(c Case) Case {
	passing := Case{
		Name: c.Name, Split: c.Split, Status: Passed, Path: c.Path, Line: c.Line, Fingerprints: c.Fingerprints,
		PassRate: c.PassRate, MinScore: c.MinScore,
	}
	for _, a := range c.Assertions {
		passing.Assertions = append(passing.Assertions, Assertion{ID: a.ID, Type: a.Type, Line: a.Line, Args: a.Args})
	}
	return passing
}

// convertOwnCheck gives a failure the ids under which the nearest snapshot has it, or else keeps its own.
func (s *Snapshot) convertOwnCheck(f Failure, check reqForgeCheck, nearest *Snapshot) {
	key := strings.TrimPrefix(f.ID, check.id)
	f.Rule = check.rules[0]
	switch f.Rule {
	case countRule:
		f.ID, key = countRule, "" // Its line may move, so counts are told apart only by their order.
	case "evals/artifacts-missing":
		if c := s.Case(key); c != nil {
			c.Status = Skipped
		}
	}
	isKnown := false
	for i, rule := range check.rules {
		for _, same := range nearest.Failed {
			hasKey := i > 0 || key == "" || key == "?" || same.ID == rule+":"+key
			if same.Rule != rule || !hasKey || s.has(same.ID) {
				continue
			}
			same.Message, same.Severity = f.Message, f.Severity
			s.Failed, isKnown = append(s.Failed, same), true
			break
		}
	}
	if !isKnown {
		s.Failed = append(s.Failed, f)
	}
}

// convertAssertion gives a failure to the assertion that skill-eval knows by its id. Several may share
// one id, and then it goes to one that fails in the nearest snapshot.
func (s *Snapshot) convertAssertion(f Failure, nearest *Snapshot) {
	var candidates []Failure
	for _, c := range s.Cases {
		for _, a := range c.Assertions {
			id := CheckID(c.Name, a.ID)
			if slices.Contains(reqForgeIDs(c.Name, a), f.ID) && !s.has(id) {
				candidates = append(candidates, Failure{
					ID: id, Severity: f.Severity, Message: f.Message, Case: c.Name, Assertion: a.ID, Path: c.Path, Line: a.Line,
				})
			}
		}
	}
	if len(candidates) == 0 {
		f.Assertion = f.ID
		s.Failed = append(s.Failed, f)
		return
	}
	chosen := candidates[max(0, slices.IndexFunc(candidates, func(c Failure) bool { return nearest.has(c.ID) }))]
	s.Failed = append(s.Failed, chosen)
	s.Case(chosen.Case).Status = Failed
}

var regexCheckID = regexp.MustCompile(`^(.*)-must-(?:match|not)(?:#\d+)?$`)

// reqForgeIDs returns the ids under which skill-eval may report that an assertion failed.
func reqForgeIDs(caseName string, a Assertion) []string {
	file := fmt.Sprint(a.Args["file"])
	named := ""
	if found := regexCheckID.FindStringSubmatch(a.ID); found != nil {
		named = found[1]
	}
	whenMissing := []string{cmp.Or(named, "regex"), "glob-" + caseName + "-" + cmp.Or(named, "?")}
	switch a.Type {
	case "file_exists":
		return []string{"file-exists-" + caseName + "-" + file}
	case "max_bytes":
		return []string{"max-bytes-" + caseName + "-" + file}
	case "file_matches":
		return append(whenMissing, whenMissing[0]+"-must-match")
	case "file_not_matches":
		return append(whenMissing, whenMissing[0]+"-must-not")
	}
	return nil
}

func (s *Snapshot) has(failureID string) bool {
	return slices.ContainsFunc(s.Failed, func(f Failure) bool { return f.ID == failureID })
}
