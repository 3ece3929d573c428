//go:build unix

package project

import (
	"errors"
	"io"
	"os"
	"syscall"
)

// A descriptor is an open file. An [os.File] would double the system calls for
// each of the thousands of small files that a run reads.
type descriptor int

// openRegular opens a regular file, and returns its size.
func openRegular(path string) (descriptor, int64, error) {
	// Without O_NONBLOCK, opening a FIFO waits for a writer.
	fd, err := syscall.Open(path, syscall.O_RDONLY|syscall.O_NONBLOCK|syscall.O_CLOEXEC, 0)
	if errors.Is(err, syscall.EINTR) {
		return openRegular(path)
	} else if err != nil {
		return 0, 0, err
	}
	var stat syscall.Stat_t
	if err = syscall.Fstat(fd, &stat); err == nil && stat.Mode&syscall.S_IFMT == syscall.S_IFREG {
		return descriptor(fd), stat.Size, nil
	}
	descriptor(fd).Close()
	info, err := os.Stat(path)
	if err == nil {
		err = notRegular(info.Mode())
	}
	return 0, 0, err
}

func (d descriptor) ReadAt(data []byte, offset int64) (done int, err error) {
	for done < len(data) {
		n, err := syscall.Pread(int(d), data[done:], offset+int64(done))
		switch {
		case errors.Is(err, syscall.EINTR):
		case err != nil:
			return done, err
		case n == 0:
			return done, io.EOF
		default:
			done += n
		}
	}
	return done, nil
}

// Close cannot lose anything, since the file was only read.
func (d descriptor) Close() { _ = syscall.Close(int(d)) }
