package lsp

import (
	"encoding/json"
	"slices"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/skillcheck/skillcheck/internal/sys/project"
)

// A method takes the parameters of a message, and returns the answer if it is a request.
type method func(json.RawMessage) (any, error)

func request[P, R any](answer func(P) R) method {
	return func(raw json.RawMessage) (any, error) {
		var params P
		if err := json.Unmarshal(raw, &params); err != nil {
			return nil, err
		}
		return answer(params), nil
	}
}

func notification[P any](heed func(P)) method {
	return request(func(params P) any {
		heed(params)
		return nil
	})
}

func (s *server) allMethods() map[string]method {
	return map[string]method{
		protocol.MethodInitialize:                         request(s.initialize),
		protocol.MethodInitialized:                        notification(s.initialized),
		protocol.MethodShutdown:                           notification(func(any) { s.isShutDown = true }),
		protocol.MethodTextDocumentDidOpen:                notification(s.didOpen),
		protocol.MethodTextDocumentDidChange:              notification(s.didChange),
		protocol.MethodTextDocumentDidSave:                notification(s.didSave),
		protocol.MethodTextDocumentDidClose:               notification(s.didClose),
		protocol.MethodWorkspaceDidChangeWatchedFiles:     notification(s.didChangeFiles),
		protocol.MethodWorkspaceDidChangeWorkspaceFolders: notification(s.didChangeFolders),
		protocol.MethodTextDocumentCodeAction:             request(s.codeActions),
		protocol.MethodTextDocumentHover:                  request(s.hover),
		protocol.MethodTextDocumentCompletion:             request(s.complete),
	}
}

// A greeting is all that is read of the parameters of initialize. It has no options: an
// editor may take those from the repository's own settings.
type greeting struct {
	RootURI          string                     `json:"rootUri"`
	WorkspaceFolders []protocol.WorkspaceFolder `json:"workspaceFolders"`
	Capabilities     struct {
		Workspace struct {
			DidChangeWatchedFiles struct {
				DynamicRegistration bool `json:"dynamicRegistration"`
			} `json:"didChangeWatchedFiles"`
			WorkspaceEdit struct {
				DocumentChanges bool `json:"documentChanges"`
			} `json:"workspaceEdit"`
		} `json:"workspace"`
	} `json:"capabilities"`
}

func (s *server) initialize(params greeting) protocol.InitializeResult {
	s.isInitialized = true
	s.canWatch = params.Capabilities.Workspace.DidChangeWatchedFiles.DynamicRegistration
	s.knowsVersions = params.Capabilities.Workspace.WorkspaceEdit.DocumentChanges
	if len(params.WorkspaceFolders) == 0 {
		s.addFolder(params.RootURI)
	}
	for _, added := range params.WorkspaceFolders {
		s.addFolder(added.URI)
	}
	return protocol.InitializeResult{
		ServerInfo: &protocol.InitializeResultServerInfo{Name: "skillcheck", Version: &s.Project.Version},
		Capabilities: protocol.ServerCapabilities{
			TextDocumentSync: protocol.TextDocumentSyncOptions{
				OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindFull), Save: true,
			},
			HoverProvider:      true,
			CodeActionProvider: protocol.CodeActionOptions{CodeActionKinds: []string{protocol.CodeActionKindQuickFix}},
			CompletionProvider: &protocol.CompletionOptions{TriggerCharacters: []string{"."}},
			Workspace: &protocol.ServerCapabilitiesWorkspace{WorkspaceFolders: &protocol.WorkspaceFoldersServerCapabilities{
				Supported: new(true), ChangeNotifications: &protocol.BoolOrString{Value: true},
			}},
		},
	}
}

func (s *server) initialized(any) {
	if !s.canWatch {
		return
	}
	watch := protocol.RegistrationParams{Registrations: []protocol.Registration{{
		ID: "files", Method: protocol.MethodWorkspaceDidChangeWatchedFiles,
		RegisterOptions: protocol.DidChangeWatchedFilesRegistrationOptions{
			Watchers: []protocol.FileSystemWatcher{{GlobPattern: "**/*"}},
		},
	}}}
	// If the editor refuses, a change on the disk shows after the next edit.
	_, _ = s.conn.DispatchCall(s.ctx, protocol.ServerClientRegisterCapability, watch)
}

func (s *server) didOpen(params protocol.DidOpenTextDocumentParams) {
	opened := params.TextDocument
	path, isFile := pathOf(opened.URI)
	if !isFile {
		return
	}
	d := &document{uri: opened.URI, spelled: path, real: project.Unlinked(path)}
	s.documents[d.uri] = d
	s.place(d)
	if other := d.folder.uriOf(d.real); other != d.uri && s.shown[other] != nil && s.documents[other] == nil {
		s.publish(other, diagnosticsOf(nil)) // The editor spells it otherwise, and would show each problem twice.
	}
	d.readSaved()
	s.edit(d, opened.Text, opened.Version)
}

func (s *server) didChange(params protocol.DidChangeTextDocumentParams) {
	d := s.documents[params.TextDocument.URI]
	if d == nil || len(params.ContentChanges) == 0 {
		return
	}
	whole, isWhole := params.ContentChanges[len(params.ContentChanges)-1].(protocol.TextDocumentContentChangeEventWhole)
	if !isWhole {
		s.log(protocol.MessageTypeError, "a change was passed over: the server takes whole texts, and the editor sent a range")
		return
	}
	s.edit(d, whole.Text, params.TextDocument.Version)
}

func (s *server) didSave(params protocol.DidSaveTextDocumentParams) {
	if d := s.documents[params.TextDocument.URI]; d != nil {
		d.readSaved()
		s.touch(d)
	}
}

func (s *server) didClose(params protocol.DidCloseTextDocumentParams) {
	if d := s.documents[params.TextDocument.URI]; d != nil {
		delete(s.documents, d.uri)
		if twin := s.latestOf(d.real); twin != nil {
			twin.isEdited = true
		}
		s.touch(d)
		s.dropUnusedFolders()
	}
}

func (s *server) didChangeFiles(params protocol.DidChangeWatchedFilesParams) {
	for _, change := range params.Changes {
		path, isFile := pathOf(change.URI)
		if !isFile {
			continue
		}
		for _, f := range s.folders {
			if f.mayRestOn(path) {
				s.outdate(f)
			}
		}
	}
}

func (s *server) didChangeFolders(params protocol.DidChangeWorkspaceFoldersParams) {
	for _, f := range s.folders {
		isIt := func(removed protocol.WorkspaceFolder) bool {
			path, _ := pathOf(removed.URI)
			return path == f.spelled
		}
		f.isLoose = f.isLoose || slices.ContainsFunc(params.Event.Removed, isIt)
		s.outdate(f)
	}
	for _, added := range params.Event.Added {
		s.addFolder(added.URI)
	}
	for _, d := range s.documents {
		s.place(d)
	}
	s.dropUnusedFolders()
}
