package docgen

import (
	"fmt"
	"strings"

	"github.com/skillcheck/skillcheck/internal/rules/engine"
	"github.com/skillcheck/skillcheck/internal/rules/expression"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// Rules returns the page on a policy's rules, assertion types and parameters.
func Rules(policy *engine.Policy) string {
	var page strings.Builder
	page.WriteString(notice + "# Built-in packs\n\n`skillcheck explain RULE` shows a rule's expression and examples. " +
		"A severity with + becomes an error under a condition that it shows too.\n")
	table := func(header string, rows []string) {
		if len(rows) > 0 {
			fmt.Fprintf(&page, "\n%s\n|---|---|---|\n%s\n", header, strings.Join(rows, "\n"))
		}
	}
	for _, pack := range policy.Packs() {
		fmt.Fprintf(&page, "\n## %s\n\n%s\n", pack.Name, pack.Description)
		var rules, assertions, params []string
		for _, rule := range policy.Rules() {
			if rule.Pack == pack.Name && rule.Scope == engine.AssertionScope {
				assertions = append(assertions, assertionRow(rule))
			} else if rule.Pack == pack.Name {
				rules = append(rules, ruleRow(policy, rule))
			}
		}
		for _, param := range policy.Params() {
			if param.Pack == pack.Name {
				value := strings.ReplaceAll(source.Shorten(expression.Format(param.Default), 48), "`", "'")
				params = append(params, fmt.Sprintf("| `%s` | %s | %s |", param.Name, code(value), cell(param.Doc)))
			}
		}
		table("| Rule | Severity | What must hold, and why |", rules)
		table("| Assertion type | Arguments | Passes when |", assertions)
		table("| Parameter | Default | Meaning |", params)
	}
	return page.String()
}

func code(text string) string {
	if text == "" {
		return "empty"
	}
	return "`" + cell(source.Printable(text)) + "`"
}

func ruleRow(policy *engine.Policy, rule *engine.Rule) string {
	severity, from := policy.Severity(rule, "")
	notes := string(severity)
	if rule.ErrorIf != "" && from == rule.At {
		notes += "+"
	}
	if severity != rule.Default {
		notes += fmt.Sprintf(" (%s in its own pack)", rule.Default)
	}
	if rule.Fix != "" {
		notes += ", fixable"
	}
	about := fmt.Sprintf("**%s.** %s", strings.TrimSuffix(rule.Summary, "."), rule.Rationale)
	if rule.Source != "" {
		about += fmt.Sprintf(" [Source](%s)", rule.Source)
	}
	return fmt.Sprintf("| `%s` | %s | %s |", rule.ID, notes, cell(about))
}

func assertionRow(rule *engine.Rule) string {
	var args []string
	for _, arg := range rule.Args {
		name := "`" + arg.Text + "`"
		if arg.Optional || arg.Default != nil {
			name += "?"
		}
		args = append(args, name)
	}
	name := strings.TrimPrefix(rule.ID, rule.Pack+"/")
	return fmt.Sprintf("| `%s` | %s | %s |", name, strings.Join(args, ", "), cell(rule.Summary))
}
