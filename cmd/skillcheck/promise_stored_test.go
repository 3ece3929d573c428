package main

import (
	"path"
	"slices"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/skillcheck/skillcheck/internal/agent/replay"
	"github.com/skillcheck/skillcheck/internal/text/plainjson"
)

// Only a replay reads a recording's responses, and the script has no agent to replay them to.
func TestPromisedResponsesOpenWhole(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/script/promise_stored.txtar")
	if err != nil {
		t.Fatal(err)
	}
	stored := archive.Files[slices.IndexFunc(archive.Files, func(f txtar.File) bool { return path.Base(f.Name) == "responses.json" })].Data
	responses, err := replay.Parse(stored)
	if err != nil {
		t.Fatal(err)
	}
	if got, err := plainjson.File(responses); err != nil || string(got) != string(stored) {
		t.Errorf("read as %s (%v)", got, err)
	}
}
