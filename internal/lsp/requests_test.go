package lsp_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/skillcheck/skillcheck/internal/lsp"
)

type action struct {
	Title string
	Edit  struct {
		Changes map[string][]protocol.TextEdit
	}
}

// act applies the action at the cursor whose title starts with a text, and returns the new text.
func (e *editor) act(title, name, marked string) string {
	e.t.Helper()
	var actions []action
	e.askAt("textDocument/codeAction", name, marked, &actions)
	i := slices.IndexFunc(actions, func(a action) bool { return strings.HasPrefix(a.Title, title) })
	if i < 0 {
		e.t.Fatalf("%q is not among %+v for %q", title, actions, marked)
	}
	edit := actions[i].Edit.Changes[e.uri(name)][0]
	before, _, after := covered(e.texts[name], edit.Range)
	return before + edit.NewText + after
}

func TestAQuickFixMendsTheText(t *testing.T) {
	t.Parallel()
	got := start(t, house()).act("Fix house/word", csv, skillText("求😀 syn‸ergy。"))
	if got != skillText("求😀 teamwork。") {
		t.Errorf("got %q", got)
	}
}

func TestASuppressionSilencesItsFindingAndBringsNoOther(t *testing.T) {
	t.Parallel()
	const here, inFile = "Suppress house/word here", "Suppress house/word in this file"
	e := start(t, house())
	for _, c := range []struct{ title, name, text string }{
		{here, csv, skillText("Sum each column.\nSeek ‸synergy.")},
		{here, csv, skillText("1. Run:\n\n   ```text\n   ‸synergy\n   ```")},
		{here, csv, strings.Replace(skillText(fine), "\n---", "\nmetadata:\n  aim: ‸synergy\n---", 1)},
		{here, "skills/csv/a.py", "def f():\r\n    return '‸synergy'\r\n"},
		{inFile, "skills/csv/a.sh", "echo \\\n  ‸synergy"},
		{inFile, "skills/csv/a.yaml", "text: |\n  one\n  ‸synergy\n"},
		{inFile, "skills/csv/b.yaml", "steps:\n  - run: >-\n      # one\n      ‸synergy\n"},
		{here, "skills/csv/c.yaml", "steps:\n  - name: one\n    aim: ‸synergy\n"},
		{inFile, "skills/csv/b.sh", "cat <<-'END'\n\t‸synergy\nEND\n"},
		{here, "skills/csv/c.sh", "# It's done.\ncat <<END\none\nEND\necho ‸synergy\n"},
		{inFile, "skills/csv/b.py", "a = '''\n‸synergy\n'''\n"},
		{here, "skills/csv/c.py", "'''It sums.\n'''\na = '‸synergy'\n"},
		{inFile, "skills/csv/a.js", "const a = `\n‸synergy`;\n"},
		{inFile, "skills/csv/a.jsx", "const a = <p>\n‸synergy</p>;\n"},
		{inFile, "skills/csv/a.md", "‸synergy\n"}, // It may be taken for a description.
		{inFile, "skills/csv/a.json", "{\n  \"aim\": \"‸synergy\"\n}\n"},
	} {
		want(t, e.set(c.name, e.act(c.title, c.name, c.text)))
	}
}

func TestALockedRuleOffersNoSuppression(t *testing.T) {
	t.Parallel()
	files := house()
	files["skillcheck.toml"] += `lock = ["house/word"]`
	var actions []action
	start(t, files).askAt("textDocument/codeAction", csv, skillText("‸synergy"), &actions)
	if len(actions) != 1 || !strings.HasPrefix(actions[0].Title, "Fix") {
		t.Errorf("got %+v", actions)
	}
}

func TestNoActionRestsOnAnotherText(t *testing.T) {
	t.Parallel()
	const twin = "linked/csv/SKILL.md"
	e := start(t, house())
	if err := os.Symlink("skills", filepath.Join(e.dir, "linked")); err != nil {
		t.Skip(err)
	}
	e.set(csv, skillText(fine))
	want(t, e.set(twin, skillText("synergy")), "house/word")
	e.settle()
	want(t, e.of(twin), "house/word")
	want(t, e.of(csv), "also open under another path")
	var actions []action
	params := e.about(csv)
	params["range"] = protocol.Range{End: protocol.Position{Line: 9}}
	e.call("textDocument/codeAction", params, &actions)
	if len(actions) > 0 {
		t.Errorf("got %+v", actions)
	}
}

func TestNoActionLeadsToSavingLettersThatTheEditorLost(t *testing.T) {
	t.Parallel()
	files := house()
	files[csv] = skillText("R\xe9sum\xe9 des co\xfbts: synergy")
	var actions []action
	start(t, files).askAt("textDocument/codeAction", csv, skillText("R\ufffdsum\ufffd des co\ufffdts: ‸synergy"), &actions)
	if len(actions) > 0 {
		t.Errorf("got %+v", actions)
	}
}

func TestNoFixAddsAByteOrderMark(t *testing.T) {
	t.Parallel()
	var actions []action
	start(t, house()).askAt("textDocument/codeAction", "skills/csv/a.ps1", "Write-Host '‸é'\n", &actions)
	if len(actions) != 1 || !strings.HasPrefix(actions[0].Title, "Suppress scripts/powershell-encoding") {
		t.Errorf("got %+v", actions)
	}
}

