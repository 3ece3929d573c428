package recording

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/skillcheck/skillcheck/internal/text/glob"
	"github.com/skillcheck/skillcheck/internal/text/redact"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// A View shows one assertion the files that an agent wrote, and notes whether it was
// shown less than there was. It implements engine.Files.
type View struct {
	Files Files
	// Workspace is the agent's folder, while that exists. Content that Files lacks is read there.
	Workspace string
	// Redacted reports that names and texts may have been hidden.
	Redacted bool
	// Unlisted, if set, holds what a sparse recording may have left out.
	Unlisted *Unlisted
	// About is the name or glob that the assertion is about, or "". It lists other names only for its message.
	About string

	// Gap says why an answer of the view may differ from the truth, or is "".
	Gap string
	// Refused reports that a file was not read, since the recording lacks its content.
	Refused bool
	// Packed says why a text that was read may hold more than it shows, even in a live run, or is "".
	Packed string
	// Guessed says why a word beyond ASCII may be in a text that was read and not be found, or is "".
	Guessed string
}

func (v *View) note(format string, args ...any) { v.Gap = cmp.Or(v.Gap, fmt.Sprintf(format, args...)) }

// NoteNames notes any gap in the list of all names.
func (v *View) NoteNames() {
	v.noteNames(".", func(string) bool { return true })
	v.noteUnlisted("**")
}

// NoteRemovals notes if it is not known which inputs are gone.
func (v *View) NoteRemovals() {
	if v.Unlisted != nil && v.Unlisted.anyChange {
		v.note("%s kept no deletions", sparseRecording)
	}
}

// NoteNamed notes if a name that a command spells out may have been left out.
func (v *View) NoteNamed(name string) {
	if !strings.Contains(name, "*") {
		v.noteUnlisted(name)
	}
}

func (v *View) noteUnlisted(pattern string) {
	if v.Unlisted != nil {
		v.Gap = cmp.Or(v.Gap, v.Unlisted.gapAt(path.Clean(cmp.Or(v.About, pattern))))
	}
}

// noteNames notes the hidden names that may lie on the way to a place or below it, and the
// folders whose names are not kept, if they matter.
func (v *View) noteNames(place string, matters func(folder string) bool) {
	_, isListed := v.index(place)
	mayBeThere := func(folder string) bool { return liesIn(folder, place) || !isListed && liesIn(place, folder) }
	for _, f := range v.Files {
		if f.Folder && f.Omitted && matters(f.Name) {
			v.note("the recording does not list the many files in %s", f.Name)
		} else if v.Redacted && redact.IsMarked(f.Name) && mayBeThere(legibleFolder(f.Name)) {
			v.note("the recording has the name %s redacted", f.Name)
		}
	}
}

// legibleFolder returns the deepest folder above a redacted name that has its true name, which may be ".".
func legibleFolder(name string) string {
	for redact.IsMarked(name) {
		name = path.Dir(name)
	}
	return name
}

// liesIn reports whether a clean name is that of a folder, or lies below it.
func liesIn(name, folder string) bool {
	return folder == "." || strings.HasPrefix(name+"/", folder+"/")
}

// NoteContent notes any file that [Files.LayOut] cannot make again.
func (v *View) NoteContent() {
	for _, f := range v.Files {
		if f.lacksContent() {
			v.note("the recording lacks the content of %s", f.Name)
		}
		if f.Link != "" && strings.HasPrefix(path.Join(path.Dir(f.Name), f.Link), "../") {
			v.note("%s leads out of the workspace, where a recording keeps nothing", f.Name)
		}
	}
}

// NoteRedaction notes any name or text that is redacted.
func (v *View) NoteRedaction() {
	v.noteNames(".", func(string) bool { return true })
	for _, f := range v.Files {
		v.noteText(f)
	}
}

// Partial returns the names of the files and folders that are not kept whole, and of the links,
// which may lead to one. For a redacted name it has the folder above, which may be ".".
func (v *View) Partial() (names []string) {
	for _, f := range v.Files {
		alone := View{Redacted: v.Redacted}
		alone.noteText(f)
		if redact.IsMarked(f.Name) {
			names = append(names, legibleFolder(f.Name))
		} else if alone.Gap != "" || f.lacksContent() || f.Link != "" {
			names = append(names, f.Name)
		}
	}
	return names
}

func (v *View) noteText(f File) {
	if v.Redacted && (redact.IsMarked(f.Link) || slices.ContainsFunc(f.Lines, redact.IsMarked)) {
		v.note("the recording has a part of %s redacted", f.Name)
	}
	if f.inexact {
		v.note("%s did not keep the line ends or the encoding of %s", sparseRecording, f.Name)
	}
}

