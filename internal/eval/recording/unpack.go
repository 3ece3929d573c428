package recording

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/bzip2"
	"compress/gzip"
	"compress/zlib"
	"encoding/asn1"
	"encoding/binary"
	"errors"
	"html"
	"io"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding/simplifiedchinese"

	"github.com/skillcheck/skillcheck/internal/text/source"
)

// The limits on the search for secrets in packed files. A file that passes one is not kept.
const (
	maxNesting     = 4
	maxUnpacked    = 16 << 20 // of one file
	maxAllUnpacked = 64 << 20
)

// An inspector searches a file, and all that is packed in it, for what redaction would hide.
// Each of its methods reports true only if it has read all that it was given and found nothing.
type inspector struct {
	hide func(string) string
	// room is how many more bytes may be unpacked.
	room  int
	depth int
}

const zipEntry = "PK\x03\x04"

// sealed holds the first bytes of the packed or encrypted formats that are not opened: xz, lzma, zstd,
// lz4, compress, 7z, rar, cab, ar, Parquet, Avro, a zip that is split, and the output of openssl and age.
var sealed = []string{
	"\xfd7zXZ", "]\x00\x00", "\x28\xb5\x2f\xfd", "\x04\x22\x4d\x18", "\x1f\x9d", "7z\xbc\xaf", "Rar!", "MSCF\x00", "!<arch>",
	"PAR1", "Obj\x01", "PK\x07\x08", "Salted__", "age-encryption.org",
}

func startsWith(content []byte, starts ...string) bool {
	return slices.ContainsFunc(starts, func(start string) bool { return bytes.HasPrefix(content, []byte(start)) })
}

// opener returns the method that searches what is packed in some content, or nil if nothing is.
func (in *inspector) opener(content []byte) func([]byte) bool {
	const tarMarkAt = 257
	switch {
	case startsWith(content, pdfStart):
		return in.isCleanPDF
	case utf8.Valid(content) && !bytes.Contains(content, []byte{0}):
		return nil
	case startsWith(content[min(tarMarkAt, len(content)):], "ustar"):
		return in.isCleanTar
	case startsWith(content, sealed...), isEncryptedOffice(content), isPrivateKey(content):
		return func([]byte) bool { return false }
	case startsWith(content, "\x1f\x8b"):
		return func(content []byte) bool { return in.isCleanStream(gzip.NewReader(bytes.NewReader(content))) }
	case startsWith(content, "BZh"):
		return func(content []byte) bool { return in.isCleanStream(bzip2.NewReader(bytes.NewReader(content)), nil) }
	case startsWith(content, "\x78\x01", "\x78\x9c", "\x78\xda"):
		return in.isCleanZlib
	case startsWith(content, sqliteStart):
		return in.isCleanSQLite
	case startsWith(content, pngStart):
		return in.isCleanPNG
	case startsWith(content, zipEntry), startsWith(content, "#!", "MZ") && bytes.Contains(content, []byte(zipEntry)):
		return in.isCleanZip // A program may stand before the entries.
	}
	return nil
}

// isEncryptedOffice reports an Office file with a password, which is no longer a zip.
func isEncryptedOffice(content []byte) bool {
	return startsWith(content, "\xd0\xcf\x11\xe0") &&
		bytes.Contains(bytes.ReplaceAll(content, []byte{0}, nil), []byte("EncryptedPackage"))
}

// isPrivateKey reports a key in DER or a store of keys in PKCS #12, by the version with which their sequence starts.
func isPrivateKey(content []byte) bool {
	var sequence asn1.RawValue
	rest, err := asn1.Unmarshal(content, &sequence)
	isSequence := err == nil && len(rest) == 0 && sequence.Tag == asn1.TagSequence
	return isSequence && startsWith(sequence.Bytes, "\x02\x01\x00", "\x02\x01\x01", "\x02\x01\x03")
}

// isClean searches a file as it stands, which covers names, comments and metadata, and then unpacks it.
func (in *inspector) isClean(content []byte) bool {
	if !in.isCleanText(string(content)) {
		return false
	}
	open := in.opener(content)
	if open == nil {
		return true
	}
	in.depth++
	defer func() { in.depth-- }()
	return in.depth <= maxNesting && open(content)
}

