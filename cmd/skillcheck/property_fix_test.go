package main

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"strings"
	"testing"

	"go.yaml.in/yaml/v4"

	"github.com/skillcheck/skillcheck/internal/source"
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
			pick(r, "", "", "\n"), m.Name, pick(r, "description", "description", "descripton", "Description"), m.Description, m.License, body)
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
