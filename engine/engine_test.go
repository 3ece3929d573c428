package engine_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/skillcheck/skillcheck/engine"
)

func TestWhatCannotBeCheckedIsAnError(t *testing.T) {
	const rule = "name = 'a'\n[rule.r]\non = 'order'\n"
	for pack, want := range map[string]string{
		"name = 'a'":                                     "has no rule",
		rule + "assert = 'totl > 1'":                     "a.toml:4:",
		rule + "assert = 'items[3] == \"\"'":             "a/r could not check order-7",
		rule + "assert = '!fileExists(\"b\")'":           "a/r could not check order-7",
		"requires = ['x']\n" + rule + "assert = 'x.f()'": "x",
	} {
		policy, err := engine.Load[Order](fstest.MapFS{"a.toml": {Data: []byte(pack)}}, "a.toml", "order")
		if err == nil {
			_, err = policy.Check(t.Context(), "order-7", Order{})
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngives %v, want %q", pack, err, want)
		}
	}
}

func TestExcludeAppliesToNames(t *testing.T) {
	files := fstest.MapFS{"a.toml": {Data: []byte("exclude = ['test-*']\n" + orders)}}
	policy, err := engine.Load[Order](files, "a.toml", "order")
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]int{"order-7": 1, "test-7": 0} {
		if findings, err := policy.Check(t.Context(), name, Order{Total: 900}); err != nil || len(findings) != want {
			t.Errorf("%s gives %v, %v", name, findings, err)
		}
	}
}

func TestAPacksOwnKindOfSecretIsMasked(t *testing.T) {
	type facts struct {
		Note string `expr:"note"`
	}
	const text = `name = "notes"
extends = ["secrets"]
params.credentials.Acme = 'acme_[0-9a-f]{8}'
rule.quote = { on = "note", assert = 'false', message = "{{ note }}" }
`
	policy, err := engine.Load[facts](fstest.MapFS{"notes.toml": {Data: []byte(text)}}, "notes.toml", "note")
	if err != nil {
		t.Fatal(err)
	}
	findings, err := policy.Check(t.Context(), "one", facts{"acme_1a2b3c4d"})
	if err != nil || len(findings) != 1 || strings.Contains(findings[0].Message, "2b3c4d") {
		t.Errorf("got %+v and %v", findings, err)
	}
}
