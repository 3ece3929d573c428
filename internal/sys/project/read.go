package project

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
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
	display := p.Display(p.Abs(path))
	if p.checkDisguised != nil && filepath.Ext(target) != filepath.Ext(path) {
		if err := p.checkDisguised(target); err != nil {
			return nil, newError(display, err)
		}
	}
	file, err := p.read(target, display, false)
	p.NoteEncoding(file)
	return file, err
}

// Guarded returns a view whose [Project.ReadFile] asks check about each file that a link shows under
// another extension. Such a file does not parse, and the error would quote it.
func (p *Project) Guarded(check func(target string) error) *Project {
	view := *p
	view.checkDisguised = check
	return &view
}

// Open opens a regular file of any size in the project. Its errors are of type [*Error].
func (p *Project) Open(path string) (fs.File, error) {
	target, err := p.ResolveRead(path)
	if err != nil {
		return nil, err
	}
	file, _, err := p.openRegular(target)
	if err != nil {
		return nil, newError(p.Display(p.Abs(path)), err)
	}
	return file, nil
}

// A RandomAccess file can be read at any offset.
type RandomAccess interface {
	io.ReaderAt
	io.Closer
}

// OpenAt is [Project.Open] for a file that is read at any offset. It returns its size too.
func (p *Project) OpenAt(path string) (RandomAccess, int64, error) {
	target, err := p.ResolveRead(path)
	if err != nil {
		return nil, 0, err
	}
	file, size, err := p.openRegular(target)
	if err != nil {
		return nil, 0, newError(p.Display(p.Abs(path)), err)
	}
	content, ok := file.(RandomAccess)
	if !ok {
		file.Close()
		return nil, 0, newError(p.Display(p.Abs(path)), errors.New("can only be read from its start in this file system"))
	}
	return content, size, nil
}

// ReadAll returns the bytes of a regular file of any size in the project.
func (p *Project) ReadAll(path string) ([]byte, error) {
	file, err := p.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(file)
	if err != nil {
		return nil, newError(p.Display(p.Abs(path)), err)
	}
	return data, nil
}

// Digest returns the SHA-256 of a regular file of any size in the project, exactly as it is saved.
func (p *Project) Digest(path string) ([]byte, error) {
	file, err := p.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	if err != nil {
		return nil, newError(p.Display(p.Abs(path)), err)
	}
	return hash.Sum(nil), nil
}

// Peek returns at most limit bytes of a file, or nil if it is a link, something special or
// unreadable. It is not confined, since it is for what decides the project's extent, such as
// git's own files. The caller must not show what it returns.
func (p *Project) Peek(path string, limit int64) []byte {
	info, err := p.Lstat(path)
	if err != nil || !info.Mode().IsRegular() {
		return nil
	}
	file, size, err := p.openRegular(p.locate(path))
	if err != nil {
		return nil
	}
	defer file.Close()
	data, _ := readUpTo(file, nil, min(size, limit)) // What could be read counts.
	return data
}

// openRegular opens a regular file, and returns its size.
func (p *Project) openRegular(path string) (fs.File, int64, error) {
	file, err := p.files.Open(path)
	if err != nil {
		return nil, 0, err
	}
	info, err := file.Stat()
	if err == nil && !info.Mode().IsRegular() {
		err = notRegular(info.Mode())
	}
	if err != nil {
		file.Close()
		return nil, 0, err
	}
	return file, info.Size(), nil
}

// read returns nil for a binary file of any size if skipBinary is set.
func (p *Project) read(target, display string, skipBinary bool) (*source.File, error) {
	f, size, err := p.openRegular(target)
	if err != nil {
		return nil, newError(display, err)
	}
	defer f.Close()
	data, err := readUpTo(f, nil, min(size, firstRead))
	if err != nil {
		return nil, newError(display, err)
	}
	if skipBinary && isBinary(data[:min(len(data), sniffSize)]) {
		return nil, nil
	}
	if size > MaxFileSize {
		return nil, newError(display, tooLarge(size))
	}
	data, err = readUpTo(f, data, size)
	if err != nil {
		return nil, newError(display, err)
	}
	file := source.FromString(display, unsafe.String(unsafe.SliceData(data), len(data))) // Nothing else holds data.
	file.Origin = target
	return file, nil
}

// readUpTo appends to data until that has some size, or the file ends.
func readUpTo(file io.Reader, data []byte, size int64) ([]byte, error) {
	have := len(data)
	data = slices.Grow(data, int(size)-have)
	n, err := io.ReadFull(file, data[have:size])
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = nil
	}
	return data[:have+n], err
}

// isBinary reports whether head has a zero byte that UTF-16 or UTF-32 does not explain.
func isBinary(head []byte) bool {
	if bytes.IndexByte(head, 0) < 0 {
		return false
	}
	text, _ := source.Decode(string(head))
	return strings.Contains(text, "\x00")
}
