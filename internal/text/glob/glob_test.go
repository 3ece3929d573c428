package glob

import (
	"strings"
	"testing"
)

func TestCheck(t *testing.T) {
	for pattern, want := range map[string]string{
		"{docs,skills/{a,b}}/**/*.{md,txt}": "",
		strings.Repeat(`\{,\}`, 40):         "",
		"{a,b":                              "close each",
		strings.Repeat("{,}", 40):           "more than 1000 patterns",
		strings.Repeat("{[}],[}]}", 40):     "more than 1000 patterns",
		strings.Repeat("{}", 3000):          "may have 4096 bytes",
	} {
		if err := Check(pattern); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: got %v, want %q", pattern, err, want)
		}
	}
}
