package yamltree

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

func TestParseRefuses(t *testing.T) {
	bomb := "a0: &a0 [x, x, x, x, x, x, x, x, x]\n"
	for i := 1; i < 12; i++ {
		bomb += fmt.Sprintf("a%d: &a%d [%s]\n", i, i, strings.Repeat(fmt.Sprintf("*a%d,", i-1), 9))
	}
	for name, c := range map[string]struct {
		text, want string
		limit      bool
	}{
		"syntax":        {"a: 1\nb: c: d\n", "2:5: mapping values", false},
		"two documents": {"a: 1\n---\nb: 2\n", "second YAML document", false},
		"alias bomb":    {bomb, "expands to more than", true},
		"alias cycle":   {"a: &a [*a]\n", "levels deep", true},
		"deep":          {strings.Repeat("[", 200) + strings.Repeat("]", 200), "levels deep", true},
		"very deep":     {strings.Repeat("[", 20000), "more than 100 levels deep", true},
	} {
		_, err := Parse(c.text)
		got, ok := errors.AsType[*SyntaxError](err)
		if !ok || !strings.Contains(got.Error(), c.want) || got.Limit != c.limit {
			t.Errorf("%s: got %#v, want %q with Limit %v", name, err, c.want, c.limit)
		}
	}
}

func TestParseOfNothingIsNil(t *testing.T) {
	for _, text := range []string{"", "\n", "# a comment\n"} {
		if root, err := Parse(text); root != nil || err != nil {
			t.Errorf("Parse(%q) = %v, %v", text, root, err)
		}
	}
}

func TestResolveFollowsAliases(t *testing.T) {
	root, err := Parse("a: &x hello\nb: *x\n")
	if err != nil {
		t.Fatal(err)
	}
	if got := Resolve(root.Content[3]).Value; got != "hello" {
		t.Errorf("b = %q", got)
	}
}
