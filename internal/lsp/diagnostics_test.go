package lsp_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/sourcegraph/jsonrpc2"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/skillcheck/skillcheck/internal/lint"
	"github.com/skillcheck/skillcheck/internal/lsp"
	"github.com/skillcheck/skillcheck/internal/setup"
)

const (
	csv  = "skills/csv/SKILL.md"
	fine = "Sum each column."
	// housePack forbids a word, and replaces it.
	housePack = `name = "house"

[rule.word]
summary = "Plain words only."
rationale = "Readers skip jargon."
forbid = 'flatten(map(skill.texts, grep(#, "synergy")))'
fix = 'edit(it, "teamwork")'
message = "avoid {{ it.text }}"
`
	houseConfig = `extends = ["recommended", "./house.toml"]` + "\n"
)

func house() map[string]string {
	return map[string]string{"skillcheck.toml": houseConfig, "house.toml": housePack, csv: skillText(fine)}
}

func TestUnsavedTextIsCheckedAndClosingForgetsIt(t *testing.T) {
	t.Parallel()
	e := start(t, house())
	want(t, e.set(csv, skillText("Seek synergy.")), "house/word")
	want(t, e.set(csv, skillText(fine)))
	want(t, e.set("skills/csv/new/notes.md", "synergy\n"), "house/word")
	e.notify("textDocument/didClose", e.about("skills/csv/new/notes.md"))
	e.settle()
	want(t, e.of("skills/csv/new/notes.md"))
}

func TestPositionsCountUTF16(t *testing.T) {
	t.Parallel()
	e := start(t, house())
	for _, lineEnd := range []string{"\n", "\r\n"} {
		text := strings.ReplaceAll(skillText("汇总😀每一列𠮷 synergy 完。"), "\n", lineEnd)
		found := e.set(csv, text)
		i := slices.IndexFunc(found, func(d diagnostic) bool { return d.Code == "house/word" })
		if _, within, _ := covered(text, found[i].Range); within != "synergy" {
			t.Errorf("%+v covers %q", found[i], within)
		}
	}
}

func TestAnOpenFileKeepsItsByteOrderMark(t *testing.T) {
	t.Parallel()
	e := start(t, map[string]string{csv: "\ufeff" + skillText(fine)})
	e.settle()
	saved := e.of(csv)
	if edited := e.set(csv, skillText("Sum each row.")); len(saved) == 0 || !slices.Equal(saved, edited) {
		t.Errorf("saved, it has %+v; edited, it has %+v", saved, edited)
	}
}

func TestTheBaselineHolds(t *testing.T) {
	t.Parallel()
	dir, files := t.TempDir(), house()
	files[csv] = skillText("Seek synergy.")
	write(t, dir, files)
	cfg, err := setup.Open(setup.Options{Cwd: dir})
	check(t, err)
	defer cfg.Close()
	_, err = lint.Run(t.Context(), cfg, lint.Options{WriteBaseline: true})
	check(t, err)

	found := startIn(t, dir, lsp.Options{}).set(csv, skillText("More synergy.\n\nSeek synergy."))
	want(t, found, "house/word")
	if found[0].Range.Start.Line != 5 {
		t.Errorf("the accepted finding shows: %+v", found)
	}
}

func TestFindingsAcrossSkillsComeWithTheSweepAndMoveWithEdits(t *testing.T) {
	t.Parallel()
	const twin = "skills/tsv/SKILL.md"
	e := start(t, map[string]string{csv: skillText(fine)})
	text := strings.Replace(skillText(fine), "name: csv", "name: tsv", 1)
	e.set(twin, text)
	e.settle()
	want(t, e.of(twin), "claim the same requests")
	text = strings.Replace(text, "name:", "license: MIT\nname:", 1)
	moved := e.set(twin, text)
	e.settle()
	if !slices.Equal(moved, e.of(twin)) || moved[0].Range.Start.Line != 3 {
		t.Errorf("it moved to %+v, and belongs at %+v", moved, e.of(twin))
	}
}

