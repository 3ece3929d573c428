package world

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/skillcheck/skillcheck/internal/text/search"
)

// unanswered is the exit code of a call that a stand-in has no answer to.
const unanswered = 127

// ArgsFlags are those of an answer's pattern. A dot matches a line end too, since an argument may be a long text.
const ArgsFlags = "s"

// answer plays one call of a stand-in program, and returns its exit code.
func (p plan) answer(name string, args []string) (int, error) {
	answer, err := firstMatch(p.Commands[name], strings.Join(args, " "))
	if err := p.note(loggedCall{Command: name, Args: args, Answered: err == nil}); err != nil {
		return 0, fmt.Errorf("cannot note the call: %w", err)
	}
	if err != nil {
		return 0, err
	}
	fmt.Fprint(os.Stdout, answer.Stdout)
	fmt.Fprint(os.Stderr, answer.Stderr)
	return answer.Exit, nil
}

func firstMatch(answers []Answer, args string) (Answer, error) {
	for _, answer := range answers {
		pattern, err := search.CompileJS(answer.Args, ArgsFlags)
		if err != nil {
			return Answer{}, err
		}
		if matches, err := pattern.FindAll(args, 1); len(matches) > 0 || err != nil {
			return answer, err
		}
	}
	return Answer{}, fmt.Errorf("has no answer to the arguments %q", args)
}

// A loggedCall is a line of the log.
type loggedCall struct {
	Command  string
	Args     []string
	Answered bool
}

// line returns the call with quotes around each argument of several words, or around the value of such a flag.
func (c loggedCall) line() string {
	words := []string{c.Command}
	for _, arg := range c.Args {
		flag, value, _ := strings.Cut(arg, "=")
		switch {
		case !strings.Contains(arg, " "):
		case !strings.Contains(flag, " "):
			arg = flag + `="` + value + `"`
		default:
			arg = `"` + arg + `"`
		}
		words = append(words, arg)
	}
	return strings.Join(words, " ")
}

// note adds a call to the log in one write, so that calls side by side do not mix.
func (p plan) note(call loggedCall) error {
	line, err := json.Marshal(call)
	if err != nil {
		return err
	}
	log, err := os.OpenFile(p.Log, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	_, err = log.Write(append(line, '\n'))
	return errors.Join(err, log.Close())
}
