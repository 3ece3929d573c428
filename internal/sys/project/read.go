package project

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"unsafe"

	"github.com/skillcheck/skillcheck/internal/text/source"
)

// MaxFileSize is the size in bytes of the largest text file that is read.
const MaxFileSize = 16 << 20

// sniffSize is how much of a file tells whether it is binary, as in git.
const sniffSize = 8000

// firstRead is how much is read before it is known to be text. Most files fit.
const firstRead = 64 << 10

// ReadFile returns the text of a regular file in the project, under its
// display path. Its errors are of type [*Error].
func (p *Project) ReadFile(path string) (*source.File, error) {
	target, err := p.ResolveRead(path)
	if err != nil {
		return nil, err
	}
	file, err := read(target, p.Display(p.Abs(path)), false)
	p.NoteEncoding(file)
	return file, err
}

// read returns nil for a binary file of any size if skipBinary is set.
func read(target, display string, skipBinary bool) (*source.File, error) {
	f, size, err := openRegular(target)
	if err != nil {
		return nil, newError(display, err)
	}
	defer f.Close()
	var data []byte
	if skipBinary {
		if data, err = readStart(f, min(size, firstRead)); err != nil {
			return nil, newError(display, err)
		}
		if isBinary(data[:min(len(data), sniffSize)]) {
			return nil, nil
		}
	}
	if size > MaxFileSize {
		return nil, newError(display, tooLarge(size))
	}
	if int64(len(data)) < size {
		if data, err = readStart(f, size); err != nil {
			return nil, newError(display, err)
		}
	}
	// Nothing else refers to data, so the string need not be a copy.
	file := source.FromString(display, unsafe.String(unsafe.SliceData(data), len(data)))
	file.Origin = target
	return file, nil
}

func readStart(f io.ReaderAt, size int64) ([]byte, error) {
	data := make([]byte, size)
	n, err := f.ReadAt(data, 0)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return data[:n], err
}

// isBinary reports whether head has a zero byte that UTF-16 or UTF-32 does not explain.
func isBinary(head []byte) bool {
	if bytes.IndexByte(head, 0) < 0 {
		return false
	}
	text, _ := source.Decode(string(head))
	return strings.Contains(text, "\x00")
}
