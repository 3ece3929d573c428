package datafile

import "github.com/skillcheck/skillcheck/internal/text/source"

// A Reader keeps the first mistake in a file, so that its user reads on without checks.
type Reader struct {
	// Err is the first mistake, or nil.
	Err error
}

// Check keeps err, unless there is an earlier mistake.
func (r *Reader) Check(err error) {
	if r.Err == nil {
		r.Err = err
	}
}

// Read calls an accessor of a [Node], and gives r its error.
func Read[T any](r *Reader, get func() (T, error)) T {
	value, err := get()
	r.Check(err)
	return value
}

// Version refuses a file that a later release wrote. One without the key has version 1.
func (r *Reader) Version(root *Node, newest int) {
	if key := root.Optional("version"); key.Exists() {
		if version := Read(r, key.Int); version < 1 || version > newest {
			r.Check(key.Errorf("%s", source.WrongVersion("the file", version, newest)))
		}
	}
}
