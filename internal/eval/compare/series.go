package compare

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/skillcheck/skillcheck/internal/eval/evalset"
	"github.com/skillcheck/skillcheck/internal/eval/history"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// A Selection narrows a history to some snapshots. An empty field selects all.
type Selection struct{ Command, Agent, Model string }

func (s Selection) selects(snapshot *history.Snapshot) bool {
	is := func(wanted, value string) bool { return wanted == "" || wanted == value }
	return is(s.Command, snapshot.Command) && is(s.Agent, snapshot.Agent) && is(s.Model, snapshot.Model)
}

// maker returns the command that makes the selected snapshots.
func (s Selection) maker() string {
	switch {
	case s.Command == history.Trigger:
		return history.Trigger
	case s.Command == history.Test, s.Agent != "", s.Model != "":
		return history.Test
	}
	return history.Run
}

// params are the parameters of the pack.
type params struct {
	Recent       int      `json:"recent_runs"`
	NotCompared  []string `json:"not_compared"`
	NoisePrompts float64  `json:"estimate_noise_prompts"`
	NoiseShare   float64  `json:"estimate_noise_share"`
	Kinds        []kind   `json:"failure_kinds"`
	Next         string   `json:"after_failures"`
}

func paramsOf(set *evalset.Set) (settings params, err error) {
	if err := set.Params("progress", &settings); err != nil {
		return settings, err
	}
	if settings.Recent < 2 {
		return settings, errors.New("the parameter recent_runs must be at least 2")
	}
	return settings, nil
}

// A series is snapshots that are alike, each list with the newest first.
type series struct {
	// present are of the skill as the newest has it, and earlier of what it was before.
	present, earlier []*history.Snapshot
}

func (s *series) last() *history.Snapshot { return s.present[0] }

func (s *series) all() []*history.Snapshot { return slices.Concat(s.present, s.earlier) }

// add takes in the next older snapshot, unless its list has the most that it may.
func (s *series) add(snapshot *history.Snapshot, most int) {
	list := &s.earlier
	if s.present == nil || s.earlier == nil && snapshot.HasSkillOf(s.last()) {
		list = &s.present
	}
	if len(*list) < most {
		*list = append(*list, snapshot)
	}
}

// read returns a series for each kind of selected snapshot, in the order of their newest.
func read(set *evalset.Set, selection Selection, settings params) ([]*series, error) {
	const farthest = 1000
	runs, err := history.ReadRuns(set.Project, set.Dir)
	if err != nil {
		return nil, err
	}
	var all []*series
	var others []string
	taken := 0
	for s, err := range runs.Newest() {
		if err != nil {
			return nil, err
		}
		if !set.IsOwn(s) {
			continue
		}
		if !selection.selects(s) {
			others = append(others, label(s))
			continue
		}
		i := slices.IndexFunc(all, func(found *series) bool { return found.last().Like(s) })
		if i < 0 {
			i = len(all)
			all = append(all, &series{})
		}
		all[i].add(s, settings.Recent)
		taken++
		if taken == farthest || isEnough(all, s, settings.Recent) {
			break
		}
	}
	if all == nil {
		return nil, noSnapshot(set, selection, others)
	}
	return all, nil
}

// isEnough reports that no snapshot older than one is needed: each series has all that it can take.
func isEnough(all []*series, oldest *history.Snapshot, most int) bool {
	return !oldest.HasSkillOf(all[0].last()) && !slices.ContainsFunc(all, func(s *series) bool { return len(s.earlier) < most })
}

func noSnapshot(set *evalset.Set, selection Selection, others []string) error {
	wanted := words(selection.Command, selection.Agent, selection.Model, "snapshot")
	if others == nil {
		return fmt.Errorf("%s has no %s; make one first: %s", set.File(history.RunsFile), wanted, set.Command(selection.maker()))
	}
	slices.Sort(others)
	return fmt.Errorf("%s has no %s, only those of: %s", set.File(history.RunsFile), wanted, source.Some(slices.Compact(others), 5))
}

// ofLastCommand returns the series that the last command added to, one for each of its models.
// Trying a description with trigger does not count while there is any other.
func ofLastCommand(all []*series) []*series {
	i := max(0, slices.IndexFunc(all, func(s *series) bool { return s.last().Command != history.Trigger }))
	last := all[i].last()
	chosen := slices.DeleteFunc(slices.Clone(all), func(s *series) bool {
		return s.last().RecordedAt != last.RecordedAt || s.last().Command != last.Command
	})
	slices.Reverse(chosen)
	return chosen
}

// named returns the snapshot that has a number, or a time that starts with a text.
func named(set *evalset.Set, name string) (*history.Snapshot, error) {
	runs, err := history.ReadRuns(set.Project, set.Dir)
	if err != nil {
		return nil, err
	}
	if number, err := strconv.Atoi(name); err == nil && number >= 1 && number <= runs.Len() {
		return runs.At(number)
	}
	var found []*history.Snapshot
	for s, err := range runs.Newest() {
		if err != nil {
			return nil, err
		}
		if strings.Contains(name, "-") && strings.HasPrefix(s.RecordedAt, name) {
			found = append(found, s)
		}
	}
	switch len(found) {
	case 0:
		return nil, fmt.Errorf("%s has no snapshot %q; give its time, or its number from 1 to %d", runs.Path(), name, runs.Len())
	case 1:
		return found[0], nil
	}
	return nil, fmt.Errorf("%s has %d snapshots of %s; give a number from %d to %d",
		runs.Path(), len(found), name, found[len(found)-1].Number, found[0].Number)
}

func label(s *history.Snapshot) string { return words(s.Command, s.Agent, s.Model) }

func words(parts ...string) string {
	return strings.Join(strings.Fields(strings.Join(parts, " ")), " ")
}
