package engine

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/rules/expression"
	"github.com/skillcheck/skillcheck/internal/rules/pack"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// A change is one override: of a parameter, or of the severity of some rules.
type change struct {
	by   *loadedPack
	key  pack.Name
	glob string // empty for every path

	param *Param
	value any

	rules    []*Rule
	severity Severity
	excludes bool
}

func (p *Policy) addChanges(pk *loadedPack) error {
	if err := p.addSettings(pk, "", pk.Settings); err != nil {
		return err
	}
	for _, table := range pk.Paths {
		if err := p.addSettings(pk, cleanGlob(table.Glob.Text), table.Settings); err != nil {
			return err
		}
	}
	for _, glob := range pk.Exclude {
		p.changes = append(p.changes, change{
			by: pk, key: glob, glob: cleanGlob(glob.Text), rules: p.ofLint(p.rules), severity: Off, excludes: true,
		})
	}
	return nil
}

// ofLint returns those of some rules that lint evaluates. A setting that names no rule and no pack lowers
// only these, since a case or a measurement without its checks would pass whatever happened.
func (p *Policy) ofLint(rules []*Rule) []*Rule {
	return slices.DeleteFunc(slices.Clone(rules), func(rule *Rule) bool {
		return !slices.ContainsFunc(p.options.Scopes, func(scope Scope) bool { return scope.Name == rule.Scope && scope.Lint })
	})
}

// A PathTable is a [path."GLOB"] table. Its position is the glob's.
type PathTable struct {
	Span
	// Glob is relative to the folder of the file that the table is in.
	Glob string
}

// PathTables returns those of the configurations. A shared pack may well have some that fit only other repositories.
func (p *Policy) PathTables() []PathTable {
	var tables []PathTable
	for _, pk := range p.packs {
		if !pk.isConfig {
			continue
		}
		for _, table := range pk.Paths {
			tables = append(tables, PathTable{Span: table.Glob.At, Glob: cleanGlob(table.Glob.Text)})
		}
	}
	return tables
}

// PathSettings returns what the packs that are not built in set for some paths only. It maps a key, such as
// path."docs/**".severity.spec/name or exclude."vendor", to its value.
func (p *Policy) PathSettings() map[string]string {
	settings := map[string]string{}
	for _, c := range p.changes {
		switch {
		case c.glob == "" || c.by.builtin:
		case c.excludes:
			settings[fmt.Sprintf("exclude.%q", c.glob)] = "not checked"
		case c.param != nil:
			settings[fmt.Sprintf("path.%q.params.%s", c.glob, c.key.Text)] = expression.Format(c.value)
		default:
			settings[fmt.Sprintf("path.%q.severity.%s", c.glob, c.key.Text)] = string(c.severity)
		}
	}
	return settings
}

func cleanGlob(glob string) string { return path.Clean(strings.TrimPrefix(glob, "/")) }

func (p *Policy) addSettings(pk *loadedPack, glob string, settings pack.Settings) error {
	for _, setting := range settings.Params {
		params, err := pk.paramsNamed(setting.Name)
		if err != nil {
			return err
		}
		for _, param := range params {
			if param.At == setting.At {
				continue // This is its declaration.
			}
			if _, err := override(param.Default, setting.Value); err != nil {
				return mistake(setting.Name, "the parameter %s of %s: %v", param.Name, param.Pack, err)
			}
			p.changes = append(p.changes, change{by: pk, key: setting.Name, glob: glob, param: param, value: setting.Value})
		}
	}
	for _, setting := range settings.Severities {
		rules, err := p.rulesNamed(setting.Rules)
		if err != nil {
			return err
		}
		severity := Severity(setting.Severity)
		if severity != Error && strings.Trim(setting.Rules.Text, "*/") == "" {
			rules = p.ofLint(rules)
		}
		p.changes = append(p.changes, change{by: pk, key: setting.Rules, glob: glob, rules: rules, severity: severity})
	}
	return nil
}

// Overrides returns each value that a pack gives a parameter in place of its default, for any path.
func (p *Policy) Overrides(param *Param) []any {
	var values []any
	for _, c := range p.changes {
		if c.param != param {
			continue
		}
		if value, err := override(param.Default, c.value); err == nil {
			values = append(values, value)
		}
	}
	return values
}

// rulesNamed returns the rules so far loaded whose ids match a pattern. There must be one.
func (p *Policy) rulesNamed(pattern pack.Name) ([]*Rule, error) {
	var rules []*Rule
	for _, rule := range p.rules {
		if matchesID(pattern.Text, rule.ID) {
			rules = append(rules, rule)
		}
	}
	if len(rules) > 0 {
		return rules, nil
	}
	return nil, mistake(pattern, "no rule has the id %q%s", pattern.Text, p.SuggestRule(pattern.Text))
}

// SuggestRule returns the end of a message about an unknown rule id.
func (p *Policy) SuggestRule(id string) string {
	var ids []string
	for _, rule := range p.rules {
		if path.Base(rule.ID) == path.Base(id) {
			return source.DidYouMean(rule.ID, []string{rule.ID})
		}
		ids = append(ids, rule.ID)
	}
	return source.DidYouMean(id, ids)
}

func matchesID(pattern, id string) bool {
	matched, _ := path.Match(pattern, id) // A malformed pattern matches nothing, which is reported.
	return matched || pattern == "*"
}
