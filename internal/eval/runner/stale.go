package runner

import (
	"context"
	"maps"
	"runtime"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/agent/world"
	"github.com/skillcheck/skillcheck/internal/eval/cases"
	"github.com/skillcheck/skillcheck/internal/eval/recording"
	"github.com/skillcheck/skillcheck/internal/text/plainjson"
	"github.com/skillcheck/skillcheck/internal/text/redact"
	"github.com/skillcheck/skillcheck/sdk"
)

// fingerprint identifies what a trial gives its agent now, of which the model saw some files.
// An incidental file counts if it was seen, or if the digests in also name it.
func (s *session) fingerprint(t *trial, seen []string, also map[string]string) recording.Fingerprint {
	e := t.entry
	said := append([]string{e.Prompt}, e.FollowUps...)
	var patterns []string
	for _, q := range e.Questions {
		if q.Answer != "" {
			said = append(said, "answer: "+q.Answer)
			patterns = append(patterns, q.Pattern)
		}
	}
	f := recording.Fingerprint{Prompt: digestOf(said), World: map[string]string{}, Files: map[string]string{}, Seen: seen}
	given := e.job.World.Parts()
	if e.scaffold != nil {
		given[world.KeySetup] = e.scaffold.digests // Its step has a path of this machine.
	}
	for key, value := range given {
		text, _ := plainjson.Line(value) // It was read from YAML.
		f.World[key] = recording.Digest([]byte(text))
	}
	if patterns != nil {
		f.Patterns = digestOf(patterns)
	}
	if runtime.GOOS != "windows" {
		f.Executable = []string{}
	}
	inputs := map[string]input{}
	maps.Copy(inputs, e.inputs)
	for _, w := range t.plugins {
		f.Plugins = append(f.Plugins, w.Name)
		f.Seen = sorted(slices.Concat(f.Seen, w.listed))
		maps.Copy(inputs, w.counted(seen, s.cfg.Checkout.Ignores))
	}
	for _, name := range slices.Sorted(maps.Keys(inputs)) {
		if in := inputs[name]; !in.incidental || slices.Contains(seen, name) || also[name] != "" {
			f.Files[name] = in.digest
			if in.Executable {
				f.Executable = append(f.Executable, name)
			}
			if in.hasCRLFShebang {
				f.CRLF = append(f.CRLF, name)
			}
		}
	}
	return f
}

func digestOf(texts []string) string { return recording.Digest([]byte(strings.Join(texts, "\x1e"))) }

// changes says why a recording is stale. A replay runs scripts anew, so there only
// what the model saw counts.
func (s *session) changes(ctx context.Context, t *trial) []string {
	e, r := t.entry, t.recording
	now := s.fingerprint(t, r.Inputs.Seen, r.Inputs.Files) // Git may ignore a file here, and not where it was recorded.
	changes := r.Inputs.Changes(now, s.Mode == Replay)
	if now.Prompt == r.Inputs.Prompt && now.Patterns != r.Inputs.Patterns && s.answersDiffer(ctx, e, r) {
		changes = append(changes, "a question's pattern changed, and with it the answers that are given")
	}
	if r.PassRate > 0 && !reaches(r.PassRate, e.PassRate) {
		changes = append(changes, "its passRate is above the share of the recorded runs that pass")
	}
	return changes
}

// answersDiffer reports that the case would not answer a recording's questions as they were answered.
func (s *session) answersDiffer(ctx context.Context, e *entry, r *recording.Recording) bool {
	trace, err := r.Trace(s.cfg.Project)
	if err != nil {
		return false // The trial reports it.
	}
	redactor, err := e.suite.redactor()
	if err != nil {
		return false
	}
	asked, err := e.asked(ctx, trace)
	if err != nil {
		return false
	}
	turns := turnsOf(trace)
	isRedacted := func(a Asked) bool { return redact.IsMarked(a.Text) }
	if len(turns) == 0 || slices.ContainsFunc(asked, isRedacted) {
		return r.Inputs.Patterns != "" // The trace cannot tell, so only an edit that is known counts.
	}
	stored := func(text string) string { return strings.TrimSpace(redactor.Text(e.spoken(text))) }
	isScripted := func(said string) bool {
		isFollowUp := slices.ContainsFunc(e.FollowUps, func(prompt string) bool { return stored(prompt) == said })
		return !isFollowUp && slices.ContainsFunc(e.Questions, func(q cases.Question) bool {
			return q.Answer != "" && strings.Contains("\n"+said+"\n", "\n"+stored(q.Answer)+"\n")
		})
	}
	answer := e.answerer(ctx)
	if answer == nil {
		return false
	}
	for _, end := range turns[1:] {
		sofar := *trace
		sofar.Events = trace.Events[:end]
		due, _ := answer(&sofar) // The questions of the whole trace could be found.
		said := strings.TrimSpace(trace.Events[end].Text)
		if stored(due) != said && (due != "" || isScripted(said)) {
			return true
		}
	}
	due, _ := answer(trace)
	return due != "" && trace.Error == nil
}

// turnsOf returns the index of each event in which the user speaks.
func turnsOf(trace *sdk.Trace) []int {
	var turns []int
	for i, event := range trace.Events {
		if event.Type == sdk.EventUser && !event.Subagent && event.Text != "" {
			turns = append(turns, i)
		}
	}
	return turns
}
