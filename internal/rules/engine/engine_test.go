package engine_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/skillcheck/skillcheck/internal/rules/engine"
	"github.com/skillcheck/skillcheck/internal/sys/project"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// The engine is tested on facts of its own, since it is to know nothing of skills.
type note struct {
	engine.Span
	Title string `expr:"title"`
}

type noteFacts struct {
	Note *note `expr:"note"`
}

var noteScopes = []engine.Scope{
	{Name: "skill", Facts: reflect.TypeFor[noteFacts](), Lint: true},
	{Name: engine.AssertionScope, Facts: reflect.TypeFor[noteFacts]()},
}

// loadNotes writes an archive to a folder and loads its skillcheck.toml.
func loadNotes(t testing.TB, archive string) (*engine.Policy, *project.Project, error) {
	t.Helper()
	p, err := project.Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	parsed := txtar.Parse([]byte(archive))
	for _, file := range append(parsed.Files, txtar.File{Name: "skillcheck.toml", Data: parsed.Comment}) {
		if err := p.Write(t.Context(), project.Overwrite(file.Name, file.Data)); err != nil {
			t.Fatal(err)
		}
	}
	policy, err := engine.Load(engine.Options{
		Config: "skillcheck.toml", Default: "secrets", Scopes: noteScopes, Read: p.ReadFile, Version: "1.4.0",
	})
	if err == nil {
		t.Cleanup(policy.Close)
	}
	return policy, p, err
}

func noteAt(p *project.Project, path string) engine.Subject {
	n := &note{Span: source.Top(path), Title: "draft"}
	return engine.Subject{Scope: "skill", Facts: noteFacts{n}, At: n.Span, Files: p.Tree(p.Dir)}
}

func summarize(result engine.Result) string {
	var lines []string
	for _, f := range result.Findings {
		lines = append(lines, fmt.Sprintf("%s:%d:%d %s %s %s", f.At.Path, f.At.Line, f.At.Column, f.Severity, f.Rule, f.Message))
	}
	for _, fault := range result.Faults {
		lines = append(lines, strings.SplitN(fault.Error(), "\n", 2)[0])
	}
	return strings.Join(lines, "\n")
}

// expectChecks compares what the configuration says of a note at each path.
func expectChecks(t *testing.T, archive string, want map[string]string) {
	t.Helper()
	policy, p, err := loadNotes(t, archive)
	if err != nil {
		t.Fatal(err)
	}
	for path, want := range want {
		if got := summarize(policy.Check(t.Context(), noteAt(p, path))); got != want {
			t.Errorf("%s:\n%s\nwant:\n%s", path, got, want)
		}
	}
}

const housePack = `
-- packs/house.toml --
name = "house"
[params]
longest = 3
banned = ["draft", "wip"]
[define]
"isBanned(word)" = 'word in params.banned'
[rule.long]
assert = 'len(note.title) <= params.longest'
message = "over {{ params.longest }}"
[rule.banned]
severity = "error"
assert = '!isBanned(note.title)'
message = "not {{ params.banned }}"
`

func TestSettingsByPath(t *testing.T) {
	expectChecks(t, `extends = ["packs/house.toml"]
exclude = ["vendor"]
[params]
longest = 4
banned = { add = ["old"], remove = ["wip"] }
[severity]
"house/banned" = "info"
[path."legacy/*".params]
longest = 5
[path."legacy/b".severity]
"house/*" = "off"
`+housePack, map[string]string{
		"new/n":      "new/n:1:1 warning house/long over 4\nnew/n:1:1 info house/banned not draft, old",
		"legacy/a/n": "legacy/a/n:1:1 info house/banned not draft, old",
		"legacy/b/n": "",
		"vendor/x/n": "",
	})
}

func TestLocks(t *testing.T) {
	locked := strings.Replace(housePack, "[params]", "lock = ['house/banned']\n[params]", 1)
	expectChecks(t, "extends = ['packs/house.toml']\nexclude = ['vendor']\nseverity.'*' = 'info'\n"+
		"rule.cover = { severity = 'error', assert = 'false', message = 'x', supersedes = ['house/*'] }\n"+locked,
		map[string]string{
			"n":        "n:1:1 error house/banned not draft, wip\nn:1:1 info project/cover x",
			"vendor/n": "vendor/n:1:1 error house/banned not draft, wip",
		})
	for config, want := range map[string]string{
		"severity.'house/banned' = 'warning'":        "skillcheck.toml:2:10: house/banned cannot be lowered to warning: the pack house locks it",
		"path.old.severity.'house/banned' = 'off'":   "cannot be lowered to off",
		"params.banned = []":                         "banned cannot be changed: house/banned reads it",
		"path.old.params.'house/banned' = ['other']": "cannot be changed",
	} {
		if _, _, err := loadNotes(t, "extends = ['packs/house.toml']\n"+config+locked); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", config, err)
		}
	}
}

