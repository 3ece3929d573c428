package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/agent"
	"github.com/skillcheck/skillcheck/internal/agent/launch"
	"github.com/skillcheck/skillcheck/internal/agent/transcript"
	"github.com/skillcheck/skillcheck/internal/config"
	"github.com/skillcheck/skillcheck/internal/eval/recording"
	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/text/redact"
	"github.com/skillcheck/skillcheck/internal/text/source"
	"github.com/skillcheck/skillcheck/sdk"
)

// Import makes a case, with a recording and a baseline, from the transcript at a path.
// Of the options it uses the one target, the draft, and GenerateAssertions.
func Import(ctx context.Context, cfg *config.Config, path string, options Options) (*result.Written, error) {
	options.Mode, options.Record = Offline, true
	s := newSession(cfg, options)
	st, err := s.home(ctx)
	if err != nil {
		return nil, err
	}
	trace, warnings, err := s.readConversation(st, path)
	if err != nil {
		return nil, err
	}
	if err := launch.Outage(trace); err != nil {
		return nil, fmt.Errorf("%s tells nothing about the skill, so import another session: %w", path, err)
	}
	for _, warning := range warnings {
		fmt.Fprintln(s.Progress, "warning:", source.Printable(warning))
	}
	s.Draft.Prompts, err = promptsOf(trace, options.Draft.Prompts)
	if err != nil {
		return nil, fmt.Errorf("%s %w", path, err)
	}
	defer s.dropUnrecordedDraft(ctx)
	if err := s.addDraft(ctx, st); err != nil {
		return nil, err
	}
	t := &trial{entry: st.newEntry(st.cases[0]), agent: cmp.Or(trace.Agent, recording.CommandAgent)}
	if err := s.prepare(ctx, t.entry); err != nil {
		return nil, err
	}
	t.attempts = []*attempt{s.judgeStored(ctx, t, &attempt{trace: trace, imported: true})}
	if err := cmp.Or(t.worst().err, s.keep(ctx, t)); err != nil {
		return nil, err
	}
	next := fmt.Sprintf("Read %s before you commit it, and add its assertions and fixtures. Then: skillcheck test %s",
		t.Path, source.ShellWord(st.root))
	err = s.updateAll(ctx, []*trial{t})
	return &result.Written{Version: result.Version, Files: sorted(s.written), Next: next}, err
}

// promptsOf returns the prompts of a conversation. Given ones may fill in what it lacks, but not replace what the agent saw.
func promptsOf(trace *sdk.Trace, given []string) ([]string, error) {
	var held []string
	for _, event := range trace.Events {
		if event.Type == sdk.EventUser && !event.Subagent && strings.TrimSpace(event.Text) != "" {
			held = append(held, event.Text)
		}
	}
	isOther := func(prompt string) bool {
		isSame := func(other string) bool { return strings.TrimSpace(other) == strings.TrimSpace(prompt) }
		return !redact.IsMarked(prompt) && !slices.ContainsFunc(given, isSame)
	}
	switch {
	case len(given) == 0 && len(held) == 0:
		return nil, errors.New("holds no prompt, as most headless streams do not; give it with --prompt, or import the saved session")
	case len(given) > 0 && slices.ContainsFunc(held, isOther):
		return nil, errors.New("holds other prompts than --prompt gives; leave that flag out")
	case len(given) <= len(held):
		return held, nil
	}
	return given, nil
}

// readConversation returns the redacted trace of a transcript.
func (s *session) readConversation(st *suite, path string) (*sdk.Trace, []string, error) {
	var params struct {
		Personal map[string]string `json:"imported_personal"`
	}
	if err := st.policy.DecodeParams(packName, st.root, &params); err != nil {
		return nil, nil, err
	}
	settings := st.secrets
	maps.Copy(params.Personal, settings.Personal)
	settings.Personal, settings.Workspace = params.Personal, s.cfg.Project.Root
	settings.Memory = new(redact.Memory)
	redactor, err := redact.New(settings)
	if err != nil {
		return nil, nil, st.policy.Locate(err)
	}
	trace, warnings, err := agent.ReadTrace(s.cfg.Project.Abs(path))
	if err == nil {
		redactor.Notice(transcript.Texts(trace)...)
		trace, err = redacted(redactor, trace)
	}
	return trace, warnings, err
}
