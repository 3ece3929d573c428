// Package tokens estimates how much of a model's context a text takes.
package tokens

// Estimate counts a token for four bytes of alphabetic text, and one for each
// character from U+0800 on, which is mostly Chinese, Japanese and Korean.
// Vendors' tokenizers differ from each other by more than this is off.
func Estimate(text string) int {
	wide := 0
	for i := range len(text) {
		if text[i] >= 0xE0 {
			wide++
		}
	}
	return wide + (max(len(text)-3*wide, 0)+3)/4
}
