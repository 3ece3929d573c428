package judge

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/skillcheck/skillcheck/internal/config"
	"github.com/skillcheck/skillcheck/internal/eval/evalset"
	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/sys/project"
)

// Prepare writes the pack's rubric to judge-config.json, where it can be edited for one skill.
// It keeps a file that exists, unless force is set.
func Prepare(ctx context.Context, set *evalset.Set, force bool) (*result.Written, error) {
	written := &result.Written{Version: result.Version, Files: []string{}}
	if err := writeRubric(ctx, set, written, force); err != nil {
		return nil, err
	}
	written.Next = "Commit it, then print the briefing for a judge: " + set.Command("judge")
	if len(written.Kept) > 0 {
		written.Next = "Add --force to overwrite it with the pack's rubric."
	}
	return written, nil
}

// PrepareAll does what [Prepare] does for each skill that has a folder in [evalset.Home].
// It writes nothing unless all of them can be opened.
func PrepareAll(ctx context.Context, cfg *config.Config, force bool) (*result.Written, error) {
	sets, err := openAll(cfg)
	if err != nil {
		return nil, err
	}
	written := &result.Written{Version: result.Version, Files: []string{}}
	for _, set := range sets {
		if err := writeRubric(ctx, set, written, force); err != nil {
			return nil, err
		}
	}
	written.Next = "Commit what is new, then print the briefing for a judge: skillcheck judge SKILL"
	if len(written.Files) == 0 {
		written.Next = "Add --force to overwrite them with the pack's rubric."
	}
	return written, nil
}

func openAll(cfg *config.Config) ([]*evalset.Set, error) {
	home, err := cfg.Project.ResolveRead(nearestHome(cfg.Project))
	if err != nil {
		return nil, err
	}
	entries, err := cfg.Project.ReadDir(home)
	if err != nil && !os.IsNotExist(err) {
		return nil, fmt.Errorf("%s: %w", cfg.Project.Display(home), project.Cause(err))
	}
	var sets []*evalset.Set
	for _, entry := range entries {
		dir := filepath.Join(home, entry.Name())
		if strings.HasPrefix(entry.Name(), ".") || !cfg.Project.IsFolder(dir) {
			continue
		}
		set, err := evalset.Open(cfg, entry.Name(), filepath.Join(dir, "eval"), true)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", cfg.Project.Display(dir), err)
		}
		sets = append(sets, set)
	}
	if len(sets) == 0 {
		return nil, fmt.Errorf("no skill has a folder in %s; start with one: skillcheck judge-prep SKILL", evalset.Home)
	}
	return sets, nil
}

// nearestHome returns the [evalset.Home] at or above the working directory, or else the root's.
func nearestHome(p *project.Project) string {
	dir := p.Dir
	for dir != p.Root && dir != filepath.Dir(dir) && !p.IsFolder(filepath.Join(dir, evalset.Home)) {
		dir = filepath.Dir(dir)
	}
	return filepath.Join(dir, evalset.Home)
}

// writeRubric writes a set's judge-config.json, and notes in written what it did.
func writeRubric(ctx context.Context, set *evalset.Set, written *result.Written, force bool) error {
	settings, err := paramsOf(set)
	if err != nil {
		return err
	}
	type rubric struct {
		Dimensions []result.Dimension `json:"dimensions"`
	}
	const description = "The rubric by which an independent judge scores the skill."
	content := struct {
		evalset.Header
		Rubric     rubric `json:"rubric"`
		JudgeCount int    `json:"judge_count"`
		Source     string `json:"test_prompt_source"`
	}{
		Header:     evalset.Header{Version: configVersion, Skill: set.Name, Description: description},
		Rubric:     rubric{settings.Dimensions},
		JudgeCount: 1,
		Source:     "cases.json",
	}
	return set.Create(ctx, written, configFile, content, force)
}
