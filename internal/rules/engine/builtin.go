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

// sharedParams are the built-in parameters that a pack may set and read at once. The list is
// closed, so that a release can add a parameter without taking one of that name from a user's pack.
var sharedParams = []string{
	"any_noun", "broad_tools", "count_drift", "count_window", "credentials", "depth_limit", "description_limit", "extra_fields",
	"field_values", "hidden_instructions", "invisible", "known_fields", "likely_secrets", "listing_budget", "listing_overhead",
	"made_up", "max_body_lines", "max_body_tokens", "max_characters", "max_count", "min_count", "name_limit", "other_fields",
	"other_language", "overlap_similarity", "personal", "placeholder", "placeholder_targets", "placeholder_users", "quantifiers",
	"secret_variables", "size_limit", "spec_fields", "targets", "template_files", "trigger_wording", "vague_names", "versions",
}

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
