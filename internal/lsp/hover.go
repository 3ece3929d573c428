package lsp

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/skillcheck/skillcheck/internal/config"
	"github.com/skillcheck/skillcheck/internal/lint/hosts"
	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/rules/engine"
	"github.com/skillcheck/skillcheck/internal/sys/project"
	"github.com/skillcheck/skillcheck/internal/text/frontmatter"
)

// hover tells the reasons of the rules at a place, and what each host does with the file. It is
// plain text, since an editor would fetch an image that a stranger's pack names in Markdown.
func (s *server) hover(params protocol.HoverParams) *protocol.Hover {
	d := s.documents[params.TextDocument.URI]
	if d == nil {
		return nil
	}
	cfg, err := s.open(d.folder)
	if err != nil {
		return nil
	}
	policy, err := cfg.Policy(d.path)
	if err != nil {
		return nil // A diagnostic tells of it.
	}
	var sections []string
	for _, p := range s.problemsOf(d) {
		if rule := policy.Rule(p.rule); rule != nil && p.liesAt(params.Position) {
			sections = append(sections, explain(rule, p.effect))
		}
	}
	offset := offsetOf(d.file, params.Position)
	if len(sections) > 0 || d.isSkillFile() && offset < frontmatter.Read(d.file).BodyStart {
		sections = append(sections, s.verdicts(cfg, d)...)
	} else if rule := policy.Rule(ruleIDAt(d.file.Text, offset)); rule != nil {
		sections = append(sections, explain(rule, nil))
	}
	if len(sections) == 0 {
		return nil
	}
	text := cfg.Gate.Mask(strings.Join(slices.Compact(sections), "\n\n"))
	return &protocol.Hover{Contents: protocol.MarkupContent{Kind: protocol.MarkupKindPlainText, Value: text}}
}

// liesAt takes a problem that covers no text to be on its whole line.
func (p problem) liesAt(at protocol.Position) bool {
	if p.at.Start == p.at.End {
		return p.at.Start.Line == at.Line
	}
	return comparePositions(p.at.Start, at) <= 0 && comparePositions(at, p.at.End) <= 0
}

// ruleIDAt returns the word around an offset, in the letters of a rule's id.
func ruleIDAt(text string, offset int) string {
	isPart := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("/-_", r) }
	start := len(strings.TrimRightFunc(text[:offset], isPart))
	end := len(text) - len(strings.TrimLeftFunc(text[offset:], isPart))
	return text[start:end]
}

func explain(rule *engine.Rule, effect map[string]string) string {
	lines := []string{strings.TrimSuffix(rule.ID+": "+rule.Summary, ": "), strings.TrimSpace(rule.Rationale)}
	var effects []string
	for _, host := range slices.Sorted(maps.Keys(effect)) {
		effects = append(effects, host+" "+effect[host])
	}
	if len(effects) > 0 {
		lines = append(lines, "Effect: "+strings.Join(effects, ", "))
	}
	if rule.Source != "" {
		lines = append(lines, "Source: "+rule.Source)
	}
	return strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n")
}

// verdicts returns the document's rows in the table of the command hosts.
func (s *server) verdicts(cfg *config.Config, d *document) []string {
	table, err := hosts.Run(s.ctx, cfg, []string{d.path})
	if err != nil {
		return nil // The file is no skill and no part, or the packs know no hosts.
	}
	var rows []string
	add := func(kind, path string, cells map[string]result.HostVerdict) {
		if project.Unlinked(cfg.Project.Abs(path)) != d.real {
			return
		}
		lines := []string{"What each host does with this " + kind + ":"}
		for _, host := range table.Hosts {
			if cell, reads := cells[host.Name]; reads {
				lines = append(lines, fmt.Sprintf("%s: %s%s", host.Title, cell.Verdict, causesOf(cell)))
			}
		}
		rows = append(rows, strings.Join(lines, "\n"))
	}
	for _, row := range table.Skills {
		add("skill", row.Path, row.Hosts)
	}
	for _, row := range table.Parts {
		add(row.Kind, row.Path, row.Hosts)
	}
	return rows
}

func causesOf(cell result.HostVerdict) string {
	var rules []string
	for _, cause := range cell.Causes {
		rules = append(rules, cause.Rule)
	}
	if len(rules) == 0 {
		return ""
	}
	return " (" + strings.Join(slices.Compact(rules), ", ") + ")"
}
