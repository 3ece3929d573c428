package rulebook

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/skillcheck/skillcheck/internal/config"
	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/rules/pack"
	"github.com/skillcheck/skillcheck/internal/sys/project"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

//go:embed starter.toml
var starter string

// Init writes a starter pack to path, or to path.toml, and names it after the file.
func Init(ctx context.Context, p *project.Project, path string, force bool) (*result.Written, error) {
	path = strings.TrimSuffix(path, ".toml")
	name := filepath.Base(path)
	file, err := p.AnyCase(p.Display(p.Abs(path + ".toml")))
	if err != nil {
		return nil, err
	}
	next := fmt.Sprintf("Run its examples: skillcheck pack test %[1]s\n"+
		"Use it: skillcheck lint --pack %[1]s, or put extends = [%[1]q] in %[2]s", file, config.FileName)
	if config.IsFile(file) {
		name = "project"
		next = "Run its examples: skillcheck pack test\nskillcheck lint uses it from now on."
	}
	text := strings.Replace(starter, `"NAME"`, strconv.Quote(name), 1)
	if _, err := pack.Parse(source.FromString(file, text)); err != nil {
		return nil, fmt.Errorf("%q cannot name a pack; use letters, digits and hyphens", name)
	}
	change := project.Create(file, []byte(text))
	if force {
		change = project.Overwrite(file, []byte(text))
	}
	err = p.Write(ctx, change)
	if errors.Is(err, fs.ErrExist) {
		return nil, fmt.Errorf("%s exists; --force replaces it", file)
	}
	return &result.Written{Version: result.Version, Files: []string{file}, Next: next}, err
}
