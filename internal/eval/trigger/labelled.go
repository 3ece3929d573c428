package trigger

import (
	"cmp"
	"path/filepath"
	"strconv"

	"github.com/skillcheck/skillcheck/internal/eval/evalset"
	"github.com/skillcheck/skillcheck/internal/eval/prompts"
	"github.com/skillcheck/skillcheck/internal/skill"
	"github.com/skillcheck/skillcheck/internal/sys/project"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// ownVersion is that of the triggers.json in an eval folder.
const ownVersion = 1

// labelledSet returns the author's prompts from all their files as one set, or
// nil if there are none. A prompt that an earlier file has too counts once.
func labelledSet(p *project.Project, s *skill.Skill, alone bool, options Options) (*Set, []prompts.Skipped, error) {
	files, skipped, err := readSets(p, s, alone, options)
	if err != nil || len(files) == 0 {
		return nil, skipped, err
	}
	type key struct {
		prompt        string
		shouldTrigger bool
	}
	set := &Set{Span: source.Top(files[0].Path), Source: labelled}
	firstFile := map[key]string{}
	for _, file := range files {
		for _, prompt := range file.Prompts {
			k := key{prompt.Text, prompt.ShouldTrigger}
			if first, seen := firstFile[k]; seen && first != file.Path {
				continue
			}
			firstFile[k] = file.Path
			set.Cases = append(set.Cases, &Case{
				Span: prompt.Span, ID: prompt.ID, Prompt: prompt.Text, ShouldTrigger: prompt.ShouldTrigger, Split: prompt.Split,
			})
		}
	}
	if len(set.Cases) == 0 {
		return nil, nil, source.Errorf(files[0].Span, "the set has no prompts; add some that should load the skill and some that should not")
	}
	return set, skipped, nil
}

func readSets(p *project.Project, s *skill.Skill, alone bool, options Options) ([]*prompts.Set, []prompts.Skipped, error) {
	owner := prompts.Owner{Name: s.Label(), Dir: s.Found.Dir, EvalDir: cmp.Or(options.EvalDir, evalset.DefaultDir(s.Folder)), Alone: alone}
	if options.Cases != "" {
		file, err := p.ReadFile(options.Cases)
		if err != nil {
			return nil, nil, err
		}
		set, err := prompts.Parse(file, owner.Names()...)
		if err != nil {
			return nil, nil, err
		}
		return []*prompts.Set{set}, set.Skipped, nil
	}
	if err := evalset.CheckDir(p, options.EvalDir); err != nil {
		return nil, nil, err
	}
	sets, skipped, err := prompts.Find(p, owner)
	for _, set := range sets {
		// Other tools' files have versions of their own.
		if version, _ := strconv.Atoi(set.Version); version > ownVersion && p.Abs(set.Path) == filepath.Join(p.Abs(owner.EvalDir), evalset.TriggersFile) {
			return nil, nil, source.CheckVersion(set.File(), version, ownVersion)
		}
	}
	return sets, skipped, err
}
