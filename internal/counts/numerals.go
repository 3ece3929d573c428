package counts

import (
	"strconv"
	"strings"
)

var (
	englishNumerals = wordList{"one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"}
	startsNumeral   = [256]bool{
		'0': true, '1': true, '2': true, '3': true, '4': true, '5': true, '6': true, '7': true, '8': true, '9': true,
		'o': true, 't': true, 'f': true, 's': true, 'e': true, 'n': true,
		'O': true, 'T': true, 'F': true, 'S': true, 'E': true, 'N': true,
		0xE4: true, 0xE5: true, // The first bytes of the Chinese numerals.
	}
)

const (
	chineseDigits = "一二三四五六七八九"
	hanSize       = len("一")
)

// A numeral is a number in a text. Its value is 0 if it is not one that is read, such as "三四".
type numeral struct {
	start, end int
	number     int
}

// nextNumeral returns the first numeral from an offset on. Its end is 0 if there is none.
func nextNumeral(s string, at int) numeral {
	for ; at < len(s); at++ {
		c := s[at]
		if !startsNumeral[c] || c < 0x80 && at > 0 && isAlphanumeric(s[at-1]) {
			continue
		}
		read := readEnglish
		if isDigit(c) {
			read = readDigits
		} else if c >= 0x80 {
			read = readChinese
		}
		if number, length := read(s[at:]); length > 0 {
			return numeral{start: at, end: at + length, number: number}
		}
	}
	return numeral{}
}

func hasNumeral(s string) bool { return nextNumeral(s, 0).end > 0 }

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
		if len(word) == length && word[0] == s[0]|0x20 && strings.EqualFold(word, s[:length]) {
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
