package shell

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// In each script, one and two are programs. The scripts map to their deciders and their unheeded commands.
var statuses = map[string][2]string{
	"one":                                     {"one", ""},
	"one; two":                                {"two", "one"},
	"one && two":                              {"one, two", ""},
	"one && two\ntrue":                        {"", "two"},
	"one || two":                              {"one, two", ""},
	"one || echo bad":                         {"", "one"},
	"one && echo good || echo bad":            {"", "one"},
	"one || { echo bad; exit 1; }; two":       {"one, two", ""},
	"one || exit; two":                        {"one, two", ""},
	"one || false":                            {"one", ""},
	"one; exit 0":                             {"", "one, exit 0"},
	"one; exit $?":                            {"one, exit $?", ""},
	"one | two":                               {"| two", ""},
	"! one | two":                             {"! two", ""},
	"! one; ! two":                            {"! two", "! one"},
	"one & two":                               {"two", "one"},
	"set -e; one; two":                        {"one, two", ""},
	"set -eu; ! one; two":                     {"two", "! one"},
	"set -e; one && two; true":                {"one, two", ""},
	"if one; then echo bad; fi":               {"", "one"},
	"if one; then exit 1; fi; true":           {"one", ""},
	"if one; then true; else two; fi":         {"one, two", ""},
	"for f in a b; do one; done; true":        {"", "one"},
	"for f in a b; do one || exit 1; done; :": {"one", ""},
	"case a in a) one;; esac":                 {"one", ""},
	"(one; two) >/dev/null":                   {"two", "one"},
}

func TestStatus(t *testing.T) {
	for code, want := range statuses {
		status := StatusOf(code)
		if got := [2]string{strings.Join(status.Deciders, ", "), strings.Join(status.Unheeded, ", ")}; got != want || !status.IsKnown {
			t.Errorf("%q: got %q, want %q", code, got, want)
		}
	}
}

func TestAShellAgreesOnWhatCannotFail(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip(err)
	}
	for code := range statuses {
		fails := func(programs string) bool {
			return exec.CommandContext(t.Context(), "sh", "-c", programs+code).Run() != nil
		}
		canFail := slices.ContainsFunc([]string{
			"one() { true; }; two() { true; }; ", "one() { true; }; two() { false; }; ",
			"one() { false; }; two() { true; }; ", "one() { false; }; two() { false; }; ",
		}, fails)
		if deciders := StatusOf(code).Deciders; canFail != (len(deciders) > 0) {
			t.Errorf("%q has the deciders %q, but whether it can fail is %v", code, deciders, canFail)
		}
	}
}

func TestWhatHidesTheStatus(t *testing.T) {
	for _, code := range []string{"f() { exit 1; }; f; true", "trap 'exit 1' ERR; one; true", ". ./lib.sh; true", "if one"} {
		if StatusOf(code).IsKnown {
			t.Errorf("%q is known", code)
		}
	}
}
