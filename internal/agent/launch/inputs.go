package launch

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/sys/project"
)

// A Fixture is a file or a folder to copy into the workspace.
type Fixture struct {
	// Source is where it is. The caller has checked that it lies inside the project.
	Source string
	// Path is where it goes, relative to the workspace, with forward slashes.
	Path string
}

// An Input is a file of a skill, of a plugin or of a fixture.
type Input struct {
	// Skill is the name of the skill's folder, and Plugin that of the plugin. At most one is set, and none for a fixture.
	Skill, Plugin string
	// Path is relative to the folder of either, or for a fixture to the workspace, with forward slashes.
	Path string
	// Source is the file that it is copied from.
	Source string
	// Executable reports that it may be run.
	Executable bool
	// Seen reports that the model was shown some of its text. It is set together with
	// [Outcome.Responses].
	Seen bool
}

// Inputs lists the files that a job puts into the workspace, without running it.
func (job Job) Inputs() ([]Input, error) { return job.InputsIn(project.Disk) }

// InputsIn is [Job.Inputs] in any file system, such as that of an earlier commit.
func (job Job) InputsIn(disk project.FileSystem) ([]Input, error) {
	var inputs []Input
	installed := map[string]string{}
	for _, dir := range job.Skills {
		abs, err := filepath.Abs(dir)
		if err != nil {
			return nil, err
		}
		name := filepath.Base(abs)
		if other, taken := installed[name]; taken {
			return nil, fmt.Errorf("%s and %s cannot be installed together, since their folders have the same name", other, dir)
		}
		installed[name] = dir
		files, err := listFiles(disk, Input{Skill: name, Source: dir}, []string{dir, job.Project}, nil)
		if err != nil {
			return nil, err
		}
		inputs = append(inputs, job.admitted(files, dir)...)
	}
	for _, plugin := range job.Plugins {
		inputs = append(inputs, plugin.Files...)
	}
	for _, f := range job.Fixtures {
		if !filepath.IsLocal(filepath.FromSlash(f.Path)) {
			return nil, fmt.Errorf("%s: a fixture cannot go to %q, which is outside the workspace", f.Source, f.Path)
		}
		files, err := listFiles(disk, Input{Path: path.Clean(f.Path), Source: f.Source}, []string{f.Source, job.Project}, nil)
		if err != nil {
			return nil, err
		}
		inputs = append(inputs, job.admitted(files, f.Source)...)
	}
	return inputs, nil
}

// admitted leaves out the withheld files, apart from one that the case itself names.
func (job Job) admitted(files []Input, named string) []Input {
	if job.Withheld == nil {
		return files
	}
	return slices.DeleteFunc(files, func(in Input) bool { return in.Source != named && job.Withheld(in.Source) })
}

// listFiles returns the files at or under an input. It follows links that lead into one of the
// roots. The parents are the folders on the way there.
func listFiles(disk project.FileSystem, at Input, roots []string, parents []fs.FileInfo) ([]Input, error) {
	info, err := disk.Lstat(at.Source)
	if err == nil && info.Mode()&(fs.ModeSymlink|fs.ModeIrregular) != 0 {
		info, err = disk.Stat(at.Source)
		if err == nil && !leadsInto(at.Source, roots) {
			err = fmt.Errorf("%s: this link leads out of the project; put a copy of its target there", at.Source)
		}
	}
	switch {
	case err != nil:
		return nil, err
	case info.Mode().IsRegular():
		at.Executable = info.Mode()&0o100 != 0
		return []Input{at}, nil
	case !info.IsDir(), slices.ContainsFunc(parents, func(parent fs.FileInfo) bool { return os.SameFile(parent, info) }):
		return nil, nil
	}
	entries, err := disk.ReadDir(at.Source)
	if err != nil {
		return nil, err
	}
	var inputs []Input
	for _, entry := range entries {
		child := Input{Skill: at.Skill, Path: path.Join(at.Path, entry.Name()), Source: filepath.Join(at.Source, entry.Name())}
		isSubmodulesLink := entry.Name() == ".git" && !entry.IsDir()
		if isSubmodulesLink || child.Skill != "" && !IsPartOfSkill(child.Path) {
			continue
		}
		files, err := listFiles(disk, child, roots, append(parents, info))
		if err != nil {
			return nil, err
		}
		inputs = append(inputs, files...)
	}
	return inputs, nil
}

// IsPartOfSkill reports whether an agent is given the file at a path in a skill. It is
// given neither what would give the expected answers away, nor litter.
func IsPartOfSkill(name string) bool {
	parts := strings.Split(strings.ToLower(name), "/")
	if slices.Contains([]string{"evals", "evals.json", "cases.json", ".forge", "eval-output"}, parts[0]) {
		return false
	}
	return !slices.ContainsFunc(parts, func(part string) bool {
		return slices.Contains([]string{"__tests__", ".skillcheck", ".git", ".venv", "__pycache__", ".ds_store"}, part)
	})
}

func leadsInto(link string, roots []string) bool {
	target, err := resolve(link)
	return err == nil && slices.ContainsFunc(roots, func(root string) bool {
		dir, err := resolve(root)
		return root != "" && err == nil && project.Within(dir, target)
	})
}

func resolve(name string) (string, error) {
	abs, err := filepath.Abs(name)
	if err != nil {
		return "", err
	}
	return project.RealPath(abs)
}
