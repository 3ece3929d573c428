package runner

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/skillcheck/skillcheck/internal/agent/launch"
)

// admit numbers a run, unless the suite has been stopped.
func (s *session) admit(t *trial) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := cmp.Or(s.halted[""], s.halted[t.agent+" "+t.model]); err != nil {
		return 0, fmt.Errorf("not run: %w", err)
	}
	s.begun++
	return s.begun, nil
}

// account stops the suite once the budget is spent, and a host once it is known to be unavailable.
func (s *session) account(t *trial, a *attempt) {
	s.mu.Lock()
	defer s.mu.Unlock()
	failure, _ := errors.AsType[*launch.Error](a.err)
	switch {
	case failure != nil && s.AgentCommand == "" && failure.Lasting():
		s.halted[t.agent+" "+t.model] = fmt.Errorf("%s %s", failure.Agent, failure.Reason)
	case s.TokenBudget > 0 && failure != nil && (failure.Reason == launch.TimedOut || failure.Reason == launch.Failed):
		s.halted[""] = errors.New("a run broke off without telling its tokens, so --token-budget cannot be kept")
	case a.err != nil || s.TokenBudget <= 0:
	case a.trace.Metrics.Tokens == nil:
		s.halted[""] = errors.New("the agent reports no tokens, so --token-budget cannot be kept")
	default:
		s.spent += *a.trace.Metrics.Tokens
		if s.spent >= s.TokenBudget {
			s.halted[""] = overBudget{s.TokenBudget, s.spent}
		}
	}
}

// overBudget is why no further run starts once the tokens are spent.
type overBudget struct{ budget, spent int }

func (e overBudget) Error() string {
	return fmt.Sprintf("the token budget of %d is spent, with %d tokens", e.budget, e.spent)
}

func (a *attempt) wasOverBudget() bool { return errors.As(a.err, new(overBudget)) }
