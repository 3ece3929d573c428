package skill

import (
	"cmp"
	"path/filepath"
	"slices"
	"sync"

	"github.com/skillcheck/skillcheck/internal/rules/engine"
	"github.com/skillcheck/skillcheck/internal/skill/discover"
	"github.com/skillcheck/skillcheck/internal/sys/project"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// A Catalog is the skills that an agent sees together: those of one skills folder.
// Its position is that folder.
type Catalog struct {
	source.Span
	// Skills are its skills under the checked paths, sorted by path.
	Skills []*Skill `expr:"skills"`
	// Installed are Skills and those beside them that lie under no checked path, sorted by path.
	Installed []*Skill `expr:"installed"`
	// Unread are the places in it that the search left out, and that may hold skills or their files.
	Unread []Unread `expr:"unread"`
	// Overlaps pair each skill with the one before it whose description is most alike.
	Overlaps []*Overlap `expr:"overlaps" lazy:"NeedOverlaps"`
	// ManualMentions are the places at which the SKILL.md of one of Skills names another of Installed
	// that some host does not offer to the model.
	ManualMentions []*ManualMention `expr:"manualMentions" lazy:"NeedManualMentions"`

	// Dir is the folder's absolute path.
	Dir string

	files  engine.Files
	policy *engine.Policy

	compare   sync.Once
	mention   sync.Once
	manifests sync.Map // by folder
	// folders is shared by the catalogs of one run.
	folders *folderCache
}

// NeedOverlaps fills Overlaps.
func (c *Catalog) NeedOverlaps() {
	c.compare.Do(func() { c.Overlaps = c.findOverlaps() })
}

// AddSiblings completes Installed with those of some skills that belong to the catalog. They are not checked.
func (c *Catalog) AddSiblings(skills []*Skill) {
	for _, s := range skills {
		if s.Found.Catalog == c.Dir {
			s.Catalog = c
			c.Installed = append(c.Installed, s)
		}
	}
	slices.SortFunc(c.Installed, Compare)
}

// Compare orders skills by their paths, as those are from above and so whatever the working directory is.
func Compare(a, b *Skill) int { return cmp.Compare(a.Found.Dir+"/", b.Found.Dir+"/") }

// Catalogs groups skills, and the places that could not be searched, by skills
// folder. It tells each skill its catalog. The policy supplies word lists.
func Catalogs(p *project.Project, policy *engine.Policy, skills []*Skill, problems []discover.Problem) []*Catalog {
	var catalogs []*Catalog
	byDir := map[string]*Catalog{}
	folders := &folderCache{project: p}
	catalogAt := func(dir string) *Catalog {
		if byDir[dir] == nil {
			byDir[dir] = &Catalog{Span: source.Top(p.Display(dir)), Dir: dir, files: p.Tree(dir), policy: policy, folders: folders}
			catalogs = append(catalogs, byDir[dir])
		}
		return byDir[dir]
	}
	for _, s := range skills {
		s.Catalog = catalogAt(s.Found.Catalog)
		s.Catalog.Skills = append(s.Catalog.Skills, s)
		s.Catalog.Installed = append(s.Catalog.Installed, s)
	}
	for _, problem := range problems {
		c := catalogAt(filepath.Dir(p.Abs(problem.Path)))
		c.Unread = append(c.Unread, Unread{
			Span: source.Top(problem.Path), Reason: problem.Message,
			Kind: problem.Kind, AmongSkills: problem.AmongSkills, Unchecked: problem.Unchecked,
		})
	}
	return catalogs
}
