package skillparse

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode/utf16"
)

// standIns is where the private characters start that carry, through our parser,
// the characters that it would refuse or take for a line break.
const standIns, standInCount = 0x10D000, 0x2030

var (
	surrogatePair = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\\u[dD][89abAB][[:xdigit:]]{2}\\u[dD][c-fC-F][[:xdigit:]]{2}`)
	})
	separatingTab = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m)^\t[ \t]*(?:#|$)|^ *-\t|: [|>][-+]?\n +\t`)
	})
)

// modernize rewrites YAML 1.2 so that our parser reads it the same way.
func modernize(block string, controls bool) string {
	block = strings.Map(func(r rune) rune {
		switch {
		case r >= ' ' && r < 0x7F:
		case r == 0x85, r == 0x2028, r == 0x2029, controls && r < 0xA0 && r != '\n' && r != '\t':
			return standIns + r
		}
		return r
	}, block)
	if strings.Contains(block, `\u`) {
		block = surrogatePair().ReplaceAllStringFunc(block, func(pair string) string {
			high, _ := strconv.ParseUint(pair[2:6], 16, 16) // The pattern admits only hexadecimal digits.
			low, _ := strconv.ParseUint(pair[8:], 16, 16)
			return fmt.Sprintf(`\U%08X`, utf16.DecodeRune(rune(high), rune(low)))
		})
	}
	return block
}

// isOrdinary reports that block has no control character, line separator or Unicode escape.
func isOrdinary(block string) bool {
	return !strings.Contains(block, `\u`) && !strings.ContainsFunc(block, func(r rune) bool {
		return r < ' ' && r != '\n' || r >= 0x7F && r < 0xA0 || r == 0x2028 || r == 0x2029
	})
}

// checkCharacters finds the characters that the dialect refuses and our own parser lets pass.
func (d Dialect) checkCharacters(block string) Fault {
	lineOf := func(offset int) int { return strings.Count(block[:offset], "\n") + 1 }
	if !d.Controls {
		if at := strings.IndexFunc(block, func(r rune) bool { return r >= 0x7F && r < 0xA0 && r != 0x85 }); at >= 0 {
			return yamlFault(lineOf(at), "YAML does not allow control characters")
		}
	}
	if !d.Modern && strings.Contains(block, "\t") {
		if at := separatingTab().FindStringIndex(block); at != nil {
			return yamlFault(lineOf(at[1]), "a tab stands where YAML 1.1 wants spaces")
		}
	}
	return Fault{}
}

// restore undoes what modernize does to the characters of a scalar.
func restore(text string) string {
	if strings.IndexByte(text, 0xF4) < 0 { // The first byte of every stand-in.
		return text
	}
	return strings.Map(func(r rune) rune {
		if r >= standIns && r < standIns+standInCount {
			return r - standIns
		}
		return r
	}, text)
}
