package repo

import (
	"path"
	"path/filepath"
	"slices"

	"github.com/skillcheck/skillcheck/internal/rules/engine"
)

// Extras returns the names of the files that lie in no skill and are no parts. It also looks where a search
// for skills does not, as in node_modules, but not in git's own folder.
func (r *Repo) Extras() (names []string, err error) {
	isPart := map[string]bool{}
	for _, part := range r.Parts() {
		isPart[part.Name] = true
	}
	for folders := []string{"."}; len(folders) > 0; folders = folders[1:] {
		dir := folders[0]
		if _, isSkill := slices.BinarySearch(r.tree.Names(), path.Join(dir, "SKILL.md")); isSkill {
			continue
		}
		entries, err := r.tree.Project().ReadDir(filepath.Join(r.tree.Real(), dir))
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			switch name := path.Join(dir, entry.Name()); {
			case entry.Name() == ".git", isPart[name]:
			case entry.IsDir():
				folders = append(folders, name)
			default:
				names = append(names, name)
			}
		}
	}
	slices.Sort(names)
	return names, nil
}

// ExtraSubject is [Repo.FileSubject] for one of the [Repo.Extras].
func (r *Repo) ExtraSubject(name string, files engine.Files) (engine.Subject, error) {
	subject, err := r.FileSubject(name, files)
	subject.Scope = extraScopeName
	return subject, err
}
