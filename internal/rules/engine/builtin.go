package engine

import (
	"cmp"
	"errors"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/skillcheck/skillcheck/internal/rules/pack"
	"github.com/skillcheck/skillcheck/internal/text/source"
	"github.com/skillcheck/skillcheck/rulepacks"
)

// builtinPacks maps a name to the function that parses that pack once.
var builtinPacks sync.Map

func parseBuiltin(name string) (*pack.Pack, error) {
	parse, _ := builtinPacks.LoadOrStore(name, sync.OnceValues(func() (*pack.Pack, error) {
		raw, err := rulepacks.FS.ReadFile(name + ".toml")
		if err != nil {
			return nil, err
		}
		return pack.ParseBuiltin(source.New("<built-in>/"+name+".toml", raw))
	}))
	return parse.(func() (*pack.Pack, error))()
}

// IsBuiltinRule reports whether a built-in pack has a rule, whether or not that pack is loaded.
func IsBuiltinRule(id string) bool {
	packName, name, _ := strings.Cut(id, "/")
	pk, err := parseBuiltin(packName)
	return err == nil && slices.ContainsFunc(pk.Rules, func(rule *pack.Rule) bool { return rule.Text == name })
}

func builtinPack(ref pack.Name) (*pack.Pack, error) {
	pk, err := parseBuiltin(ref.Text)
	if errors.Is(err, fs.ErrNotExist) {
		names, _ := fs.Glob(rulepacks.FS, "*.toml") // The pattern is valid.
		for i, name := range names {
			names[i] = strings.TrimSuffix(name, ".toml")
		}
		hint := cmp.Or(source.DidYouMean(ref.Text, names), "; a pack of your own is named by its path, as in ./"+ref.Text+".toml")
		return nil, mistake(ref, "no built-in pack is named %q%s", ref.Text, hint)
	}
	return pk, err
}
