package lsp

import (
	"reflect"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/skillcheck/skillcheck/internal/rules/engine"
)

var severities = map[engine.Severity]protocol.DiagnosticSeverity{
	engine.Error:   protocol.DiagnosticSeverityError,
	engine.Warning: protocol.DiagnosticSeverityWarning,
	engine.Info:    protocol.DiagnosticSeverityInformation,
}

func (p problem) diagnostic() protocol.Diagnostic {
	d := protocol.Diagnostic{Range: p.at, Severity: new(severities[p.severity]), Source: new("skillcheck"), Message: p.message}
	if p.rule != "" {
		d.Code = &protocol.IntegerOrString{Value: p.rule}
	}
	return d
}

func diagnosticsOf(problems []problem) []protocol.Diagnostic {
	diagnostics := make([]protocol.Diagnostic, len(problems))
	for i, p := range problems {
		diagnostics[i] = p.diagnostic()
	}
	return diagnostics
}

// publishAll sends the diagnostics of each file for which the editor has others.
func (s *server) publishAll() {
	due := map[string][]problem{}
	isOpen := map[string]bool{}
	for _, d := range s.documents {
		due[d.uri], isOpen[d.real] = s.problemsOf(d), true
	}
	for _, f := range s.folders {
		for path, problems := range f.problems {
			// Of two folders that hold a file, the inner one speaks for it.
			owner := s.innermost(path, func(f *folder) string { return f.real })
			if !isOpen[path] && (owner == nil || owner == f) {
				due[f.uriOf(path)] = problems
			}
		}
	}
	for uri := range s.shown { // First, since an editor may take two spellings of a URI for one file.
		if len(due[uri]) == 0 {
			s.publish(uri, diagnosticsOf(nil))
		}
	}
	for uri, problems := range due {
		if diagnostics := diagnosticsOf(problems); len(problems) > 0 && !reflect.DeepEqual(diagnostics, s.shown[uri]) {
			s.publish(uri, diagnostics)
		}
	}
}

func (s *server) publish(uri string, diagnostics []protocol.Diagnostic) {
	params := protocol.PublishDiagnosticsParams{URI: uri, Diagnostics: diagnostics}
	if d := s.documents[uri]; d != nil && d.version >= 0 {
		params.Version = new(protocol.UInteger(d.version))
	}
	s.shown[uri] = diagnostics
	if len(diagnostics) == 0 {
		delete(s.shown, uri)
	}
	s.notify(protocol.ServerTextDocumentPublishDiagnostics, params)
}
