package source

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// The encodings that [Decode] tells apart.
const (
	UTF8    = "utf-8"
	UTF8BOM = "utf-8-bom"
	UTF16LE = "utf-16le"
	UTF16BE = "utf-16be"
	UTF32LE = "utf-32le"
	UTF32BE = "utf-32be"
	GBK     = "gbk"
	// Latin1 is Windows-1252, alone or as stray bytes in UTF-8 text.
	Latin1 = "latin-1"
	// Unknown text has U+FFFD in place of the bytes that are not UTF-8.
	Unknown = "unknown"
)

const bom = "\uFEFF"

var codecs = map[string]encoding.Encoding{
	UTF8:    encoding.Nop,
	UTF8BOM: unicode.UTF8BOM,
	UTF16LE: unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
	UTF16BE: unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	UTF32LE: utf32.UTF32(utf32.LittleEndian, utf32.UseBOM),
	UTF32BE: utf32.UTF32(utf32.BigEndian, utf32.UseBOM),
	GBK:     simplifiedchinese.GB18030,
	Latin1:  charmap.Windows1252,
}

// Decode returns raw as UTF-8 with its line ends unchanged, and the encoding
// that it was in. It names an encoding only when decoding loses nothing.
func Decode(raw string) (text, name string) {
	if name = wideEncoding(raw); name != "" {
		if text, ok := decodeAs(name, raw); ok {
			return text, name
		}
		text, _ = codecs[name].NewDecoder().String(raw) // These decoders replace what they cannot read.
		return text, Unknown
	}
	raw, marked := strings.CutPrefix(raw, bom)
	if utf8.ValidString(raw) {
		if marked {
			return raw, UTF8BOM
		}
		return raw, UTF8
	}
	if text, ok := decodeAs(GBK, raw); ok && looksChinese(raw) {
		return text, GBK
	}
	if text, ok := decodeStrayLatin1(raw); ok {
		return text, Latin1
	}
	return strings.ToValidUTF8(raw, "\uFFFD"), Unknown
}

// EncodingIsGuessed reports whether Text may not be what the author wrote: the file
// is neither UTF-8 nor what a byte order mark declares. Such text must never be saved.
func (f *File) EncodingIsGuessed() bool {
	switch f.Encoding {
	case UTF8, UTF8BOM:
		return false
	case UTF16LE, UTF16BE, UTF32LE, UTF32BE:
		return !f.HasByteOrderMark()
	}
	return true
}

// HasByteOrderMark reports whether the file declares an encoding, rightly or not.
func (f *File) HasByteOrderMark() bool {
	marks := []string{bom, "\xff\xfe", "\xfe\xff", "\x00\x00\xfe\xff"}
	return slices.ContainsFunc(marks, func(mark string) bool { return strings.HasPrefix(f.Raw, mark) })
}

// Encode is the inverse of [Decode].
func Encode(text, name string) (string, error) {
	codec, ok := codecs[name]
	if !ok {
		return "", fmt.Errorf("cannot write text in an %s encoding", name)
	}
	return codec.NewEncoder().String(text)
}

func decodeAs(name, raw string) (string, bool) {
	text, err := codecs[name].NewDecoder().String(raw)
	return text, err == nil && !strings.ContainsRune(text, utf8.RuneError)
}

// wideEncoding recognizes UTF-16 and UTF-32 by their byte order mark, and
// UTF-16 without one by two leading ASCII characters.
func wideEncoding(raw string) string {
	switch {
	case strings.HasPrefix(raw, "\xff\xfe\x00\x00"):
		return UTF32LE
	case strings.HasPrefix(raw, "\x00\x00\xfe\xff"):
		return UTF32BE
	case strings.HasPrefix(raw, "\xff\xfe"):
		return UTF16LE
	case strings.HasPrefix(raw, "\xfe\xff"):
		return UTF16BE
	case len(raw) < 4 || len(raw)%2 != 0:
		return ""
	case raw[0] != 0 && raw[1] == 0 && raw[2] != 0 && raw[3] == 0:
		return UTF16LE
	case raw[0] == 0 && raw[1] != 0 && raw[2] == 0 && raw[3] != 0:
		return UTF16BE
	}
	return ""
}

// looksChinese reports whether the byte pairs of raw are mostly the everyday
// characters of GB 2312. Big5, Shift JIS and Latin-1 text often decodes as GBK
// without an error, but to rare characters. Korean uses only the lower rows.
func looksChinese(raw string) bool {
	pairs, everyday, upperRows := 0, 0, 0
	for i := 0; i+1 < len(raw); i++ {
		lead, trail := raw[i], raw[i+1]
		if lead < utf8.RuneSelf {
			continue
		}
		i++
		pairs++
		if trail >= 0xA1 && (lead >= 0xA1 && lead <= 0xA3 || lead >= 0xB0 && lead <= 0xD7) {
			everyday++
			if lead > 0xC8 {
				upperRows++
			}
		}
	}
	return everyday*100 >= pairs*85 && (upperRows > 0 || pairs < 12)
}

// decodeStrayLatin1 keeps what is UTF-8 and reads the other bytes as
// Windows-1252. Western text has few such bytes in a row, so a longer run
// means some other encoding.
func decodeStrayLatin1(raw string) (string, bool) {
	const longestRun = 3
	var text strings.Builder
	run := 0
	for i := 0; i < len(raw); {
		r, size := utf8.DecodeRuneInString(raw[i:])
		switch {
		case r == utf8.RuneError && size == 1:
			r = charmap.Windows1252.DecodeByte(raw[i])
			if run++; run > longestRun || r == utf8.RuneError {
				return "", false
			}
		case size == 1:
			run = 0
		case run > 0:
			return "", false
		}
		text.WriteRune(r)
		i += size
	}
	return text.String(), true
}
