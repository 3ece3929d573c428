package provider

import (
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/skillcheck/skillcheck/internal/text/source"
)

// AsPath returns a program that the user named so that a file in dir comes before one on PATH.
func AsPath(program, dir string) string {
	if info, err := os.Stat(filepath.Join(dir, program)); err == nil && !info.IsDir() && filepath.Base(program) == program {
		return "." + string(filepath.Separator) + program
	}
	return program
}

// findProgram returns the path of the program, once it has passed its pin.
func findProgram(spec Spec) (string, error) {
	if len(spec.Command) == 0 {
		return "", errors.New("its command is empty")
	}
	program, err := spec.Command[0], error(nil)
	if !filepath.IsAbs(program) && filepath.Base(program) != program {
		program, err = filepath.Abs(filepath.Join(spec.Dir, program))
	}
	if err == nil {
		program, err = exec.LookPath(program)
	}
	switch {
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, exec.ErrNotFound):
		return "", fmt.Errorf("%s: %w", spec.Command[0], ErrMissing)
	case errors.Is(err, fs.ErrPermission):
		return "", fmt.Errorf("%s is not executable; run chmod +x on it", spec.Command[0])
	case err != nil:
		return "", fmt.Errorf("%s: %w", spec.Command[0], errors.Unwrap(err))
	case spec.SHA256 == "":
		return program, nil
	case len(spec.Command) > 1:
		return "", errors.New("sha256 would pin the program but not its arguments; make the provider one executable file")
	}
	digest, err := source.Digest(program)
	if err == nil && !strings.EqualFold(hex.EncodeToString(digest), spec.SHA256) {
		err = fmt.Errorf("%s has the SHA-256 %x, not the pinned %s; reinstall it or update the pin", program, digest, spec.SHA256)
	}
	return program, err
}
