package cases

import (
	"cmp"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/skillcheck/skillcheck/internal/rules/engine"
	"github.com/skillcheck/skillcheck/internal/text/datafile"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// The values that the CLI gives to a case which sets none.
const (
	defaultRuns    = 3
	defaultTurns   = 10
	defaultSeconds = 300
)

// The keys of prompt.md. In case.yaml the first are at the top, and the others under execution.
var (
	caseKeys      = []string{"schema_version", "name", "description", "tags", "plugins", "runs", "expected_outcome"}
	executionKeys = []string{"model", "max_turns", "timeout_seconds", "allowed_tools", "append_system_prompt", "env"}
)

// A pluginReader reads one case of a plugin. Its first error is why the case cannot run.
type pluginReader struct {
	reader
	// home is the plugin that holds the case, and tested are those that the case loads.
	home   *Plugin
	tested []*Plugin
	// dir is the absolute path of the case's folder.
	dir string
	c   *Case
	// front is the frontmatter of prompt.md, and yaml is case.yaml. Either may be an empty object.
	front, yaml *datafile.Node
}

// readCase returns the case in a folder, or nil if that is another test runner's. A mistake is its Unsupported too.
func (pl *Plugin) readCase(dir string) (_ *Case, mistake error) {
	c := &Case{Format: FormatPlugin, Folder: pl.project.Display(dir), Split: Train, PassRate: 1, MinScore: 1}
	r := &pluginReader{home: pl, dir: dir, c: c, front: datafile.Empty(), yaml: datafile.Empty()}
	r.readFiles()
	if !r.isOfThisFormat() {
		return nil, nil
	}
	r.settings()
	r.plugins()
	r.graders()
	r.surroundings()
	r.strayGraders()
	r.limits()
	if r.Err != nil {
		c.Unsupported, _, _ = strings.Cut(r.Err.Error(), "\n") // The rest quotes the file.
	}
	return c, r.Err
}

// readFiles reads case.yaml and then prompt.md, which overrides it.
func (r *pluginReader) readFiles() {
	r.c.Span = source.Top(path.Join(r.c.Folder, promptFile))
	if name, exists := r.home.entryNamed(r.dir, caseFile); exists {
		r.c.Span = source.Top(path.Join(r.c.Folder, filepath.Base(name)))
		r.yaml = r.parse(r.file(name))
		r.c.Prompt = r.text(r.yaml.Optional("execution").Optional("prompt"))
	}
	if name, exists := r.home.entryNamed(r.dir, promptFile); exists {
		var body source.Span
		r.front, body = r.markdown(name)
		r.c.Span = source.Top(path.Join(r.c.Folder, filepath.Base(name)))
		r.c.Prompt = cmp.Or(body.Source(), r.c.Prompt)
	}
	r.c.SplitAt = r.c.Span
}

// isOfThisFormat reports whether the folder has any sign of the format beyond the name of a file.
func (r *pluginReader) isOfThisFormat() bool {
	_, hasGraders := r.home.entryNamed(r.dir, gradersFolder)
	_, hasSettings := r.home.entryNamed(r.dir, caseFile)
	return hasGraders ||
		r.yaml.Get("schema_version", "execution", "graders").Exists() ||
		r.front.Get("schema_version", "max_turns", "timeout_seconds", "allowed_tools", "runs").Exists() ||
		r.Err != nil && hasSettings
}

func (r *pluginReader) settings() {
	r.Check(r.front.Only(slices.Concat(caseKeys, executionKeys)...))
	r.Check(r.yaml.Only(slices.Concat(caseKeys, []string{"execution", "context", "graders"})...))
	r.Check(r.yaml.Optional("execution").Only(slices.Concat(executionKeys, []string{"prompt"})...))
	r.Check(r.yaml.Optional("context").Only("scaffold_script", "history_file", "add_dirs"))
	version := r.setting("schema_version")
	if major, _, _ := strings.Cut(r.text(version), "."); version.Exists() && major != "1" {
		r.Check(version.Errorf("only version 1 of this format is known; upgrade skillcheck"))
	}

	c := r.c
	c.Name = cmp.Or(strings.TrimSpace(r.text(r.setting("name"))), filepath.Base(r.dir))
	c.Description = cmp.Or(r.text(r.setting("description")), r.text(r.setting("expected_outcome")))
	c.Model = r.text(r.setting("model"))
	c.Repeat = r.count(r.setting("runs"), defaultRuns)
	c.Timeout = time.Duration(r.count(r.setting("timeout_seconds"), defaultSeconds)) * time.Second
	if strings.TrimSpace(c.Prompt) == "" {
		r.Check(source.Errorf(c.Span, "the case has no prompt; write it in %s, or as execution.prompt in %s", promptFile, caseFile))
	}
}

// setting returns the value of a key of prompt.md, or else that of case.yaml.
func (r *pluginReader) setting(key string) *datafile.Node {
	switch {
	case r.front.Get(key).Exists():
		return r.front.Get(key)
	case slices.Contains(executionKeys, key):
		return r.yaml.Optional("execution").Optional(key)
	}
	return r.yaml.Optional(key)
}

// count reads a positive number, or returns the fallback if there is none.
func (r *pluginReader) count(n *datafile.Node, fallback int) int {
	value := read(&r.reader, n.Int)
	if n.Exists() && value < 1 {
		r.Check(n.Errorf("%s must be at least 1", n.Key))
	}
	return cmp.Or(max(value, 0), fallback)
}

// plugins gives the case every skill of the plugins that it tests.
func (r *pluginReader) plugins() {
	for _, item := range r.list(r.setting("plugins")) {
		dir := filepath.Join(r.dir, r.text(item))
		if _, err := r.home.project.ResolveRead(dir); err != nil || !r.home.project.IsFolder(dir) {
			r.Check(item.Errorf("%s is no folder of this project; give the path from the case to its plugin", r.text(item)))
			continue
		}
		r.tested = append(r.tested, OpenPlugin(r.home.project, dir))
	}
	if len(r.tested) == 0 {
		r.tested = []*Plugin{r.home}
	}
	for _, pl := range r.tested {
		r.Check(pl.err)
		r.c.Plugins = append(r.c.Plugins, pl.Name())
		r.c.PluginDirs = append(r.c.PluginDirs, pl.Dir)
		r.c.DependsOn = slices.Concat(r.c.DependsOn, pl.manifestPaths(), pl.placesOf("skills"))
		for _, dir := range pl.Skills() {
			r.c.Skills = append(r.c.Skills, Reference{r.c.Span, relative(r.dir, dir)})
		}
	}
}

// LimitsType is the type of the assertion that a run kept within what the CLI would have allowed it.
const LimitsType = "within_limits"

// limits puts the turns and tools into the case's world, and adds the check for a host that does not enforce them.
func (r *pluginReader) limits() {
	w := &r.c.World
	w.MaxTurns, w.Tools = r.count(r.setting("max_turns"), defaultTurns), []string{}
	tools := []any{}
	for _, item := range r.list(r.setting("allowed_tools")) {
		tools, w.Tools = append(tools, r.text(item)), append(w.Tools, r.text(item))
	}
	for _, server := range slices.Sorted(maps.Keys(w.Servers)) { // A mock needs no grant.
		tools = append(tools, "mcp__"+server+"__*")
		for _, plugin := range r.c.Plugins {
			tools = append(tools, "mcp__plugin_"+plugin+"_"+server+"__*")
		}
	}
	absent := []any{}
	for _, name := range r.otherParts() {
		absent = append(absent, name)
	}
	at := r.c.Span
	r.c.add(Assertion{Span: at, Type: LimitsType, Arguments: []engine.Argument{
		implied("turns", w.MaxTurns, at),
		implied("tools", tools, at),
		implied("absent", absent, at),
	}})
	r.c.Assertions[len(r.c.Assertions)-1].Weight = 0
}

// file returns a file of the case, or an empty one if it cannot be read.
func (r *pluginReader) file(name string) *source.File {
	file, err := r.home.project.ReadFile(name)
	if err != nil {
		r.Check(err)
		return source.FromString(r.home.project.Display(name), "")
	}
	return file
}

// parse returns the value in a YAML text, or an empty object if it has none or has a mistake.
func (r *pluginReader) parse(file *source.File) *datafile.Node {
	root, err := datafile.Parse(file)
	r.Check(err)
	if err != nil || !root.Exists() {
		return datafile.Empty()
	}
	return root
}

// frontmatterBlock matches a block with its fences. Its group ends before the closing one.
var frontmatterBlock = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)\A(---[ \t]*\n(?:.*?\n)??)---[ \t]*(?:\n|\z)`)
})

// markdown returns a file's frontmatter, which may be an empty object, and its body without the space around it.
func (r *pluginReader) markdown(name string) (front *datafile.Node, body source.Span) {
	file := r.file(name)
	front = datafile.Empty()
	rest := file.Text
	if block := frontmatterBlock().FindStringSubmatch(file.Text); block != nil {
		front = r.parse(source.FromString(file.Path, block[1]))
		rest = file.Text[len(block[0]):]
	}
	text := strings.TrimSpace(rest)
	start := len(file.Text) - len(rest) + strings.Index(rest, text)
	return front, file.Span(start, start+len(text))
}
