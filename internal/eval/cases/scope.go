package cases

import (
	"context"
	"reflect"

	"github.com/skillcheck/skillcheck/internal/eval/recording"
	"github.com/skillcheck/skillcheck/internal/rules/engine"
	"github.com/skillcheck/skillcheck/sdk"
)

// Scope is the scope of assertion types.
var Scope = engine.Scope{
	Name: engine.AssertionScope, Facts: reflect.TypeFor[Facts](), Packs: []string{"cases", "scenario", "graded", "graders", "world"},
}

// Facts are what an assertion can read, beside the files that the agent wrote.
type Facts struct {
	// Case is the case that was run.
	Case *Case `expr:"case"`
	// Trace is what the agent did. It is empty when only artifacts are checked.
	Trace *sdk.Trace `expr:"trace"`
	// Baseline is the case's baseline for the model that ran. Without one, its figures are nil.
	Baseline Baseline `expr:"baseline"`
	// Skill is the name of the skill that owns the case, or "".
	Skill string `expr:"skill"`
	// Installed holds the skills that the agent is given.
	Installed []Installed `expr:"installed"`
	// GivenScripts holds the text of each script of those skills, the plugins and the fixtures, by its path, if the case has a stand-in.
	GivenScripts map[string]string `expr:"givenScripts"`
	// Neighbours names the folders that lie beside the skill that owns the case.
	Neighbours []string `expr:"neighbours"`
	// Scripts holds the text of each file that the assertion's arguments name from the case's folder, or that such a file names.
	Scripts []string `expr:"scripts"`
	// Folder is the absolute path of the folder that holds the case's file.
	Folder string `expr:"folder"`
	// Workspace is the folder that the agent worked in.
	Workspace *Workspace `expr:"workspace"`
	// Evidence is the run as a judge is shown it.
	Evidence *Evidence `expr:"evidence"`
	// Written is, while an assertion of a pack's own type is vetted, its expression with its texts filled in.
	Written string `expr:"written"`
	// KnownQuestions is the value of askedQuestions if that has been evaluated on this trace, or else nil.
	KnownQuestions any `expr:"knownQuestions"`
}

// Installed is a skill in an agent's workspace. Some hosts know it by its name, and some by its folder's.
type Installed struct {
	// Name is the name in its frontmatter, or else that of its folder.
	Name string `expr:"name"`
	// Folder is the name of its folder.
	Folder string `expr:"folder"`
}

// Evidence is a run's trace and the files that it wrote, with secrets redacted.
type Evidence struct {
	// Text holds them as JSON. Long results and files keep their start and their end.
	Text string `expr:"text" lazy:"Need"`
	// Run is a digest that identifies them.
	Run string `expr:"run" lazy:"Need"`
	// Verdicts are those that the case's recording holds for this very run.
	Verdicts []recording.Verdict `expr:"verdicts" lazy:"Need"`

	// Gather, if set, fills the fields.
	Gather func(*Evidence)
}

// Need fills the lazy fields.
func (e *Evidence) Need() {
	if e.Run == "" && e.Gather != nil {
		e.Gather(e)
	}
}

// A Workspace is the folder that an agent worked in.
type Workspace struct {
	// Written holds the sorted names of the files and links that the agent made or changed,
	// apart from those in .git, node_modules, __pycache__ and .venv.
	Written []string `expr:"written" lazy:"NeedWritten"`
	// Omitted holds those of them whose content a recording lacks.
	Omitted []string `expr:"omitted"`
	// Removed holds the sorted names of the inputs that the agent removed.
	Removed []string `expr:"removed" lazy:"NeedRemoved"`
	// Paths holds the sorted names of all that the agent made or changed, and of the folders that hold it.
	Paths []string `expr:"paths" lazy:"NeedPaths"`
	// IsWhole is whether the folder at Path has all that the agent left, with nothing redacted.
	IsWhole bool `expr:"isWhole" lazy:"NeedIsWhole"`
	// Partial holds the names of what that folder does not have whole, "." if a name at its top is redacted,
	// and "" if it may differ in anything else.
	Partial []string `expr:"partial" lazy:"NeedPartial"`
	// Path is the folder's absolute path. For a recording it is a temporary copy, or "" if none can be made.
	Path string `expr:"path" lazy:"NeedPath"`
	// ExactPath is Path for a program that reads what a copy lacks: times of files, hard links, or the folder above.
	ExactPath string `expr:"exactPath" lazy:"NeedExactPath"`
	// Root is the folder's absolute path as the trace spells it. Unlike Path, it need not exist.
	Root string `expr:"root"`

	// Gather, if set, fills the lazy field of w that field points at.
	Gather func(w *Workspace, field any)
}

// NeedWritten fills Written.
func (w *Workspace) NeedWritten() { w.need(&w.Written) }

// NeedRemoved fills Removed.
func (w *Workspace) NeedRemoved() { w.need(&w.Removed) }

// NeedPaths fills Paths.
func (w *Workspace) NeedPaths() { w.need(&w.Paths) }

// NeedIsWhole fills IsWhole.
func (w *Workspace) NeedIsWhole() { w.need(&w.IsWhole) }

// NeedPartial fills Partial.
func (w *Workspace) NeedPartial() { w.need(&w.Partial) }

// NeedPath fills Path.
func (w *Workspace) NeedPath() { w.need(&w.Path) }

// NeedExactPath fills ExactPath.
func (w *Workspace) NeedExactPath() { w.need(&w.ExactPath) }

func (w *Workspace) need(field any) {
	if w.Gather != nil {
		w.Gather(w, field)
	}
}

// Subject returns the subject for one of the case's assertions, whose findings
// are placed at it. The files are those that the agent wrote.
func (f Facts) Subject(a Assertion, files engine.Files) engine.Subject {
	if f.Trace == nil {
		f.Trace = &sdk.Trace{}
	}
	if f.Workspace == nil {
		f.Workspace = &Workspace{}
	}
	if f.Evidence == nil {
		f.Evidence = &Evidence{}
	}
	return engine.Subject{Scope: Scope.Name, Facts: f, At: a.Span, Files: files}
}

// Bind checks an assertion against its type in a policy.
func (a Assertion) Bind(ctx context.Context, policy *engine.Policy) (*engine.Assertion, error) {
	return policy.Bind(ctx, a.Type, a.Span, a.Arguments)
}
