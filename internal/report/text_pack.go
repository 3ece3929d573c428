package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/result"
)

func (t *terminal) packTest(test *result.PackTest) {
	for _, failure := range test.Failures {
		t.line("%s %s %s", bold.paint(fmt.Sprintf("%s:%d:", failure.Path, failure.Line)), red.paint(failure.Kind+":"), failure.Rule)
		t.block("  ", failure.Message)
	}
	if len(test.Untested) > 0 {
		t.line("%s %s", yellow.paint("no examples:"), strings.Join(test.Untested, ", "))
	}
	verdict := green.paint("all passed")
	if len(test.Failures) > 0 {
		verdict = red.paint(fmt.Sprintf("%d failed", len(test.Failures)))
	}
	t.line("%s of %s: %s", count(test.Examples, "example"), count(test.Rules, "rule"), verdict)
}

func (t *terminal) written(written *result.Written) {
	for _, file := range written.Files {
		t.line("%s %s", green.paint("wrote"), file)
	}
	for _, file := range written.Kept {
		t.line("%s  %s", yellow.paint("kept"), file)
	}
	t.block("", written.Next)
}

func (t *terminal) packSync(sync *result.PackSync) {
	for _, pack := range sync.Packs {
		name := bold.paint(strings.TrimSpace(pack.Name + " " + pack.Version))
		switch pack.From {
		case "":
			t.line("%s added from %s at %.12s", name, pack.URL, pack.To)
		case pack.To:
			t.line("%s stays at %.12s", name, pack.To)
		default:
			t.line("%s moves from %.12s to %.12s", name, pack.From, pack.To)
		}
		var rows [][]painted
		for _, change := range pack.Changes {
			tone := map[string]color{"added": green, "removed": red, "changed": yellow}[change.Kind]
			rows = append(rows, []painted{tone.paint(change.Kind), plain.paint(change.ID), dim.paint(change.Detail)})
		}
		t.table("  ", rows)
		if len(rows) == 0 {
			t.line("  no rule or parameter changes")
		}
	}
	if sync.DryRun {
		t.line("Nothing was written.")
	} else if slices.ContainsFunc(sync.Packs, func(pack result.PackChange) bool { return pack.From != pack.To }) {
		t.line("Commit skillcheck.toml, skillcheck.lock and .skillcheck/packs.")
	}
}
