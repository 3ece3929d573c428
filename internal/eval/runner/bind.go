package runner

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/skillcheck/skillcheck/internal/eval/cases"
	"github.com/skillcheck/skillcheck/internal/rules/engine"
	"github.com/skillcheck/skillcheck/internal/rules/expression"
	"github.com/skillcheck/skillcheck/internal/text/plainjson"
	"github.com/skillcheck/skillcheck/internal/text/source"
	"github.com/skillcheck/skillcheck/sdk"
)

// A bound is an assertion of a case that has been checked against its type.
type bound struct {
	cases.Assertion
	check *engine.Assertion
	// scripts holds the text of each file that its arguments name, and of those that these name in turn.
	scripts []string
	// digests identifies the same files and any binary ones, by their paths from the case's folder.
	digests map[string]string
	// ownFiles identifies those of them that are the check's own, and the same in every clone.
	ownFiles []string
	// ofCase holds what it reads of its case, as far as an edit of that leaves a recording current.
	ofCase []string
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
	if len(mistakes) > 0 {
		return errors.Join(mistakes...)
	}
	return s.checkSwitchedOn(e)
}

// checkSwitchedOn warns of the assertions whose type is off, and refuses a case that has no other.
func (s *session) checkSwitchedOn(e *entry) error {
	off := 0
	for _, b := range e.bound {
		severity, from := e.suite.policy.Severity(b.check.Type, b.Path)
		if severity != engine.Off {
			continue
		}
		cause := fmt.Sprintf("%s:%d switches the type %s off", from.Path, from.Line, b.Type)
		if off++; off == len(e.bound) {
			return source.Errorf(b.Span, "the case has no assertion left, since %s; add one, or leave the case out", cause)
		}
		s.warn("some assertions are not checked, since %s", cause)
	}
	return nil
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
	if !check.Type.Builtin {
		facts.Written = check.Written()
		var reason string
		if err := e.suite.decode(ctx, packName, "badWritten", facts.Subject(a, nil), &reason); err != nil {
			return nil, err
		}
		if reason != "" {
			return nil, source.Errorf(a.Span, "%s: %s", a.Type, reason)
		}
	}
	b := &bound{Assertion: a, check: check}
	if check.Reads("folder") {
		found, err := s.reachOf(e, a)
		if err != nil {
			return nil, err
		}
		b.scripts, b.digests = found.texts, found.digests
		b.ownFiles = s.ownFilesOf(e, found)
	}
	b.ofCase = readOfCase(check, e.Case)
	return b, nil
}

// ownFilesOf leaves out of a reach what git ignores, and the pages of the skills under test, whose edit is none of the check.
func (s *session) ownFilesOf(e *entry, found *reach) (parts []string) {
	pages := map[string]bool{}
	for _, in := range e.inputs {
		pages[in.Source] = in.Skill != "" && filepath.Ext(in.Path) == ".md"
	}
	for _, name := range slices.Sorted(maps.Keys(found.digests)) {
		if file := filepath.Join(found.folder, name); !pages[file] && !s.cfg.Checkout.Ignores(file) {
			parts = append(parts, name, found.digests[name])
		}
	}
	return parts
}

func readOfCase(check *engine.Assertion, c *cases.Case) (values []string) {
	reads := func(field string) bool { return check.RestsOn(reflect.TypeFor[cases.Case](), field) }
	if reads("questions") {
		for _, q := range c.Questions {
			values = append(values, q.ID, q.Pattern)
		}
	}
	for _, field := range []string{"description", "split", "passRate", "minScore", "baselines", "assertions"} {
		if reads(field) {
			values = append(values, expression.Format(expression.Get(c, field)))
		}
	}
	return values
}

// seeksBeyondASCII reports whether an argument other than a file's name or a message has a character beyond ASCII.
func (b *bound) seeksBeyondASCII() bool {
	return slices.ContainsFunc(b.Arguments, func(argument engine.Argument) bool {
		isBeyond := func(c rune) bool { return c > unicode.MaxASCII }
		return argument.Name != "file" && argument.Name != "message" && strings.ContainsFunc(fmt.Sprint(argument.Value), isBeyond)
	})
}

// words returns those of the assertion's arguments and of its scripts.
func (b *bound) words() []string {
	return wordsIn(strings.Join(slices.Concat(textsOf(b.Assertion), b.scripts), "\n"))
}

// key identifies the assertion among a recording's outcomes. It changes with all
// that the assertion asks for, and not with its id or its line.
func (b *bound) key(baseline cases.Baseline) string {
	asked := map[string]any{}
	for _, argument := range b.Arguments {
		asked[argument.Name] = argument.Value
	}
	parts := []any{b.check.Meaning(b.Path), asked, b.digests, b.ofCase}
	if b.check.Reads("baseline") {
		parts = append(parts, baseline.Tokens, baseline.Rounds, baseline.AskUserCount, baseline.Questions)
	}
	text, _ := plainjson.Line(parts) // They were read from JSON or YAML.
	sum := sha256.Sum256([]byte(text))
	return fmt.Sprintf("%s %x", b.Type, sum[:8])
}