func TestAPackIsReloadedBrokenAndMended(t *testing.T) {
	t.Parallel()
	e := start(t, house())
	want(t, e.set(csv, skillText("Gain leverage.")))
	e.set("house.toml", strings.Replace(housePack, "synergy", "leverage", 1))
	e.settle()
	want(t, e.of(csv), "avoid leverage")

	broken := strings.Replace(housePack, "skill.texts", "skill.textz", 1)
	found := e.set("house.toml", broken)
	want(t, found, "textz")
	if found[0].Range.Start.Line != 5 {
		t.Errorf("the mistake is at %+v", found[0].Range)
	}
	e.settle()
	want(t, e.of("house.toml"), "textz")
	want(t, e.of(csv), "could not be checked: house.toml:6")

	want(t, e.set("house.toml", housePack))
	e.settle()
	want(t, e.of(csv))
}

func TestAPackThatNothingExtendsIsChecked(t *testing.T) {
	t.Parallel()
	e := start(t, map[string]string{"README.md": "Packs.\n"})
	want(t, e.set("packs/new.toml", strings.Replace(housePack, "summary", "sumary", 1)), "sumary")
	want(t, e.set("pyproject.toml", "[project]\nname = 'x'\n"))
	e.settle()
	want(t, e.of("packs/new.toml"), "sumary")
	want(t, e.of(""))
}

func TestAChangeOnTheDiskIsSeen(t *testing.T) {
	t.Parallel()
	e := start(t, house())
	e.settle()
	for text, found := range map[string][]string{"[rule": {""}, housePack: nil} {
		write(t, e.dir, map[string]string{"house.toml": text})
		e.notify("workspace/didChangeWatchedFiles", map[string]any{"changes": []any{map[string]any{"uri": e.uri("house.toml")}}})
		e.settle()
		want(t, e.of("house.toml"), found...)
	}
}

func TestPartsAndCasesAreChecked(t *testing.T) {
	t.Parallel()
	const manifest, scenario = ".claude-plugin/plugin.json", "skills/csv/__tests__/sum.yaml"
	e := start(t, map[string]string{csv: skillText(fine), manifest: `{"name": "tables"}`})
	e.settle()
	if found := e.set("agents/new.md", "No frontmatter.\n"); len(found) == 0 {
		t.Error("a part that the last sweep did not list goes unchecked")
	}
	if found := e.set(manifest, `{"name": "tables",}`); len(found) == 0 || found[0].Severity != 1 {
		t.Errorf("a manifest that is not JSON gives %+v", found)
	}
	want(t, e.set(manifest, `{"name": "tables"}`))

	const head = "name: sum\ninput:\n  user: Sum it.\nasserts:\n"
	want(t, e.set(scenario, head+"  - {type: file_exsts, file: a}\n  - {type: file_exists, fil: a}\n"), `"file_exsts"`, `"fil"`)
	want(t, e.set(scenario, head+"  - {type: file_exists, file: a}\n"))
	want(t, e.set(scenario, "input: {user: Sum it., files: [fixtures/gone.csv]}\n"), "gone.csv does not exist")
	want(t, e.set(scenario, "input: {user: Sum it.}\nskills: [nope]\n"), `"nope"`)
	want(t, e.set("skills/csv/__tests__/more/sum.yaml", head), "would not run")
	want(t, e.set("scenarios/sum.yaml", head+"  - type: contans\n"), `"contans"`)
	want(t, e.set("skills/csv/evals/evals.json", `{"evals": [`), "")
	want(t, e.set("evals/sum/case.yaml", "schema_version: [\n"), "")
	want(t, e.set("web/__tests__/data.yaml", "rows: 3\n"))
}

func TestAFileOutsideTheWorkspaceIsChecked(t *testing.T) {
	t.Parallel()
	e := start(t, map[string]string{"README.md": "Nothing.\n"})
	write(t, filepath.Join(e.dir, "../other"), house())
	want(t, e.set("../other/"+csv, skillText("Read [this](gone.md).")), "gone.md")
}

func TestAWorkspaceBehindALinkKeepsItsSpelling(t *testing.T) {
	t.Parallel()
	dir, files := t.TempDir(), house()
	files["skills/csv/notes.md"] = "synergy\n"
	write(t, filepath.Join(dir, "real"), files)
	if err := os.Symlink("real", filepath.Join(dir, "link")); err != nil {
		t.Skip(err)
	}
	e := startIn(t, filepath.Join(dir, "link"), lsp.Options{})
	want(t, e.set(csv, skillText("See [synergy](notes.md).")), "house/word")
	e.settle()
	want(t, e.of(csv), "house/word")
	want(t, e.of("skills/csv/notes.md"), "house/word")
}

