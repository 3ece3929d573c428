package fix

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/ianaindex"

	"github.com/skillcheck/skillcheck/internal/text/source"
)

var errBrokenMark = errors.New("it has bytes that its byte order mark rules out; correct them in an editor")

// declaredEncoding is the pattern for a script or an XML file that tells its reader how to decode it.
const declaredEncoding = `\A(?:[^\n]*\n)?[ \t]*(?:#|<\?xml)[^\n]*coding[:=]`

// An Encoding is one that the user has named.
type Encoding struct {
	name  string
	codec encoding.Encoding
}

// EncodingNamed looks up an encoding by the name that IANA or the web gives it.
func EncodingNamed(name string) (*Encoding, error) {
	codec, err := ianaindex.IANA.Encoding(name)
	if err != nil || codec == nil { // The index knows more names than it has decoders.
		codec, err = htmlindex.Get(name)
	}
	if err != nil {
		return nil, fmt.Errorf("unknown encoding %q; name one such as windows-1252, windows-1250, macintosh, gbk or big5", name)
	}
	return &Encoding{name, codec}, nil
}

// decode returns the bytes of a file as UTF-8, unless they show that it has another encoding.
func (e *Encoding) decode(file *source.File) (string, error) {
	if file.HasByteOrderMark() {
		return "", errBrokenMark
	}
	if regexp.MustCompile(declaredEncoding).MatchString(file.Raw) {
		return "", errors.New("it declares its own encoding, which would then be wrong; convert it and change that line in an editor")
	}
	if isMostlyUTF8(file.Raw) {
		return "", fmt.Errorf("most of it is UTF-8, which reading it as %s would garble; correct the rest in an editor", e.name)
	}
	text, err := e.codec.NewDecoder().String(file.Raw)
	if err != nil {
		return "", fmt.Errorf("it is not %s: %w", e.name, err)
	}
	if at := strings.IndexFunc(text, isMisread); at >= 0 {
		line := strings.Count(text[:at], "\n") + 1
		return "", fmt.Errorf("line %d has bytes that are no text in %s; name the encoding that it was saved in", line, e.name)
	}
	return text, nil
}

// isMisread knows what decoders give for bytes that their encoding has no letter for.
func isMisread(r rune) bool {
	return r == utf8.RuneError || r == 0 || r >= 0x80 && r < 0xA0
}

// isMostlyUTF8 recognizes UTF-8 into which a few bytes of another encoding were pasted.
func isMostlyUTF8(raw string) bool {
	valid, invalid := 0, 0
	for _, r := range raw {
		if r == utf8.RuneError {
			invalid++
		} else if r >= utf8.RuneSelf {
			valid++
		}
	}
	return invalid > 0 && valid >= invalid
}
