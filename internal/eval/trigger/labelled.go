package trigger

import (
	"strconv"

	"github.com/skillcheck/skillcheck/internal/result"

	"github.com/skillcheck/skillcheck/internal/eval/evalset"
	"github.com/skillcheck/skillcheck/internal/eval/prompts"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// ownVersion is that of the triggers.json in an eval folder.
const ownVersion = 1

// merge returns the author's prompts from all their files as one set, or nil if there is no file.
// A prompt that an earlier file has too counts once.
func merge(files []*prompts.Set) *Set {
	if len(files) == 0 {
		return nil
	}
	type key struct {
		prompt        string
		shouldTrigger bool
	}
	set := &Set{Span: source.Top(files[0].Path), Source: result.Labelled}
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
	return set
}

// readSets reads casesFile or, if that is "", the files of labelled prompts that are found for a
// skill. One that is alone in its catalog also has the shared files that name no skill.
func readSets(evals *evalset.Set, casesFile string, alone bool) ([]*prompts.Set, []prompts.Skipped, error) {
	p := evals.Project
	if casesFile != "" {
		file, err := p.ReadFile(casesFile)
		if err != nil {
			return nil, nil, err
		}
		set, err := prompts.Parse(file, prompts.Owner{Name: evals.Name, Dir: evals.Skill.Found.Dir}.Names()...)
		if err != nil {
			return nil, nil, err
		}
		return []*prompts.Set{set}, set.Skipped, nil
	}
	sets, skipped, err := evals.Prompts(alone)
	ownFile := p.Abs(evals.File(evalset.TriggersFile)) // Other tools' files have versions of their own.
	for _, set := range sets {
		version, _ := strconv.Atoi(set.Version)
		if version > ownVersion && p.Abs(set.Path) == ownFile {
			return nil, nil, source.CheckVersion(set.File(), version, ownVersion)
		}
	}
	return sets, skipped, err
}