func TestAnEditNamesTheVersionThatItWasMadeFor(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	write(t, dir, house())
	e := connect(t, dir, lsp.Options{})
	capabilities := json.RawMessage(`{"workspace": {"workspaceEdit": {"documentChanges": true}}}`)
	e.call("initialize", map[string]any{"rootUri": e.uri(""), "capabilities": capabilities}, nil)
	var actions []struct {
		Edit struct{ DocumentChanges []protocol.TextDocumentEdit }
	}
	e.askAt("textDocument/codeAction", csv, skillText("‸synergy"), &actions)
	change := actions[0].Edit.DocumentChanges[0]
	if *change.TextDocument.Version != e.version || len(change.Edits) != 1 {
		t.Errorf("got %+v", change)
	}
}

func TestHover(t *testing.T) {
	t.Parallel()
	e := start(t, house())
	for _, c := range []struct {
		name, text string
		says       []string
	}{
		{csv, skillText("😀😀😀😀😀😀😀😀 ‸synergy"), []string{"Plain words only.", "Readers skip", "Codex: loads"}},
		{csv, "---\nna‸me: csv\n---\nSum.\n", []string{"Gemini CLI: dropped (hosts/"}},
		{csv, skillText("Sum ‸each column for synergy."), nil},
		{"skillcheck.toml", houseConfig + "[severity]\n\"house/w‸ord\" = \"error\"\n", []string{"Readers skip jargon."}},
	} {
		var hover struct{ Contents struct{ Value string } }
		e.askAt("textDocument/hover", c.name, c.text, &hover)
		got := hover.Contents.Value
		isMissing := func(part string) bool { return !strings.Contains(got, part) }
		if (got == "") != (c.says == nil) || slices.ContainsFunc(c.says, isMissing) {
			t.Errorf("%q gives %q, want %q", c.text, got, c.says)
		}
	}
}

func TestCompletion(t *testing.T) {
	t.Parallel()
	files := house()
	files["house.toml"] += "[assertion.tidy]\nassert = 'true'\nmessage = 'untidy'\n"
	e := start(t, files)
	const pack, rule = "new.toml", "name = \"new\"\n[rule.r]\n"
	// Each has a word that is offered and the line that it gives, and a word that is not.
	for _, c := range []struct{ name, text, word, line, absent string }{
		{csv, "---\nname: csv\ndesc‸\n---\n", "description", "description: ", "name"},
		{csv, "---\nname: csv\nwh‸: x\n---\n", "when_to_use", "when_to_use: x", "name"},
		{csv, "---\nname: csv\n---\ndesc‸", "", "", "description"},
		{"skills/csv/__tests__/a.yaml", "asserts:\n  - type: file_‸\n", "file_exists", "  - type: file_exists", "word"},
		{"skills/csv/evals/cases.json", `{"名😀": 1, "type": "t‸"}`, "tidy", `{"名😀": 1, "type": "tidy"}`, "word"},
		{"skills/csv/config.yaml", "type: ‸", "", "", "file_exists"},
		{pack, rule + "assert = 'gr‸'", "grep", "assert = 'grep'", "trace"},
		{pack, rule + "assert = '‸", "filter", "assert = 'filter", "trace"},
		{pack, rule + "assert = 'skill.de‸'", "description", "assert = 'skill.description'", "grep"},
		{pack, rule + "on = 'file'\nwhen = '''\nlet a = 1;\nfile.fields.a?.‸\n'''", "text", "file.fields.a?.text", "body"},
		{pack, rule + "assert = 'any(skill.files, len(.‸))'", "name", "assert = 'any(skill.files, len(.name))'", "description"},
		{pack, rule + "assert = 'skill.files[0].‸'", "name", "assert = 'skill.files[0].name'", "description"},
		{pack, rule + "message = '{{ it.‸ }}'\nforbid = 'take(skill.files, 1)'", "name", "message = '{{ it.name }}'", "body"},
		{pack, rule + "assert = '‸'\non = 'plugin'", "plugin", "assert = 'plugin'", "skill"},
		{pack, rule + "[assertion.a]\nassert = 'tr‸'", "trace", "assert = 'trace'", "catalog"},
		{pack, rule + "message = 'the ‸'", "", "", "skill"},
		{pack, rule + "assert = 'true'\n‸", "", "", "skill"},
	} {
		var items []struct {
			Label    string
			TextEdit protocol.TextEdit
		}
		e.askAt("textDocument/completion", c.name, c.text, &items)
		lines := map[string]string{}
		for _, item := range items {
			before, _, after := covered(e.texts[c.name], item.TextEdit.Range)
			lines[item.Label] = strings.Split(before+item.TextEdit.NewText+after, "\n")[item.TextEdit.Range.Start.Line]
		}
		if lines[c.word] != c.line || lines[c.absent] != "" {
			t.Errorf("in %q, %q gives %q, and %q gives %q", c.text, c.word, lines[c.word], c.absent, lines[c.absent])
		}
	}
}

func TestEveryPlaceInAPackCanBeAskedAbout(t *testing.T) {
	t.Parallel()
	e := start(t, map[string]string{"README.md": "Packs.\n"})
	text := "[rule.a]\nforbid = 'filter(skill.files[0, ]).(#.)) 名😀.?.'\nmessage = '{{ it.[ }}'\n[define]\n\"f(x)\" = ').'"
	e.set("new.toml", text)
	offered := 0
	for line, written := range strings.Split(text, "\n") {
		for character := range len(written) + 1 {
			var items []struct{}
			params := e.about("new.toml")
			params["position"] = map[string]int{"line": line, "character": character}
			e.call("textDocument/completion", params, &items)
			offered += len(items)
		}
	}
	if offered == 0 {
		t.Error("nothing is offered anywhere")
	}
}
