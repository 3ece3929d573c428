package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/skillcheck/skillcheck/internal/agent/launch"
	"github.com/skillcheck/skillcheck/internal/eval/cases"
	"github.com/skillcheck/skillcheck/internal/eval/recording"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// An entry is a case that is made ready to run.
type entry struct {
	*cases.Case
	suite *suite
	// folder holds its recordings.
	folder     string
	recordings []*recording.Recording
	// bound has an item for each of the case's assertions.
	bound []*bound
	// job gives an agent the case's skills, fixtures and prompts, and inputs lists the files.
	job    launch.Job
	inputs map[string]input
	// installed names the skills of the job.
	installed []cases.Installed
	// lacksSkill is set for the twin that --ablate makes, and sharedAssertions has the index of each of its assertions in the case.
	lacksSkill       bool
	sharedAssertions []int
	// givenScripts is the fact of that name.
	givenScripts map[string]string
	// scaffold is what the scaffold script of a plugin's case may read, or nil.
	scaffold *reach
	// unready says why the case cannot run, though its file is in order.
	unready error
	// declined holds the criteria that a model proposed, and then found unmet.
	declined []string
	// edits are those that have been made to its file.
	edits []edit
}

// A trial is a case with one agent and model. It becomes one test of the result.
type trial struct {
	*entry
	agent, model string
	// plugins are those that it installs whole.
	plugins []*wholePlugin
	// recording is the one that is checked or replayed, or in a live run the one for this model, if any.
	recording *recording.Recording
	// changes say why that recording is stale.
	changes []string
	// err says why the trial cannot be run, or could not be saved.
	err error

	// onArtifacts reports that the case's folder of output stands in for a run.
	onArtifacts bool

	// control is the same trial without the skill, or under --against with the skill as it was.
	control   *trial
	isControl bool
	// isUnedited reports, under --against, that the control has the very same skill.
	isUnedited bool

	attempts []*attempt
	finished atomic.Int32
}

func (st *suite) newEntry(c *cases.Case) *entry {
	return &entry{Case: c, suite: st, folder: st.recordingsOf(c)}
}

// plan checks every case, and returns the trials in the order of the report.
func (s *session) plan(ctx context.Context, suites []*suite) ([]*trial, error) {
	var trials []*trial
	var mistakes []error
	for _, st := range suites {
		for _, c := range st.cases {
			e := st.newEntry(c)
			switch err := errors.Join(s.load(e), s.prepare(ctx, e)); {
			case err != nil:
				mistakes = append(mistakes, err)
			case s.isOutgrownStarter(e):
				s.note("the starter case %s is left out, since %s has cases of its own; delete it from %s", c.Name, st.name, c.Path)
			case s.Mode == Live:
				trials = append(trials, s.liveTrials(ctx, e)...)
			default:
				trials = append(trials, s.recordedTrials(ctx, e)...)
			}
		}
	}
	return trials, errors.Join(mistakes...)
}

// isOutgrownStarter reports that a case is still as init made it up, has never been
// checked, is not asked for by name, and is not the only one.
func (s *session) isOutgrownStarter(e *entry) bool {
	set := e.suite.set
	hasArtifacts, _ := s.hasArtifacts(e) // Its trial reports an error.
	if len(s.Cases) > 0 || len(e.recordings) > 0 || hasArtifacts || !set.IsStarter(e.Case) {
		return false
	}
	return slices.ContainsFunc(e.suite.cases, func(c *cases.Case) bool { return !set.IsStarter(c) })
}

func (s *session) load(e *entry) (err error) {
	e.recordings, err = recording.List(s.cfg.Project, e.folder)
	return err
}

// prepare finds what a case's agent is to be given, and binds its assertions.
func (s *session) prepare(ctx context.Context, e *entry) error {
	s.cfg.Gate.Notice(append(e.World.Environ(), e.said())...)
	if e.Unsupported != "" {
		e.unready = errors.New(e.Unsupported)
		return nil
	}
	if e.Format == cases.FormatPlugin {
		e.unready = errors.Join(s.gather(e), s.bindAll(ctx, e)) // As in the CLI, one case does not stop the others.
		e.unready = cmp.Or(e.unready, s.checkTrust(e))
		return e.suite.policy.Prepare(ctx, Scope.Name, e.Path)
	}
	err := s.gather(e)
	if e.Format != cases.FormatScenario {
		e.unready, err = err, nil // Published evals often lack a fixture, which need not stop the others.
	}
	e.unready = cmp.Or(e.unready, s.checkTrust(e))
	return errors.Join(e.suite.policy.Prepare(ctx, Scope.Name, e.Path), s.bindAll(ctx, e), err)
}

// checkTrust returns an error if an agent is to run in a world that names programs, without the user's leave.
func (s *session) checkTrust(e *entry) error {
	keys := e.World.Programs()
	if s.Mode == Offline || s.cfg.Trust || len(keys) == 0 {
		return nil
	}
	return fmt.Errorf("the case's %s can run any program, so it needs --trust", strings.Join(keys, " and "))
}

