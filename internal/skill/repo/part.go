package repo

import (
	"cmp"
	"errors"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/agent"
	"github.com/skillcheck/skillcheck/internal/agent/parts"
	"github.com/skillcheck/skillcheck/internal/rules/engine"
	"github.com/skillcheck/skillcheck/internal/skill/discover"
	"github.com/skillcheck/skillcheck/internal/text/source"
	"github.com/skillcheck/skillcheck/internal/text/tree"
)

// A Part is a file as one host finds and parses it.
type Part struct {
	// Host is the host's name, such as "claude".
	Host string `expr:"host"`
	// Title is its name in prose, such as "Claude Code".
	Title string `expr:"title"`
	// Kind is "manifest", "marketplace", "agent", "command", "hooks", "mcp", "instructions" or "settings".
	Kind string `expr:"kind"`
	// Root is the folder of its plugin, marketplace, project or skill, from the repository's root.
	Root string `expr:"root"`
	// InPlugin is whether it is installed with a plugin.
	InPlugin bool `expr:"inPlugin"`
	// Origin is the folder that users get it from: that of the marketplace which lists its plugin, or else Root.
	Origin string `expr:"origin"`
	// InSkill is whether Origin lies below a skill's folder, other than the repository's root.
	InSkill bool `expr:"inSkill"`
	// InArchive is whether it is read from an archive, which is installed as it is.
	InArchive bool `expr:"inArchive"`
	// Wrapped is whether the first folder of Origin is all that lies at the top of that archive.
	Wrapped bool `expr:"wrapped"`
	// Manifest is the name of the one that the host reads for its plugin, or "".
	Manifest string `expr:"manifest"`
	// Borrowed is whether it is written for another host, as a Claude plugin that Codex accepts is.
	Borrowed bool `expr:"borrowed"`
	// Readers names the hosts that reach the file and that it is written for.
	Readers []string `expr:"readers"`
	// Unreached is "misplaced" if the host never looks where it lies, "replaced" if the manifest sends the
	// host elsewhere, "misnamed" if the manifest names it in a way that the host ignores, and else "".
	Unreached string `expr:"unreached"`
	// Instead is where the host looks in the place of a misplaced part, from Root. It is "" if there is no such place.
	Instead string `expr:"instead"`
	// NamedBy is the path or the object with which a manifest or a marketplace leads to it. Otherwise it is not present.
	NamedBy *tree.Field `expr:"namedBy"`

	// Mistakes holds the one at which the host's parser gives up, if there is one.
	Mistakes []*parts.Mistake `expr:"mistakes"`
	// Recovers is whether the host uses a file with such a mistake, without its fields.
	Recovers bool `expr:"recovers"`
	// Cuts holds the comment at which the host ends the description, if there is one.
	Cuts []*parts.Mistake `expr:"cuts"`
	// Whole is all that the host's parser extracts, as one field.
	Whole *tree.Field `expr:"whole" lazy:"NeedData"`
	// Fields holds its fields by key. In Markdown, one without a value is not present.
	Fields map[string]*tree.Field `expr:"fields" lazy:"NeedData"`
	// List holds those fields in file order.
	List []*tree.Field `expr:"list" lazy:"NeedData"`
}

var errPartSyntax = errors.New("the host cannot parse the file")

// NeedData ends the rule unless the host has parsed the file.
func (p *Part) NeedData() {
	if p.Host == "" {
		panic(errors.New("only a rule that has the key parts can read part"))
	}
	if len(p.Mistakes) > 0 {
		panic(&source.Error{At: p.Mistakes[0].Span, Message: p.Mistakes[0].Text, Cause: errPartSyntax})
	}
}

// IsTold reports whether a rule ended on a part that its host cannot parse, and one of the findings says so.
func IsTold(fault engine.Fault, findings []engine.Finding) bool {
	located, ok := errors.AsType[*source.Error](fault.Err)
	if !ok || located.Cause != errPartSyntax { //nolint:errorlint // The place is that of the error which has this very cause.
		return false
	}
	return slices.ContainsFunc(findings, func(f engine.Finding) bool {
		return f.At.Path == located.At.Path && f.At.Line == located.At.Line && f.At.Column == located.At.Column
	})
}

