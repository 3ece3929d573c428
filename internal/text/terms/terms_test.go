package terms

import (
	"strings"
	"testing"
)

var reader = NewReader(Lists{
	Stop:        []string{"the", "of", "的", "用户"},
	Exclusions:  []string{"do not use", "does not", "instead of", "不适用", "不适用于"},
	Redirects:   []string{"instead", "for … , see"},
	Concessions: []string{"even"},
	Negations:   []string{"no need", "不需要"},
})

func TestTerms(t *testing.T) {
	for text, want := range map[string]string{
		"The totals of 2 CSV_files, v2": "total csv fil v2",
		"用户的周报生成PDF文件":                  "周报 报生 生成 pdf 文件",
		"Отчёты, ÜBERSICHT":             "отчёты übersic",
		"データ 表":                         "デー ータ",
	} {
		var stems []string
		for term := range reader.Terms(text) {
			stems = append(stems, term.Stem)
		}
		if got := strings.Join(stems, " "); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestFormsOfAWordShareAStem(t *testing.T) {
	seen := map[string]string{}
	for _, forms := range []string{
		"validate validates validated validating validation validator", "query queries querying", "plan plans planning planned",
		"deploy deployment deploys", "class classes", "status statuses", "plant plants", "fix fixes fixed",
	} {
		words := strings.Fields(forms)
		stem := Stem(words[0])
		if other, ok := seen[stem]; ok {
			t.Errorf("%s and %s share %q", other, words[0], stem)
		}
		seen[stem] = words[0]
		for _, word := range words {
			if got := Stem(word); got != stem {
				t.Errorf("%s gives %q, and %s gives %q", word, got, words[0], stem)
			}
		}
	}
}

func TestClaims(t *testing.T) {
	for _, test := range []struct{ description, claimed, excluded string }{
		{"Sums a.csv, e.g. sales. DO NOT USE for charts; or maps. Fast.", "Sums a.csv, e.g. sales|Fast|", "for charts; or maps|"},
		{"Do not use for\ncharts:\n- maps\nSums rows", "Sums rows|", "for charts:, maps|"},
		{"Use it even if the user does not ask", "Use it even if the user does not ask|", ""},
		{"Sums rows instead of columns", "Sums rows|", "columns|"},
		{"For charts, use plot instead; this sums", "this sums|", "For charts, use plot instead|"},
		{"For charts, see plot. Made for rows, see?", "Made for rows, see|", "For charts, see plot|"},
		{"A dodo not used", "A dodo not used|", ""},
		{"生成周报。不适用于月报", "生成周报|", "月报|"},
	} {
		claimed, excluded := reader.Claims(test.description)
		claimed, excluded = strings.ReplaceAll(claimed, "\n", "|"), strings.ReplaceAll(excluded, "\n", "|")
		if claimed != test.claimed || excluded != test.excluded {
			t.Errorf("%q: got %q and %q", test.description, claimed, excluded)
		}
	}
}

func TestWanted(t *testing.T) {
	if got := reader.Wanted("Sum it, no need for charts. 写周报，不需要图表"); got != "Sum it\n写周报\n" {
		t.Errorf("got %q", got)
	}
}

func TestSharedJoinsPairs(t *testing.T) {
	if got := strings.Join(reader.Shared("整理团队周报 Reports, reports", "团队周报 reporting"), "|"); got != "团队周报|Reports" {
		t.Errorf("got %q", got)
	}
}

func FuzzReader(f *testing.F) {
	f.Add("For a, see b. 不适用于：用户的周报\n- e.g. x.y")
	f.Fuzz(func(t *testing.T, text string) {
		claimed, _ := reader.Claims(text)
		reader.Shared(claimed, reader.Wanted(text))
		for term := range reader.Terms(text) {
			if term.Stem == "" || !strings.HasPrefix(text[term.Offset:], term.Text) {
				t.Fatalf("got %+v", term)
			}
		}
	})
}