// liveTrials returns a trial for each model. With --stale and no model named,
// those are the models that the agent was recorded with.
func (s *session) liveTrials(ctx context.Context, e *entry) (trials []*trial) {
	agent, models := cmp.Or(s.Agent, recording.CommandAgent), s.Models
	if len(models) == 0 && s.OnlyStale {
		for _, r := range e.recordings {
			if r.Agent == agent && !slices.Contains(models, r.Model) {
				models = append(models, r.Model)
			}
		}
	}
	if len(models) == 0 {
		models = []string{""}
	}
	unready := cmp.Or(e.unready, s.checkFetched(e))
	for _, model := range models {
		t := &trial{entry: e, agent: agent, model: model, err: unready}
		dir := recording.New(e.folder, agent, model, e.recordings).Dir
		if i := slices.IndexFunc(e.recordings, func(r *recording.Recording) bool { return r.Dir == dir }); i >= 0 {
			t.recording = e.recordings[i]
		}
		if !s.OnlyStale || t.recording == nil || len(s.asRecorded(ctx, e, t.recording).changes) > 0 || s.isDamaged(t.recording) {
			s.equip(ctx, t, nil)
			trials = append(trials, t)
		}
	}
	return trials
}

func (s *session) isDamaged(r *recording.Recording) bool {
	_, err := r.Trace(s.cfg.Project)
	return err != nil || r.CheckHead() != nil
}

// recordedTrials returns a trial for each recording that the options select and for a folder
// of artifacts, and one that is in error for each model that is wanted and has neither.
func (s *session) recordedTrials(ctx context.Context, e *entry) (trials []*trial) {
	if e.Format == cases.FormatPlugin && e.unready != nil {
		return []*trial{{entry: e, err: e.unready}}
	}
	models := s.Models
	if len(models) == 0 {
		models = []string{""}
	}
	for _, model := range models {
		selected := s.selected(e, model)
		for _, r := range selected {
			trials = append(trials, s.asRecorded(ctx, e, r))
		}
		hasArtifacts, err := s.hasArtifacts(e)
		if hasArtifacts || err != nil {
			trials = append(trials, &trial{entry: e, onArtifacts: true, err: err})
		} else if len(selected) == 0 {
			trials = append(trials, &trial{entry: e, agent: s.Agent, model: model, err: errNoRecording})
		}
	}
	return trials
}

// asRecorded returns the trial of a recording.
func (s *session) asRecorded(ctx context.Context, e *entry, r *recording.Recording) *trial {
	t := &trial{entry: e, agent: r.Agent, model: r.Model, recording: r, err: cmp.Or(e.unready, r.CheckHead())}
	s.equip(ctx, t, &r.Inputs)
	t.changes = s.changes(ctx, t)
	if len(t.changes) > 0 && s.Mode != Live {
		t.err = cmp.Or(t.err, s.checkCheckout(e))
	}
	return t
}

// checkCheckout returns an error if the checkout lacks a part of a case's skill or of its plugin. That is no edit,
// and a new recording would be of less than the whole.
func (s *session) checkCheckout(e *entry) (err error) {
	dirs := slices.Clone(e.job.Skills)
	for _, plugin := range s.pluginsAround(e) {
		dirs = append(dirs, plugin.Dir)
	}
	for _, dir := range dirs {
		err = cmp.Or(err, s.cfg.Checkout.CheckWhole(dir))
	}
	return cmp.Or(err, s.checkFetched(e))
}

// checkFetched returns an error if a file of a case's skills is a pointer of Git LFS, which no user's agent would be given.
func (s *session) checkFetched(e *entry) error {
	var files []string
	for _, in := range e.inputs {
		if in.Skill != "" && !in.incidental { // A fixture was checked when it was added.
			files = append(files, in.Source)
		}
	}
	return s.cfg.Checkout.CheckHas(sorted(files)...)
}

// selected returns a case's recordings of the chosen agent and of a model, either of which
// may be "" for any. An imported conversation holds less than a run, so it counts only alone.
func (s *session) selected(e *entry, model string) []*recording.Recording {
	var runs, conversations []*recording.Recording
	for _, r := range e.recordings {
		switch {
		case s.Agent != "" && r.Agent != s.Agent, model != "" && !s.hasModel(r, model):
		case r.Imported:
			conversations = append(conversations, r)
		default:
			runs = append(runs, r)
		}
	}
	if len(runs) == 0 {
		return conversations
	}
	for _, r := range conversations {
		s.note("the imported conversation %s is not checked, since the case has a recorded run", r.Dir)
	}
	return runs
}

var errNoRecording = errors.New("there is no recording")

// hasModel reports that a model was asked for in a recording, or turned out to be the default.
func (s *session) hasModel(r *recording.Recording, model string) bool {
	if r.Model != "" {
		return r.Model == model
	}
	trace, err := r.Trace(s.cfg.Project)
	return err != nil || trace.Model == model // The trial reports the error.
}

// modelOf returns the model that answered in a recording, or "" if that cannot be read.
func (s *session) modelOf(r *recording.Recording) string {
	trace, err := r.Trace(s.cfg.Project)
	if err != nil {
		return ""
	}
	return trace.Model
}

// remedy returns the command that records a trial.
func (t *trial) remedy() string {
	command := fmt.Sprintf("skillcheck test %s --record --case %s",
		source.ShellWord(t.suite.root), source.ShellWord(fileName(t.Case)))
	if t.agent == recording.CommandAgent {
		command += " --agent-command CMD"
	} else {
		command += " --agent " + source.ShellWord(cmp.Or(t.agent, "AGENT"))
	}
	if t.model != "" {
		command += " --models " + source.ShellWord(t.model)
	}
	return command
}
