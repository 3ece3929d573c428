package runner

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/skillcheck/skillcheck/internal/agent/launch"
	"github.com/skillcheck/skillcheck/internal/eval/cases"
	"github.com/skillcheck/skillcheck/internal/eval/recording"
	"github.com/skillcheck/skillcheck/internal/rules/engine"
	"github.com/skillcheck/skillcheck/internal/text/redact"
	"github.com/skillcheck/skillcheck/internal/text/source"
	"github.com/skillcheck/skillcheck/sdk"
)

// Evidence is what is known of one run, for its assertions to be evaluated on.
type evidence struct {
	trial *trial
	facts cases.Facts
	// view is copied for each assertion, so that each notes its own gaps.
	view recording.View
	gaps []gap
	// imported reports that the files are not known, and artifacts holds them if they are not in the view.
	imported  bool
	artifacts engine.Files
	// folder returns the workspace, or a copy of it if isCopy, or "" if no copy can be made.
	folder func() string
	isCopy bool
	// setupDiffers reports that the setup has made something else in the copy than in the run. It is set if isCopy.
	setupDiffers func() bool
	// root is the workspace's path in the trace.
	root string
	// otherFolder, if set, returns a second copy, with the opposite of all that the recording leaves open.
	otherFolder func() string
	// outcomes are those that the assertions had when the run took place, if it is a recorded one.
	outcomes map[string]string
	// isCurrent reports that the agent would be given the same today.
	isCurrent bool
	// hide redacts what an assertion reports.
	hide func(string) string
	// close removes any copy of the workspace.
	close func()
}

// fresh returns the evidence of a run that has just ended. In a replay, what the model said is redacted.
func (s *session) fresh(
	t *trial, a *attempt, outcome *launch.Outcome, files recording.Files, redactor *redact.Redactor,
) *evidence {
	replayed := s.Mode == Replay
	ev := &evidence{
		trial: t, facts: s.facts(t, a, outcome.Trace), gaps: gapsIn(outcome.Trace, replayed),
		view:   recording.View{Files: files, Workspace: outcome.Workspace, Redacted: replayed},
		folder: func() string { return outcome.Workspace }, root: outcome.Workspace, hide: redactor.Text,
	}
	if replayed {
		ev.outcomes = t.recording.Outcomes
	}
	return ev
}

// stored returns the evidence of an attempt whose workspace is gone. The caller must close it.
// Where the attempt has the workspace's mark, the evidence has the path of the copy.
func (s *session) stored(ctx context.Context, t *trial, a *attempt) (*evidence, error) {
	redactor, err := t.suite.redactor()
	if err != nil {
		return nil, err
	}
	scratch, err := launch.PrivateFolder()
	if err != nil {
		return nil, err
	}
	if len(t.changes) == 0 { // A stale recording had other prompts.
		t.noteMissingTurn(a.trace, redactor.Text)
	}
	workspace := redact.Folder{Path: filepath.Join(scratch, "work"), Placeholder: redact.WorkspaceMark}
	restore := strings.NewReplacer(workspace.Placeholder, workspace.Path).Replace
	trace := rewriteTexts(a.trace, func(_ field, _, text string) string { return restore(text) })
	files := a.files
	var unlisted *recording.Unlisted
	if s.isSparse(t, a) {
		files = files.WithLineEnds()
		unlisted = recording.NewUnlisted(a.trace, files)
	}
	files = files.Rewritten(restore)
	ev := &evidence{
		trial: t, facts: s.facts(t, a, trace), gaps: gapsIn(trace, true),
		view:     recording.View{Files: files, Redacted: true, Unlisted: unlisted},
		imported: a.imported, artifacts: a.artifacts, isCopy: true, root: workspace.Path,
		outcomes: a.outcomes, isCurrent: len(t.changes) == 0,
		hide:  func(text string) string { return redactor.Text(workspace.Hide(text)) },
		close: func() { recording.RemoveCopy(scratch) },
	}
	ev.facts.KnownQuestions = a.questions
	layOut := sync.OnceValues(func() (string, string) { return s.layOut(ctx, t, workspace.Path, files) })
	ev.folder = func() string {
		folder, _ := layOut()
		return folder
	}
	ev.setupDiffers = func() bool {
		if a.setup == "" {
			return false
		}
		folder, setup := layOut()
		return folder != "" && setup != a.setup
	}
	if unlisted != nil && unlisted.MayDiffer() {
		ev.otherFolder = sync.OnceValue(func() string {
			folder, _ := s.layOut(ctx, t, filepath.Join(scratch, "other", "work"), files.Otherwise(t.fixturePaths()))
			return folder
		})
	}
	return ev, nil
}

