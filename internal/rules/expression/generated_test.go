package expression

import (
	"math/rand/v2"
	"regexp"
	"testing"

	"github.com/expr-lang/expr"
)

// grammar gives the forms of a Text, a Number, a Bool, a List of texts and a List of Ints.
// The first three of each end the descent.
var grammar = map[string][]string{
	"T": {`"a"`, `book.title`, `params.pattern`, `book.tags.a`, `book.shelf.a.title`, `$T + $T`, `"b" + $T + "c"`, `shout($L)`, `shout([$T, $T])`,
		`join($L, $T)`, `($B ? $T : $T)`, `lower($T)`, `(let x = $T; x + $T + x)`, `{k: $T}.k`, `(book?.sequel?.title)`, `get([$T], 0)`, `string($N)`, `(first(filter($L, # != $T)) ?? "z")`, `(last($L) ?? ($T))`},
	"N": {`1`, `params.limit`, `book.pages[1]`, `($N + $N)`, `($N * 2 - $N)`, `len($L)`, `len(filter($I, # > $N))`, `count($I, # < $N)`,
		`longest`, `sum($I)`, `sum(map($I, # + $N))`, `reduce($I, #acc + #, $N)`, `(find($I, # > $N) ?? 0)`},
	"B": {`true`, `book.sold == nil`, `book.title == "a"`, `($T in $L)`, `($T not in params.words)`, `($N in $I)`, `($N in 1..2)`, `($N < $N < $N)`,
		`($T matches "^[Da]")`, `!($B)`, `($B ?: $B)`, `($B && $B)`, `($B || $B)`, `any($L, # == $T)`, `(any($I, # > $N) || any($I, # < $N))`,
		`(all(book.pages, # > $N) && all(book.pages, # != $N))`, `none($I, # == $N)`, `(count($I, # > $N) > 0)`, `(count($I, # > $N) >= 2)`},
	"L": {`params.words`, `["a", "Dune"]`, `[book.title]`, `[$T, $T]`, `map($L, # + $T)`, `map(filter($L, # != $T), upper(#))`, `concat($L, $L)`,
		`uniq($L)`, `map($I, string(# + #index))`, `take($L, 1)`, `sort($L)`},
	"I": {`book.pages`, `[1, 2]`, `book.sequel.pages`, `[$N, $N]`, `filter($I, # != $N)`, `map($L, len(#))`, `map(filter($I, # > 1), # * $N)`, `(0..2)`, `over($I, $N)`},
}

var hole = regexp.MustCompile(`\$[A-Z]`)

func generate(random *rand.Rand, kind string, depth int) string {
	forms := grammar[kind]
	if depth == 0 {
		forms = forms[:3]
	}
	return hole.ReplaceAllStringFunc(forms[random.IntN(len(forms))], func(inner string) string { return generate(random, inner[1:], depth-1) })
}

// Folding, hooks and expr's optimizer together must change no value.
func TestRewritingKeepsTheMeaning(t *testing.T) {
	whole := newBook()
	whole.NeedPages()
	whole.NeedOthers()
	_, env := setUp()
	plain := map[string]any{"book": whole, "params": env.Params, "longest": 3, "over": func(list, n any) any {
		over, _ := expr.Eval(`filter(list, # > n)`, map[string]any{"list": list, "n": n})
		return over
	}, "shout": func(words any) string {
		joined, _ := expr.Eval(`upper(join(words, " "))`, map[string]any{"words": words})
		return joined.(string)
	}}
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 4000 {
		code := generate(random, string("TNBLI"[i%5]), 3)
		want, err := expr.Eval(code, plain) // Eval does not optimize.
		if err != nil {
			t.Fatalf("%s: %v", code, err)
		}
		if got, err := eval(t.Context(), code, newBook()); err != nil || Format(got) != Format(want) {
			t.Fatalf("%s = %v, %v; want %v", code, got, err, want)
		}
	}
}
