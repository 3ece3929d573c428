package pack

import (
	"strings"
	"time"
	"unicode"

	"github.com/skillcheck/skillcheck/internal/rules/expression"
	"github.com/skillcheck/skillcheck/internal/text/glob"
	"github.com/skillcheck/skillcheck/internal/text/source"
	"github.com/skillcheck/skillcheck/internal/text/tomltree"
)

// Parse reads a pack. The error is a [*source.Error].
func Parse(f *source.File) (*Pack, error) {
	if f.Encoding == source.Unknown {
		offset := max(strings.IndexRune(f.Text, unicode.ReplacementChar), 0)
		return nil, source.Errorf(f.Span(offset, offset), "the file is not valid text; save it as UTF-8")
	}
	if err := f.CheckLegible(); err != nil {
		return nil, err
	}
	root, err := tomltree.Parse(f)
	if err != nil {
		return nil, err
	}
	return read(f, root)
}

// ParseBuiltin is [Parse] for a pack that is known to be valid TOML.
func ParseBuiltin(f *source.File) (*Pack, error) { return read(f, tomltree.ParseValid(f)) }

func read(f *source.File, root node) (*Pack, error) {
	r, p := &reader{}, &Pack{File: f}
	// A pack for a later release may have keys that this one does not know.
	if n := root.Fields["min_version"]; n != nil {
		p.MinVersion = r.name(n)
	}
	r.each(root, keys{
		"name":        into(&p.Name, r.name),
		"version":     into(&p.Version, r.text),
		"description": into(&p.Description, r.text),
		"min_version": func(node) {},
		"extends":     into(&p.Extends, r.names),
		"requires":    into(&p.Requires, r.names),
		"lock":        into(&p.Lock, r.names),
		"exclude":     into(&p.Exclude, r.names),
		"params":      into(&p.Params, r.params),
		"severity":    into(&p.Severities, r.severities),
		"path":        into(&p.Paths, all(r, r.pathSettings)),
		"define":      into(&p.Macros, all(r, r.macro)),
		"rule":        into(&p.Rules, all(r, r.rule)),
		"assertion":   into(&p.Assertions, all(r, r.assertion)),
		"provider":    into(&p.Providers, all(r, r.provider)),
	})
	if root.Fields["name"] != nil && (!isWord(p.Name.Text, "-_.") || p.Name.Text[0] == '.') {
		r.fail(p.Name.At, "a pack's name is made of letters, digits, hyphens, underscores and inner dots")
		p.Name.Text = ""
	}
	for _, glob := range p.Exclude {
		r.checkGlob(glob)
	}
	return p, r.err
}

func isLetterOrDigit(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) }

// all returns a reader of each entry of a table.
func all[T any](r *reader, read func(node) T) func(node) []T {
	return func(table node) (values []T) {
		if _, isList := table.Value.([]any); isList {
			r.fail(table.Key.Span, "write [%s.NAME], a table with a name, in place of a list", table.Name)
		}
		for _, entry := range r.entries(table) {
			values = append(values, read(entry))
		}
		return values
	}
}

func (r *reader) params(table node) []Param {
	return all(r, func(n node) Param { return Param{Name: keyOf(n), Value: n.Value, Doc: n.Doc} })(table)
}

func (r *reader) severity(n node) string {
	return r.choice(n, "severity", "error", "warning", "info", "off")
}

func (r *reader) severities(table node) []SeveritySetting {
	return all(r, func(n node) SeveritySetting { return SeveritySetting{keyOf(n), r.severity(n)} })(table)
}

func (r *reader) checkGlob(pattern Name) {
	if err := glob.Check(pattern.Text); err != nil {
		r.fail(pattern.At, "%v", err)
	}
}

func (r *reader) pathSettings(n node) PathSettings {
	p := PathSettings{Glob: keyOf(n)}
	r.checkGlob(p.Glob)
	r.each(n, keys{"params": into(&p.Params, r.params), "severity": into(&p.Severities, r.severities)})
	return p
}

func (r *reader) macro(n node) Macro {
	name, list, hasParams := strings.Cut(n.Name, "(")
	m := Macro{Name: Name{name, n.Key.Span}, Macro: expression.Macro{Body: *r.code(n)}}
	valid := isWord(name, "_")
	if hasParams {
		for param := range strings.SplitSeq(strings.TrimSuffix(list, ")"), ",") {
			m.Params = append(m.Params, strings.TrimSpace(param))
			valid = valid && isWord(strings.TrimSpace(param), "_")
		}
	}
	if !valid {
		r.fail(n.Key.Span, `a definition is named like isDraft or "longerThan(text, limit)"`)
	}
	return m
}

func (r *reader) provider(n node) Provider {
	p := Provider{Name: keyOf(n)}
	r.each(n, keys{
		"install":  into(&p.Install, r.text),
		"command":  into(&p.Command, r.names),
		"sha256":   into(&p.SHA256, r.text),
		"env":      into(&p.Env, r.names),
		"settings": into(&p.Settings, r.table),
		"timeout": func(n node) {
			var err error
			p.Timeout, err = time.ParseDuration(r.text(n))
			if err != nil || p.Timeout <= 0 {
				r.fail(n.Span, `timeout must be a duration such as "30s"`)
			}
		},
	})
	return p
}
