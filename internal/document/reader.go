package document

// A Reader keeps the first mistake in a file, so that its user reads on without checks.
type Reader struct{ Err error }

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
