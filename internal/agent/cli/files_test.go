package cli

import (
	"os"
	"path/filepath"
	"reflect"
	"testing"
)

func TestReadSettings(t *testing.T) {
	path := filepath.Join(t.TempDir(), "settings.json")
	for text, want := range map[string]Object{
		"\ufeff{ // a \"note\r\n\"url\": /* b\n */ \"http://a/*\\\"\"}": {"url": `http://a/*"`},
		"null": {},
		"{":    {},
	} {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if got := ReadSettings(path); !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %v, want %v", text, got, want)
		}
	}
}

func TestAMirrorSharesTheLoginAndLeavesItBehind(t *testing.T) {
	user, mirror := t.TempDir(), filepath.Join(t.TempDir(), "mirror")
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	must(WriteJSON(filepath.Join(user, "login.json"), Object{"token": "old"}))
	must(WriteJSON(filepath.Join(user, "skills", "a.json"), Object{}))
	must(Mirror(user, mirror, "skills"))
	if entries, _ := os.ReadDir(mirror); len(entries) != 1 {
		t.Errorf("the mirror holds %v", entries)
	}
	must(WriteJSON(filepath.Join(mirror, "login.json"), Object{"token": "renewed"}))
	must(os.RemoveAll(mirror))
	if got := ReadSettings(filepath.Join(user, "login.json"))["token"]; got != "renewed" {
		t.Errorf("the user's token is %v", got)
	}
}
