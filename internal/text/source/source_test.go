package source

import (
	"strings"
	"testing"
	"unicode/utf8"
)

func TestLineEnds(t *testing.T) {
	for raw, want := range map[string]string{"a\nb\n": "lf", "a\r\nb\r\n": "crlf", "a\rb\r": "cr", "a\nb\r\n": "lf"} {
		if f := FromString("f", raw); f.Text != "a\nb\n" || f.LineEnd != want {
			t.Errorf("%q gives %q, %s", raw, f.Text, f.LineEnd)
		}
	}
}

func TestPositions(t *testing.T) {
	f := FromString("f", "ab\n中文x\n")
	span := f.Span(6, 10)
	if line, column := span.End(); span.Line != 2 || span.Column != 2 || line != 2 || column != 4 || span.Source() != "文x" {
		t.Errorf("span %+v ends at %d:%d and covers %q", span, line, column, span.Source())
	}
	if f.Offset(1, 99) != 2 || f.Offset(99, 1) != len(f.Text) || f.Offset(0, 0) != 0 {
		t.Error("a position outside the file is not clamped")
	}
	if f.Line(2) != "中文x" || f.Line(0) != "" || f.Line(4) != "" {
		t.Errorf("line 2 is %q", f.Line(2))
	}
}

func FuzzFile(f *testing.F) {
	for _, seed := range []string{"a\r\n中\rb", "\xff\xfea\x00", "caf\xe9", "x\n" + strings.Repeat("中a", 400)} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, raw []byte) {
		file := New("f", raw)
		if !utf8.ValidString(file.Text) || strings.Contains(file.Text, "\r") {
			t.Fatalf("%q is not canonical", file.Text)
		}
		line, column := 1, 1
		for offset, r := range file.Text {
			if l, c := file.Position(offset); l != line || c != column || file.Offset(l, c) != offset {
				t.Fatalf("offset %d is at %d:%d, want %d:%d", offset, l, c, line, column)
			}
			if column++; r == '\n' {
				line, column = line+1, 1
			}
		}
	})
}

func TestErrorPointsAtItsPlace(t *testing.T) {
	f := FromString("a.toml", "x\n名字 = bad\n")
	want := "a.toml:2:6: no \"bad\"\n     2 | 名字 = bad\n       |        ^^^"
	if got := Errorf(f.Span(11, 14), "no %q", "bad").Error(); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	if got := Errorf(Top("dir"), "gone").Error(); got != "dir:1:1: gone" {
		t.Error(got)
	}
}

func TestUnderlineShowsAWindowOfALongLine(t *testing.T) {
	shown, carets := Underline(strings.Repeat("中", 500)+"HERE"+strings.Repeat("b", 500), 501, 505)
	before, _, _ := strings.Cut(shown, "HERE")
	if Width(shown) > 104 || !strings.HasPrefix(shown, "…") || !strings.HasSuffix(shown, "…") || carets != strings.Repeat(" ", Width(before))+"^^^^" {
		t.Errorf("got\n%s\n%s", shown, carets)
	}
}

func TestDisplay(t *testing.T) {
	for _, test := range [][2]string{
		{Printable("a\tb\n\x1b[31m\u202E中"), "a b <U+001B>[31m<U+202E>中"},
		{Printable("👩\u200D💻"), "👩\u200D💻"},
		{PrintableLines("a\x07\nb"), "a<U+0007>\nb"},
		{Shorten("一二三", 3), "一二三"},
		{Shorten("一二三四", 3), "一二…"},
		{DidYouMean("sevrity", []string{"on", "severity"}), `; did you mean "severity"?`},
		{DidYouMean("Allowed_Tools", []string{"allowed-tools"}), `; did you mean "allowed-tools"?`},
		{DidYouMean("rlue", []string{"rule"}), `; did you mean "rule"?`},
		{DidYouMean("colour", []string{"name", "on"}), ""},
	} {
		if test[0] != test[1] {
			t.Errorf("got %q, want %q", test[0], test[1])
		}
	}
	if got := Width("a中e\u0301，"); got != 6 {
		t.Errorf("Width = %d, want 6", got)
	}
}
