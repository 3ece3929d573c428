package skillparse

import (
	"strings"
	"testing"
)

// plainParser is a host that wants its fences exact, and reads the YAML between them.
func plainParser(f *File) Reading {
	rest, opened := strings.CutPrefix(f.Raw, "---\n")
	block, _, closed := strings.Cut(rest, "\n---\n")
	if !opened || !closed {
		return Refuse(Fences)
	}
	fields, fault := Dialect{}.Parse(f, block)
	if fault.Stage != NoFault {
		return Reading{Fault: fault}
	}
	description, isText := fields.Get("description").(string)
	if !isText {
		return Reading{Fault: BadField("description", "a string")}
	}
	return Reading{Parsed: true, Description: description, Origin: "yaml"}
}

func TestBlameNamesWhatSpoilsAReading(t *testing.T) {
	for text, want := range map[string]string{
		"---\ndescription: >\n  Sums\n  sales.\n---\n":    "",
		"---\ndescription: Sums sales. # A remark\n---\n": "",
		"---\ndescription: Finds the #1 cause.\n---\n":    "comment",
		"---\ndescription: Use when: asked.\n---\n":       "colon",
		"---\ndescription: [a, b]\n---\n":                 "type",
		"---\nDescription: Sums sales.\n---\n":            "absent",
		"---\r\ndescription: Sums sales.\r\n---\r\n":      "line-ends",
		BOM + "---\ndescription: Sums sales.\n---\n":      "bom",
		"Sums sales.\n": "missing",
	} {
		f := fileOf(text)
		reading := f.Read(plainParser)
		var kinds []string
		for _, o := range f.Blame(f.Obstacles(), reading, plainParser) {
			if len(o.Hosts) > 0 {
				kinds = append(kinds, o.Kind)
			}
		}
		if got := strings.Join(kinds, " "); got != want || reading.Intact != (want == "") {
			t.Errorf("%q: blamed %q, want %q; intact is %t", text, got, want, reading.Intact)
		}
	}
}