// Parts returns the files that each host reads. One that a link to its folder shows twice has only its own name.
func (r *Repo) Parts() []agent.Part { return r.PartsWith(nil) }

// PartsWith returns what [Repo.Parts] would if there were some further files.
func (r *Repo) PartsWith(supposed []string) []agent.Part {
	aliases := r.tree.Aliases()
	names := slices.AppendSeq(append(r.tree.Entries(), supposed...), maps.Keys(aliases))
	slices.Sort(names)
	read := r.admitted(r.tree.Apart())
	found := agent.FindParts(parts.Files{Names: names, Read: func(name string) *source.File {
		file, err := read(name)
		if err != nil {
			return nil // It is a part itself, and its own check meets the error.
		}
		return file
	}})
	isPart := map[[2]string]bool{}
	for _, p := range found {
		isPart[[2]string{p.Host.Name, p.Name}] = true
	}
	return slices.DeleteFunc(found, func(p agent.Part) bool { return isPart[[2]string{p.Host.Name, aliases[p.Name]}] })
}

// PartSubject is [Repo.FileSubject] for a file as one host reads it. The caller narrows it to the rules that are [OnPart].
func (r *Repo) PartSubject(found agent.Part, files engine.Files) (engine.Subject, error) {
	subject, err := r.FileSubject(found.Name, files)
	if err != nil {
		return subject, r.explain(found.Name, err)
	}
	facts := subject.Facts.(FileFacts)
	top, _, _ := strings.Cut(found.Origin, "/")
	facts.Part = &Part{
		InArchive: r.tree.Project().IsUpload(), Wrapped: r.tree.Project().Wraps(filepath.Join(r.tree.Real(), top)),
		Host: found.Host.Name, Title: found.Host.Title, Kind: found.Place.Kind, Root: found.Root, InPlugin: found.InPlugin,
		Origin: found.Origin, InSkill: r.liesInSkill(found.Origin), Manifest: found.Manifest,
		Borrowed: found.Borrowed, Readers: found.Readers, Unreached: found.Unreached,
		Instead: found.Place.Instead, NamedBy: cmp.Or(found.NamedBy, &tree.Field{}),
	}
	facts.Part.read(facts.File, found.Place)
	subject.Facts = facts
	return subject, nil
}

// explain gives the cause and the remedy for a file that cannot be read because it is a link.
func (r *Repo) explain(name string, err error) error {
	abs := filepath.Join(r.tree.Real(), name)
	_, linkErr := r.tree.Project().ReadLink(abs)
	if _, targetErr := r.tree.Size(name); linkErr != nil || targetErr == nil {
		return err
	}
	return errors.New(discover.LinkProblem(r.tree.Project(), abs).Message)
}

// OnPart reports whether a rule chooses a part.
func OnPart(rule *engine.Rule, part agent.Part) bool {
	return len(rule.Parts) > 0 && slices.ContainsFunc(part.Labels(), func(label string) bool { return slices.Contains(rule.Parts, label) })
}

func (r *Repo) liesInSkill(dir string) bool {
	for dir = path.Dir(dir); dir != "." && !strings.HasPrefix(dir, ".."); dir = path.Dir(dir) {
		if _, err := r.tree.Size(path.Join(dir, "SKILL.md")); err == nil {
			return true
		}
	}
	return false
}

func (p *Part) read(file *File, place *parts.Place) {
	reading := parts.Reading{Data: mappingOf(file.top(), nil)}
	switch {
	case place.Read == nil:
	case file.Binary:
		reading = parts.Refuse(file.top(), "the file holds no text")
	default:
		reading = place.Read(file.loaded)
	}
	p.Recovers = reading.Recovers
	if reading.Mistake != nil {
		p.Mistakes = []*parts.Mistake{reading.Mistake}
		return
	}
	if reading.Cut != nil {
		p.Cuts = []*parts.Mistake{reading.Cut}
	}
	p.Whole, p.Fields, p.List = reading.Data, reading.Data.Fields, reading.Data.List
	// A host's settings hold both hooks and servers.
	if p.Kind == parts.Hooks && slices.Contains(place.Holds, parts.MCP) && p.Fields["hooks"] == nil {
		p.Kind = parts.MCP
	}
}
