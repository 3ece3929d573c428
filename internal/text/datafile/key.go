package datafile

import "strings"

// FoldKey makes should_trigger, shouldTrigger and "Should Trigger" the same.
func FoldKey(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' || r == ' ' {
			return -1
		}
		return r
	}, strings.ToLower(strings.TrimSpace(name)))
}
