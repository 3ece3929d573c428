package search

import (
	"slices"
	"strings"
	"testing"
)

func TestCompileJS(t *testing.T) {
	tests := []struct {
		source, flags, text string
		want                []string
	}{
		{`(?<=\$)\d+(?!%)`, "", "中 $12 34", []string{"0:12"}},
		{`(\w)\1`, "gi", "aA bc", []string{"0:aA/a"}},
		{`(?<first>a)(b)(c)?`, "", "ab", []string{"0:ab/a/b/"}},
		{`\u4e2d.`, "", "中文", []string{"0:中文"}},
		{`\p{L}+`, "u", "é1", []string{"0:é"}},
		{`\d|\w`, "", "٣é", nil},
		{`a.b`, "", "a\nb", nil},
		{`a.b`, "s", "a\nb", []string{"0:a\nb"}},
		{`a[^]b`, "", "a\nb", []string{"0:a\nb"}},
		{`a$`, "", "a\n", nil},
		{`^a$`, "m", "a\na", []string{"0:a", "0:a"}},
		{`\bapi\b`, "", "调用api时", []string{"0:api"}},
		{`a`, "y", "aaba", []string{"0:a", "0:a"}},
		{`a\/b`, "", "a/b", []string{"0:a/b"}},
	}
	for _, test := range tests {
		p, err := CompileJS(test.source, test.flags)
		if err != nil {
			t.Error(err)
		} else if got := found(t, p, test.text); !slices.Equal(got, test.want) {
			t.Errorf("/%s/%s in %q: got %q, want %q", test.source, test.flags, test.text, got, test.want)
		}
	}
}

func TestCompileJSErrors(t *testing.T) {
	for _, test := range [][3]string{
		{`(a`, "", "bad pattern /(a/: missing closing )"},
		{`a`, "x", `the flag 'x' is not supported`},
		{`a`, "ii", `the flag 'i' is given twice`},
	} {
		if _, err := CompileJS(test[0], test[1]); err == nil || !strings.Contains(err.Error(), test[2]) {
			t.Errorf("/%s/%s: got %v, want %q", test[0], test[1], err, test[2])
		}
	}
}

func TestRunawayPatternIsStopped(t *testing.T) {
	t.Parallel()
	p, err := CompileJS(`^(a|aa)+\1b$`, "")
	if err != nil {
		t.Fatal(err)
	}
	text := strings.Repeat("a", 80) + "!b"
	if _, err = p.FindAll(text, 1); err == nil || !strings.Contains(err.Error(), "took over") || strings.Contains(err.Error(), text) {
		t.Errorf("got %v, want a timeout that does not quote the text", err)
	}
}
