package search

import (
	"math/rand/v2"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// reference is what package regexp finds when it reads the whole text.
func reference(patterns []string, text string, limit int) []Match {
	var matches []Match
	for i, pattern := range patterns {
		re := regexp.MustCompile(pattern)
		groups := re.FindAllStringSubmatch(text, -1)
		for n, at := range re.FindAllStringIndex(text, -1) {
			matches = append(matches, Match{Start: at[0], End: at[1], Index: i, Groups: groups[n]})
		}
	}
	slices.SortStableFunc(matches, func(a, b Match) int { return a.Start - b.Start })
	if limit > 0 && len(matches) > limit {
		return matches[:limit]
	}
	return matches
}

func checkAgainstRegexp(t *testing.T, patterns []string, text string, limit int) {
	t.Helper()
	p, err := Compile(patterns...)
	if err != nil {
		t.Fatal(err)
	}
	got, err := p.FindAll(text, limit)
	if want := reference(patterns, text, limit); err != nil || !reflect.DeepEqual(got, want) {
		t.Fatalf("%q in %q, limit %d:\n got %v, %v\nwant %v", patterns, text, limit, got, err, want)
	}
}

var hardCases = []struct{ pattern, text string }{
	{`\bTODO\b`, "TODO xTODO TODOs (TODO) TODO"},
	{`(?m)^## (\w+)$`, "## One\nx ## Two\n## Three four\n## Five"},
	{`^abc|def$`, "abc abc def def"},
	{`(?i)ignore\s+(all\s+)?previous`, "IGNORE\n\n all\tPrevious, ignore previous"},
	{`(?i)task`, "ta\u017F\u212A TASK"},
	{`(?i)\x{212A}ey`, "key KEY \u212Aey"},
	{`(?i)été|привет`, "ÉTÉ Été ПРИВЕТ"},
	{`(?s)<!--(.*?)-->`, "a <!-- b\n<!-- c --> d --> <!--"},
	{`\w+@example\.com`, "ann@example.com,bob@example.com"},
	{`[\x{200B}-\x{200F}\x{E0000}-\x{E007F}]+`, "a\u200Bb\U000E0041\U000E0042—"},
	{`[\x{7F0}-\x{8FF}]x`, "\u07FFx\u0800x\u08FFx"},
	{`忽略.{0,3}指令`, "请忽略之前的指令，忽略一二三四指令"},
	{`a\x{FFFD}b`, "a\xffb a\uFFFDb"},
	{`.abc.`, "\xe4\xb8abc\xe4\xb8\xad"},
	{`(ab)+c?`, "abababc ab"},
	{`aa`, "aaaaa"},
	{`x*`, "axxb"},
	{`a+b`, strings.Repeat("a", 5000) + "b"},
	{`(a)|(b)`, "ba"},
	{``, "ab"},
}

func FuzzCompile(f *testing.F) {
	for _, c := range hardCases {
		f.Add(c.pattern, c.text, 0)
		f.Add(c.pattern, c.text, 1)
	}
	f.Fuzz(func(t *testing.T, pattern, text string, limit int) {
		if _, err := regexp.Compile(pattern); err != nil {
			if _, err := Compile(pattern); err == nil {
				t.Fatalf("accepted %q", pattern)
			}
			return
		}
		checkAgainstRegexp(t, []string{pattern}, text, limit)
	})
}

var pieces = []string{"a", "b", "ab", "abc", "Ab", "k", "s", "bca", "cab ", " ", "\n", "-", "é", "É", "中", "中文", "0"}

func randomPattern(r *rand.Rand, depth int) string {
	pick := func(from ...string) string { return from[r.IntN(len(from))] }
	var b strings.Builder
	for range 1 + r.IntN(4) {
		switch n := r.IntN(10); {
		case n < 5:
			b.WriteString(pick(pieces...))
		case n == 5:
			b.WriteString(pick(`\b`, `\B`, `^`, `$`, `(?m:^)`, `(?m:$)`))
		case n < 8 || depth == 0:
			b.WriteString(pick(`.`, `\s`, `\w`, `[ab]`, `[^a]`, `[é中]`, `\p{Han}`, `(?s:.)`, `\d`))
			b.WriteString(pick("", "", "*", "+", "?", "{0,3}", "*?", "{2}"))
		default:
			b.WriteString(pick("(", "(?:", "(?i:") + randomPattern(r, depth-1))
			for r.IntN(2) == 0 {
				b.WriteString("|" + randomPattern(r, depth-1))
			}
			b.WriteString(pick(")", ")", ")?", ")+", ")*", "){2,3}", ")+?"))
		}
	}
	return b.String()
}

func FuzzGeneratedPatterns(f *testing.F) {
	for seed := range uint64(40) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, seed uint64) {
		r := rand.New(rand.NewPCG(seed, 0))
		for range 50 {
			var patterns []string
			for range 1 + r.IntN(3) {
				patterns = append(patterns, randomPattern(r, 2))
			}
			alphabet := pieces
			if r.IntN(4) == 0 {
				alphabet = slices.Concat(pieces, []string{"\xff", "\xe4\xb8", "\x80", "\u212A", "\u017F"})
			}
			var text strings.Builder
			for range r.IntN(80) {
				text.WriteString(alphabet[r.IntN(len(alphabet))])
			}
			checkAgainstRegexp(t, patterns, text.String(), r.IntN(2)*r.IntN(4))
		}
	})
}

func TestRegexpRunsOnlyAroundLiterals(t *testing.T) {
	filler := strings.Repeat("Plain words, 没有别的。\n", 50)
	for pattern, hit := range map[string]string{
		`\bTODO\b`:                        "TODO",
		`(?i)ignore\s+(all\s+)?previous`:  "Ignore all previous",
		`\b(?:ghp|gho)_[A-Za-z0-9]{4}`:    "gho_abcd",
		`\w+@example\.com`:                "ann@example.com",
		`[\x{202A}-\x{202E}\x{E0001}]`:    "\u202E",
		`(?i)curl[^\n]*\|\s*sh|wget -O -`: "curl x | sh",
	} {
		text := filler + hit + "\n" + filler
		read := 0
		for _, w := range compileSet(t, pattern).windows(text) {
			read += w.end - w.start
		}
		if read < len(hit) || read > len(hit)+40 {
			t.Errorf("%s is run on %d bytes for a match of %d", pattern, read, len(hit))
		}
	}
}

func compileSet(t *testing.T, patterns ...string) *regexpSet {
	trees, err := parse(patterns)
	if err != nil {
		t.Fatal(err)
	}
	return newRegexpSet(patterns, trees)
}

func TestCompileErrors(t *testing.T) {
	for pattern, want := range map[string]string{
		`(a`:      "bad pattern `(a`: missing closing )",
		`a**`:     "bad pattern `a**`: invalid nested repetition operator: `**`",
		`a(?!b)`:  "RE2 has no lookaround such as `(?!`",
		`(?<=a)b`: "RE2 has no lookaround such as `(?<=`",
	} {
		if _, err := Compile("fine", pattern); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Compile(%q) = %v, want %q", pattern, err, want)
		}
	}
}
