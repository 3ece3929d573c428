package runner

import (
	"context"
	"path"
	"sync"

	"github.com/skillcheck/skillcheck/internal/config"
	"github.com/skillcheck/skillcheck/internal/eval/cases"
	"github.com/skillcheck/skillcheck/internal/eval/evalset"
	"github.com/skillcheck/skillcheck/internal/eval/recording"
	"github.com/skillcheck/skillcheck/internal/rules/engine"
	"github.com/skillcheck/skillcheck/internal/skill"
	"github.com/skillcheck/skillcheck/internal/skill/discover"
	"github.com/skillcheck/skillcheck/internal/sys/project"
	"github.com/skillcheck/skillcheck/internal/text/redact"
)

// packName is the pack that holds this package's policy.
const packName = "scenario"

// A suite is the cases of one skill, or else those of a plugin or a folder of scenarios, which have no owner.
type suite struct {
	name  string
	owner *skill.Skill
	// root is the folder of the skill, the plugin or the scenarios, and dir the folder that
	// holds scenarios and recordings. Both are relative to the working directory.
	root, dir string
	// all holds every case that it has, and cases those that are to run.
	all, cases []*cases.Case
	// set is where its history is kept.
	set    *evalset.Set
	policy *engine.Policy
	// judge is nil unless the user named a model.
	judge *evalset.Judge

	secrets  redact.Settings
	redactor func() (*redact.Redactor, error)
	// definitions holds a func() (*engine.Definition, error) for each name.
	definitions sync.Map
	// installed holds the files of each skill that a case installs, by its folder.
	installed map[string]map[string]input
	// referenced holds the skills that its cases name, by their name or absolute path.
	referenced map[string]discover.Skill
}

// newSuite returns the empty suite of a skill or, without an owner, of the cases in a folder.
func (s *session) newSuite(owner *skill.Skill, root string) (*suite, error) {
	var set *evalset.Set
	var err error
	if owner == nil {
		set, err = evalset.Unowned(s.cfg, root, s.EvalDir)
	} else {
		set, err = evalset.For(s.cfg, owner, s.EvalDir)
	}
	if err != nil {
		return nil, err
	}
	return s.suiteOf(set, root)
}

func (s *session) suiteOf(set *evalset.Set, root string) (st *suite, err error) {
	st = &suite{
		name: root, owner: set.Skill, root: root, dir: root, set: set, policy: set.Policy,
		installed: map[string]map[string]input{}, referenced: map[string]discover.Skill{},
	}
	if st.owner != nil {
		st.name, st.dir = st.owner.Label(), cases.TestsDir(s.cfg.Project, root)
	}
	st.judge, err = evalset.OpenJudge(s.cfg, root)
	if err != nil {
		return nil, err
	}
	st.secrets, err = config.Secrets(st.policy, root)
	st.redactor = sync.OnceValues(func() (*redact.Redactor, error) {
		redactor, err := redact.New(st.secrets)
		return redactor, st.policy.Locate(err)
	})
	return st, err
}

func (st *suite) read(p *project.Project) (err error) {
	if st.owner == nil {
		st.all, err = cases.Unowned(p, st.root)
	} else {
		st.all, err = st.set.Cases()
	}
	if err != nil {
		return err
	}
	return cases.Weigh(st.policy, st.all...)
}

// recordingsOf returns the folder of a case's recordings. Those of a plugin's case lie in its
// own folder, of which claude plugin eval reads only the files that it knows.
func (st *suite) recordingsOf(c *cases.Case) string {
	if c.Format == cases.FormatPlugin {
		return path.Join(c.Folder, recording.FolderName)
	}
	return recording.Folder(st.dir, fileName(c))
}

// decode evaluates one of a pack's definitions on a run.
func (st *suite) decode(ctx context.Context, pack, name string, subject engine.Subject, target any) error {
	compile, _ := st.definitions.LoadOrStore(name, sync.OnceValues(func() (*engine.Definition, error) {
		return st.policy.Definition(ctx, pack, name, cases.Scope.Name, st.root)
	}))
	definition, err := compile.(func() (*engine.Definition, error))()
	if err != nil {
		return err
	}
	return definition.Decode(ctx, subject, target)
}