// Glob returns the names of the files and links that match a pattern. It enters a cache
// folder, such as node_modules, only if the pattern spells out the name of one.
func (v *View) Glob(pattern string) ([]string, error) {
	if err := glob.Check(pattern); err != nil {
		return nil, err
	}
	pattern, err := local(pattern)
	if err != nil {
		return nil, err
	}
	place := pattern
	if folder, rest := doublestar.SplitPattern(pattern); !glob.IsLiteral(pattern) {
		place = folder
		if link, _ := v.linkAbove(folder); link != nil {
			return v.globBehindLink(folder, rest)
		}
	}
	v.noteUnlisted(pattern)
	wantsCaches := cacheOf(pattern) != ""
	v.noteNames(place, func(string) bool { return wantsCaches })
	return v.Files.names(func(f File) bool {
		return (f.isWork() || wantsCaches && !f.Removed && !f.Folder) && doublestar.MatchUnvalidated(pattern, f.Name)
	}), nil
}

// globBehindLink matches a pattern in a folder that is reached through a link.
func (v *View) globBehindLink(folder, pattern string) ([]string, error) {
	target, err := v.find(folder)
	if err != nil {
		return nil, err
	}
	names, err := v.Glob(path.Join(target.Name, pattern))
	for i, name := range names {
		names[i] = path.Join(folder, strings.TrimPrefix(name, target.Name+"/"))
	}
	return names, err
}

// Size returns the size of a file, or 0 for a folder.
func (v *View) Size(name string) (int64, error) {
	f, err := v.find(name)
	return f.Size, err
}

// Read returns a text file, or nil for a binary one.
func (v *View) Read(name string) (*source.File, error) {
	f, err := v.find(name)
	if err == nil && f.Omitted && v.Workspace != "" {
		f, err = f.loaded(v.Workspace)
	}
	switch {
	case err != nil:
		return nil, err
	case f.Folder:
		return nil, fmt.Errorf("%s is a folder; for the files in it, write %s/**", name, path.Clean(name))
	case f.Binary:
		return nil, nil
	case f.Omitted && v.Workspace != "":
		return nil, fmt.Errorf("%s is too large to be read as text, or is no regular file", name)
	case f.Omitted:
		v.Refused = true
		return nil, fmt.Errorf("the recording lacks the content of %s; check it live or with --replay", name)
	}
	v.noteText(f)
	content := f.content()
	if strings.HasPrefix(content, pdfStart) {
		v.Packed = cmp.Or(v.Packed, name+" is a PDF, whose text is packed; check it with a command such as pdftotext")
	}
	file := source.FromString(path.Clean(name), content)
	if file.EncodingIsGuessed() {
		v.Guessed = cmp.Or(v.Guessed, name+" is not UTF-8, and its encoding can only be guessed; have the skill write UTF-8")
	}
	return file, nil
}

// find returns what a name leads to, through any links that the agent made.
func (v *View) find(asked string) (File, error) {
	name, err := local(asked)
	if err != nil {
		return File{}, err
	}
	const maxLinks = 40
	for links := 0; links <= maxLinks; links++ {
		link, rest := v.linkAbove(name)
		if link == nil {
			return v.entry(asked, name, links > 0)
		}
		name = path.Join(path.Dir(link.Name), link.Link, rest)
		if path.IsAbs(link.Link) || !filepath.IsLocal(name) {
			return File{}, fmt.Errorf("%s is a link to %s, whose content is not known", link.Name, link.Link)
		}
	}
	return File{}, fmt.Errorf("%s is a link that leads back to itself", asked)
}

// linkAbove returns the link that a name is or lies below, if any, and the rest of the name.
func (v *View) linkAbove(name string) (link *File, rest string) {
	for above := name; above != "."; above = path.Dir(above) {
		if i, found := v.index(above); found && v.Files[i].Link != "" {
			return &v.Files[i], name[len(above):]
		}
	}
	return nil, ""
}

func (v *View) entry(asked, name string, throughLink bool) (File, error) {
	if i, found := v.index(name); found && !v.Files[i].Removed && !v.Files[i].ModeOnly {
		return v.Files[i], nil
	}
	i, _ := v.index(name + "/")
	for ; i < len(v.Files) && strings.HasPrefix(v.Files[i].Name, name+"/"); i++ {
		if !v.Files[i].Removed && !v.Files[i].ModeOnly {
			return File{Name: name, Folder: true}, nil
		}
	}
	if name == "." {
		return File{Name: name, Folder: true}, nil
	}
	if throughLink {
		return File{}, fmt.Errorf("%s leads to %s, which the agent did not write", asked, name)
	}
	v.noteNames(name, func(folder string) bool { return strings.HasPrefix(name, folder+"/") })
	v.noteUnlisted(name)
	return File{}, &fs.PathError{Op: "find", Path: name, Err: fs.ErrNotExist}
}

func (v *View) index(name string) (int, bool) {
	return slices.BinarySearchFunc(v.Files, name, func(f File, name string) int { return cmp.Compare(f.Name, name) })
}

// local cleans a name or a glob, and refuses one that leaves the workspace, where nothing is watched.
func local(name string) (string, error) {
	clean := path.Clean(name)
	if path.IsAbs(clean) || clean == ".." || strings.HasPrefix(clean, "../") {
		return "", fmt.Errorf("%s lies outside the workspace, so it is not known what the agent wrote there", name)
	}
	return clean, nil
}
