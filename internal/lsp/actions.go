package lsp

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/skillcheck/skillcheck/internal/lint/suppress"
	"github.com/skillcheck/skillcheck/internal/sys/project"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// openReason stands where the author is to write one, since a comment without a reason silences nothing.
const openReason = "reason not given yet"

func (s *server) codeActions(params protocol.CodeActionParams) []protocol.CodeAction {
	fixes, suppressions := []protocol.CodeAction{}, []protocol.CodeAction{}
	d := s.documents[params.TextDocument.URI]
	if d == nil || d.folder.cfg == nil || d.hasLostLetters() {
		return fixes
	}
	for _, p := range s.problemsOf(d) {
		if !p.isFinding || p.at.End.Line < params.Range.Start.Line || p.at.Start.Line > params.Range.End.Line {
			continue
		}
		if changes := s.changesFor(d, p); len(changes) > 0 {
			summary, _, _ := strings.Cut(p.message, "\n")
			action := s.quickFix(fmt.Sprintf("Fix %s: %s", p.rule, source.Shorten(summary, 80)), p, changes)
			action.IsPreferred = new(true)
			fixes = append(fixes, action)
		}
		action, canSuppress := s.suppression(d, p)
		isRepeat := slices.ContainsFunc(suppressions, func(other protocol.CodeAction) bool { return other.Title == action.Title })
		if canSuppress && !isRepeat {
			suppressions = append(suppressions, action)
		}
	}
	return append(fixes, suppressions...)
}

func (s *server) quickFix(title string, p problem, changes map[string][]protocol.TextEdit) protocol.CodeAction {
	return protocol.CodeAction{
		Title: title, Kind: new(protocol.CodeActionKindQuickFix),
		Diagnostics: []protocol.Diagnostic{p.diagnostic()}, Edit: s.workspaceEdit(changes),
	}
}

// workspaceEdit ties some changes to the versions of the documents that they were made for, if the editor allows.
func (s *server) workspaceEdit(changes map[string][]protocol.TextEdit) *protocol.WorkspaceEdit {
	if !s.knowsVersions {
		return &protocol.WorkspaceEdit{Changes: changes}
	}
	whole := &protocol.WorkspaceEdit{}
	for _, uri := range slices.Sorted(maps.Keys(changes)) {
		var part protocol.TextDocumentEdit
		part.TextDocument.URI = uri
		if d := s.documents[uri]; d != nil {
			part.TextDocument.Version = new(d.version)
		}
		for _, edit := range changes[uri] {
			part.Edits = append(part.Edits, edit)
		}
		whole.DocumentChanges = append(whole.DocumentChanges, part)
	}
	return whole
}

// changesFor returns the edits of a problem's fix by URI, or nil. Like --fix, it changes nothing outside the project.
func (s *server) changesFor(d *document, p problem) map[string][]protocol.TextEdit {
	f := d.folder
	changes := map[string][]protocol.TextEdit{}
	for _, e := range p.edits {
		if strings.HasPrefix(e.Text, "\ufeff") { // A byte order mark is no part of an editor's text.
			return nil
		}
		target := project.Unlinked(f.cfg.Project.Abs(e.Path))
		uri, file := d.uri, d.file
		if target != d.real {
			isSwept := !f.isOutdated && f.sweep == nil // Else the other file may have changed since.
			if !isSwept || !project.Within(f.cfg.Project.Root, target) {
				return nil
			}
			uri, file = f.uriOf(target), readOrEmpty(f.cfg.Project, e.Path)
			if open := s.latestOf(target); open != nil {
				uri = open.uri
			}
		}
		at := protocol.Range{Start: positionOf(file, e.Line, e.Column), End: positionOf(file, e.EndLine, e.EndColumn)}
		changes[uri] = append(changes[uri], protocol.TextEdit{Range: at, NewText: e.Text})
	}
	return changes
}

// suppression returns the action that puts a comment on a finding, if a comment can silence it.
func (s *server) suppression(d *document, p problem) (protocol.CodeAction, bool) {
	policy, err := d.folder.cfg.Policy(d.path)
	if err != nil {
		return protocol.CodeAction{}, false
	}
	rule := policy.Rule(p.rule)
	if rule == nil || rule.LockedBy != "" || policy.ScopeOf(rule).Secondary {
		return protocol.CodeAction{}, false
	}
	finding := d.file.Span(offsetOf(d.file, p.at.Start), offsetOf(d.file, p.at.End))
	comment, isPossible := suppress.Write(finding, p.rule, openReason)
	if !isPossible {
		return protocol.CodeAction{}, false
	}
	title := fmt.Sprintf("Suppress %s here", p.rule)
	if comment.IsForFile {
		title = fmt.Sprintf("Suppress %s in this file", p.rule)
	}
	at := positionAt(d.file, comment.Offset)
	edit := protocol.TextEdit{Range: protocol.Range{Start: at, End: at}, NewText: d.file.WithLineEnds(comment.Text)}
	return s.quickFix(title, p, map[string][]protocol.TextEdit{d.uri: {edit}}), true
}
