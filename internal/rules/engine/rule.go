package engine

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/skillcheck/skillcheck/internal/rules/expression"
	"github.com/skillcheck/skillcheck/internal/rules/pack"
	"github.com/skillcheck/skillcheck/internal/text/glob"
)

// An Example shows a rule passing or failing.
type Example = pack.Example

// An Arg is an argument of an assertion type.
type Arg = pack.Arg

// A Rule is a rule or an assertion type, as its pack declares it.
type Rule struct {
	// ID is "<pack name>/<table name>", and Pack is the first part of it.
	ID, Pack string
	// Scope is the name of what it checks. For an assertion type it is [AssertionScope].
	Scope string
	// Default is its severity before any override.
	Default Severity
	// Summary, Rationale and Source document it, or are empty.
	Summary, Rationale, Source string
	// When, Assert, Forbid, ErrorIf, InfoIf, Effect, Fix, Message and Remedy are as written, or empty.
	When, Assert, Forbid, ErrorIf, InfoIf, Effect, Fix, Message, Remedy string
	// Files are the globs of the files that it checks, in a scope that has [Scope.ByFiles].
	Files glob.Set
	// Parts are the labels, among [Scope.Parts], of the files that it checks if it has no Files.
	Parts []string
	// Builtin reports that its pack is built in.
	Builtin bool
	// Required reports that it has a finding if no file matches.
	Required bool
	// Waived reports that it is one of [Options.Waived].
	Waived bool
	// Args are the arguments of an assertion type, in the order of the pack.
	Args []Arg
	// Examples are those under pass and fail, in the order of the pack.
	Examples []Example
	// LockedBy names the pack that forbids lowering or suppressing it, if one does.
	LockedBy string
	// At is the name of its table.
	At Span

	facts      reflect.Type // those of its scope
	pack       *loadedPack
	table      *pack.Rule
	supersedes []*Rule
	overrules  []*Rule
	locks      []*loadedPack     // the packs that lock it
	successor  *Rule             // the rule of the same id in a nearer configuration
	mayRead    func(*File) error // nil if it may read any file
	mask       func(string) string
	builds     sync.Map // from buildKey to func() (*compiled, error)
	tooSlow    atomic.Pointer[error]
}

// ownVariables are those that the engine gives a value in any scope.
var ownVariables = []string{"params", "it", "args", "effect"}

// addNames gathers the definitions and providers that a pack's expressions can use.
func (p *Policy) addNames(pk *loadedPack) error {
	pk.macros, pk.requires = map[string]expression.Macro{}, map[string]bool{}
	isUsers := map[string]bool{}
	for _, from := range append(slices.Clone(pk.ancestors), pk) {
		for _, macro := range from.Macros {
			if !from.builtin || !isUsers[macro.Text] { // A release may add a definition of any name.
				pk.macros[macro.Text], isUsers[macro.Text] = macro.Macro, !from.builtin
			}
		}
		for _, name := range from.Requires {
			pk.requires[name.Text] = true
		}
	}
	for _, macro := range pk.Macros {
		// It may hide a fact or a function, since a later release may add one of that name.
		if p.compiler.IsBuiltin(macro.Text) || slices.Contains(ownVariables, macro.Text) {
			return mistake(macro.Name, "a definition cannot be named %q, which is part of the language", macro.Text)
		}
	}
	return p.addProviders(pk)
}

// meaningOf says what a name already stands for in expressions, or returns "".
func (p *Policy) meaningOf(name string) string {
	isNamed := func(variable expression.Field) bool { return variable.Name == name }
	isInScope := func(scope Scope) bool { return slices.ContainsFunc(expression.Fields(scope.Facts), isNamed) }
	switch {
	case slices.Contains(ownVariables, name), slices.ContainsFunc(p.options.Scopes, isInScope):
		return "a fact"
	case p.compiler.Defines(name):
		return "a function"
	}
	return ""
}