func TestSecretsAreMasked(t *testing.T) {
	t.Parallel()
	token := "ghp_" + "q7Lm2Xc9Vb4Nk8Rt1Yw6Zp3Hd5Fs0Ga7Je2U"
	files := house()
	files["house.toml"] = strings.NewReplacer(`"synergy"`, `"ghp_.+"`, "jargon", token).Replace(housePack)
	e := start(t, files)
	var hover protocol.Hover
	e.askAt("textDocument/hover", csv, skillText("Use ‸"+token), &hover)
	said := fmt.Sprint(hover, e.of(csv), e.set("house.toml", "name = \"house\"\n"+token+" = 1\n"))
	for _, part := range []string{"Readers skip", "avoid ", "unknown key"} {
		if !strings.Contains(said, part) || strings.Contains(said, token[8:]) {
			t.Errorf("%q is missing, or the token shows: %s", part, said)
		}
	}
}

func TestOnlyTheEditorsSettingsLetAProgramRun(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the provider is a shell command")
	}
	t.Setenv("SKILLCHECK_TRUST", "1")
	const pack = `requires = ["probe"]
[provider.probe]
command = ["sh", "-c", "touch ran"]
[rule.probed]
assert = 'probe.isFine(skill.name)'
message = "not fine"
`
	for name, isTrusted := range map[string]bool{"mine": true, "mine-not": false} {
		home := t.TempDir()
		dir := filepath.Join(home, name)
		write(t, dir, map[string]string{"skillcheck.toml": pack})
		e := startIn(t, dir, lsp.Options{TrustedFolders: []string{filepath.Join(home, "mine")}})
		e.set(csv, skillText(fine))
		e.settle()
		want(t, e.of(csv), "provider probe: ")
		if _, err := os.Stat(filepath.Join(dir, "ran")); (err == nil) != isTrusted {
			t.Errorf("in %s, looking for the program's mark gives %v", name, err)
		}
	}
}

func TestBadRequestsAreRefusedAndTheServerGoesOn(t *testing.T) {
	t.Parallel()
	e := connect(t, t.TempDir(), lsp.Options{})
	refuses := func(code int64, method string, params any) {
		t.Helper()
		err := e.conn.Call(t.Context(), method, params, nil)
		if refusal, ok := errors.AsType[*jsonrpc2.Error](err); !ok || refusal.Code != code {
			t.Errorf("%s gives %v, want the code %d", method, err, code)
		}
	}
	refuses(-32002, "textDocument/hover", struct{}{})
	e.call("initialize", struct{}{}, nil)
	refuses(jsonrpc2.CodeInvalidRequest, "initialize", struct{}{})
	refuses(jsonrpc2.CodeMethodNotFound, "textDocument/rename", struct{}{})
	refuses(jsonrpc2.CodeInvalidParams, "textDocument/hover", map[string]any{"position": "here"})

	e.set(csv, skillText(fine))
	beyond := e.about(csv)
	beyond["position"] = map[string]int{"line": 900, "character": 900}
	for _, method := range []string{"textDocument/hover", "textDocument/completion", "textDocument/codeAction"} {
		e.call(method, beyond, nil)
		e.call(method, e.about("unopened.md"), nil)
	}
}

func TestACaseIsNotQuotedWhileTheKindsOfSecretsAreUnknown(t *testing.T) {
	t.Parallel()
	const config, name = "[params.credentials]\nAcme = 'acme_[0-9a-f]{8}'\n", "skills/csv/__tests__/a.yaml"
	e := start(t, map[string]string{"skillcheck.toml": config + "[severity]\n'quality/nope' = 'off'\n", csv: skillText(fine)})
	got := fmt.Sprint(e.set(name, "input: {user: hi}\nacme_9f3b7c1d: 1\n"))
	if strings.Contains(got, "9f3b7c1d") || !strings.Contains(got, "could not be checked") {
		t.Errorf("got %s", got)
	}
}
