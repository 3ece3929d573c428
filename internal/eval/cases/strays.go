package cases

import (
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/skillcheck/skillcheck/internal/sys/project"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// IsYAML reports whether a file has the extension of a scenario.
func IsYAML(name string) bool {
	return slices.Contains([]string{".yaml", ".yml"}, strings.ToLower(path.Ext(name)))
}

// LooksLikeScenario reports whether a file has a prompt or else assertions, so that one
// with a misspelt key is still read and reported. Other tools keep YAML in like places.
func LooksLikeScenario(file *source.File) bool {
	return promptSign().MatchString(file.Text) || assertsSign().MatchString(file.Text)
}

var (
	promptSign = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?ims)(?:^|[{,]\s*)"?input"?:.*user"?:`) })
	checksSign = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\b(?:assertions|expect(?:ations|ed_output|ed_behavior)|(?:(?:must|should)_)?(?:not_)?contains?)"?:`)
	})
	assertsSign = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?im)(?:^|[{,]\s*)"?asserts"?:|^asserts ?= ?\[|^\[\[asserts]]`)
	})
)

// strays returns an error for each file in a folder of scenarios that is a case and is
// not read as one, since it lies too deep or is not YAML. A fixture is no stray.
func strays(p *project.Project, dir string, scenarios []*Case) (errs []error) {
	for _, name := range p.Tree(dir).Names() {
		errs = append(errs, checkStray(p, dir, name, scenarios))
	}
	return errs
}

// checkStray is [strays] for the file with one name.
func checkStray(p *project.Project, dir, name string, scenarios []*Case) error {
	isOtherFormat := slices.Contains([]string{".json", ".toml"}, strings.ToLower(path.Ext(name)))
	isData := IsYAML(name) && strings.Contains(name, "/") || isOtherFormat || isMisnamedYAML(name)
	if !isData || liesApart(name) || isFixtureOf(scenarios, p, filepath.Join(dir, name)) {
		return nil
	}
	file, err := p.ReadFile(filepath.Join(dir, name))
	if err != nil || !isCaseList(name) && !LooksLikeScenario(file) { // What cannot be read is not known to be a case.
		return nil
	}
	return fmt.Errorf("%s: this case would not run; a scenario is a .yaml file directly in %s/, "+
		"cases.json and evals.json belong in evals/, and a fixture in %[2]s/fixtures/", file.Path, TestsFolder)
}

// isMisnamedYAML reports whether a name has no extension, a slip in it, or the .txt that an editor adds.
func isMisnamedYAML(name string) bool {
	name = strings.ToLower(name)
	if stem, isText := strings.CutSuffix(name, ".txt"); isText {
		return IsYAML(stem)
	}
	return slices.Contains([]string{"", ".ymal", ".yalm", ".yam", ".yal", ".ym", ".yamll"}, path.Ext(name))
}

// liesApart reports whether a name in a folder of scenarios is hidden, or among its fixtures or recordings.
func liesApart(name string) bool {
	return slices.ContainsFunc(strings.Split(strings.ToLower(name), "/"), func(part string) bool {
		return strings.HasPrefix(part, ".") || slices.Contains([]string{"recordings", "fixtures", "files", "testdata"}, part)
	})
}

func isFixtureOf(scenarios []*Case, p *project.Project, file string) bool {
	return slices.ContainsFunc(scenarios, func(c *Case) bool {
		return slices.ContainsFunc(c.Fixtures, func(f Fixture) bool { return project.Within(p.Abs(f.Source), file) })
	})
}

func isCaseList(name string) bool {
	return strings.EqualFold(name, "cases.json") || strings.EqualFold(name, "evals.json")
}

// IsNamedLikeList reports whether a file is called cases.json or evals.json, but for its number, its format,
// "test" before it or a word after it.
func IsNamedLikeList(name string) bool {
	stem, extension, _ := strings.Cut(strings.ToLower(path.Base(name)), ".")
	isData := slices.Contains([]string{"json", "jsonl", "jsonc", "json5", "json.txt", "yaml", "yml"}, extension)
	isFurther := strings.HasPrefix(stem, "evals-") || strings.HasPrefix(stem, "evals_")
	return isData && (isFurther || slices.Contains([]string{"case", "cases", "eval", "evals", "test_cases", "test-cases", "testcases"}, stem))
}

// LooksLikeList reports whether a file holds cases that check something, as labelled prompts do not.
func LooksLikeList(file *source.File) bool { return checksSign().MatchString(file.Text) }

// Misplaced returns the names of a skill's files that hold cases, and lie where none are looked for.
func Misplaced(files *project.Tree) []string {
	var names []string
	for _, name := range files.Names() {
		folder := strings.ToLower(path.Dir(name))
		nearMiss := slices.Contains([]string{".", "test", "tests", "eval", "evals", "scenarios"}, strings.Trim(folder, "_"))
		nearMiss = nearMiss || path.Base(folder) == TestsFolder && !liesApart(folder) && !holdsSkill(files, path.Dir(name))
		isHidden := strings.HasPrefix(path.Base(name), ".")
		if !nearMiss || folder == TestsFolder && !isHidden {
			continue
		}
		isList := IsNamedLikeList(name) && (folder != "evals" || !isCaseList(path.Base(name)))
		if !isList && !IsYAML(name) {
			continue
		}
		file, _ := files.Read(name) // What cannot be read is not known to be a case.
		if file == nil {
			continue
		}
		isScenario := promptSign().MatchString(file.Text) && assertsSign().MatchString(file.Text)
		hasPrompts := isCaseList(path.Base(name)) && strings.Contains(file.Text, `"prompt"`)
		if isScenario || isList && (hasPrompts || LooksLikeList(file)) {
			names = append(names, name)
		}
	}
	return names
}

// holdsSkill reports whether a folder of cases within a skill lies in a further skill, whose own they are.
func holdsSkill(files *project.Tree, tests string) bool {
	return slices.Contains(files.Names(), path.Join(path.Dir(tests), "SKILL.md"))
}
