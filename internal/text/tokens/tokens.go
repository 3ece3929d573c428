// Package tokens estimates how much of a model's context a text takes.
package tokens

import (
	"encoding/binary"
	"math/bits"
)

// Estimate counts a token for four bytes of alphabetic text, and one for each
// character from U+0800 on, which is mostly Chinese, Japanese and Korean.
// Vendors' tokenizers differ from each other by more than this is off.
func Estimate(text string) int {
	wide := 0
	rest := text
	for ; len(rest) >= 8; rest = rest[8:] {
		// A wide character starts with a byte whose top three bits are set.
		w := binary.LittleEndian.Uint64([]byte(rest[:8]))
		wide += bits.OnesCount64(w & (w << 1) & (w << 2) & 0x8080808080808080)
	}
	for i := range len(rest) {
		if rest[i] >= 0xE0 {
			wide++
		}
	}
	return wide + (max(len(text)-3*wide, 0)+3)/4
}
