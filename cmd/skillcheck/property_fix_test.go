package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v4"

	"github.com/skillcheck/skillcheck/internal/text/source"
)

// seeded returns the same numbers in every run, so that a failure can be had again.
func seeded() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

// TestFixesKeepTheMeaning damages skills in the ways that people do. After --fix, the
// YAML library must read what the author meant, and a second run must change nothing.
func TestFixesKeepTheMeaning(t *testing.T) {
	type meaning struct{ Name, Description, License string }
	const body = "# Steps\n\nkey: value # stays  \n\n---\n\n写周报。\n"
	r, s, meant := seeded(), newSandbox(t, nil), map[string]meaning{}
	for i := range 200 {
		m := meaning{Name: fmt.Sprint("skill-", i), License: "MIT"}
		m.Description = pick(r, "Writes", "[Beta] Writes", "`memo` writes", "*Always* writes", "@team writes", `"Short" memos are`, "写周报")
		for range 1 + r.IntN(4) {
			m.Description += pick(r, " a memo", " for: teams", " of issue #12 or", ` in "quotes"`, " it's", ` in C:\new`, " {braces}", " 中文：好", " 🙂")
		}
		m.Description += " when asked."
		text := fmt.Sprintf("%s---\nname: %s\n%s: %s\nlicense: %s\n---\n%s",
			pick(r, "", "", "\n"), m.Name, pick(r, "description", "description", "DESCRIPTION", "Description"), m.Description, m.License, body)
		raw, err := source.Encode(strings.ReplaceAll(text, "\n", pick(r, "\n", "\n", "\r\n", "\r")), pick(r, "utf-8", "utf-8", "utf-8-bom", "utf-16le"))
		s.must(err)
		s.write(m.Name+"/SKILL.md", raw)
		meant[m.Name+"/SKILL.md"] = m
	}
	before := s.files()
	s.run("lint", "--fix")
	fixed := s.files()
	for name, want := range meant {
		var got meaning
		head, rest, _ := strings.Cut(source.FromString(name, fixed[name]).Text, "\n---\n")
		if err := yaml.Unmarshal([]byte(head), &got); err != nil || got != want || rest != body {
			t.Errorf("%q\nbecame %q\nand reads %+v (%v)", source.FromString(name, before[name]).Text, fixed[name], got, err)
		}
	}
	if s.run("lint", "--fix"); !maps.Equal(fixed, s.files()) {
		t.Error("a second --fix changed files")
	}
}

// A spelling is a field as someone wrote it, and the YAML that they meant. If that
// cannot be told, meant is "" and the field has to stay as it is.
type spelling struct{ written, meant string }

// spellings holds, for each field, ways to write it. The anchor "shared" has an alias.
var spellings = [][]spelling{{
	{"name: memo", "name: memo"},
	{"Name: memo", "name: memo"},
	{"name:memo", "name: memo"},
	{"name: 2048 # the game", `name: "2048" # the game`},
	{"name: &id 2048", ""},
	{"name: !!int 2048", ""},
	{`name: "memo",`, ""},
	{"Name: " + strings.Repeat("long-", 14) + "memo", ""},
}, {
	{"description: Writes a memo.", "description: Writes a memo."},
	{"&key Description: Writes a memo.", "&key description: Writes a memo."},
	{"description: Use when: asked. # keep it short", `description: "Use when: asked." # keep it short`},
	{"description: Finds the #1 cause. # keep it short", `description: "Finds the #1 cause." # keep it short`},
	{"description: 'Reads the user's mail' # keep it short", `description: "Reads the user's mail" # keep it short`},
	{"description: &shared Use when: asked.\nsummary: *shared", "description: &shared 'Use when: asked.'\nsummary: *shared"},
	{"description: &shared Finds the #1 cause.\nsummary: *shared", "description: &shared 'Finds the #1 cause.'\nsummary: *shared"},
	{"description: !!str Use when: asked.", `description: !!str "Use when: asked."`},
	{"description: Writes a memo.\n\n  Use when: asked.", `description: "Writes a memo.\nUse when: asked."`},
	{`description: "Reads C:\Users\me"`, `description: 'Reads C:\Users\me'`},
	{`description: "One\nor \d+"`, ""},
	{"description: 'Reads the user's mail", ""},
	{"description: Writes a memo # keep it short.", ""},
	{"description: Writes a memo. #todo", ""},
	{"description: # say what it does", ""},
	{"description: &text writes a memo", ""},
	{"description: !local Writes a memo", ""},
	{"description: *missing", ""},
	{"description: > Writes a memo.", ""},
	{"description: Use when: a --- splits slides.", ""},
	{"description: Writes a memo\nUsage:ask for one", ""},
	{"descripton: Writes a memo.", ""},
}, {
	{"allowed_tools: Read", "allowed-tools: Read"},
	{"Allowed Tools: Read", "allowed-tools: Read"},
	{"allowed-tools: Bash(git: *)", `allowed-tools: "Bash(git: *)"`},
	{"allowed-tools: - Read", ""},
	{"allowed-tools: [Read, Write],", ""},
	{"allowed_tools: Bash\nallowed-tools: Read", ""},
	{"unallowed-tools: Bash", ""},
}, {
	{"metadata:\n\tauthor: me # for now", "metadata: {author: me} # for now"},
	{"metadata:\n a:\n\tb: c", ""},
	{"metadata: author: me", ""},
	{"Metadata: internal", "metadata: internal"},
	{"Paths: '*.md'", "paths: '*.md'"},
	{"when-to-use: " + strings.Repeat("Always. ", 200) + "Really.", ""},
	{"argument-hint: [a] [b] # both", `argument-hint: "[a] [b]" # both`},
	{"modal: image", ""},
	{"shells: [bash, zsh]", ""},
}}