func (p *Policy) addRules(pk *loadedPack) error {
	for _, table := range pk.Rules {
		if table.On.Text == AssertionScope {
			return mistake(table.On, `a check that cases can use is an [assertion.TYPE]; one on every result has on = "run"`)
		}
		if err := p.addRule(pk, table, table.On); err != nil {
			return err
		}
	}
	for _, table := range pk.Assertions {
		if err := checkFlagsKeys(table.Args); err != nil {
			return err
		}
		if err := p.addRule(pk, table, pack.Name{Text: AssertionScope, At: table.At}); err != nil {
			return err
		}
	}
	return nil
}

func (p *Policy) addRule(pk *loadedPack, table *pack.Rule, on pack.Name) error {
	scope, err := p.scope(on)
	if err != nil {
		return err
	}
	if err := checkFilesKeys(table, scope); err != nil {
		return err
	}
	rule := &Rule{
		ID: pk.Name.Text + "/" + table.Text, Pack: pk.Name.Text, Scope: scope.Name, Default: Severity(table.Severity),
		Summary: table.Summary, Rationale: strings.TrimSpace(table.Rationale), Source: table.Source,
		When: codeOf(table.When), Assert: codeOf(table.Assert), Forbid: codeOf(table.Forbid),
		ErrorIf: codeOf(table.ErrorIf), InfoIf: codeOf(table.InfoIf),
		Effect: codeOf(table.Effect), Fix: codeOf(table.Fix), Message: codeOf(table.Message), Remedy: codeOf(table.Remedy),
		Args: table.Args, Examples: table.Examples, Required: table.Required, At: table.At, Builtin: pk.builtin,
		facts: scope.Facts, pack: pk, table: table, mask: p.Mask,
	}
	for _, pattern := range table.Files {
		rule.Files = append(rule.Files, pattern.Text)
	}
	rule.Parts, err = labelsOf(table.Parts, scope)
	if err != nil {
		return err
	}
	for _, earlier := range p.rules {
		if earlier.ID != rule.ID {
			continue
		}
		if earlier.pack == pk {
			return mistake(table.Name, "%s names both a rule and an assertion type", rule.ID)
		}
		if earlier.Builtin != rule.Builtin {
			own := rule
			if rule.Builtin {
				own = earlier
			}
			return mistake(own.table.Name, "a built-in rule has the id %s too; rename this one, or its pack", rule.ID)
		}
		earlier.successor = rule
	}
	if p.options.MayRead != nil && !pk.builtin {
		rule.mayRead = func(file *File) error { return p.options.MayRead(pk.File.Path, file) }
	}
	p.rules = append(p.rules, rule)
	p.byScope[scope.Name] = append(p.byScope[scope.Name], rule)
	return nil
}

func codeOf(text *expression.Text) string {
	if text == nil {
		return ""
	}
	return strings.TrimSpace(text.Code)
}

// checkRules finds the mistakes in a pack's rules, whether they are going to run
// or not. Tests do that for the built-in packs, which spares each run the time.
func (p *Policy) checkRules(pk *loadedPack) error {
	for _, rule := range p.rules {
		if rule.pack != pk {
			continue
		}
		var err error
		if rule.supersedes, err = p.rulesIfLoaded(rule.table.Supersedes); err != nil {
			return err
		}
		if rule.overrules, err = p.rulesIfLoaded(rule.table.Overrules); err != nil {
			return err
		}
		if !pk.builtin {
			if _, err := p.draft(rule); err != nil {
				return err
			}
		}
	}
	return nil
}

// rulesIfLoaded returns the rules that some patterns name. A pattern may name a pack of which no rule is loaded.
func (p *Policy) rulesIfLoaded(patterns []pack.Name) ([]*Rule, error) {
	var all []*Rule
	for _, pattern := range patterns {
		packName, _, _ := strings.Cut(pattern.Text, "/")
		rules, err := p.rulesNamed(pattern)
		isLoaded := func(rule *Rule) bool { return rule.Pack == packName }
		if err != nil && slices.ContainsFunc(p.rules, isLoaded) && !IsBuiltinRule(pattern.Text) {
			return nil, err
		}
		all = append(all, rules...)
	}
	return all, nil
}

