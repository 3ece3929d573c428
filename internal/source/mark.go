package source

import (
	"slices"
	"strings"
)

// HasMark reports whether a file's bytes start with a byte order mark.
func HasMark(raw string) bool {
	marks := []string{"\xef\xbb\xbf", "\xff\xfe", "\xfe\xff", "\x00\x00\xfe\xff"}
	return slices.ContainsFunc(marks, func(mark string) bool { return strings.HasPrefix(raw, mark) })
}
