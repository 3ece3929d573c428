package tomltree

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/skillcheck/skillcheck/internal/text/source"
	"github.com/skillcheck/skillcheck/internal/text/tree"
)

// Locate returns where the bytes [start, end) of a string that [Parse] read are written,
// allowing for quotes and escapes.
func Locate(text *tree.Field, start, end int) source.Span {
	from, _ := text.Offsets()
	if text.Style == "plain" {
		return text.File().Span(from+start, from+end)
	}
	return text.File().Span(from+writtenOffset(text.Written, start), from+writtenOffset(text.Written, end))
}

// writtenOffset turns an offset into a string's value into one into the string as it is written.
func writtenOffset(written string, offset int) int {
	at := 1
	if strings.HasPrefix(written, `"""`) || strings.HasPrefix(written, `'''`) {
		at = len(written) - len(strings.TrimPrefix(written[3:], "\n"))
	}
	for offset > 0 && at < len(written)-1 {
		size, yields := 1, 1
		if written[0] == '"' && written[at] == '\\' {
			size, yields = escapeSize(written[at:])
		}
		at += size
		offset -= yields
	}
	return min(at, len(written))
}

// escapeSize returns the length of the escape that starts s, and of what it stands for.
func escapeSize(s string) (written, decoded int) {
	switch s[1] {
	case 'x':
		return hexEscapeSize(s, 2)
	case 'u':
		return hexEscapeSize(s, 4)
	case 'U':
		return hexEscapeSize(s, 8)
	case ' ', '\t', '\n':
		return len(s) - len(strings.TrimLeft(s[1:], " \t\n")), 0
	}
	return 2, 1
}

func hexEscapeSize(s string, digits int) (written, decoded int) {
	written = min(2+digits, len(s))
	code, _ := strconv.ParseInt(s[2:written], 16, 32) // The library has accepted the digits.
	return written, utf8.RuneLen(rune(code))
}
