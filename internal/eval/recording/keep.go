package recording

import (
	"path"
	"slices"
	"strings"
	"unicode/utf8"
)

// The limits on what a recording keeps, since it is committed.
const (
	maxFileBytes   = 1 << 20
	maxAllBytes    = 4 << 20
	maxCachedNames = 200 // in one cache folder
)

// Redacted returns the files as a recording keeps them: within its limits, and with each
// name and text passed through hide. What is not text is kept only if hide finds nothing in it.
func (files Files) Redacted(hide func(string) string) Files {
	kept, room := files.withinLimits(), maxAllUnpacked
	for i, f := range kept {
		content, allowed := []byte(f.content()), max(min(room, maxUnpacked), 0)
		in := inspector{hide: hide, room: allowed}
		switch isPacked := in.opener(content) != nil; {
		case f.Bytes == nil && !isPacked, in.isClean(content):
		case isPacked: // It may pass for text, as a PDF can, but redaction would not reach into it.
			kept[i].Bytes, kept[i].Omitted = nil, !f.Binary
		default:
			kept[i].Bytes, kept[i].Omitted = nil, !f.Binary && hide(f.text()) == f.text()
		}
		room -= allowed - in.room
		if kept[i].Omitted {
			kept[i].Lines = nil
		}
		kept[i] = kept[i].hiddenByName(hide)
	}
	return kept.Rewritten(hide)
}

// Texts returns the text of each file that a recording would keep.
func (files Files) Texts() []string {
	var texts []string
	for _, f := range files.withinLimits() {
		texts = append(texts, strings.Join(f.Lines, "\n"))
	}
	return texts
}

// hiddenByName judges a file of one line together with its name, which may be all that shows it to be a password.
func (f File) hiddenByName(hide func(string) string) File {
	if len(f.Lines) == 0 || len(f.Lines) > 2 || len(f.Lines) == 2 && f.Lines[1] != "" {
		return f
	}
	stem, _, _ := strings.Cut(strings.TrimPrefix(path.Base(f.Name), "."), ".")
	lead := stem + ": "
	if line, ok := strings.CutPrefix(hide(lead+hide(f.Lines[0])), lead); ok && line != f.Lines[0] {
		f.Lines, f.Bytes = append([]string{line}, f.Lines[1:]...), nil
	}
	return f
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
		case !utf8.ValidString(f.Name) && !f.Removed: // JSON cannot spell its name.
			f.Lines, f.Bytes, f.Omitted = nil, nil, true
		case hasContent && (f.Size > maxFileBytes || total+f.Size > maxAllBytes):
			f.Lines, f.Bytes, f.Omitted = nil, nil, true
		case hasContent:
			total += f.Size
		}
		kept = append(kept, f)
	}
	return slices.CompactFunc(kept, func(a, b File) bool { return a.Name == b.Name })
}
