package repolint

import (
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/skillcheck/skillcheck/internal/agent"
	"github.com/skillcheck/skillcheck/internal/agent/parts"
	"github.com/skillcheck/skillcheck/internal/skill/discover"
	"github.com/skillcheck/skillcheck/internal/skill/repo"
)

// sampleNames stand for the files of a folder whose content is not known.
var sampleNames = []string{"a.md", "a.toml", "hooks.json", "plugin.json", "marketplace.json"}

var partExtensions = []string{".md", ".toml", ".json"}

// Problems returns the places under the named paths at which a host may read a part that the search left out.
func (s *Selection) Problems() []discover.Problem {
	var problems []discover.Problem
	for _, r := range s.roots {
		problems = append(problems, r.problems...)
	}
	return problems
}

// findOmitted returns the omissions that would hold a part if they were there, and the parts in another letter case.
func (r *root) findOmitted(in *repo.Repo, found []agent.Part) []discover.Problem {
	isPart := map[string]bool{}
	for _, part := range found {
		isPart[part.Name] = true
	}
	omissions := slices.Concat(r.omissions, miscased(in, r.tree.Entries(), isPart))
	declared := sync.OnceValue(func() map[string]bool { return r.declaredNames(found) }) // Only an ignored place needs them.
	supposed := map[string]*discover.Omission{}
	for i, o := range omissions {
		if r.covers(filepath.Join(r.dir, o.Name)) {
			for _, name := range supposedIn(o, declared) {
				supposed[name] = &omissions[i]
			}
		}
	}
	if len(supposed) == 0 {
		return nil
	}
	var problems []discover.Problem
	told := map[string]bool{}
	for _, part := range in.PartsWith(slices.Collect(maps.Keys(supposed))) {
		if o := supposed[part.Name]; o != nil && !told[o.Path] && isMissed(part, o) {
			told[o.Path] = true
			problems = append(problems, o.Problem)
		}
	}
	return problems
}

// declaredNames returns the names of the files and folders to which the paths in manifests and marketplaces may lead.
func (r *root) declaredNames(found []agent.Part) map[string]bool {
	names := map[string]bool{}
	for _, part := range found {
		if part.Place.Kind != parts.Manifest && part.Place.Kind != parts.Marketplace {
			continue
		}
		if file, _ := r.tree.Read(part.Name); file != nil { // A part that cannot be read names nothing.
			for name := range strings.FieldsFuncSeq(file.Text, func(c rune) bool { return c == '/' || c == '"' }) {
				names[name] = true
			}
		}
	}
	return names
}

func supposedIn(o discover.Omission, declared func() map[string]bool) []string {
	isKnown := func(name string) bool { return agent.IsPartName(name) || declared()[name] }
	if o.List != nil && slices.ContainsFunc(strings.Split(o.Name, "/"), isKnown) {
		return o.List()
	}
	names := slices.Clone(o.Files)
	for _, folder := range o.Folders {
		if hasExtension := strings.LastIndex(path.Base(folder), ".") > 0; hasExtension {
			continue
		}
		for _, sample := range sampleNames {
			names = append(names, folder+"/"+sample)
		}
	}
	return names
}

// isMissed reports whether a part that an omission would hold is worth a word. The search for skills tells of their settings.
func isMissed(part agent.Part, o *discover.Omission) bool {
	if part.Unreached != "" || part.Place.Kind == parts.Instructions || part.Place.Kind == parts.Settings {
		return false
	}
	if o.Kind != discover.Ignored {
		return true
	}
	isPersonal := strings.Contains(path.Base(part.Name), ".local.") || !part.InPlugin && path.Dir(part.Name) == part.Root
	isOtherCheckout := strings.HasPrefix(part.Origin+"/", o.Name+"/")
	return !isPersonal && !isOtherCheckout
}

// miscased returns the files and folders that are no parts, and that hosts know by their names in lower case.
func miscased(in *repo.Repo, names []string, isPart map[string]bool) []discover.Omission {
	var all []discover.Omission
	for _, name := range names {
		folder, file := path.Base(path.Dir(name)), path.Base(name)
		isFolderWrong, isFileWrong := isMiscased(folder), spelling(file) != file
		if !isFolderWrong && !isFileWrong || isPart[name] {
			continue
		}
		wrong := name
		file = spelling(file)
		if isFolderWrong {
			wrong, folder = path.Dir(name), strings.ToLower(folder)
		}
		if meant := path.Join(path.Dir(path.Dir(name)), folder, file); !isPart[meant] {
			message := "no host reads this; rename it to %s, or add it to exclude"
			if strings.EqualFold(name, meant) {
				message = "where letter case counts, as on Linux, " + message
			}
			problem := discover.Problem{
				Path: in.Display(wrong), Kind: discover.Misnamed, AmongSkills: true,
				Message: fmt.Sprintf(message, spelling(path.Base(wrong))),
			}
			all = append(all, discover.Omission{Problem: problem, Name: wrong, Files: []string{meant}})
		}
	}
	return all
}

func isMiscased(name string) bool {
	lower := strings.ToLower(name)
	return lower != name && agent.IsPartName(lower)
}

// spelling returns a name as hosts look for it: in lower case if they know it so, or else with a part's extension in lower case.
// It drops the .txt that an editor puts after such an extension.
func spelling(name string) string {
	if stem, isText := strings.CutSuffix(name, ".txt"); isText && slices.Contains(partExtensions, strings.ToLower(path.Ext(stem))) {
		name = stem
	}
	if isMiscased(name) {
		return strings.ToLower(name)
	}
	extension := path.Ext(name)
	if lower := strings.ToLower(extension); slices.Contains(partExtensions, lower) {
		return strings.TrimSuffix(name, extension) + lower
	}
	return name
}
