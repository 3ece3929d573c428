package runner

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/skillcheck/skillcheck/engine"
	"github.com/skillcheck/skillcheck/internal/eval/cases"
	"github.com/skillcheck/skillcheck/internal/text/plainjson"
	"github.com/skillcheck/skillcheck/sdk"
)

// A bound is an assertion of a case that has been checked against its type.
type bound struct {
	cases.Assertion
	check *engine.Assertion
	// scripts holds the text of each file in the case's folder that its arguments name.
	scripts []string
}

// bindAll binds a case's assertions, and refuses those that could never fail.
func (s *session) bindAll(ctx context.Context, e *entry) error {
	if err := cases.Weigh(e.suite.policy, e.Case); err != nil {
		return err
	}
	var mistakes []error
	e.bound = nil
	for _, a := range e.Assertions {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		b, err := s.bind(ctx, e, a)
		if err != nil {
			mistakes = append(mistakes, err)
			continue
		}
		e.bound = append(e.bound, b)
	}
	return errors.Join(mistakes...)
}

func (s *session) bind(ctx context.Context, e *entry, a cases.Assertion) (*bound, error) {
	check, err := a.Bind(ctx, e.suite.policy)
	if err != nil {
		return nil, err
	}
	facts := s.caseFacts(e)
	facts.Trace = &sdk.Trace{Agent: s.Agent}
	if err := check.Refusal(ctx, facts.Subject(a, nil)); err != nil {
		return nil, err
	}
	b := &bound{Assertion: a, check: check}
	if check.Reads("folder") {
		b.scripts = s.scriptsOf(a)
	}
	return b, nil
}

// scriptsOf tries each word of an assertion's arguments as a path from the case's folder.
func (s *session) scriptsOf(a cases.Assertion) []string {
	var texts []string
	unquote := strings.NewReplacer(`"`, "", "'", "", "${SKILLCHECK_CASE_DIR}", ".", "$SKILLCHECK_CASE_DIR", ".")
	for _, argument := range a.Arguments {
		line, _ := argument.Value.(string)
		for word := range strings.FieldsFuncSeq(unquote.Replace(line), func(r rune) bool { return strings.ContainsRune(" \t\n;|&<>()=", r) }) {
			if file, err := s.cfg.Project.ReadFile(path.Join(path.Dir(a.Path), word)); err == nil {
				texts = append(texts, file.Text)
			}
		}
	}
	return texts
}

// key identifies the assertion among a recording's outcomes. It changes with all
// that the assertion asks for, and not with its id or its line.
func (b *bound) key(baseline cases.Baseline) string {
	asked := map[string]any{}
	for _, argument := range b.Arguments {
		asked[argument.Name] = argument.Value
	}
	parts := []any{b.check.Meaning(b.Path), asked, b.scripts}
	if b.check.Reads("baseline") {
		parts = append(parts, baseline.Tokens, baseline.Rounds, baseline.AskUserCount, baseline.Questions)
	}
	text, _ := plainjson.Line(parts) // They were read from JSON or YAML.
	sum := sha256.Sum256([]byte(text))
	return fmt.Sprintf("%s %x", b.Type, sum[:8])
}
