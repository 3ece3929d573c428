package config

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/skillcheck/skillcheck/internal/text/glob"
)

// Withheld returns a test for the files that no agent or model is given with the skill at a path:
// those that git ignores and that are named like a store of secrets. It takes absolute paths.
func (c *Config) Withheld(skillPath string) (func(file string) bool, error) {
	policy, err := c.Policy(skillPath)
	if err != nil {
		return nil, err
	}
	var params struct {
		Globs []string `json:"withheld_files"`
	}
	if err := policy.DecodeParams("scenario", skillPath, &params); err != nil {
		return nil, err
	}
	for _, pattern := range params.Globs {
		if err := glob.Check(pattern); err != nil {
			return nil, fmt.Errorf("withheld_files: %w", err)
		}
	}
	for _, param := range policy.Params() { // A checkout that sets the list can only add to it.
		if defaults, isList := param.Default.([]string); isList && param.Name == "withheld_files" && param.Pack == "scenario" {
			params.Globs = append(params.Globs, defaults...)
		}
	}
	isPrivate := func(file string) bool {
		isNamedSo := slices.ContainsFunc(params.Globs, func(pattern string) bool {
			return doublestar.MatchUnvalidated(strings.ToLower(pattern), strings.ToLower(filepath.Base(file)))
		})
		isOfPackage := strings.Contains(filepath.ToSlash(file), "/node_modules/")
		return isNamedSo && !isOfPackage && c.Personal.Ignores(file)
	}
	return func(file string) bool {
		target, _ := c.Project.RealPath(file) // A link that leads nowhere gives nothing away.
		return isPrivate(file) || isPrivate(target)
	}, nil
}
