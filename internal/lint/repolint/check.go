package repolint

import (
	"context"
	"slices"

	"github.com/skillcheck/skillcheck/internal/lint/selection"
	"github.com/skillcheck/skillcheck/internal/lint/suppress"
	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/rules/engine"
	"github.com/skillcheck/skillcheck/internal/skill/repo"
	"github.com/skillcheck/skillcheck/internal/sys/parallel"
	"github.com/skillcheck/skillcheck/internal/sys/project"
)

// Options say how to check a selection.
type Options struct {
	// Project is what the files are read through.
	Project *project.Project
	// Changes, if set, narrow the check to what they can affect.
	Changes *selection.Changes
	// Jobs is how many subjects are checked at once, or 0 for one per processor.
	Jobs int
	// InSkill reports whether a display path lies in a skill, whose own check looks at its comments.
	InSkill func(path string) bool
}

// A Result is what the rules said of a selection.
type Result struct {
	engine.Result
	// Silenced holds the rule of each finding that a comment took out.
	Silenced []string
	// Extent counts what was checked.
	Extent result.Extent
	// Notices tell of the files that the rules passed over, since the checkout lacks them.
	Notices []string
}

// A verdict is what the rules said of one target.
type verdict struct {
	engine.Result
	target
	// path is the display path of the target, and comments are those in it if it is a file.
	path     string
	comments []*suppress.Suppression
}

// Check evaluates the rules. The error is a mistake in a pack, or the end of ctx.
func (s *Selection) Check(ctx context.Context, o Options) (Result, error) {
	var verdicts []*verdict
	var all Result
	for _, r := range s.roots {
		ofRoot, notices, err := s.checkRoot(ctx, r, o)
		if err != nil {
			return Result{}, err
		}
		verdicts, all.Notices = append(verdicts, ofRoot...), append(all.Notices, notices...)
		all.Faults = append(all.Faults, r.faults...)
	}
	files := map[string]bool{}
	var onParts engine.Result
	for _, v := range verdicts {
		if v.kind == aPart {
			onParts.Add(v.Result)
		} else {
			all.Add(v.Result)
		}
		switch v.kind {
		case aPlugin:
			all.Extent.Plugins++
		case aFile, aPart:
			files[v.path] = true
		case theRepo, anAbsence:
			all.Extent.Repository = true
		}
	}
	all.Add(engine.Result{Findings: MergeHosts(onParts.Findings), Faults: onParts.Faults})
	all.Faults = MergeFaults(all.Faults)
	all.Extent.Files = len(files)
	err := s.silence(ctx, &all, verdicts, o)
	return all, err
}

// checkRoot returns a verdict for each target that the changes, if any, can affect.
func (s *Selection) checkRoot(ctx context.Context, r *root, o Options) (_ []*verdict, notices []string, err error) {
	tree := r.tree.In(o.Project.Naming(r.dir))
	if o.Project != r.view {
		r.tree, r.view = tree, o.Project
		if err := s.findDeclared(r); err != nil {
			return nil, nil, err
		}
	}
	repos := map[*engine.Policy]*repo.Repo{}
	for _, t := range r.targets {
		if repos[t.policy] == nil {
			repos[t.policy] = repo.Open(tree, o.Changes.Past(ctx), s.cfg.Admitter(t.policy))
		}
		if err := t.policy.Prepare(ctx, t.scope().Name, repos[t.policy].Display(t.name)); err != nil {
			return nil, nil, err
		}
	}
	verdicts, err := parallel.Map(ctx, o.Jobs, r.targets, func(t target) *verdict {
		in := repos[t.policy]
		v := &verdict{target: t, path: in.Display(t.name)}
		files := selection.Watch(in.Files(t.dir()))
		subject, err := t.subject(in, files)
		if err != nil {
			v.Faults = append(v.Faults, unchecked(v.path, err))
			return v
		}
		v.Result = t.policy.Check(ctx, subject)
		if o.Changes != nil && !r.isAffected(t, subject, files, o.Changes) {
			return nil
		}
		if t.kind == aPart || t.kind == aFile && hasOwnRules(t.policy) { // A wrong guess may be why a rule finds nothing.
			s.cfg.Project.NoteEncoding(subject.At.File())
		}
		v.Faults = slices.DeleteFunc(v.Faults, func(fault engine.Fault) bool { return repo.IsTold(fault, v.Findings) })
		if t.isFile() && subject.At.File() != nil {
			v.comments = suppress.Read(subject.At.File())
		}
		return v
	})
	for _, in := range repos {
		notices = append(notices, in.Notices()...)
	}
	slices.Sort(notices)
	return slices.DeleteFunc(verdicts, func(v *verdict) bool { return v == nil }), notices, err
}

func (t target) isFile() bool { return t.kind == aFile || t.kind == aPart || t.kind == anExtra }

func (t target) scope() engine.Scope {
	switch t.kind {
	case theRepo:
		return repo.Scope
	case aPlugin:
		return repo.PluginScope
	case anExtra:
		return repo.ExtraScope
	default:
		return repo.FileScope
	}
}
