package report

import (
	"fmt"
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
