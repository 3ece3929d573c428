package trigger

import (
	"context"
	"fmt"
	"io"

	"github.com/skillcheck/skillcheck/internal/eval/history"
	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// remember returns the result, after adding the outcomes of any labelled prompts to the skill's
// history. They stand even if that cannot be written.
func (q *inquiry) remember(ctx context.Context, notices io.Writer) (*result.Trigger, error) {
	doc, err := q.result(ctx)
	if err != nil || doc.Set(result.Labelled) == nil {
		return doc, err
	}
	all, _ := q.evals.Cases() // They only tell which files are output, and run reports those that cannot be read.
	snapshot := q.evals.NewSnapshot(history.Trigger, all)
	snapshot.Agent, snapshot.Model = doc.Agent, doc.Model
	snapshot.Mode = doc.Set(result.Labelled).Method
	if doc.Judge != nil {
		snapshot.Model = doc.Judge.Model
	}
	snapshot.Passed = doc.ExitCode(false) == result.ExitPassed
	snapshot.AddTriggers(doc)
	if err := q.evals.Remember(ctx, snapshot); err != nil && notices != nil {
		fmt.Fprintln(notices, "warning: the results were not added to the history:", source.Printable(err.Error()))
	}
	return doc, nil
}
