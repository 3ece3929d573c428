package cases

import (
	"context"
	"reflect"

	"github.com/skillcheck/skillcheck/engine"
	"github.com/skillcheck/skillcheck/sdk"
)

// Scope is the scope of assertion types.
var Scope = engine.Scope{Name: engine.AssertionScope, Facts: reflect.TypeFor[Facts]()}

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
	// Folder is the absolute path of the folder that holds the case's file.
	Folder string `expr:"folder"`
	// Workspace is the absolute path of the folder that holds what the agent wrote.
	Workspace string `expr:"workspace"`
}

// Subject returns the subject for one of the case's assertions, whose findings
// are placed at it. The files are those that the agent wrote.
func (f Facts) Subject(a Assertion, files engine.Files) engine.Subject {
	if f.Trace == nil {
		f.Trace = &sdk.Trace{}
	}
	return engine.Subject{Scope: Scope.Name, Facts: f, At: a.Span, Files: files}
}

// Bind checks an assertion against its type in a policy.
func (a Assertion) Bind(ctx context.Context, policy *engine.Policy) (*engine.Assertion, error) {
	return policy.Bind(ctx, a.Type, a.Span, a.Arguments)
}
