// Package pack reads one TOML pack, and refuses any key or value that the format
// does not have. What the pack's names refer to is for the engine to decide.
package pack

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/skillcheck/skillcheck/internal/rules/expression"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// A Pack is the content of a pack file.
type Pack struct {
	File        *source.File
	Name        Name
	Version     string
	Description string
	// MinVersion is the oldest skillcheck that the pack works with.
	MinVersion Name
	// Extends is nil if the pack has no such key.
	Extends  []Name
	Requires []Name
	// Lock holds ids of rules, in which * stands for anything.
	Lock    []Name
	Exclude []Name
	Settings
	Paths      []PathSettings
	Macros     []Macro
	Rules      []*Rule
	Assertions []*Rule
	Providers  []Provider
}

// Mentions reports whether any of the pack's expressions reads a parameter.
func (p *Pack) Mentions(param string) bool {
	var texts []*expression.Text
	for _, macro := range p.Macros {
		texts = append(texts, &macro.Body)
	}
	for _, r := range slices.Concat(p.Rules, p.Assertions) {
		texts = append(texts, r.When, r.Assert, r.Forbid, r.Place, r.ErrorIf, r.Effect, r.Fix, r.Detail, r.Message)
	}
	name := regexp.QuoteMeta(param)
	use := regexp.MustCompile(`\bparams\s*(\.\s*` + name + `([^\pL\d_]|$)|\[\s*["']` + name + `["'])`)
	return slices.ContainsFunc(texts, func(text *expression.Text) bool { return text != nil && use.MatchString(text.Code) })
}

// PathOf returns an entry of extends with forward slashes, and whether it is a
// path and not the name of a built-in pack.
func PathOf(entry string) (path string, isPath bool) {
	path = strings.ReplaceAll(entry, `\`, "/")
	return path, strings.Contains(path, "/") || strings.HasSuffix(path, ".toml")
}

// A Name is a word of a pack and its place.
type Name struct {
	Text string
	At   source.Span
}

// Settings are what a pack can change in the packs that it extends.
type Settings struct {
	Params     []Param
	Severities []SeveritySetting
}

// PathSettings are Settings for the paths that match a glob.
type PathSettings struct {
	Glob Name
	Settings
}

// A Param declares a parameter or changes an inherited one.
type Param struct {
	Name
	Value any
	// Doc is the comment above it.
	Doc string
}

// A SeveritySetting gives a severity to the rules whose ids match Rules.
type SeveritySetting struct {
	Rules    Name
	Severity string
}

// A Macro is an entry of [define].
type Macro struct {
	Name
	expression.Macro
}

// A Rule is a [rule.NAME] or an [assertion.TYPE]. An expression that the table
// does not have is nil.
type Rule struct {
	Name
	On                                                        Name
	Severity                                                  string
	Summary, Rationale, Source                                string
	When, Assert, Forbid, Place, ErrorIf, Effect, Fix, Detail *expression.Text
	Message                                                   *expression.Text
	Supersedes                                                []Name
	Args                                                      []Arg
	// Certain tells whether an assertion's outcome holds whatever its evidence lacks.
	Certain  *expression.Text
	Examples []Example
}

// An Arg is an argument of an assertion type.
type Arg struct {
	Name
	Type     string
	Doc      string
	Default  any
	Optional bool
	// Flags names the argument that holds the flags of a js_pattern. The default has no place.
	Flags Name
	// Refuse gives the reason why a value makes the assertion pointless, or "". It may be nil.
	Refuse *expression.Text
}

// An Example shows a rule passing or failing, and tests that it does.
type Example struct {
	At    source.Span
	Fails bool
	// Text is a whole SKILL.md. Frontmatter and Body give one part of it.
	Text, Frontmatter, Body *string
	// Dir is the path of the skill's folder.
	Dir      string
	Encoding string
	// Files maps paths, relative to the skill or to the catalog, to their text.
	Files map[string]string
	// Links maps paths to the targets of symbolic links.
	Links map[string]string
	// Facts and Args stand in for what a workflow or a case would supply.
	Facts, Args map[string]any
	Params      []Param
	// Message is a part of the expected message; Fixed, of SKILL.md after the fix.
	Message, Fixed string
}

// A Provider is a [provider.NAME].
type Provider struct {
	Name
	// Install tells the user how to get the provider.
	Install string
	// Command is the program and its arguments.
	Command  []Name
	SHA256   string
	Env      []Name
	Timeout  time.Duration
	Settings map[string]any
}
