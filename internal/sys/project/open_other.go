//go:build !unix

package project

import "os"

// openRegular opens a regular file, and returns its size.
func openRegular(path string) (*os.File, int64, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, 0, err
	} else if !info.Mode().IsRegular() {
		return nil, 0, notRegular(info.Mode())
	}
	f, err := os.Open(path)
	return f, info.Size(), err
}
