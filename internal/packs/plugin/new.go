package plugin

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"

	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/rules/provider"
	"github.com/skillcheck/skillcheck/internal/sys/project"
)

const modulePath = "github.com/skillcheck/skillcheck"

// templates holds a folder for each language and one for both. In names and in
// content, a word between two @ stands for a value.
//
//go:embed all:templates
var templates embed.FS

// Languages are those that [New] writes.
var Languages = []string{"go", "python"}

// New writes a provider, its pack and its test into a new folder called name. Checkout is
// a copy of skillcheck's source, which holds the SDKs; "" means the one this binary was built from.
func New(ctx context.Context, p *project.Project, name, language, checkout string) (*result.PluginNew, error) {
	if !regexp.MustCompile(`^[a-z]([a-z0-9_]*[a-z0-9])?$`).MatchString(name) {
		return nil, fmt.Errorf("%q cannot name a provider, since expressions spell it: "+
			"use lower-case letters, digits and _, as in acme_docs", name)
	}
	if entries, _ := p.ReadDir(name); len(entries) > 0 {
		return nil, fmt.Errorf("%s already exists and is not empty; choose another name", name)
	}
	sdk, err := openCheckout(p, checkout)
	if err != nil {
		return nil, err
	}
	program, next := steps(name, language)
	if next == nil {
		return nil, fmt.Errorf("--lang %s: want %s", language, strings.Join(Languages, " or "))
	}
	fill := strings.NewReplacer(
		"@name@", name, "@steps@", strings.Join(next, "\n"), "@program@", program,
		"@checkout@", strconv.Quote(filepath.ToSlash(sdk.dir)), "@sdkURL@", sdk.pythonURL(),
		"@requirements@", sdk.requirements(), "@sums@", sdk.goSum,
	)
	made := &result.PluginNew{Version: result.Version, Next: append([]string{"cd " + name}, next...)}
	var changes []project.Change
	for _, root := range []string{"templates/" + language, "templates/both"} {
		err := fs.WalkDir(templates, root, func(template string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			text, _ := templates.ReadFile(template) // It has just been listed.
			target := path.Join(name, fill.Replace(strings.TrimSuffix(template[len(root):], ".tmpl")))
			made.Files = append(made.Files, target)
			changes = append(changes, project.Create(target, []byte(fill.Replace(string(text)))))
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return made, p.Write(ctx, changes...)
}

// steps returns where a scaffold's program is built, and the commands that build and try it.
func steps(name, language string) (program string, commands []string) {
	bin, python, suffix := ".venv/bin/", "python3", ""
	if runtime.GOOS == "windows" {
		bin, python, suffix = ".venv/Scripts/", "py", ".exe"
	}
	program = provider.ProgramPrefix + name + suffix
	switch language {
	case "go":
		program = "./" + program
		commands = []string{"go build", "go test"}
	case "python":
		program = bin + program
		commands = []string{python + " -m venv .venv", bin + "pip install -e .", bin + "python -m unittest"}
	default:
		return "", nil
	}
	flags := fmt.Sprintf("--pack %[1]s.toml --plugin %[1]s=%s", name, program)
	return program, append(commands, "skillcheck plugin verify "+program, "skillcheck lint skills "+flags)
}

// A checkout is a copy of skillcheck's source.
type checkout struct {
	dir          string
	goMod, goSum string
}

func openCheckout(p *project.Project, named string) (checkout, error) {
	_, thisFile, _, _ := runtime.Caller(0)
	dir := cmp.Or(named, filepath.Dir(thisFile))
	if named != "" || filepath.IsAbs(dir) {
		// The user may as well name sdk or sdk/python inside it.
		for dir := range project.Upward(p.Abs(dir)) {
			home := p.Naming(dir)
			goMod, err := home.ReadFile(filepath.Join(dir, "go.mod"))
			if err != nil || !strings.Contains(goMod.Text, "module "+modulePath) {
				continue
			}
			goSum, err := home.ReadFile(filepath.Join(dir, "go.sum"))
			if err != nil {
				return checkout{}, err
			}
			return checkout{dir: dir, goMod: goMod.Text, goSum: goSum.Raw}, nil
		}
	}
	if named != "" {
		return checkout{}, fmt.Errorf("--sdk %s: not a checkout of skillcheck", named)
	}
	return checkout{}, errors.New("the SDKs are not published; clone skillcheck and pass --sdk PATH")
}

// requirements returns the checkout's Go version and the modules that it requires. With
// them a scaffold builds as it is, with no "go mod tidy" first.
func (c checkout) requirements() string {
	lines := regexp.MustCompile(`(?m)^go \S+`).FindString(c.goMod) + "\n\nrequire (\n\t" + modulePath + " v0.0.0\n"
	for _, module := range regexp.MustCompile(`(?m)^(?:\t|require )(\S+ v\d\S*)`).FindAllStringSubmatch(c.goMod, -1) {
		lines += "\t" + module[1] + " // indirect\n"
	}
	return lines + ")"
}

func (c checkout) pythonURL() string {
	return (&url.URL{Scheme: "file", Path: path.Join("/", filepath.ToSlash(c.dir), "sdk/python")}).String()
}
