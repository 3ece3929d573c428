package search

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func found(t *testing.T, p *Pattern, text string) []string {
	t.Helper()
	matches, err := p.FindAll(text, 0)
	if err != nil {
		t.Fatal(err)
	}
	var all []string
	for _, m := range matches {
		if text[m.Start:m.End] != m.Groups[0] {
			t.Errorf("%+v does not cover its text in %q", m, text)
		}
		all = append(all, fmt.Sprintf("%d:%s", m.Index, strings.Join(m.Groups, "/")))
	}
	return all
}

func TestWords(t *testing.T) {
	tests := []struct {
		name  string
		words []string
		text  string
		want  []string
	}{
		{"any case", []string{"todo"}, "TODO ToDo", []string{"0:TODO", "0:ToDo"}},
		{"whole words", []string{"cat"}, "cats concat cat_x cat1 catégorie (cat)", []string{"0:cat"}},
		{"short words", []string{"a", "of"}, "A roof OF a", []string{"0:A", "1:OF", "0:a"}},
		{"Chinese has no edges", []string{"也许"}, "这也许可以x也许y", []string{"0:也许", "0:也许"}},
		{"Latin beside Chinese", []string{"api"}, "调用API时", []string{"0:API"}},
		{"longest wins", []string{"use", "use when", "when"}, "Use when, use whenever", []string{"1:Use when", "0:use"}},
		{"punctuation at an edge", []string{"c++", ".env"}, "abc++ C++x a.env", []string{"0:C++", "1:.env"}},
		{"other alphabets", []string{"élève", "привет"}, "ÉLÈVE élèves Привет", []string{"0:ÉLÈVE", "1:Привет"}},
		{"at the very end", []string{"end", "ending"}, "the END", []string{"0:END"}},
		{"empty and repeated", []string{"", "x", "X"}, "x", []string{"1:x"}},
		{"no words", nil, "x", nil},
	}
	for _, test := range tests {
		if got := found(t, Words(test.words), test.text); !slices.Equal(got, test.want) {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestThousandsOfWords(t *testing.T) {
	words := manyWords(20000)
	matches, _ := Words(words).FindAll(strings.ToUpper(strings.Join(words, " ")), 0)
	if len(matches) != len(words) {
		t.Fatalf("found %d of %d words", len(matches), len(words))
	}
	for i, m := range matches {
		if m.Index != i {
			t.Fatalf("match %d is word %d", i, m.Index)
		}
	}
}

// manyWords returns n different words of six letters.
func manyWords(n int) []string {
	words := make([]string, n)
	for i := range words {
		for x := i * 104729; len(words[i]) < 6; x /= 26 {
			words[i] += string(rune('a' + x%26))
		}
	}
	return words
}
