package engine

import (
	"context"
	"reflect"
	"slices"
	"sync"

	"github.com/skillcheck/skillcheck/internal/rules/expression"
	"github.com/skillcheck/skillcheck/internal/rules/pack"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// compiled is a rule with its parameters filled in. What the rule lacks is nil.
type compiled struct {
	when, assert, forbid, place, errorIf, infoIf, effect, fix *expression.Program
	message, remedy, detail                                   *expression.Template
	// certain and refusals belong to an assertion type. There is a refusal for each argument.
	certain  *expression.Program
	refusals []*expression.Program

	reads map[string]bool
	// providers names those that it calls.
	providers []string
	// prepare compiles forbid, which a built-in rule needs only once its when holds.
	prepare func() error
	// finish compiles all that follows forbid, and completes reads.
	finish func() error
}

type buildKey struct {
	view          string
	withProviders bool
}

// draft compiles a rule without starting a provider, so calls to one stay unchecked.
func (p *Policy) draft(rule *Rule) (*compiled, error) {
	return rule.once(buildKey{}, func() (*compiled, error) {
		return p.compile(rule, p.viewOf(""), func(_, name string) (*expression.Function, error) {
			return &expression.Function{Name: name, Result: reflect.TypeFor[any](), Unchecked: true}, nil
		})
	})
}

// ready compiles a rule for a view, and starts the providers that it calls.
func (p *Policy) ready(ctx context.Context, rule *Rule, v *view) (*compiled, error) {
	return rule.once(buildKey{v.key, true}, func() (*compiled, error) {
		draft, err := p.draft(rule)
		if err != nil || len(draft.providers) == 0 && !p.changesParams(v, rule, draft) {
			return draft, err
		}
		return p.compile(rule, v, p.starting(ctx))
	})
}

func (p *Policy) changesParams(v *view, rule *Rule, draft *compiled) bool {
	general := p.viewOf("")
	if v == general {
		return false
	}
	for param, value := range v.params {
		if draft.finish() == nil && rule.readsParam(draft.reads, param) && !reflect.DeepEqual(value, general.value(param)) {
			return true
		}
	}
	return false
}

// readsParam reports whether a parameter is among the names that the rule's expressions read.
func (r *Rule) readsParam(reads map[string]bool, param *Param) bool {
	return reads["params."+param.Name] && slices.Contains(r.pack.params[param.Name], param)
}

func (r *Rule) once(key buildKey, build func() (*compiled, error)) (*compiled, error) {
	cached, ok := r.builds.Load(key)
	if !ok {
		cached, _ = r.builds.LoadOrStore(key, sync.OnceValues(build))
	}
	return cached.(func() (*compiled, error))()
}

type functionLookup = func(provider, name string) (*expression.Function, error)

// starting returns the lookup that starts a provider to find its function.
func (p *Policy) starting(ctx context.Context) functionLookup {
	return func(provider, name string) (*expression.Function, error) {
		return p.providerFunction(ctx, provider, name)
	}
}

// environment returns what the expressions of a pack can name, given a scope's facts.
func (p *Policy) environment(pk *loadedPack, facts reflect.Type, v *view, lookup functionLookup) expression.Environment {
	env := expression.Environment{Variables: map[string]expression.Type{}, Params: v.paramsOf(pk), Macros: pk.macros}
	for _, field := range expression.Fields(facts) {
		if !pk.requires[field.Name] {
			env.Variables[field.Name] = p.compiler.TypeOf(field.Go.Type)
		}
	}
	env.Namespaces = func(provider, name string) (*expression.Function, error) {
		if !pk.requires[provider] {
			return nil, nil
		}
		return lookup(provider, name)
	}
	return env
}

func (p *Policy) compile(rule *Rule, v *view, lookup functionLookup) (*compiled, error) {
	c := &compiled{reads: map[string]bool{}}
	b := &builder{compiler: p.compiler}
	b.env = p.environment(rule.pack, rule.facts, v, func(provider, name string) (*expression.Function, error) {
		c.providers = append(c.providers, provider)
		return lookup(provider, name)
	})
	b.env.Reads = c.reads
	b.env.Tested = p.isTested(rule)
	b.env.ListFields = rule.Scope == AssertionScope || !rule.Builtin
	if rule.Scope == AssertionScope {
		b.env = b.env.With("args", b.compiler.TypeOf(argsType(rule.Args)))
		c.certain = b.program(rule.table.Certain, "certain must be true or false", reflect.Bool)
		b.env = b.env.With(blockVariable, b.compiler.TypeOf(reflect.TypeFor[bool]()))
		for _, arg := range rule.Args {
			c.refusals = append(c.refusals, b.program(arg.Refuse, `refuse must give a reason, or ""`, reflect.String))
		}
	}

	table := rule.table
	c.when = b.program(table.When, "when must be true or false", reflect.Bool)
	c.assert = b.program(table.Assert, "assert must be true or false; to report the items of a list, use forbid", reflect.Bool)
	c.prepare = sync.OnceValue(func() error {
		c.forbid = b.program(table.Forbid, "forbid must be a list of what to report; for a condition, use assert", reflect.Slice)
		return v.blame(b.err, rule, c.reads)
	})
	if !b.env.Tested || c.when == nil || rule.Scope == AssertionScope || len(rule.pack.Requires) > 0 {
		_ = c.prepare() // Its error is that of b.
	}
	c.finish = sync.OnceValue(func() error {
		_ = c.prepare()
		return v.blame(compileReport(table, c, b), rule, c.reads)
	})
	// Most rules find nothing. Tests have shown that the rest of a built-in one compiles.
	if b.err != nil || rule.pack.builtin && len(rule.pack.Requires) == 0 {
		return c, v.blame(b.err, rule, c.reads)
	}
	return c, c.finish()
}

// compileReport compiles the parts of a rule that make a finding.
func compileReport(table *pack.Rule, c *compiled, b *builder) error {
	if c.forbid != nil {
		b.env = b.env.With("it", c.forbid.Item)
	}
	c.place = b.program(table.Place, "at must be a fact with a position", reflect.Struct, reflect.Map)
	c.effect = b.program(table.Effect, "effect must map hosts to what happens there", reflect.Map)
	if c.effect != nil {
		b.env = b.env.With("effect", b.compiler.TypeOf(reflect.TypeFor[map[string]string]()))
	}
	c.errorIf = b.program(table.ErrorIf, "error_if must be true or false", reflect.Bool)
	c.infoIf = b.program(table.InfoIf, "info_if must be true or false", reflect.Bool)
	c.fix = b.program(table.Fix, "fix must be edit(…), resave(…) or a list of those", reflect.Struct, reflect.Slice)
	c.message, c.remedy, c.detail = b.template(table.Message), b.template(table.Remedy), b.template(table.Detail)
	return b.err
}

// A builder compiles the parts of a rule, and keeps the first mistake.
type builder struct {
	compiler *expression.Compiler
	env      expression.Environment
	err      error
}

func (b *builder) program(text *expression.Text, otherwise string, kinds ...reflect.Kind) *expression.Program {
	if text == nil || b.err != nil {
		return nil
	}
	program, err := b.compiler.Compile(*text, b.env)
	if err != nil {
		b.err = err
		return nil
	}
	if program.Kind != reflect.Interface && !slices.Contains(kinds, program.Kind) {
		b.err = source.Errorf(text.At(), "%s", otherwise)
	}
	return program
}

func (b *builder) template(text *expression.Text) *expression.Template {
	if text == nil || b.err != nil {
		return nil
	}
	template, err := b.compiler.Template(*text, b.env)
	b.err = err
	return template
}
