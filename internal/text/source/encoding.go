package source

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/wlynxg/chardet"
	"github.com/wlynxg/chardet/consts"
	"github.com/wlynxg/chardet/lookup"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// The encodings that [Decode] names most often. Any other has its IANA name in
// lower case, such as "big5".
const (
	UTF8    = "utf-8"
	UTF8BOM = "utf-8-bom"
	UTF16LE = "utf-16le"
	UTF16BE = "utf-16be"
	UTF32LE = "utf-32le"
	UTF32BE = "utf-32be"
	GBK     = "gbk"
	// Latin1 is Windows-1252.
	Latin1 = "latin-1"
	// Unknown text has U+FFFD in place of the bytes that could not be read.
	Unknown = "unknown"
)

const bom = "\uFEFF"

// ourNames holds the encodings for which the detector has another name.
var ourNames = map[string]string{
	consts.UTF8SIG:     UTF8BOM,
	consts.GB2312:      GBK,
	consts.ISO88591:    Latin1,
	consts.Windows1252: Latin1,
}

// codecs holds the encodings that IANA's index lacks, or has without a byte order mark.
var codecs = map[string]encoding.Encoding{
	UTF8:    encoding.Nop,
	UTF8BOM: unicode.UTF8BOM,
	UTF16LE: unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
	UTF16BE: unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	UTF32LE: utf32.UTF32(utf32.LittleEndian, utf32.UseBOM),
	UTF32BE: utf32.UTF32(utf32.BigEndian, utf32.UseBOM),
	Latin1:  charmap.Windows1252,
}

// Decode returns raw as UTF-8 with its line ends unchanged, and the encoding that it was in.
// Unless raw is UTF-8 or has a byte order mark, that is a guess. It is [Unknown] if decoding
// would lose something.
func Decode(raw string) (text, name string) {
	// ASCII in UTF-16 is valid UTF-8 too, so a zero byte leaves a doubt.
	isUTF8 := utf8.ValidString(raw)
	if !isUTF8 || strings.Contains(raw, "\x00") {
		name = detect([]byte(raw))
	}
	if isUTF8 && !isWide(name) {
		if rest, marked := strings.CutPrefix(raw, bom); marked {
			return rest, UTF8BOM
		}
		return raw, UTF8
	}
	if codec := codecOf(name); codec != nil {
		text, _ = codec.NewDecoder().String(raw) // Decoders replace what they cannot read.
	}
	isWhole := utf8.ValidString(text) && !strings.ContainsRune(text, utf8.RuneError)
	switch {
	case isWide(name) && isWhole && (name != UTF16LE || !endsInUTF8(raw)):
		return text, name
	case isWide(name):
		return text, Unknown
	case isWhole && text != "" && !strings.Contains(text, "\x00"):
		return text, name
	}
	return strings.ToValidUTF8(strings.TrimPrefix(raw, bom), "\uFFFD"), Unknown
}

// endsInUTF8 reports that a file in UTF-16LE ends in a line of UTF-8, as echo >> leaves it. Its own
// lines end in a zero byte, and the letters that end in the byte of a line feed come several in a row.
func endsInUTF8(raw string) bool {
	line, isLine := strings.CutSuffix(raw[strings.LastIndexByte(raw, 0)+1:], "\n")
	return isLine && len(line) > 2 && line[len(line)-2] != '\n' && utf8.ValidString(line)
}

// detect names the encoding that raw's byte order mark declares, or else the likeliest one, or "".
// The detector is asked for Unicode, Western and East Asian encodings. Its models of other
// alphabets take damaged UTF-8 for Turkish, and so garble all of it.
func detect(raw []byte) string {
	detector := chardet.NewUniversalDetector(consts.CjkLangFilter)
	detector.Feed(raw)
	charset := detector.GetResult().Charset
	return cmp.Or(ourNames[charset], strings.ToLower(charset))
}

// codecOf returns nil for an encoding that cannot be read.
func codecOf(name string) encoding.Encoding {
	if codec := codecs[name]; codec != nil {
		return codec
	}
	codec, _ := lookup.LookupEncoding(name) // It is nil if there is an error.
	return codec
}

// isWide reports whether an encoding takes several bytes even for ASCII.
func isWide(name string) bool {
	return name == UTF16LE || name == UTF16BE || name == UTF32LE || name == UTF32BE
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

// EncodingNotice tells the user how a file was read whose encoding is a guess. For any other it is "".
func (f *File) EncodingNotice() string {
	switch {
	case !f.EncodingIsGuessed():
		return ""
	case f.Encoding == Unknown:
		return f.Path + " is in an unknown encoding, so some of its characters were lost; save it as UTF-8"
	}
	return fmt.Sprintf("%s is not UTF-8 and was read as %s, which is a guess; save it as UTF-8", f.Path, f.Encoding)
}

// HasByteOrderMark reports whether the file declares an encoding, rightly or not.
func (f *File) HasByteOrderMark() bool {
	marks := []string{bom, "\xff\xfe", "\xfe\xff", "\x00\x00\xfe\xff"}
	return slices.ContainsFunc(marks, func(mark string) bool { return strings.HasPrefix(f.Raw, mark) })
}

// Encode is the inverse of [Decode].
func Encode(text, name string) (string, error) {
	codec := codecOf(name)
	if codec == nil {
		return "", fmt.Errorf("cannot write text in an %s encoding", name)
	}
	return codec.NewEncoder().String(text)
}

// garbledRun matches more letters beyond ASCII in a row than a Western word has, outside a comment's line.
var garbledRun = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^[ \t]*(?:[^#\s].*?)??([^\x00-\x7F]{4})`) })

// CheckLegible returns an error if a file was taken for Western text and cannot be that, as happens to
// a few words of Chinese. It is for files whose words are searched for, where a wrong guess finds nothing.
func (f *File) CheckLegible() error {
	if f.Encoding != Latin1 && f.Encoding != "macintosh" {
		return nil
	}
	if run := garbledRun().FindStringSubmatchIndex(f.Text); run != nil {
		return Errorf(f.Span(run[2], run[3]), "the file is not UTF-8, and its encoding cannot be told from so few words; save it as UTF-8")
	}
	return nil
}
