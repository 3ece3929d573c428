package counts

import (
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"
)

var englishNumerals = wordList{"one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"}

const (
	chineseDigits = "一二三四五六七八九"
	hanSize       = len("一")
)

// A numeral is a number in a text. Its value is 0 if it is not one that is read, such as "三四".
type numeral struct {
	start, end int
	number     int
}

// A sieve finds where a word may start, by its first three bytes. Each word has
// a bit, which is set in sieve[i][c] if its byte i can be c. Numerals are rare,
// so this spares nearly all of a text a closer look.
type sieve [3][256]uint32

var numeralSieve = sync.OnceValue(func() *sieve {
	var s sieve
	for bit, word := range slices.Concat(englishNumerals, strings.Split(chineseDigits+"十两", "")) {
		upper := strings.ToUpper(word)
		for i := range s {
			s[i][word[i]] |= 1 << bit
			s[i][upper[i]] |= 1 << bit
		}
	}
	return &s
})

// nextNumeral returns the first numeral from an offset on. Its end is 0 if there is none.
func nextNumeral(s string, at int) numeral {
	words := numeralSieve()
	for ; at < len(s); at++ {
		c := s[at]
		if !isDigit(c) && (at+2 >= len(s) || words[0][c]&words[1][s[at+1]]&words[2][s[at+2]] == 0) {
			continue
		}
		var number, length int
		switch {
		case c >= utf8.RuneSelf:
			number, length = readChinese(s[at:])
		case at > 0 && isAlphanumeric(s[at-1]):
		case isDigit(c):
			number, length = readDigits(s[at:])
		default:
			number, length = readEnglish(s[at:])
		}
		if length > 0 {
			return numeral{start: at, end: at + length, number: number}
		}
	}
	return numeral{}
}

// mayCount reports whether s has a numeral of at least least that a noun could follow.
func mayCount(s string, least int) bool {
	for n := nextNumeral(s, 0); n.end > 0; n = nextNumeral(s, n.end) {
		if n.number < least || n.end == len(s) {
			continue
		}
		isLabel := s[n.end] == ':' && isDigit(s[n.start]) && n.end < len(s)-1
		if !isLabel && strings.IndexByte(".,)/%", s[n.end]) < 0 {
			return true
		}
	}
	return false
}

func readDigits(s string) (number, length int) {
	for length < len(s) && isDigit(s[length]) {
		length++
	}
	if 0 < length && length <= 3 && s[0] != '0' {
		number, _ = strconv.Atoi(s[:length]) // Three digits always parse.
	}
	return number, length
}

func readEnglish(s string) (number, length int) {
	for length < len(s) && isAlphanumeric(s[length]) {
		length++
	}
	for i, word := range englishNumerals {
		if len(word) == length && strings.EqualFold(word, s[:length]) {
			return i + 1, length
		}
	}
	return 0, 0
}

func isChineseNumeral(r rune) bool {
	switch r {
	case '一', '二', '三', '四', '五', '六', '七', '八', '九', '十', '两':
		return true
	}
	return false
}

func readChinese(s string) (number, length int) {
	for isChineseNumeral(firstRune(s[length:])) {
		length += hanSize
	}
	if length == 0 {
		return 0, 0
	}
	digit := func(s string) int {
		if s == "两" {
			return 2
		}
		if len(s) != hanSize {
			return 0
		}
		return strings.Index(chineseDigits, s)/hanSize + 1
	}
	tens, ones, hasTens := strings.Cut(s[:length], "十")
	switch {
	case !hasTens:
		return digit(tens), length
	case len(tens) > hanSize || len(ones) > hanSize || ones == "十":
		return 0, length
	}
	return max(digit(tens), 1)*10 + digit(ones), length
}
