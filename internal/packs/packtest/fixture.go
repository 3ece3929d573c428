package packtest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/skillcheck/skillcheck/engine"
	"github.com/skillcheck/skillcheck/internal/lint/fix"
	"github.com/skillcheck/skillcheck/internal/skill"
	"github.com/skillcheck/skillcheck/internal/skill/discover"
	"github.com/skillcheck/skillcheck/internal/sys/project"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

func (t trial) dir() string { return cmp.Or(t.example.Dir, "skills/example") }

// write lays the example out as a project of its own, which also confines its paths.
func (t trial) write(root string) (*project.Project, error) {
	if err := os.MkdirAll(filepath.Join(root, ".git", "refs"), 0o700); err != nil { // See [project.IsGitRoot].
		return nil, err
	}
	p, err := project.Open(root)
	if err != nil {
		return nil, err
	}
	e, base := t.example, t.dir()
	if t.rule.Scope == skill.CatalogScope.Name {
		base = path.Dir(base)
	}
	files := map[string]string{}
	names := slices.Concat(slices.Collect(maps.Keys(e.Files)), slices.Collect(maps.Keys(e.Links)))
	if e.Text != nil || e.Frontmatter != nil || e.Body != nil ||
		!slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(path.Base(name), "SKILL.md") }) {
		if files[path.Join(t.dir(), "SKILL.md")], err = source.Encode(t.skillText(), cmp.Or(e.Encoding, source.UTF8)); err != nil {
			return nil, err
		}
	}
	for name, text := range e.Files {
		files[path.Join(base, name)] = text
	}
	for name, text := range files {
		if err := p.Write(context.Background(), project.Overwrite(name, []byte(text))); err != nil {
			return nil, err
		}
	}
	for _, name := range slices.Sorted(maps.Keys(e.Links)) {
		link, err := p.Resolve(path.Join(base, name))
		if err == nil {
			err = errors.Join(os.MkdirAll(filepath.Dir(link), 0o700), os.Symlink(e.Links[name], link))
		}
		if err != nil {
			return nil, err
		}
	}
	return p, nil
}

func (t trial) skillText() string {
	e := t.example
	if e.Text != nil {
		return *e.Text
	}
	fields := strings.TrimSuffix(*cmp.Or(e.Frontmatter, new("")), "\n")
	if fields != "" {
		fields += "\n"
	}
	if !strings.Contains("\n"+fields, "\ndescription:") {
		fields = "description: Totals the columns of a CSV file. Use when asked to sum a spreadsheet.\n" + fields
	}
	if !strings.Contains("\n"+fields, "\nname:") {
		name := path.Base(t.dir())
		if strings.ContainsAny(name, ":#[]{}'\"") {
			name = strconv.Quote(name)
		}
		fields = "name: " + name + "\n" + fields
	}
	return "---\n" + fields + "---\n" + *cmp.Or(e.Body, new("Sum each column.\n"))
}

// subjects returns what the rule is to be run on, as the files are after the fixes.
func (t trial) subjects(p *project.Project, fixes *fix.Set) ([]engine.Subject, error) {
	found, problems, err := discover.Find(context.Background(), p, nil, nil)
	if err != nil {
		return nil, err
	} else if len(found) == 0 {
		return nil, errors.New("the example holds no skill")
	}
	var skills []*skill.Skill
	for _, one := range found {
		skills = append(skills, skill.New(one, fixes.Over(one.Files)).Load())
	}
	catalogs := skill.Catalogs(p, t.policy, skills, problems)

	var subjects []engine.Subject
	switch t.rule.Scope {
	case skill.Scope.Name:
		for _, s := range skills {
			subjects = append(subjects, s.Subject())
		}
	case skill.CatalogScope.Name:
		for _, c := range catalogs {
			subjects = append(subjects, c.Subject())
		}
	default:
		subject, facts := skills[0].Subject(), reflect.New(t.rule.Facts).Elem()
		if err := decode(facts, t.example.Facts, skills[0]); err != nil {
			return nil, fmt.Errorf("facts: %w", err)
		}
		subject.Scope, subject.Facts = t.rule.Scope, facts.Interface()
		subjects = append(subjects, subject)
	}
	return subjects, nil
}
