package expression

import (
	"context"
	"errors"
	"time"

	"github.com/expr-lang/expr/vm"
)

// The limits on one evaluation.
const (
	// Deadline is how long it may take, apart from waiting for a provider.
	Deadline = 5 * time.Second
	// memoryBudget counts the list items and the bytes of text that expr makes.
	memoryBudget = 5_000_000
	// textBudget counts the bytes that this package's conversions make.
	textBudget = 64 << 20
)

// ErrDeadline is the cause of an evaluation that took too long.
var ErrDeadline = errors.New("the expression ran for more than " + Deadline.String())

// epoch lets a loop read only the monotonic clock, which is half the work of time.Now.
var epoch = time.Now()

// A Run evaluates programs on one set of variables, one at a time.
type Run struct {
	// Context ends the evaluation early.
	Context context.Context
	// Subject is for the functions to use.
	Subject any

	variables map[string]any
	machine   vm.VM
	deadline  time.Duration // since epoch; zero until first needed, since most expressions have no loop
	spent     int
}

// NewRun returns a run with no variables set.
func NewRun(ctx context.Context, subject any) *Run {
	r := &Run{Context: ctx, Subject: subject, machine: vm.VM{MemoryBudget: memoryBudget}}
	r.variables = map[string]any{runVariable: r}
	return r
}

// Set gives a variable its value.
func (r *Run) Set(name string, value any) { r.variables[name] = value }

// Eval returns the value of a program. The error is a [*source.Error] at the
// part of the expression that failed.
func (r *Run) Eval(p *Program) (any, error) {
	r.deadline, r.spent = 0, 0
	value, err := r.machine.Run(p.code, r.variables)
	if err != nil {
		return nil, p.sources.locate(err)
	}
	return value, nil
}

// Wait calls a function that has a timeout of its own, and stops the clock meanwhile.
func (r *Run) Wait(call func() (any, error)) (any, error) {
	defer func(start time.Time) { r.deadline += time.Since(start) }(time.Now())
	return call()
}

// Err reports that the evaluation has to end. A function with a long loop calls it.
func (r *Run) Err() error {
	if r.deadline == 0 {
		r.deadline = time.Since(epoch) + Deadline
	} else if time.Since(epoch) > r.deadline {
		return ErrDeadline
	}
	return r.Context.Err()
}

func (r *Run) spend(bytes int) error {
	r.spent += bytes
	if r.spent > textBudget {
		return errTooLarge
	}
	return nil
}
