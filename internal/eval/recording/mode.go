package recording

import (
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"strconv"
)

// The modes of a [File] without a Mode.
const (
	usualFileMode   fs.FileMode = 0o644
	usualFolderMode fs.FileMode = 0o755
)

// specialBits holds the octal digit of each permission that Go keeps elsewhere.
var specialBits = map[fs.FileMode]uint64{fs.ModeSetuid: 0o4000, fs.ModeSetgid: 0o2000, fs.ModeSticky: 0o1000}

func usualMode(isFolder bool) fs.FileMode {
	if isFolder {
		return usualFolderMode
	}
	return usualFileMode
}

// modeOf returns the Mode of a file or a folder.
func modeOf(info fs.FileInfo) string {
	bits := uint64(info.Mode().Perm())
	for special, bit := range specialBits {
		if info.Mode()&special != 0 {
			bits |= bit
		}
	}
	if bits == uint64(usualMode(info.IsDir())) || info.IsDir() && runtime.GOOS == "windows" {
		return ""
	}
	return fmt.Sprintf("%o", bits)
}

// setMode gives a file or a folder that was laid out its mode.
func (f File) setMode(root *os.Root) error {
	if f.Removed || f.Link != "" {
		return nil
	}
	if f.Mode == "" {
		return root.Chmod(f.Name, usualMode(f.Folder))
	}
	bits, err := strconv.ParseUint(f.Mode, 8, 12)
	if err != nil {
		return fmt.Errorf("%q is no mode", f.Mode)
	}
	mode := fs.FileMode(bits).Perm()
	for special, bit := range specialBits {
		if bits&bit != 0 {
			mode |= special
		}
	}
	return root.Chmod(f.Name, mode)
}
