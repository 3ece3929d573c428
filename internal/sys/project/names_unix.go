//go:build unix

package project

import "syscall"

// hasOtherNames reports whether a file has hard links.
func hasOtherNames(path string) bool {
	var stat syscall.Stat_t
	return syscall.Stat(path, &stat) == nil && stat.Nlink > 1
}