// TestFixesNeverGuess mixes mistakes that have one meaning with those that have several. Each
// field must stay as it is or become what was meant, and no host's verdict may get worse.
func TestFixesNeverGuess(t *testing.T) {
	r, s, chosen := seeded(), newSandbox(t, nil), map[string][]spelling{}
	for i := range 400 {
		name := fmt.Sprintf("catalog-%d/memo/SKILL.md", i)
		text := pick(r, "---\n", "---\n", "---\n", "\n---\n", "--- \n")
		for _, ways := range spellings {
			way := pick(r, ways[0], pick(r, ways...), pick(r, ways...))
			chosen[name] = append(chosen[name], way)
			text += way.written + "\n# between\n"
		}
		s.write(name, text+pick(r, "---", "---", "---", "----", "...")+"\n\n# Steps\n\nWrite it.\n")
	}
	before := hostVerdicts(s)
	s.exits(1, "lint", "--fix")
	after := hostVerdicts(s)

	ranks := []string{"dropped", "damaged", "loads"}
	for name, text := range s.files() {
		for host, was := range before[name] {
			if is := after[name][host]; slices.Index(ranks, is.Verdict) < slices.Index(ranks, was.Verdict) {
				t.Errorf("for %s, %s became %s:\n%s", host, was.Verdict, is.Verdict, text)
			}
		}
		_, block, _ := strings.Cut(text, "\n")
		fields := strings.Split(strings.TrimPrefix(block, "---\n"), "\n# between\n")
		for i, way := range chosen[name] {
			if fields[i] != way.written && !sameYAML(fields[i], way.meant) {
				t.Errorf("%q became %q", way.written, fields[i])
			}
		}
	}
}

// sameYAML reports whether two texts have the same values, anchors, tags and comments.
func sameYAML(a, b string) bool {
	marks := func(text string) []string {
		_, comment, _ := strings.Cut(text, " # ")
		words := slices.DeleteFunc(strings.Fields(text), func(word string) bool { return strings.IndexAny(word, "&!") != 0 })
		return append(words, comment)
	}
	var valueA, valueB any
	errA, errB := yaml.Unmarshal([]byte(a), &valueA), yaml.Unmarshal([]byte(b), &valueB)
	return errA == nil && errB == nil && reflect.DeepEqual(valueA, valueB) && slices.Equal(marks(a), marks(b))
}

type hostVerdict struct{ Verdict string }

// hostVerdicts returns them by the skill's path and then by host.
func hostVerdicts(s *sandbox) map[string]map[string]hostVerdict {
	var doc struct {
		Skills []struct {
			Path  string
			Hosts map[string]hostVerdict
		}
	}
	_, output := s.run("hosts", "--format", "json")
	s.must(json.Unmarshal([]byte(output), &doc))
	verdicts := map[string]map[string]hostVerdict{}
	for _, skill := range doc.Skills {
		verdicts[skill.Path] = skill.Hosts
	}
	if len(verdicts["catalog-0/memo/SKILL.md"]) == 0 {
		s.t.Fatalf("no verdicts in %.300s", output)
	}
	return verdicts
}
