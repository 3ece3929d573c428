package packsync

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/skillcheck/skillcheck/internal/config"
	"github.com/skillcheck/skillcheck/internal/config/lockfile"
	"github.com/skillcheck/skillcheck/internal/text/source"
	"github.com/skillcheck/skillcheck/internal/text/tomltree"
)

// extend plans that skillcheck.toml extends a file, in place of any other in
// the same copy. The rest of its text stays.
func (p *plan) extend(name, file string) error {
	target, entry := p.configPath, strconv.Quote(lockfile.CopyPath(name, file))
	current, err := p.read(target)
	if errors.Is(err, fs.ErrNotExist) {
		current = source.FromString(target, "")
	} else if err != nil {
		return err
	}
	if !hasKnownEncoding(current) {
		return fmt.Errorf("%s is not UTF-8, and saving it could garble its text; convert it to UTF-8 first", target)
	}
	root, err := tomltree.Parse(current)
	if err != nil {
		return err
	}
	implied, err := p.impliedParent()
	if err != nil {
		return err
	}
	start, end := 0, 0
	insert := "extends = [" + strconv.Quote(implied) + ", " + entry + "]\n"
	if extends := root.Fields["extends"]; extends != nil {
		start, _ = extends.Offsets()
		start, end, insert = start+1, start+1, entry
		for _, item := range extends.List {
			start, end = item.Offsets()
			if text, _ := item.Value.(string); strings.HasPrefix(path.Clean(text), lockfile.CopyPath(name, "")+"/") {
				insert = entry
				break
			}
			start, insert = end, ", "+entry
		}
	} else if strings.HasPrefix(current.Text, "#:schema") {
		start = current.Offset(2, 1)
		end = start
	}
	text := current.WithLineEnds(current.Text[:start] + insert + current.Text[end:])
	p.files[target], err = source.Encode(text, current.Encoding)
	return err
}

// impliedParent returns what the configuration builds on while it has no extends key, and so has to keep.
func (p *plan) impliedParent() (string, error) {
	above, err := p.cfg.Above(p.configPath)
	if err != nil || len(above) == 0 {
		return config.DefaultPack, err
	}
	parent, err := filepath.Rel(p.home.Abs(p.dir), above[len(above)-1])
	return filepath.ToSlash(parent), err
}

// hasKnownEncoding reports whether a file is UTF-8, or says what it is with a byte order mark.
func hasKnownEncoding(file *source.File) bool {
	if file.Encoding == source.UTF8 {
		return true
	}
	marks := []string{"\xef\xbb\xbf", "\xff\xfe", "\xfe\xff", "\x00\x00\xfe\xff"}
	isMarked := slices.ContainsFunc(marks, func(mark string) bool { return strings.HasPrefix(file.Raw, mark) })
	return isMarked && strings.HasPrefix(file.Encoding, "utf-")
}
