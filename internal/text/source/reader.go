package source

import (
	"bufio"
	"io"
)

// NewReader returns a reader of r's text without a byte order mark, and with
// UTF-16 and UTF-32 turned into UTF-8. It is for input too long to [Decode] whole.
func NewReader(r io.Reader) io.Reader {
	buffered := bufio.NewReader(r)
	start, _ := buffered.Peek(4) // The next read reports the error.
	if name := wideEncoding(string(start)); name != "" {
		return codecs[name].NewDecoder().Reader(buffered)
	}
	if len(start) >= len(bom) && string(start[:len(bom)]) == bom {
		_, _ = buffered.Discard(len(bom)) // These bytes are buffered.
	}
	return buffered
}
