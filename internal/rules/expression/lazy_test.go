package expression

import (
	"reflect"
	"strings"
	"testing"
)

type misspelt struct {
	Pages int `expr:"pages" lazy:"NeedPgaes"`
}

func (*misspelt) NeedPages() {}

type withResult struct {
	Pages int `expr:"pages" lazy:"CountPages"`
}

func (*withResult) CountPages() int { return 1 }

type holding[T any] struct {
	Held T `expr:"held"`
}

func TestCheckFactsRefusesALazyFieldThatCannotBeFilled(t *testing.T) {
	for facts, want := range map[reflect.Type]string{
		reflect.TypeFor[holding[*misspelt]]():                       `misspelt.Pages names "NeedPgaes"`,
		reflect.TypeFor[holding[[]holding[map[string]*misspelt]]](): `misspelt.Pages names "NeedPgaes"`,
		reflect.TypeFor[holding[*withResult]]():                     `withResult.Pages names "CountPages"`,
		reflect.TypeFor[holding[[]book]]():                          "hold a pointer",
		reflect.TypeFor[book]():                                     "move it into a fact",
	} {
		if err := CheckFacts(facts); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", facts, err, want)
		}
	}
	if err := CheckFacts(reflect.TypeFor[holding[[]*book]]()); err != nil {
		t.Error(err)
	}
}

func TestALazyFieldIsFilledHoweverItIsReached(t *testing.T) {
	for _, code := range []string{`book.pages`, `[book, 1][0].pages`, `get(book, "pages")`} {
		if got, err := eval(t.Context(), code, newBook()); err != nil || Format(got) != "3, 1, 2" {
			t.Errorf("%s = %v, %v", code, got, err)
		}
	}
}
