package scenario

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/agent"
	"github.com/skillcheck/skillcheck/internal/cases"
	"github.com/skillcheck/skillcheck/internal/config"
	"github.com/skillcheck/skillcheck/internal/launch"
	"github.com/skillcheck/skillcheck/internal/recording"
	"github.com/skillcheck/skillcheck/internal/redact"
	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/skill"
	"github.com/skillcheck/skillcheck/internal/source"
	"github.com/skillcheck/skillcheck/sdk"
)

// A Draft is a case that has no file yet. It gets one when it is recorded.
type Draft struct {
	// Name is by default the first words of the prompt.
	Name string
	// Prompts holds the first prompt and the follow-ups.
	Prompts []string
	// Files are the paths of fixtures, from the working directory.
	Files []string
}

// draftSuite returns the one target's suite, with the draft as its only case.
func (s *session) draftSuite() (*suite, error) {
	st, err := s.home()
	if err == nil {
		err = s.addDraft(st)
	}
	return st, err
}

// home returns the empty suite to which a new case is to belong.
func (s *session) home() (*suite, error) {
	skills, folders, err := s.locate(s.Targets[0])
	switch {
	case err != nil:
		return nil, err
	case len(s.Targets) > 1 || len(skills)+len(folders) != 1:
		return nil, errors.New("a new case belongs to one skill, or to one folder of scenarios; name it")
	case len(folders) == 1:
		return s.newSuite(nil, s.cfg.Project.Display(folders[0]))
	}
	owner := skill.Open(skills[0])
	return s.newSuite(owner, owner.Dir)
}

func (s *session) addDraft(st *suite) error {
	p := s.cfg.Project
	if err := st.read(p); err != nil {
		return err
	}
	redactor, err := st.redactor()
	if err != nil {
		return err
	}
	var prompts, files []string
	for _, prompt := range s.Draft.Prompts {
		prompts = append(prompts, redactor.Text(prompt))
	}
	for _, file := range s.Draft.Files {
		relative, err := filepath.Rel(p.Abs(st.dir), p.Abs(file))
		if err != nil {
			return err
		}
		files = append(files, filepath.ToSlash(relative))
	}
	name, file, err := s.freeName(st, prompts[0])
	if err != nil {
		return err
	}
	text, err := cases.Compose(name, prompts, files)
	if err == nil {
		st.cases, err = cases.Parse(source.FromString(file, text), "")
	}
	return err
}

// freeName returns a name and a file for the draft, such that nothing is overwritten.
func (s *session) freeName(st *suite, prompt string) (name, file string, err error) {
	const nameWords, nameLength = 6, 40
	words := strings.Fields(prompt)
	base := recording.Slug(source.Shorten(strings.Join(words[:min(len(words), nameWords)], " "), nameLength))
	for n := 1; ; n++ {
		if name = cmp.Or(s.Draft.Name, base); n > 1 {
			name = fmt.Sprintf("%s-%d", name, n)
		}
		file = path.Join(st.dir, recording.Slug(name)+".yaml")
		if _, err := s.cfg.Project.Resolve(file); err != nil {
			return "", "", err
		}
		taken := slices.ContainsFunc(st.all, func(c *cases.Case) bool { return c.Name == name || recording.Slug(fileName(c)) == recording.Slug(name) })
		if _, err := os.Lstat(s.cfg.Project.Abs(file)); err != nil && !taken {
			return name, file, nil
		} else if s.Draft.Name != "" {
			return "", "", fmt.Errorf("a case is named %q already; choose another --name, or select that case with --case", name)
		}
	}
}

// Import makes a case, with a recording and a baseline, from the transcript at a path.
// Of the options it uses the one target, the draft, and GenerateAssertions.
func Import(ctx context.Context, cfg *config.Config, transcript string, options Options) (*result.Written, error) {
	options.Mode, options.Record = Offline, true
	s := newSession(cfg, options)
	st, err := s.home()
	if err != nil {
		return nil, err
	}
	trace, warnings, err := s.readConversation(st, transcript)
	if err != nil {
		return nil, err
	}
	if err := launch.Outage(trace); err != nil {
		return nil, fmt.Errorf("%s tells nothing about the skill, so import another session: %w", transcript, err)
	}
	for _, warning := range warnings {
		fmt.Fprintln(s.Progress, "warning:", source.Printable(warning))
	}
	for _, event := range trace.Events {
		if len(options.Draft.Prompts) == 0 && event.Type == sdk.EventUser && !event.Subagent && strings.TrimSpace(event.Text) != "" {
			s.Draft.Prompts = append(s.Draft.Prompts, event.Text)
		}
	}
	if len(s.Draft.Prompts) == 0 {
		return nil, fmt.Errorf("%s holds no prompt, as most headless streams do not; give it with --prompt, or import the saved session", transcript)
	}
	if err := s.addDraft(st); err != nil {
		return nil, err
	}
	t := &trial{entry: st.newEntry(st.cases[0]), agent: cmp.Or(trace.Agent, recording.CommandAgent)}
	if err := s.prepare(ctx, t.entry); err != nil {
		return nil, err
	}
	t.attempts = []*attempt{s.judgeStored(ctx, t, &attempt{trace: trace, imported: true})}
	if err := cmp.Or(t.worst().err, s.record(t)); err != nil {
		return nil, err
	}
	next := fmt.Sprintf("Read %s before you commit it, and add its assertions and fixtures. Then: skillcheck test %s", t.Path, quote(st.root))
	err = s.updateAll(ctx, []*trial{t})
	return &result.Written{Version: result.Version, Files: s.writtenFiles(), Next: next}, err
}

// readConversation returns the redacted trace of a transcript.
func (s *session) readConversation(st *suite, transcript string) (*sdk.Trace, []string, error) {
	var params struct {
		Personal map[string]string `json:"imported_personal"`
	}
	if err := st.policy.DecodeParams(packName, st.root, &params); err != nil {
		return nil, nil, err
	}
	settings := st.secrets
	maps.Copy(params.Personal, settings.Personal)
	settings.Personal, settings.Workspace = params.Personal, s.cfg.Project.Root
	redactor, err := redact.New(settings)
	if err != nil {
		return nil, nil, err
	}
	trace, warnings, err := agent.ReadTrace(s.cfg.Project.Abs(transcript))
	if err == nil {
		trace, err = redacted(redactor, trace)
	}
	return trace, warnings, err
}
