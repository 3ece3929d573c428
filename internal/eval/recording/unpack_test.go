package recording

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/ascii85"
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/skillcheck/skillcheck/internal/text/redact"
)

func through[W io.WriteCloser](open func(io.Writer) W, content string) string {
	var out bytes.Buffer
	w := open(&out)
	_, _ = io.WriteString(w, content)
	_ = w.Close()
	return out.String()
}

// padded makes a text long enough to be compressed, and not stored as it is.
func padded(text string) string { return text + strings.Repeat(" ", 500) }

func deflated(text string) string { return through(zlib.NewWriter, padded(text)) }

func zipped(header zip.FileHeader, content string) string {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	header.Method = zip.Deflate
	entry, _ := archive.CreateHeader(&header)
	_, _ = io.WriteString(entry, content)
	_ = archive.Close()
	return out.String()
}

func zipOf(name, content string) string { return zipped(zip.FileHeader{Name: name}, content) }

func tarOf(content string) string {
	return through(func(w io.Writer) *tar.Writer {
		archive := tar.NewWriter(w)
		_ = archive.WriteHeader(&tar.Header{Name: "a", Size: int64(len(content))})
		return archive
	}, content)
}

func pdfStream(dictionary, data string) string {
	return "1 0 obj\n<< " + dictionary + " >>\nstream\n" + data + "\nendstream\nendobj\n"
}

func flatePDF(streams ...string) string {
	pdf := "%PDF-1.7\n"
	for _, stream := range streams {
		pdf += pdfStream("/Filter /FlateDecode", deflated(stream))
	}
	return pdf
}

// isKept reports whether a file comes back exactly. If not, nothing of it may be in the recording.
func isKept(t *testing.T, content string) bool {
	t.Helper()
	workspace := t.TempDir()
	must(t, os.WriteFile(filepath.Join(workspace, "f"), []byte(content), 0o600))
	f := recorded(t, workspace, "f")[0]
	if f.content() != content && (f.content() != "" || !f.lacksContent()) {
		t.Errorf("the recording has %.40q", f.content())
	}
	return f.content() == content
}

func TestAPackedFileIsKeptUnlessItHoldsASecret(t *testing.T) {
	const shifted = "begincmap 1 beginbfrange <0001> <001A> <0061> endbfrange"
	for name, pack := range map[string]func(word string) string{
		"xlsx":           func(w string) string { return zipOf("xl/sharedStrings.xml", padded("<si><t>"+w+"</t></si>")) },
		"docx in runs":   func(w string) string { return zipOf("word/document.xml", "<w:t>"+w[:3]+"</w:t><w:t>"+w[3:]+"</w:t>") },
		"entry's name":   func(w string) string { return zipOf(w, "") },
		"nested zip":     func(w string) string { return zipOf("in.zip", zipOf("a", padded(w))) },
		"zip in program": func(w string) string { return "#!/bin/sh\n" + zipOf("a", padded(w)) },
		"zip in tgz":     func(w string) string { return through(gzip.NewWriter, tarOf(zipOf("a", padded(w)))) },
		"PDF":            func(w string) string { return flatePDF("BT (" + w + ") Tj ET") },
		"PDF in a zip":   func(w string) string { return zipOf("a.pdf", flatePDF(w)) },
		"zip in a PDF":   func(w string) string { return flatePDF(zipOf("a", padded(w))) },
		"kerned PDF":     func(w string) string { return flatePDF("BT [(" + w[:3] + ") -20 (" + w[3:] + ")] TJ ET") },
		"PDF in a font's codes": func(w string) string {
			codes := ""
			for _, letter := range w {
				codes += fmt.Sprintf("<%04X> Tj 5 0 Td ", letter-'a'+1)
			}
			return flatePDF("BT "+codes+"ET", shifted)
		},
		"PDF that is all text": func(w string) string {
			data := through(ascii85.NewEncoder, deflated(w)) + "~>"
			return "%PDF-1.3\n" + pdfStream("/Filter [ /ASCII85Decode /FlateDecode ]", data)
		},
		"PNG": func(w string) string {
			data := "Comment\x00\x00" + deflated(w)
			return pngStart + string(binary.BigEndian.AppendUint32(nil, uint32(len(data)))) + "zTXt" + data + "crc."
		},
	} {
		t.Run(name, func(t *testing.T) {
			if clean, secret := isKept(t, pack("public")), isKept(t, pack("secret")); !clean || secret {
				t.Errorf("kept: %t if clean, and %t with a secret", clean, secret)
			}
		})
	}
}

func TestWhatCannotBeSearchedIsNotKept(t *testing.T) {
	deep := "a"
	for range maxNesting + 1 {
		deep = zipOf("a", deep)
	}
	for name, content := range map[string]string{
		"encrypted zip":  zipped(zip.FileHeader{Name: "a", Flags: 1}, "a"),
		"unlisted entry": zipOf("a", "a") + zipOf("b", "b"),
		"cut zip":        zipOf("a", "a")[:40],
		"xz in a zip":    zipOf("a", "\xfd7zXZ\x00"),
		"key in DER":     "\x30\x08\x02\x01\x00\x04\x03\xfa\x91\x07",
		"too deep":       deep,
		"too large":      through(gzip.NewWriter, strings.Repeat("a", maxUnpacked+1)),
		"encrypted PDF":  flatePDF("a") + "trailer << /Encrypt 2 0 R >>",
		"unknown filter": "%PDF-1.7\n" + pdfStream("/Filter /LZWDecode", "a"),
		"distant filter": "%PDF-1.7\n" + pdfStream("/Filter 2 0 R", "a"),
	} {
		if isKept(t, content) {
			t.Errorf("%s is kept", name)
		}
	}
}

func FuzzInspector(f *testing.F) {
	f.Add(zipOf("a", tarOf("a")))
	f.Add(pngStart + "\x00\x00\x00\x03iTXt\x00\x01\x00crc.")
	f.Add("%PDF-" + pdfStream("", `[(a\051\n) <41>] TJ`) + pdfStream("", "begincmap beginbfrange <01> <02> [<41> <42>] endbfrange"))
	f.Fuzz(func(_ *testing.T, content string) {
		(&inspector{hide: func(text string) string { return text }, room: 1 << 20}).isClean([]byte(content))
	})
}

func TestAPasswordIsFoundByANameThatIsNotPlainlyBesideIt(t *testing.T) {
	database := func(column string) string {
		return sqliteStart + "CREATE TABLE users (id INTEGER,\n  \"" + column + "\" TEXT)\x00\x00\x01annhunter22"
	}
	mask := func(text string) string { return redact.Mask(text) }
	for content, holdsPassword := range map[string]bool{
		database("password"): true, database("密码"): true, database("nickname"): false,
		"\xc3\xdc\xc2\xeb: hunter22\n\n": true, "\xd0\xd5\xc3\xfb: hunter22\n\n": false,
	} {
		workspace := t.TempDir()
		must(t, os.WriteFile(filepath.Join(workspace, "f"), []byte(content), 0o600))
		files, err := Capture(workspace, []string{"f"}, nil)
		must(t, err)
		if kept := files.Redacted(mask)[0].content(); strings.Contains(kept, "hunter22") == holdsPassword {
			t.Errorf("%q is kept as %q", content, kept)
		}
	}
}
