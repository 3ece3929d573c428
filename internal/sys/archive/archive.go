// Package archive reads a zip file, such as a packaged skill, as a file system. It writes nothing to the disk.
package archive

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// The limits lie well above the 30 MB that an upload of a skill may have.
const (
	// MaxUnpacked is the size in bytes of all the files together.
	MaxUnpacked = 256 << 20
	// MaxEntries counts files and folders.
	MaxEntries = 50_000
	// maxDirectory is the size in bytes of the list of entries, which is in memory before they can be counted.
	maxDirectory = 32 << 20
)

// Files are the files of an archive, as they would be after unpacking it.
type Files struct {
	fs.FS
	// NameEncoding is the encoding that was guessed for the names which are not UTF-8, or "" if all are.
	NameEncoding string
}

// Sub implements [fs.SubFS], so that a folder of an archive is still known to be from one.
func (f *Files) Sub(dir string) (fs.FS, error) {
	inner, err := fs.Sub(f.FS, dir)
	if err != nil {
		return nil, err
	}
	return &Files{FS: inner, NameEncoding: f.NameEncoding}, nil
}

// HasName reports whether a path ends as that of an archive does, in any letter case.
func HasName(name string) bool {
	extension := strings.ToLower(path.Ext(name))
	return extension == ".zip" || extension == ".skill"
}

// HasForeignName reports whether a path ends as that of an archive which [Read] cannot open.
func HasForeignName(name string) bool {
	endsIn := func(suffix string) bool { return strings.HasSuffix(strings.ToLower(name), suffix) }
	return slices.ContainsFunc([]string{".tar", ".tar.gz", ".tgz", ".tar.xz", ".tar.bz2", ".tar.zst", ".7z", ".rar"}, endsIn)
}

// Read returns the files of an archive, which are unpacked from content whenever they are opened.
// It refuses an archive that is damaged, passes a limit, or could unpack to other files than it shows.
func Read(ctx context.Context, content io.ReaderAt, size int64) (*Files, error) {
	reader, err := list(content, size)
	if err != nil {
		return nil, err
	}
	if err := checkSize(reader.File); err != nil {
		return nil, err
	}
	if err := checkLayout(content, reader.File); err != nil {
		return nil, err
	}
	files := &Files{FS: reader}
	files.NameEncoding, err = decodeNames(reader.File)
	if err != nil {
		return nil, err
	}
	reader.File, err = tidy(reader.File) // The reader builds its tree of folders on first use.
	if err != nil {
		return nil, err
	}
	for _, entry := range reader.File {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if err := verify(entry); err != nil {
			return nil, cannotUnpack(entry, err)
		}
	}
	return files, nil
}

func cannotUnpack(entry *zip.File, err error) error {
	return fmt.Errorf("the entry %q cannot be unpacked (%w); make the archive again", entry.Name, err)
}

// Holds reports whether an archive that can be listed has a file with some base name, in any letter case.
func Holds(content io.ReaderAt, size int64, base string) bool {
	reader, err := list(content, size)
	if err != nil {
		return false
	}
	for _, entry := range reader.File {
		if strings.EqualFold(path.Base(withSlashes(entry.Name)), base) {
			return true
		}
	}
	return false
}

var errLongDirectory = fmt.Errorf("its list of entries is over the limit of %d MiB", maxDirectory>>20)

func list(content io.ReaderAt, size int64) (*zip.Reader, error) {
	metered := &meter{ReaderAt: content, isOn: true}
	reader, err := zip.NewReader(metered, size)
	metered.isOn = false
	switch {
	case errors.Is(err, errLongDirectory):
		return nil, err
	case err != nil && !errors.Is(err, zip.ErrInsecurePath): // The check of names says which one.
		return nil, fmt.Errorf("it is no zip archive, or is cut short (%w)", err)
	}
	return reader, nil
}

// A meter ends the reading of the list of entries at [maxDirectory].
type meter struct {
	io.ReaderAt
	isOn bool
	read int
}

func (m *meter) ReadAt(buffer []byte, offset int64) (int, error) {
	if m.isOn {
		m.read += len(buffer)
		if m.read > maxDirectory {
			return 0, errLongDirectory
		}
	}
	return m.ReaderAt.ReadAt(buffer, offset)
}

// checkSize may trust the declared sizes, since the reader of an entry fails when it passes its own.
func checkSize(entries []*zip.File) error {
	if len(entries) > MaxEntries {
		return fmt.Errorf("it has %d entries, and the limit is %d", len(entries), MaxEntries)
	}
	left := uint64(MaxUnpacked)
	for _, entry := range entries {
		if entry.UncompressedSize64 > left {
			return fmt.Errorf("with the entry %q it unpacks to more than the limit of %d MiB", entry.Name, MaxUnpacked>>20)
		}
		left -= entry.UncompressedSize64
	}
	return nil
}

// verify unpacks an entry for its checksum, which a rule that reads only its start would never reach.
func verify(entry *zip.File) error {
	const encryptedFlag = 1
	if entry.Flags&encryptedFlag != 0 {
		return errors.New("it is encrypted")
	}
	content, err := entry.Open()
	if err != nil {
		return err
	}
	defer content.Close()
	_, err = io.Copy(io.Discard, content) //nolint:gosec // checkSize has bounded it.
	return err
}
