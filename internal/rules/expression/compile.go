// Package expression compiles and runs expr expressions that a stranger may
// have written. They are checked against the types of the facts, give the same
// result on every run, end within a deadline, and can call nothing but the
// functions that they are given.
package expression

import (
	"maps"
	"reflect"
	"slices"
	"sync"

	"github.com/expr-lang/expr/builtin"
	"github.com/expr-lang/expr/checker"
	"github.com/expr-lang/expr/checker/nature"
	"github.com/expr-lang/expr/compiler"
	"github.com/expr-lang/expr/conf"
	"github.com/expr-lang/expr/optimizer"
	"github.com/expr-lang/expr/parser"
	"github.com/expr-lang/expr/vm"

	"github.com/skillcheck/skillcheck/internal/text/source"
)

// A Text is the code of an expression, or of a template, in a file.
type Text struct {
	// Code is the text with its escapes resolved.
	Code string
	// Locate returns where the bytes [start, end) of Code are written.
	Locate func(start, end int) source.Span
}

// At returns the place of the whole text.
func (t Text) At() source.Span { return t.Locate(0, len(t.Code)) }

// A Macro is a named expression that is written out wherever it is used.
type Macro struct {
	// Params name its arguments within Body.
	Params []string
	// Body is checked only where it is used.
	Body Text
}

// An Environment is everything that an expression can name.
type Environment struct {
	// Variables are given their values by each [Run].
	Variables map[string]Type
	// Params are the constants under "params".
	Params map[string]any
	// Tested promises that every constant pattern is valid, which spares a check.
	Tested bool
	// ListFields asks for [Program.Fields], and JudgeTruth for [Program.IsAlwaysTrue].
	ListFields, JudgeTruth bool
	// Reads, if set, takes in [Program.Reads] of each expression, even of one that fails to compile.
	Reads map[string]bool
	// Macros are used as name or name(arguments).
	Macros map[string]Macro
	// Namespaces returns the function written namespace.name(…). It returns
	// nil and no error if there is no such namespace. It may itself be nil.
	Namespaces func(namespace, name string) (*Function, error)
}

// With returns a copy of e with one more variable.
func (e Environment) With(name string, t Type) Environment {
	e.Variables = maps.Clone(e.Variables)
	e.Variables[name] = t
	return e
}

// A Type is the type of a value as far as it is known before a run. The zero
// Type is unknown.
type Type struct{ nature nature.Nature }

// A Program is a compiled expression. It is safe for concurrent use.
type Program struct {
	// Kind is the kind of the result, or Interface if only a run can tell.
	Kind reflect.Kind
	// Item is the type of the result's items, if it is a list.
	Item Type
	// Reads holds the variables, and as "params.NAME" the parameters, that it uses.
	Reads map[string]bool
	// Fields holds the fields of facts that it may read, if its environment asked for them.
	Fields FieldSet
	// IsAlwaysTrue is whether its form shows that it cannot be false, if its environment asked.
	IsAlwaysTrue bool

	calls   bool
	code    *vm.Program
	sources sources
}

// IsConstant reports whether the program reads no variable and calls none of the given functions.
func (p *Program) IsConstant() bool { return len(p.Reads) == 0 && !p.calls }

// Code returns the program as it is written, and then each definition that it uses.
func (p *Program) Code() []string {
	var code []string
	for _, text := range p.sources {
		code = append(code, text.Code)
	}
	return code
}

// A Compiler compiles expressions that share a set of functions. It is safe for
// concurrent use.
type Compiler struct {
	mu        sync.Mutex
	config    *conf.Config
	functions map[string]*Function
}

// NewCompiler returns a compiler for expr's own deterministic functions and
// those given.
func NewCompiler(functions []*Function) *Compiler {
	c := &Compiler{config: conf.New(map[string]any{}), functions: map[string]*Function{}}
	for _, name := range []string{"now", "date", "timezone", "$env"} {
		c.config.Disabled[name] = true
		delete(c.config.Builtins, name)
	}
	for _, f := range slices.Concat(replacedBuiltins(), searchBuiltins(), functions) {
		c.declare(f.Name, f)
	}
	return c
}

func (c *Compiler) declare(name string, f *Function) {
	c.functions[name] = f
	c.config.Functions[name] = &builtin.Function{Name: name, Func: f.invoke, Validate: f.resultType}
}

// Defines reports whether name is a function.
func (c *Compiler) Defines(name string) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.config.Functions[name] != nil || c.config.Builtins[name] != nil
}

// IsBuiltin reports whether name is a function of expr itself.
func (c *Compiler) IsBuiltin(name string) bool { return c.config.Builtins[name] != nil }

// TypeOf returns the Type of a Go type.
func (c *Compiler) TypeOf(t reflect.Type) Type {
	c.mu.Lock()
	defer c.mu.Unlock()
	return Type{c.config.NtCache.FromType(t)}
}

// Compile checks and compiles text. A mistake is a [*source.Error]; an error of
// [Environment.Namespaces] is also reachable through it with errors.As.
func (c *Compiler) Compile(text Text, env Environment) (*Program, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	clear(c.config.Env.Fields)
	for name, t := range env.Variables {
		c.config.Env.Fields[name] = t.nature
	}

	u := &unit{Compiler: c, env: env, program: &Program{Reads: map[string]bool{}}}
	tree := u.parse(text)
	if u.err == nil {
		u.expand(&tree.Node)
	}
	if u.err == nil {
		u.check(tree)
	}
	if env.Reads != nil {
		maps.Copy(env.Reads, u.program.Reads)
	}
	if u.err != nil {
		return nil, u.err
	}
	err := optimizer.Optimize(&tree.Node, c.config)
	if err == nil {
		u.program.code, err = compiler.Compile(tree, c.config)
	}
	if err != nil {
		return nil, u.program.sources.locate(err)
	}
	reflect.ValueOf(tree.Node).Elem().SetZero() // The code holds on to its tree, which is far larger, and never reads it.
	return u.program, nil
}

// A unit is one expression on its way to a Program. It keeps the first mistake.
type unit struct {
	*Compiler
	env       Environment
	program   *Program
	expanding []string // the macros being written out, outermost first
	renamed   int      // counts variables
	err       error
}

func (u *unit) check(tree *parser.Tree) {
	if _, err := checker.Check(tree, u.config); err != nil {
		u.explain(tree, err)
		return
	}
	cache := &u.config.NtCache
	result := tree.Node.Nature().Deref(cache)
	u.program.Kind = reflect.Interface
	if !result.IsUnknown(cache) && !result.Nil {
		u.program.Kind = result.Kind
	}
	if u.program.Kind == reflect.Slice {
		u.program.Item = Type{result.Elem(cache)}
	}
	if u.env.ListFields {
		u.program.Fields = fieldsRead(&tree.Node)
	}
	u.program.IsAlwaysTrue = u.env.JudgeTruth && truthOf(tree.Node) == always
	u.guard(&tree.Node)
}
