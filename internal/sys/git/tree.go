package git

import (
	"context"
	"io/fs"
	"slices"
	"strings"
	"testing/fstest"
)

// Tree returns a commit as a file system, in which a submodule is an empty folder and no filter
// has run. It reads a file or a link when that is first named, so a path must lead through no link.
// It is not safe for concurrent use.
func (l *Local) Tree(ctx context.Context, commit string) (fs.ReadLinkFS, error) {
	entries, err := l.List(ctx, "ls-tree", "-r", "-z", "--full-tree", commit)
	if err != nil {
		return nil, err
	}
	t := &tree{files: fstest.MapFS{}, unread: map[string]string{}}
	t.read = func(id string) (string, error) { return l.Run(ctx, "cat-file", "blob", id) }
	for _, entry := range entries {
		name, mode, id := parseEntry(entry)
		switch mode {
		case modeSubmodule:
			t.files[name] = &fstest.MapFile{Mode: fs.ModeDir}
			continue
		case modeLink:
			t.files[name] = &fstest.MapFile{Mode: fs.ModeSymlink}
		default:
			t.files[name] = &fstest.MapFile{}
		}
		t.unread[name] = id
	}
	return t, nil
}

// parseEntry splits a line of ls-tree.
func parseEntry(entry string) (name, mode, id string) {
	description, name, _ := strings.Cut(entry, "\t")
	fields := strings.Fields(description) // The mode, the type and the id.
	return name, fields[0], fields[2]
}

type tree struct {
	files fstest.MapFS
	// unread holds the ids of the files that have no content yet.
	unread map[string]string
	read   func(id string) (string, error)
}

func (t *tree) Open(name string) (fs.File, error) { return loaded(t, name, t.files.Open) }

func (t *tree) Lstat(name string) (fs.FileInfo, error) { return loaded(t, name, t.files.Lstat) }

func (t *tree) ReadLink(name string) (string, error) { return loaded(t, name, t.files.ReadLink) }

// loaded gives a file its content, and then uses it.
func loaded[T any](t *tree, name string, use func(name string) (T, error)) (none T, err error) {
	if id, isUnread := t.unread[name]; isUnread {
		content, err := t.read(id)
		if err != nil {
			return none, err
		}
		t.files[name].Data = []byte(content)
		delete(t.unread, name)
	}
	return use(name)
}

// A Move is a file that has another path than in a commit. Both are given from the root.
type Move struct{ From, To string }

// Moves returns the files that git finds to have moved between a commit and the index.
func (l *Local) Moves(ctx context.Context, commit string) ([]Move, error) {
	items, err := l.List(ctx, "diff-index", "--cached", "--find-renames", "--diff-filter=R", "--name-status", "-z", commit, "--")
	if err != nil {
		return nil, err
	}
	var moves []Move
	for move := range slices.Chunk(items, 3) { // The status and the two paths.
		moves = append(moves, Move{From: move[1], To: move[2]})
	}
	return moves, nil
}
