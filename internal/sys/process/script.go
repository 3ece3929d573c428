package process

import (
	"runtime"
	"strings"
)

// StoppingAtFailure makes a script of several lines end at the first that fails, so that the last does not hide it.
func StoppingAtFailure(script string) string {
	if runtime.GOOS == "windows" || !strings.Contains(strings.TrimSpace(script), "\n") {
		return script
	}
	return "set -e\n" + script
}
