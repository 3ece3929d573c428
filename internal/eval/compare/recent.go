package compare

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/eval/evalset"
	"github.com/skillcheck/skillcheck/internal/eval/history"
	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// A Selection narrows a history to some snapshots. An empty field selects all.
type Selection struct{ Command, Agent, Model string }

func (s Selection) selects(snapshot *history.Snapshot) bool {
	is := func(wanted, value string) bool { return wanted == "" || wanted == value }
	return is(s.Command, snapshot.Command) && is(s.Agent, snapshot.Agent) && is(s.Model, snapshot.Model)
}

// params are the parameters of the pack.
type params struct {
	Recent int    `json:"recent_runs"`
	Kinds  []kind `json:"failure_kinds"`
	Next   string `json:"after_failures"`
}

// A series is snapshots that are alike, the newest first.
type series []*history.Snapshot

// recent returns a series for each snapshot of the last selected command, which
// has one for each of its models.
func recent(set *evalset.Set, selection Selection) (all []series, settings params, err error) {
	if err := set.Params("progress", &settings); err != nil {
		return nil, settings, err
	}
	if settings.Recent < 2 {
		return nil, settings, errors.New("the parameter recent_runs must be at least 2")
	}
	runs, err := history.ReadRuns(set.Project, set.Dir)
	if err != nil {
		return nil, settings, err
	}
	sameCommand, others := true, []string(nil)
	for s, err := range runs.Newest() {
		if err != nil {
			return nil, settings, err
		}
		if !selection.selects(s) {
			if other := label(cmp.Or(s.Command, "run"), s.Agent, s.Model); !slices.Contains(others, other) {
				others = append(others, other)
			}
			continue
		}
		i := slices.IndexFunc(all, func(found series) bool { return found[0].Like(s) })
		sameCommand = sameCommand && i < 0 && (all == nil || all[0][0].RecordedAt == s.RecordedAt && all[0][0].Command == s.Command)
		if sameCommand {
			all = slices.Insert(all, 0, series{s})
		} else if i >= 0 && len(all[i]) < settings.Recent {
			all[i] = append(all[i], s)
		}
		if !slices.ContainsFunc(all, func(found series) bool { return len(found) < settings.Recent }) {
			break
		}
	}
	if all == nil {
		wanted := strings.TrimSpace(label(selection.Command, selection.Agent, selection.Model) + " snapshot")
		if others != nil {
			return nil, settings, fmt.Errorf("%s has no %s, only those of: %s", runs.Path(), wanted, source.Some(others, 5))
		}
		return nil, settings, fmt.Errorf("%s has no %s; make one first: %s", runs.Path(), wanted, set.Command(selection.maker()))
	}
	return all, settings, nil
}

// maker returns the command that makes the selected snapshots.
func (s Selection) maker() string {
	if s.Command == "test" || s.Agent+s.Model != "" {
		return "test"
	}
	return "run"
}

func label(parts ...string) string {
	return strings.Join(strings.Fields(strings.Join(parts, " ")), " ")
}

func recorded(s *history.Snapshot) result.Recorded {
	r := result.Recorded{Command: s.Command, Agent: s.Agent, Model: s.Model, RecordedAt: s.RecordedAt}
	for _, f := range s.Failed {
		if f.Severity == history.Error {
			r.Errors++
		} else {
			r.Warnings++
		}
	}
	return r
}

func checkOf(s *history.Snapshot, f history.Failure) result.Check {
	check := result.Check{ID: f.ID, Rule: f.Rule, Severity: "warning", Message: f.Message, Case: f.Case, Path: f.Path, Line: f.Line}
	if f.Severity == history.Error {
		check.Severity = "error"
	}
	if c := s.Case(f.Case); c != nil {
		check.Split = c.Split
	}
	return check
}

// failuresOf returns the failures of a case, or with "" those that belong to none.
func failuresOf(s *history.Snapshot, caseName string) []history.Failure {
	var failures []history.Failure
	for _, f := range s.Failed {
		if f.Case == caseName {
			failures = append(failures, f)
		}
	}
	return failures
}

func hasID(failures []history.Failure, id string) bool {
	return slices.ContainsFunc(failures, func(f history.Failure) bool { return f.ID == id })
}
