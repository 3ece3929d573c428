package project

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"syscall"
)

// The causes of an [Error], beside [fs.ErrNotExist], [fs.ErrPermission] and
// whatever else the system reports. Test for them with [errors.Is].
var (
	ErrOutside    = errors.New("leads outside the project")
	ErrReadOnly   = errors.New("is linked from outside the project and so is read-only; name its real path to change it")
	ErrLinkLoop   = errors.New("is a link that leads back to itself")
	ErrNotRegular = errors.New("not a regular file")
	ErrTooLarge   = errors.New("too large")
	ErrChanged    = errors.New("was changed by someone else meanwhile, and is left as they saved it; run the command again")
	ErrProtected  = errors.New("is read-only, and is left as it is")

	errNotOnDisk = errors.New("cannot be written, since the files were not read from the disk")
	errNotFolder = errors.New("is not a folder")
)

// An Error tells why a path could not be used.
type Error struct {
	// Path is the path as it is reported.
	Path string
	// Err is the cause, which does not repeat the path.
	Err error
}

func (e *Error) Error() string { return e.Path + ": " + e.Err.Error() }

func (e *Error) Unwrap() error { return e.Err }

func newError(path string, err error) error {
	switch cause := err.(type) { //nolint:errorlint // Only the outermost error repeats the path.
	case *fs.PathError:
		err = cause.Err
	case *os.LinkError:
		err = cause.Err
	}
	if errors.Is(err, syscall.ENOTDIR) {
		err = fmt.Errorf("%w: a file stands where its folder should be", fs.ErrNotExist)
	}
	return &Error{Path: path, Err: err}
}

func isMissing(err error) bool { return errors.Is(err, fs.ErrNotExist) }

func notRegular(mode fs.FileMode) error {
	kind := "a device"
	switch {
	case mode.IsDir():
		kind = "a folder"
	case mode&fs.ModeNamedPipe != 0:
		kind = "a named pipe (FIFO)"
	case mode&fs.ModeSocket != 0:
		kind = "a socket"
	}
	return fmt.Errorf("is %s, %w", kind, ErrNotRegular)
}

func tooLarge(size int64) error {
	return fmt.Errorf("is %w: %.1f MiB, and the limit is %d MiB", ErrTooLarge, float64(size)/(1<<20), MaxFileSize>>20)
}

// Cause strips the path that the system repeats in its errors.
func Cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
