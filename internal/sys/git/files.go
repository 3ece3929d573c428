package git

import (
	"bytes"
	"context"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// A File is a file as a commit has it.
type File struct {
	Content    []byte
	Executable bool
}

// The modes of a tree's entries.
const (
	modeExecutable = "100755"
	modeLink       = "120000"
	modeSubmodule  = "160000"
)

// Files returns the wanted files under a folder of a commit, by their paths from that folder, which
// is given from the root. Links are followed inside the commit. No filter runs, so a file that has
// one comes from the working tree through read, and is an error if it differs there.
func (l *Local) Files(
	ctx context.Context, commit, dir string, wanted func(name string) bool, read func(path string) ([]byte, error),
) (map[string]File, error) {
	r := &treeReader{Local: l, commit: commit, wanted: wanted, read: read, files: map[string]File{}}
	autoCRLF, _ := l.Run(ctx, "config", "--type=bool", "core.autocrlf") // It fails if that is unset, or is "input".
	r.convertsLineEnds = strings.TrimSpace(autoCRLF) == "true"
	_, err := r.add(ctx, dir, "", nil)
	return r.files, err
}

type treeReader struct {
	*Local
	commit string
	wanted func(name string) bool
	read   func(path string) ([]byte, error)
	files  map[string]File
	// convertsLineEnds is set if git does that for every text.
	convertsLineEnds bool
}

// add reads what is at or under a path, and files it under a name. The links are those that led there.
func (r *treeReader) add(ctx context.Context, at, name string, links []string) (found bool, err error) {
	entries, err := r.List(ctx, "--literal-pathspecs", "ls-tree", "-r", "-z", "--full-tree", r.commit, "--", at)
	if err != nil {
		return false, err
	}
	for _, entry := range entries {
		file, mode, id := parseEntry(entry)
		below := file
		if at != "." {
			below = strings.TrimPrefix(strings.TrimPrefix(file, at), "/")
		}
		if err := r.addEntry(ctx, file, path.Join(name, below), mode, id, links); err != nil {
			return false, err
		}
	}
	return len(entries) > 0, nil
}

func (r *treeReader) addEntry(ctx context.Context, file, name, mode, id string, links []string) error {
	if !r.wanted(name) || slices.Contains(links, file) {
		return nil
	}
	if mode == modeSubmodule {
		return fmt.Errorf("%s is a submodule, whose files the commit does not hold", file)
	}
	content, err := r.Run(ctx, "cat-file", "blob", id)
	if err != nil {
		return err
	}
	if mode == modeLink {
		return r.follow(ctx, file, content, name, links)
	}
	checkedOut, err := r.asCheckedOut(ctx, file, content)
	r.files[name] = File{Content: checkedOut, Executable: mode == modeExecutable}
	return err
}

func (r *treeReader) follow(ctx context.Context, link, target, name string, links []string) error {
	end := path.Join(path.Dir(link), target)
	if !path.IsAbs(target) && filepath.IsLocal(end) {
		found, err := r.add(ctx, end, name, append(slices.Clip(links), link))
		if found || err != nil {
			return err
		}
	}
	return fmt.Errorf("the link %s leads to %s, which the commit does not hold", link, target)
}

// asCheckedOut returns a file's content as a checkout would give it.
func (r *treeReader) asCheckedOut(ctx context.Context, file, stored string) ([]byte, error) {
	attributes, err := r.List(ctx, "check-attr", "-z", "filter", "text", "eol", "ident", "working-tree-encoding", "--", file)
	if err != nil {
		return nil, err
	}
	set := map[string]string{}
	for answer := range slices.Chunk(attributes, 3) { // The file, the attribute and its value.
		if value := answer[len(answer)-1]; value != "unspecified" && value != "unset" {
			set[answer[1]] = value
		}
	}
	switch {
	case set["filter"] != "":
		return r.asFiltered(ctx, file, stored, set["filter"])
	case set["ident"] != "" || set["working-tree-encoding"] != "":
		converted, err := r.Run(ctx, "cat-file", "--filters", r.commit+":"+file) // It runs no program, since the file has no filter.
		return []byte(converted), err
	case len(set) > 0 || r.convertsLineEnds:
		return r.withPresentLineEnds(file, stored), nil
	}
	return []byte(stored), nil
}

// withPresentLineEnds gives a text the line ends that it has in the working tree. Where git converts them, they are no edit.
func (r *treeReader) withPresentLineEnds(file, stored string) []byte {
	present, _ := r.read(filepath.Join(r.dir, file)) // One that is gone has none.
	isConverted := !strings.ContainsAny(stored, "\r\x00")
	if isConverted && bytes.Contains(present, []byte("\r\n")) {
		return []byte(strings.ReplaceAll(stored, "\n", "\r\n"))
	}
	return []byte(stored)
}

// asFiltered returns a file's content as its filter, such as Git LFS, would give it.
func (r *treeReader) asFiltered(ctx context.Context, file, stored, filter string) ([]byte, error) {
	changed, err := r.List(ctx, "--literal-pathspecs", "diff-index", "--name-only", "-z", r.commit, "--", file)
	if err != nil {
		return nil, err
	}
	present, err := r.read(filepath.Join(r.dir, file))
	if len(changed) > 0 && string(present) != stored {
		return nil, fmt.Errorf("%s has changed, and only the git filter %q could give its earlier content; "+
			"if it was merely touched, run git status", file, filter)
	}
	return present, err
}