func TestFaultLeavesOtherResults(t *testing.T) {
	expectChecks(t, `[rule.broken]
assert = 'int(note.title) > 0'
[rule.outside]
assert = 'fileExists("../secret")'
[rule.untyped]
assert = 'fromJSON("1")'
[rule.fine]
assert = 'false'
`, map[string]string{"n": "n:1:1 warning project/fine breaks the rule project/fine\n" +
		"project/broken could not check n: skillcheck.toml:2:11: invalid operation: int(draft)\n" +
		"project/outside could not check n: skillcheck.toml:4:11: fileExists: ../secret: leads outside the project\n" +
		"project/untyped could not check n: skillcheck.toml:5:7: assert: want bool, not float"})
}

func TestSupersedingAndEscalating(t *testing.T) {
	expectChecks(t, `[rule.cause]
assert = 'false'
effect = { codex = "dropped" }
error_if = 'note.path == "grave" && "codex" in effect'
message = "{{ keys(effect) }}"
supersedes = ["project/symptom", "project/worse", "absent/rule"]
[rule.symptom]
assert = 'false'
[rule.worse]
severity = "error"
assert = 'false'
message = "worse"
`, map[string]string{
		"mild":  "mild:1:1 warning project/cause codex\nmild:1:1 error project/worse worse",
		"grave": "grave:1:1 error project/cause codex",
	})
}

func TestFileFunctions(t *testing.T) {
	const files = "\n-- a.md --\nSay TODO, 请勿 todos\n-- sub/[id].md --\nkey=12\n-- blob.bin --\nTODO\x00\n"
	for code, want := range map[string]string{
		`[fileExists("sub"), fileExists("sub/[id].md"), fileExists("*.md"), fileExists("b.md")]`:         "true, true, true, false",
		`[maxBytes("sub/[id].md", 7), maxBytes("**/*.md", 7), maxBytes("b.md", 7), maxBytes("*.py", 0)]`: "true, false, false, true",
		`glob("**/*.md")`: "a.md, sub/[id].md",
		`[fileSize("a.md"), len(fileText("a.md"))]`:                                                     "23, 19",
		`[regex("a.md", "TODO"), regex("b.md", "TODO"), regex("*.bin", "TODO")]`:                        "true, false, false",
		`map(words("*.md", ["todo", "请勿"]), [#.name, #.column])`:                                        "todo, 5, 请勿, 11",
		"map(grep(`**`, {digits: `=(\\d+)`, off: ``}), [#.name, #.groups[1], #.before])":                "digits, 12, key",
		"map(grep(grep(`a.md`, `请.*`), `(?i)todo`), #.column)":                                          "14",
		"map(grep(`a.md`, jsPattern(`(?<=say )\\w+`, `i`)), #.text)":                                    "TODO",
		"map(grep(`a.md`, `(?i)todo`), within(#, grep(`a.md`, `请.*`)))":                                 "false, true",
		`[closest("nmae", ["name"], 1), plural(2, "item"), percent(0.805), countBytes("中"), nfkc("ﬁ")]`: "name, 2 items, 81%, 3, fi",
	} {
		expectChecks(t, "[rule.r]\nassert = 'false'\nmessage = '''{{ "+code+" }}'''"+files, map[string]string{"n": "n:1:1 warning project/r " + want})
	}
}

func TestAssertions(t *testing.T) {
	policy, p, err := loadNotes(t, `[assertion.length]
args.min = { type = "int", default = 1 }
args.max = { type = "int", optional = true }
assert = 'len(note.title) >= args.min && (args.max == nil || len(note.title) <= args.max)'
message = "{{ args.min }} to {{ args.max ?? 'any' }}"
[assertion.holds]
args.that = "expression"
args.like = { type = "pattern", optional = true }
assert = 'args.that'
message = "false"
`)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		kind, name string
		value      any
		want       string
	}{
		{"length", "max", 5, ""},
		{"length", "max", 4.0, "n:1:1 error project/length 1 to 4"},
		{"project/length", "min", 6, "n:1:1 error project/length 6 to any"},
		{"length", "max", "4", "c:1:1: max of length: want int, not string"},
		{"length", "mxa", 4, `c:1:1: length has no argument "mxa"; did you mean "max"?`},
		{"lenght", "max", 4, `c:1:1: unknown assertion type "lenght"; did you mean "length"?`},
		{"holds", "that", `note.title == "draft"`, ""},
		{"holds", "that", `note.title == "final"`, "n:1:1 error project/holds false"},
		{"holds", "that", `note.titel`, `c:1:1: note has no field "titel"; did you mean "title"?`},
		{"holds", "like", "x", "c:1:1: holds needs the argument that"},
	} {
		at := source.Top("c")
		assertion, err := policy.Bind(t.Context(), c.kind, at, []engine.Argument{{Name: c.name, Value: c.value, NameAt: at, ValueAt: at}})
		got := fmt.Sprint(err)
		if err == nil {
			got = summarize(assertion.Check(t.Context(), noteAt(p, "n")))
		}
		if got != c.want {
			t.Errorf("%v: got %s", c, got)
		}
	}
}
