package engine

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/skillcheck/skillcheck/internal/rules/expression"
	"github.com/skillcheck/skillcheck/internal/text/glob"
)

func fileFunctions() []*expression.Function {
	name, glob := NewParam[string]("name"), NewParam[string]("glob")
	glob.Prepare = checkGlob
	return []*expression.Function{
		NewFunction("fileExists", "Whether a file or folder has that name, or else a file matches it as a glob.",
			func(c Call) (bool, error) {
				names, err := c.matching(c.Text(0))
				return len(names) > 0, err
			}, name),
		NewFunction("maxBytes", "Whether the file, or each that matches the glob, has at most `limit` bytes. "+
			"A named file that is missing does not.",
			maxBytes, name, NewParam[int]("limit")),
		NewFunction("glob", "The names of the files that match, sorted. `*` stops at a slash and `**` does not.",
			func(c Call) ([]string, error) { return c.matching(c.Text(0)) }, glob),
		NewFunction("dirs", "The names of the folders that match, sorted.", dirs, glob),
		NewFunction("fileSize", "The size of a file in bytes.",
			func(c Call) (int, error) {
				files, err := c.files()
				if err != nil {
					return 0, err
				}
				size, err := files.Size(c.Text(0))
				return int(size), err
			}, name),
		NewFunction("fileText", "The content of a text file.", fileText, name),
		NewFunction("joinPath", "A name that starts at a folder, as one name without any `.` or `..` that can be resolved.",
			func(c Call) (string, error) { return path.Join(c.Text(0), c.Text(1)), nil }, NewParam[string]("folder"), name),
		reachFunction(),
		jsonFunction(),
	}
}

func dirs(c Call) ([]string, error) {
	files, err := c.files()
	if err != nil {
		return nil, err
	}
	return files.Glob(strings.TrimSuffix(c.Text(0), "/") + "/")
}

func fileText(c Call) (string, error) {
	file, err := c.textFile(c.Text(0))
	if err != nil {
		return "", err
	}
	return file.Text, nil
}

// textFile returns a text file, if the rule may see it.
func (c Call) textFile(name string) (*File, error) {
	if _, err := c.files(); err != nil {
		return nil, err
	}
	file, err := c.Subject().Read(name)
	if err == nil && file == nil {
		return nil, fmt.Errorf("%s is not a text file", name)
	}
	return file, err
}

func checkGlob(pattern any) (any, error) { return pattern, glob.Check(pattern.(string)) }

func isGlob(name string) bool { return strings.ContainsAny(name, "*?[{") }

func (c Call) files() (Files, error) {
	subject := c.Subject()
	if subject.Files == nil {
		return nil, fmt.Errorf("there are no files to look at in the scope %s", subject.Scope)
	}
	return subject.Files, nil
}

// matching returns the name itself if something has it, and else what it matches as a glob.
func (c Call) matching(name string) ([]string, error) {
	files, err := c.files()
	if err != nil || name == "" {
		return nil, err
	}
	if !strings.Contains(name, "*") {
		_, err := files.Size(name)
		if err == nil {
			return []string{name}, nil
		}
		if !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		if isInFolderNamedSo(files, name) {
			return nil, nil
		}
	}
	if !isGlob(name) || glob.Check(name) != nil {
		return nil, nil
	}
	return files.Glob(name)
}

// isInFolderNamedSo reports whether all that looks like a glob in a name is the name of a folder, as in "[id]/page.md".
func isInFolderNamedSo(files Files, name string) bool {
	for dir := path.Dir(name); isGlob(dir) && !isGlob(strings.TrimPrefix(path.Clean(name), dir)); dir = path.Dir(dir) {
		if _, err := files.Size(dir); err == nil {
			return true
		}
	}
	return false
}

func maxBytes(c Call) (bool, error) {
	names, err := c.matching(c.Text(0))
	if err != nil {
		return false, err
	}
	for _, name := range names {
		if size, err := c.Subject().Files.Size(name); err != nil || size > int64(c.Number(1)) {
			return false, err
		}
	}
	return len(names) > 0 || isGlob(c.Text(0)), nil
}
