package cases

import (
	"cmp"
	"strings"

	"github.com/skillcheck/skillcheck/internal/rules/engine"
	"github.com/skillcheck/skillcheck/internal/text/datafile"
)

// artifactCases reads the cases.json of skill-eval. Unknown keys of a case are
// the author's notes, but one among the assertions would be a check that never runs.
func (r *reader) artifactCases(n *datafile.Node) []*Case {
	r.Version(n, version)
	r.noSlips(n, "cases", "artifacts_root")
	root := cmp.Or(r.text(n.Optional("artifacts_root")), "eval-output")
	var found []*Case
	for _, item := range read(r, n.Get("cases").Items) {
		r.noSlips(item, "prompt", "assertions", "split", "artifacts_subdir")
		r.noChecksAt(item, "asserts", "checks", "expectations", "fileExists", "maxBytes", "regexChecks")
		id := item.Get("id", "name")
		c := &Case{
			Span: id.Span, Format: FormatArtifacts, Name: r.filled(id, "the id"),
			Prompt: r.text(item.Optional("prompt")), Description: r.text(item.Optional("description", "note")),
		}
		c.Artifacts = join(root, cmp.Or(r.text(item.Optional("artifacts_subdir")), c.Name))
		r.split(c, item.Optional("split"))
		if checks := item.Optional("assertions"); checks.Kind == datafile.List {
			r.expectations(c, checks)
		} else if checks.Exists() {
			r.artifactChecks(c, checks)
		}
		found = append(found, c)
	}
	return found
}

func (r *reader) artifactChecks(c *Case, n *datafile.Node) {
	r.Check(n.Only("fileExists", "maxBytes", "regexChecks"))
	for _, item := range r.list(n.Optional("fileExists")) {
		r.filled(item, "the file's name")
		c.add(Assertion{
			Span: item.Span, Type: "file_exists", Arguments: []engine.Argument{r.textArgument("file", item)},
		})
	}
	for _, item := range r.list(n.Optional("maxBytes")) {
		file, limit := item.Get("file"), item.Get("max")
		r.filled(file, "the file's name")
		read(r, limit.Int)
		c.add(Assertion{
			Span: item.Span, Type: "max_bytes", Arguments: []engine.Argument{r.textArgument("file", file), argument("max", limit)},
		})
	}
	for _, item := range r.list(n.Optional("regexChecks")) {
		r.regexCheck(c, item)
	}
}

// regexCheck adds an assertion for mustMatch and one for mustNotMatch.
func (r *reader) regexCheck(c *Case, n *datafile.Node) {
	r.Check(n.Only("id", "file", "glob", "mustMatch", "mustNotMatch", "flags", "note", "description"))
	// As in skill-eval, an empty pattern stands for none.
	has := func(key string) bool {
		pattern, err := n.Get(key).Text()
		return n.Get(key).Exists() && (pattern != "" || err != nil)
	}
	if !has("mustMatch") && !has("mustNotMatch") {
		r.Check(n.Errorf("this checks nothing; give it a mustMatch or a mustNotMatch"))
	}
	if has("file") && has("glob") {
		r.Check(n.Get("glob").Errorf("a check has a file or a glob; write one check for each"))
	}
	id := r.text(n.Optional("id"))
	file := r.textArgument("file", n.Get("file", "glob"))
	if glob, ok := file.Value.(string); ok && !n.Get("file").Exists() {
		// In skill-eval's globs, ** crosses folders even when no slash follows it.
		file.Value = strings.ReplaceAll(glob, "**.", "**/*.")
	}
	for _, kind := range []struct{ key, assertion, suffix string }{
		{"mustMatch", "file_matches", "-must-match"},
		{"mustNotMatch", "file_not_matches", "-must-not"},
	} {
		if !has(kind.key) {
			continue
		}
		a := Assertion{
			Span: n.Get(kind.key).Span, Type: kind.assertion,
			Arguments: []engine.Argument{file, r.textArgument("pattern", n.Get(kind.key))},
		}
		if flags := n.Get("flags"); flags.Exists() {
			a.Arguments = append(a.Arguments, r.textArgument("flags", flags))
		}
		if id != "" {
			a.ID = id + kind.suffix
		}
		c.add(a)
	}
}
