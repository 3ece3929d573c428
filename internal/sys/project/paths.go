package project

import (
	"iter"
	"os"
	"path/filepath"
	"strings"
)

// Within reports whether path is dir or lies below it. Both must be clean and
// absolute; links are not followed.
func Within(dir, path string) bool {
	rest, ok := strings.CutPrefix(path, dir)
	return ok && (rest == "" || os.IsPathSeparator(rest[0]) || os.IsPathSeparator(dir[len(dir)-1]))
}

// Below returns, with slashes, the rest of a path that lies [Within] dir. It is "" for dir itself.
func Below(dir, path string) string {
	return strings.TrimPrefix(filepath.ToSlash(path[len(dir):]), "/")
}

// Upward yields a clean path and then each folder above it, up to and including the topmost.
func Upward(path string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for at := path; yield(at) && at != filepath.Dir(at); {
			at = filepath.Dir(at)
		}
	}
}

// Abs returns path as a clean absolute path. A relative one starts at Dir.
func (p *Project) Abs(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(p.Dir, path)
}

// Display returns an absolute path as it is reported: relative to Dir, with slashes.
func (p *Project) Display(abs string) string {
	if rest, ok := strings.CutPrefix(abs, p.Dir); ok && len(rest) > 1 && os.IsPathSeparator(rest[0]) {
		return filepath.ToSlash(filepath.Clean(rest[1:]))
	}
	if rel, err := filepath.Rel(p.Dir, abs); err == nil {
		return filepath.ToSlash(rel)
	}
	return filepath.ToSlash(abs)
}
