package project

import (
	"bytes"
	"errors"
	"io"
	"os"
	"strings"
	"syscall"
	"unsafe"

	"github.com/skillcheck/skillcheck/internal/source"
)

// MaxFileSize is the size in bytes of the largest text file that is read.
const MaxFileSize = 16 << 20

// sniffSize is how much of a file tells whether it is binary, as in git.
const sniffSize = 8000

// ReadFile returns the text of a regular file in the project, under its
// display path. Its errors are of type [*Error].
func (p *Project) ReadFile(path string) (*source.File, error) {
	target, err := p.ResolveRead(path)
	if err != nil {
		return nil, err
	}
	return read(target, p.Display(p.Abs(path)), false)
}

// read returns nil for a binary file of any size if skipBinary is set.
func read(target, display string, skipBinary bool) (*source.File, error) {
	// Without O_NONBLOCK, opening a FIFO waits for a writer.
	f, err := os.OpenFile(target, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, newError(display, err)
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return nil, newError(display, err)
	}
	if !info.Mode().IsRegular() {
		return nil, newError(display, notRegular(info.Mode()))
	}

	size := info.Size()
	var data []byte
	if skipBinary {
		if data, err = readStart(f, min(size, sniffSize)); err != nil {
			return nil, newError(display, err)
		}
		if isBinary(data) {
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
	return source.FromString(display, unsafe.String(unsafe.SliceData(data), len(data))), nil
}

func readStart(f *os.File, size int64) ([]byte, error) {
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
