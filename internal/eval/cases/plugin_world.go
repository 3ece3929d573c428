package cases

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/sys/project"
	"github.com/skillcheck/skillcheck/internal/text/datafile"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// needs stops a case that cannot be run without something which skillcheck does not set up.
func (r *pluginReader) needs(at source.Span, what string) {
	r.Check(source.Errorf(at, "the case needs %s, which skillcheck does not set up; run it with claude plugin eval", what))
}

// refuseWorld stops a case whose run would not start as it does in the CLI.
func (r *pluginReader) refuseWorld() {
	context := r.yaml.Optional("context")
	for _, need := range []struct {
		value *datafile.Node
		what  string
	}{
		{context.Get("scaffold_script"), "its scaffold script"},
		{context.Get("add_dirs"), "its added folders"},
		{context.Get("history_file"), "an earlier conversation"},
		{r.setting("env"), "environment variables"},
		{r.setting("append_system_prompt"), "an addition to the system prompt"},
	} {
		if !isEmpty(need.value) {
			r.needs(need.value.KeyAt, need.what)
		}
	}
	for _, dir := range []string{r.dir, r.home.EvalDir} {
		if mocks := filepath.Join(dir, "mocks"); slices.ContainsFunc(r.home.entriesOf(mocks), r.home.project.IsFolder) {
			r.needs(r.c.Span, "the mocked servers in "+r.home.project.Display(mocks))
		}
	}
	r.refuseCommand()
	if len(r.c.Skills) == 0 {
		r.Check(source.Errorf(r.c.Span, "skillcheck installs only skills, and the plugin has none; use claude plugin eval"))
	}
	r.refuseLeak()
}

// refuseCommand stops a case whose prompt is a command that only the installed plugin has.
func (r *pluginReader) refuseCommand() {
	words := strings.Fields(r.c.Prompt)
	if len(words) == 0 || !strings.HasPrefix(words[0], "/") {
		return
	}
	name := words[0][1:]
	prefix, _, isQualified := strings.Cut(name, ":")
	if slices.Contains(r.otherParts(), name) || isQualified && slices.Contains(r.c.Plugins, prefix) {
		r.needs(r.c.Span, "the plugin's command "+words[0])
	}
}

// refuseLeak stops a case that lies among the files of a skill, where the agent could read its graders.
func (r *pluginReader) refuseLeak() {
	for _, ref := range r.c.Skills {
		skill := filepath.Join(r.dir, ref.Text)
		if project.Within(skill, r.dir) && !project.Within(filepath.Join(skill, EvalsFolder), r.dir) {
			r.Check(source.Errorf(r.c.Span, "the agent would be given this case with the skill; move it to %s/", EvalsFolder))
		}
	}
}

// refuseTool stops a case whose grader looks for the call of a part that a run is not given.
func (r *pluginReader) refuseTool(tool *datafile.Node, pattern string) {
	switch name := r.text(tool); {
	case strings.HasPrefix(name, "mcp__"):
		r.needs(tool.Span, "the server of "+name)
	case name == "Workflow" && r.has("workflows"):
		r.needs(tool.Span, "the plugin's workflows")
	case (name == "Agent" || name == "Task") && r.has("agents"):
		r.needs(tool.Span, "the plugin's agents")
	case name == "Skill":
		for _, part := range r.otherParts() {
			if mentions(pattern, regexp.QuoteMeta(strings.ToValidUTF8(part, ""))) && !slices.Contains(r.c.Plugins, part) {
				r.needs(tool.Span, "the plugin's "+part)
			}
		}
	}
}

// refuseHooks stops a case whose grader speaks of hooks, if the plugin has any.
func (r *pluginReader) refuseHooks(at source.Span, text string) {
	if r.has("hooks") && mentions(text, `hooks?(?:_\w+)?`) {
		r.needs(at, "the plugin's hooks")
	}
}

// mentions reports whether a pattern matches a whole name in a text, in any letter case.
func mentions(text, name string) bool {
	return regexp.MustCompile(`(?i)(?:^|[^\w-])` + name + `(?:[^\w-]|$)`).MatchString(text)
}

func (r *pluginReader) has(kind string) bool {
	return slices.ContainsFunc(r.tested, func(pl *Plugin) bool { return pl.has(kind) })
}

func (r *pluginReader) otherParts() []string {
	var names []string
	for _, pl := range r.tested {
		names = append(names, pl.otherParts()...)
	}
	return names
}

func isEmpty(n *datafile.Node) bool {
	switch value := n.Value().(type) {
	case string:
		return value == ""
	case []any:
		return len(value) == 0
	case map[string]any:
		return len(value) == 0
	}
	return !n.Exists()
}