func (r *Rule) ownCode() string {
	return strings.Join([]string{r.When, r.Assert, r.Forbid, r.ErrorIf, r.InfoIf, r.Fix}, "\n")
}

// Code returns the expressions that decide what a rule finds and fixes, with the
// definitions that they mention. Two versions of a rule can be compared by it.
func (r *Rule) Code() string { return r.withDefinitions(r.ownCode()) }

// OtherKeys returns what else decides where a rule runs and what comes of it, by the keys of its table.
func (r *Rule) OtherKeys() map[string]string {
	texts := func(names []pack.Name) (all string) {
		for _, name := range names {
			all += name.Text + "\n"
		}
		return all
	}
	t := r.table
	keys := map[string]string{
		"files": texts(t.Files), "parts": texts(t.Parts), "required": fmt.Sprint(t.Required),
		"supersedes": texts(t.Supersedes), "overrules": texts(t.Overrules), "args": "",
	}
	for key, code := range map[string]*expression.Text{"at": t.Place, "effect": t.Effect, "certain": t.Certain, "detail": t.Detail} {
		keys[key] = r.withDefinitions(codeOf(code))
	}
	for _, arg := range t.Args {
		keys["args"] += fmt.Sprintln(arg.Text, arg.Type, arg.Default, arg.Optional, arg.Flags.Text, r.withDefinitions(codeOf(arg.Refuse)))
	}
	return keys
}

func (r *Rule) withDefinitions(code string) string {
	left := slices.Sorted(maps.Keys(r.pack.macros))
	for {
		i := slices.IndexFunc(left, func(name string) bool { return strings.Contains(code, name) })
		if i < 0 {
			return code
		}
		code += "\n" + r.pack.macros[left[i]].Body.Code
		left = slices.Delete(left, i, i+1)
	}
}

// Supersedes reports whether a finding of r can hide those of the rule with an id.
func (r *Rule) Supersedes(id string) bool {
	return r.hides(r.supersedes, id) || r.hides(r.overrules, id)
}

// OverrulesAny reports whether a finding of the rule drops those of some other.
func (r *Rule) OverrulesAny() bool { return len(r.overrules) > 0 }

// hides reports whether the rule with an id is among some that r names, and may be hidden.
func (r *Rule) hides(named []*Rule, id string) bool {
	return id != r.ID && slices.ContainsFunc(named, func(other *Rule) bool { return other.ID == id && other.LockedBy == "" })
}

// ParamsOf returns the parameters that a rule reads.
func (p *Policy) ParamsOf(rule *Rule) ([]*Param, error) {
	draft, err := p.draft(rule)
	if err == nil {
		err = draft.finish()
	}
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(p.Params(), func(param *Param) bool { return !rule.readsParam(draft.reads, param) }), nil
}

// Reads reports whether any rule of a scope reads a variable.
func (p *Policy) Reads(scope, variable string) bool {
	return slices.ContainsFunc(p.byScope[scope], func(rule *Rule) bool { return p.RuleReads(rule, variable) })
}

// RuleReads reports whether a rule reads a variable.
func (p *Policy) RuleReads(rule *Rule, variable string) bool {
	if rule.pack.builtin && !rule.mentions(variable) {
		return false // This spares compiling its messages.
	}
	draft, err := p.draft(rule)
	return err == nil && draft.finish() == nil && draft.reads[variable]
}

// mentions reports whether a word stands in the rule's [Rule.Code].
func (r *Rule) mentions(word string) bool {
	code := r.ownCode()
	return slices.ContainsFunc(r.pack.leadingTo(word), func(name string) bool { return strings.Contains(code, name) })
}

// CallsProvider reports whether a rule calls a provider, without starting any. One that does not compile may.
func (p *Policy) CallsProvider(rule *Rule) bool {
	draft, err := p.draft(rule)
	return err != nil || draft.finish() != nil || len(draft.providers) > 0
}
