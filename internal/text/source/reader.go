package source

import (
	"bufio"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// startSize is how much of a stream tells whether it is UTF-16 or UTF-32.
const startSize = 1024

// NewReader returns a reader of r's text without a byte order mark, and with
// UTF-16 and UTF-32 turned into UTF-8. It is for input too long to [Decode] whole.
func NewReader(r io.Reader) io.Reader {
	buffered := bufio.NewReader(r)
	start, _ := buffered.Peek(startSize) // A shorter stream is all there, and the next read reports an error.
	if name := detect(start); isWide(name) {
		return codecs[name].NewDecoder().Reader(buffered)
	}
	return transform.NewReader(buffered, unicode.BOMOverride(transform.Nop))
}
