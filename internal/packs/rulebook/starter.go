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
func Init(ctx context.Context, cfg *config.Config, path string, force bool) (*result.Written, error) {
	p := cfg.Project
	path = strings.TrimSuffix(path, ".toml")
	name := filepath.Base(path)
	file, err := p.AnyCase(p.Display(p.Abs(path + ".toml")))
	if err != nil {
		return nil, err
	}
	next := fmt.Sprintf("Run its examples: skillcheck pack test %[1]s\n"+
		"Use it: skillcheck lint --pack %[1]s, or put extends = [%[1]q] in %[2]s", file, config.FileName)
	text := starter
	if config.IsFile(file) {
		above, err := cfg.Above(file)
		if err != nil {
			return nil, err
		}
		if len(above) > 0 { // With the key, it would replace the configuration above and not build on it.
			text = strings.Replace(text, "extends = [\"recommended\"]\n", "", 1)
		}
		name = "project"
		next = "Run its examples: skillcheck pack test\nskillcheck lint uses it from now on."
	}
	text = strings.Replace(text, `"NAME"`, strconv.Quote(name), 1)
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
