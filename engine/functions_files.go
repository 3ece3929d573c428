package engine

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/skillcheck/skillcheck/internal/rules/expression"
	"github.com/skillcheck/skillcheck/internal/text/glob"
)

func fileFunctions() []*expression.Function {
	name, glob := param[string]("name"), param[string]("glob")
	glob.Prepare = checkGlob
	return []*expression.Function{
		function("fileExists", "Whether a file or folder has that name, or else a file matches it as a glob.",
			func(c call) (bool, error) {
				names, err := c.matching(c.text(0))
				return len(names) > 0, err
			}, name),
		function("maxBytes", "Whether the file, or each that matches the glob, has at most `limit` bytes. "+
			"A named file that is missing does not.",
			maxBytes, name, param[int]("limit")),
		function("glob", "The names of the files that match, sorted. `*` stops at a slash and `**` does not.",
			func(c call) ([]string, error) { return c.matching(c.text(0)) }, glob),
		function("fileSize", "The size of a file in bytes.",
			func(c call) (int, error) {
				files, err := c.files()
				if err != nil {
					return 0, err
				}
				size, err := files.Size(c.text(0))
				return int(size), err
			}, name),
		function("fileText", "The content of a text file.", fileText, name),
		jsonFunction(),
	}
}

func fileText(c call) (string, error) {
	file, err := c.textFile(c.text(0))
	if err != nil {
		return "", err
	}
	subject := c.Subject.(*Subject)
	subject.texts = append(subject.texts, file)
	return file.Text, nil
}

// textFile returns a text file, if the rule may see it.
func (c call) textFile(name string) (*File, error) {
	if _, err := c.files(); err != nil {
		return nil, err
	}
	file, err := c.Subject.(*Subject).read(name)
	if err == nil && file == nil {
		return nil, fmt.Errorf("%s is not a text file", name)
	}
	return file, err
}

func checkGlob(pattern any) (any, error) { return pattern, glob.Check(pattern.(string)) }

func isGlob(name string) bool { return strings.ContainsAny(name, "*?[{") }

func (c call) files() (Files, error) {
	subject := c.Subject.(*Subject)
	if subject.Files == nil {
		return nil, fmt.Errorf("there are no files to look at in the scope %s", subject.Scope)
	}
	return subject.Files, nil
}

// matching returns the name itself if something has it, and else what it matches as a glob.
func (c call) matching(name string) ([]string, error) {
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
	}
	if !isGlob(name) || glob.Check(name) != nil {
		return nil, nil
	}
	return files.Glob(name)
}

func maxBytes(c call) (bool, error) {
	names, err := c.matching(c.text(0))
	if err != nil {
		return false, err
	}
	for _, name := range names {
		if size, err := c.Subject.(*Subject).Files.Size(name); err != nil || size > int64(c.number(1)) {
			return false, err
		}
	}
	return len(names) > 0 || isGlob(c.text(0)), nil
}
