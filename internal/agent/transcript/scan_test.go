package transcript

import (
	"slices"
	"strings"
	"testing"
)

func TestScanCutsRecords(t *testing.T) {
	const a, b = `{"a":1}`, `{"b":"}\"{"}`
	long := `{"c":"` + strings.Repeat(`x\"`, 100_000) + `"}`
	for _, test := range []struct {
		name, input string
		want        []string
		lostLine    int
		cutOff      bool
	}{
		{name: "lines", input: a + "\r\n\n" + b, want: []string{a, b}},
		{name: "one line", input: a + b, want: []string{a, b}},
		{name: "array", input: "[" + a + ",\n" + b + "]", want: []string{a, b}},
		{name: "document", input: `{"messages":[` + a + `],"end":1}`, want: []string{`{"messages":[]}`, a, `{"messages":[],"end":1}`}},
		{name: "escapes across buffers", input: long + "\n" + a, want: []string{long, a}},
		{name: "chatter", input: "Loading...\n" + a, want: []string{a}},
		{name: "broken record", input: a + "\n" + `{"b":"half` + "\n" + a, want: []string{a, a}, lostLine: 2},
		{name: "too deep", input: `{"a":` + strings.Repeat("[", maxDepth) + "\n" + a, want: []string{a}, lostLine: 1},
		{name: "cut off", input: a + "\n" + `{"b":`, want: []string{a}, cutOff: true},
	} {
		t.Run(test.name, func(t *testing.T) {
			var s scanner
			var got []string
			err := s.scan(strings.NewReader(test.input), func(record Record) { got = append(got, record.Raw) })
			if err != nil || !slices.Equal(got, test.want) {
				t.Errorf("got %.60q, %v", got, err)
			}
			if s.firstLost != test.lostLine || s.cutOff() != test.cutOff {
				t.Errorf("lost line %d, and cut off is %t", s.firstLost, s.cutOff())
			}
		})
	}
}