func (in *inspector) isCleanText(content string) bool {
	// A zero byte may end a text, or be half of a character of UTF-16.
	readings := slices.Compact([]string{strings.ReplaceAll(content, "\x00", " "), strings.ReplaceAll(content, "\x00", "")})
	if len(readings) == 1 && !utf8.ValidString(content) {
		// A short text gives too little to guess its encoding by, and the patterns know Chinese names.
		chinese, _ := simplifiedchinese.GBK.NewDecoder().String(content) // It replaces what it cannot read.
		readings = append(readings, chinese)
	}
	return !slices.ContainsFunc(readings, func(text string) bool {
		text = strings.ToValidUTF8(text, " ")
		return in.hide(text) != text
	})
}

// read unpacks a stream, if there is room for it.
func (in *inspector) read(r io.Reader) (content []byte, ok bool) {
	content, err := io.ReadAll(io.LimitReader(r, int64(in.room)+1))
	in.room -= len(content)
	return content, err == nil && in.room >= 0
}

// isCleanStream searches one packed file, given the results of opening it.
func (in *inspector) isCleanStream(r io.Reader, err error) bool {
	if err != nil {
		return false
	}
	content, ok := in.read(r)
	if !ok || !in.isClean(content) {
		return false
	}
	text := source.New("", content).Text
	switch {
	case strings.Contains(text, "\x00"):
		return true
	case strings.HasPrefix(text, "<") && !in.isCleanText(withoutMarkup(text)):
		return false
	}
	return text == string(content) || in.isCleanText(text) // It may have had another encoding.
}

var (
	paragraphEnd = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`</(?:\w+:)?(?:p|h|si|c|td|li)>|<(?:\w+:)?(?:br|tab) ?/>`)
	})
	tag = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`<[^<>]*>`) })
)

// withoutMarkup returns XML as it is read, since an Office file cuts a word wherever its style changes.
func withoutMarkup(xml string) string {
	return html.UnescapeString(tag().ReplaceAllLiteralString(paragraphEnd().ReplaceAllLiteralString(xml, "\n"), ""))
}

func (in *inspector) isCleanZlib(content []byte) bool {
	rest := bytes.NewReader(content)
	return in.isCleanStream(zlib.NewReader(rest)) && rest.Len() == 0
}

func (in *inspector) isCleanZip(content []byte) bool {
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		return false
	}
	// An entry that was deleted or replaced may still be there, though the directory no longer lists it.
	unlisted := bytes.Count(content, []byte(zipEntry))
	for _, file := range archive.File {
		const encrypted = 1
		if file.Flags&encrypted != 0 || !in.isCleanStream(file.Open()) {
			return false
		}
		start, _ := file.DataOffset() // The entry has just been read.
		packed := content[min(int(start), len(content)):]
		packed = packed[:min(file.CompressedSize64, uint64(len(packed)))]
		unlisted -= 1 + bytes.Count(packed, []byte(zipEntry))
	}
	return unlisted == 0
}

func (in *inspector) isCleanTar(content []byte) bool {
	rest := bytes.NewReader(content)
	archive := tar.NewReader(rest)
	for {
		_, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return len(bytes.Trim(content[len(content)-rest.Len():], "\x00")) == 0 // Another archive may follow.
		}
		if !in.isCleanStream(archive, err) {
			return false
		}
	}
}

const pngStart = "\x89PNG\r\n\x1a\n"

// isCleanPNG searches the compressed texts of an image. Its pixels are not read.
func (in *inspector) isCleanPNG(content []byte) bool {
	const frame = 12 // A chunk has a length and a type before its data, and a checksum after it.
	for rest := content[len(pngStart):]; len(rest) >= frame; {
		size := uint64(binary.BigEndian.Uint32(rest))
		if size > uint64(len(rest)-frame) {
			return !bytes.Contains(rest, []byte("TXt")) && !bytes.Contains(rest, []byte(zipEntry))
		}
		kind, data := string(rest[4:8]), rest[8:8+size]
		rest = rest[frame+size:]
		_, text, _ := bytes.Cut(data, []byte{0}) // A keyword comes first.
		switch {
		case kind == "zTXt" && len(text) > 0:
			text = text[1:]
		case kind == "iTXt" && startsWith(text, "\x01\x00"):
			fields := bytes.SplitN(text[2:], []byte{0}, 3) // A language and a translated keyword come first.
			text = fields[len(fields)-1]
		default:
			continue
		}
		if !in.isCleanZlib(text) {
			return false
		}
	}
	return true
}
