package expression

import (
	"strings"
	"testing"
)

func TestTextIsMeasuredInCharacters(t *testing.T) {
	const data = `let data = fromJSON('{"text": "审核合同", "list": [1, 2, 3]}'); `
	for code, want := range map[string]string{
		`"审核合同"[0:2]`:                                         "审核",
		`book.title[1:]`:                                      "😀 é-b-é",
		`book.title[-3:]`:                                     "b-é",
		`book.title[:-6]`:                                     "审😀",
		`book.title[7:99] + book.title[5:2]`:                  "é",
		`book.title[1:][:1] == "😀"`:                           "true",
		`book.title[:len(book.title) - 1]`:                    "审😀 é-b-",
		`book.title[indexOf(book.title, "b"):]`:               "b-é",
		`book.title | lastIndexOf("é")`:                       "7",
		`[indexOf("é", "x"), lastIndexOf("é", "")]`:           "-1, 1",
		`map(["plain", "süß"], #[1:3])`:                       "la, üß",
		`book.pages[1:]`:                                      "1, 2",
		data + `data.text[1:3]`:                               "核合",
		data + `data.text?.[1:3]`:                             "核合",
		data + `data.list[1:]`:                                "2, 3",
		data + `data.list?.[1]`:                               "2",
		data + `data.none?.[1:] == nil`:                       "true",
		data + `[data.text[0], data.text?.[0]] == [nil, nil]`: "true",
	} {
		got, err := eval(t.Context(), code, &book{Title: "审😀 é-b-é"})
		if err != nil || Format(got) != want {
			t.Errorf("%s = %q, %v; want %q", code, Format(got), err, want)
		}
	}
}

func TestAnIndexIntoTextSuggestsASlice(t *testing.T) {
	_, err := eval(t.Context(), `book.title[0]`, newBook())
	if err == nil || !strings.Contains(err.Error(), "[0:1]") {
		t.Errorf("got %v", err)
	}
}
