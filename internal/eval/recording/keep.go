package recording

import (
	"bytes"
	"slices"
	"strings"
)

// The limits on what a recording keeps, since it is committed.
const (
	maxFileBytes   = 1 << 20
	maxAllBytes    = 4 << 20
	maxCachedNames = 200 // in one cache folder
)

// Redacted returns the files as a recording keeps them: within its limits, and with each
// name and text passed through hide.
func (files Files) Redacted(hide func(string) string) Files {
	kept := files.withinLimits()
	for i, f := range kept {
		if f.Bytes != nil && mayHoldSecret(f.Bytes, hide) {
			kept[i].Bytes, kept[i].Omitted = nil, !f.Binary && hide(f.text()) == f.text()
		}
		if kept[i].Omitted {
			kept[i].Lines = nil
		}
	}
	return kept.Rewritten(hide)
}

func (files Files) withinLimits() Files {
	cached := map[string]int{}
	for _, f := range files {
		cached[cacheOf(f.Name)]++
	}
	kept, total := Files{}, int64(0)
	for _, f := range files {
		hasContent := f.Lines != nil || f.Bytes != nil
		switch cache := cacheOf(f.Name); {
		case cache != "" && cached[cache] > maxCachedNames && !f.Removed:
			f = File{Name: cache, Folder: true, Omitted: true}
		case hasContent && (f.Size > maxFileBytes || total+f.Size > maxAllBytes):
			f.Lines, f.Bytes, f.Omitted = nil, nil, true
		case hasContent:
			total += f.Size
		}
		kept = append(kept, f)
	}
	return slices.CompactFunc(kept, func(a, b File) bool { return a.Name == b.Name })
}

// packed holds the first bytes of the formats that compress text, in which no pattern
// could find a secret: zip and so Office files, gzip, bzip2, xz, zstd, 7z, rar, zlib, PDF and Parquet.
var packed = []string{
	"PK", "\x1f\x8b", "BZh", "\xfd7zXZ", "\x28\xb5\x2f\xfd", "7z\xbc\xaf", "Rar!",
	"\x78\x01", "\x78\x9c", "\x78\xda", "%PDF", "PAR1",
}

func mayHoldSecret(content []byte, hide func(string) string) bool {
	if slices.ContainsFunc(packed, func(start string) bool { return bytes.HasPrefix(content, []byte(start)) }) {
		return true
	}
	// A zero byte may end a text, or be half of a character of UTF-16.
	return slices.ContainsFunc([]string{" ", ""}, func(zero string) bool {
		text := strings.ToValidUTF8(strings.ReplaceAll(string(content), "\x00", zero), " ")
		return hide(text) != text
	})
}