// isSparse reports that an attempt's files come from a recording that kept only some of the agent's changes.
func (s *session) isSparse(t *trial, a *attempt) bool {
	return s.Mode == Offline && t.recording != nil && t.recording.IsSparse() && !a.imported
}

// layOut makes a folder with a trial's inputs and an agent's changes. It returns the folder,
// or "" if that fails or takes a setup that may not be run, and a digest of what the setup made.
func (s *session) layOut(ctx context.Context, t *trial, dir string, files recording.Files) (folder, setup string) {
	job := t.equippedJob()
	if len(job.World.Setup) > 0 && !s.cfg.Trust || os.MkdirAll(dir, 0o700) != nil {
		return "", ""
	}
	job.Agent = t.agent
	setup, err := job.LayOut(ctx, dir)
	if err != nil || files.LayOut(dir) != nil {
		return "", ""
	}
	return dir, setup
}

// fixturePaths returns where the case's fixtures lie in the workspace.
func (e *entry) fixturePaths() []string {
	var paths []string
	for _, in := range e.inputs {
		if in.Skill == "" {
			paths = append(paths, in.Path)
		}
	}
	return paths
}

// subject returns what one assertion is evaluated on, and the view that notes the gaps in the files that it reads.
func (ev *evidence) subject(facts cases.Facts, a cases.Assertion) (engine.Subject, *recording.View) {
	view := new(ev.view)
	for _, argument := range a.Arguments {
		if argument.Name == "file" {
			view.About, _ = argument.Value.(string)
		}
	}
	facts.Workspace = &cases.Workspace{Root: ev.root, Omitted: view.Files.Omitted(), Gather: func(w *cases.Workspace, field any) {
		if ev.imported && mayHaveWritten(facts.Trace) {
			view.Gap = cmp.Or(view.Gap, importedGap)
		}
		ev.gather(w, field, view)
	}}
	if ev.imported {
		return facts.Subject(a, unknownFiles{}), view
	}
	if ev.artifacts != nil {
		return facts.Subject(a, ev.artifacts), view
	}
	return facts.Subject(a, view), view
}

func (ev *evidence) gather(w *cases.Workspace, field any, view *recording.View) {
	switch field {
	case &w.Written:
		w.Written, _ = view.Glob("**") // The pattern is valid.
	case &w.Removed:
		view.NoteRemovals()
		w.Removed = view.Files.Removed()
	case &w.Paths:
		view.NoteNames()
		w.Paths = view.Files.Paths()
	case &w.Path:
		ev.noteFolder(view)
		w.Path = ev.folder()
	case &w.ExactPath:
		ev.noteFolder(view)
		if ev.isCopy {
			view.Gap = cmp.Or(view.Gap, "a recording keeps no times of files, no hard links and nothing outside the workspace")
		}
		w.ExactPath = ev.folder()
	case &w.IsWhole:
		ev.noteFolder(view)
		w.IsWhole = view.Gap == ""
	case &w.Partial:
		w.Partial = view.Partial()
		if ev.imported || ev.isCopy && ev.setupDiffers() {
			w.Partial = append(w.Partial, "")
		}
	}
}

func (ev *evidence) noteFolder(view *recording.View) {
	if ev.isCopy {
		view.NoteContent()
		if view.Gap == "" && ev.setupDiffers() {
			view.Gap = "the setup now makes other files than when the run was recorded"
		}
	}
	view.NoteRedaction()
}

// mayHaveWritten reports whether a run used a tool that can change a file.
func mayHaveWritten(trace *sdk.Trace) bool {
	harmless := []string{"", sdk.ToolRead, sdk.ToolSearch, sdk.ToolWeb, sdk.ToolSkill, sdk.ToolAskUser}
	mayWrite := func(e sdk.Event) bool { return !slices.Contains(harmless, e.Tool) }
	return len(trace.Gaps) > 0 || slices.ContainsFunc(trace.Events, mayWrite)
}

// unknownFiles stands for the files of an imported conversation.
type unknownFiles struct{}

const importedGap = "an imported conversation does not hold the files that were written"

var errImported = errors.New(importedGap + "; record the case to check them")

func (unknownFiles) Glob(string) ([]string, error)     { return nil, errImported }
func (unknownFiles) Size(string) (int64, error)        { return 0, errImported }
func (unknownFiles) Read(string) (*source.File, error) { return nil, errImported }
