package runner

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/agent/launch"
	"github.com/skillcheck/skillcheck/internal/eval/cases"
	"github.com/skillcheck/skillcheck/internal/eval/recording"
	"github.com/skillcheck/skillcheck/internal/model/judgemodel"
	"github.com/skillcheck/skillcheck/internal/skill"
	"github.com/skillcheck/skillcheck/internal/skill/discover"
	"github.com/skillcheck/skillcheck/internal/sys/git"
	"github.com/skillcheck/skillcheck/internal/sys/project"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// An input is a file that an agent is given.
type input struct {
	launch.Input
	digest         string
	hasCRLFShebang bool
	// incidental reports that git ignores it, or that it lies in the eval folder. It differs
	// from clone to clone, so it counts towards staleness only if the model saw it.
	incidental bool
}

// longestShebang is the most that Linux reads of a script's first line.
const longestShebang = 256

// runsLike reports whether an earlier version of the file has its permission to run, and a first line that ends alike.
func (in input) runsLike(old git.File) bool {
	return runtime.GOOS == "windows" || old.Executable == in.Executable && recording.HasCRLFShebang(old.Content) == in.hasCRLFShebang
}

// label returns the name of an input in a fingerprint.
func label(in launch.Input) string {
	if in.Plugin != "" {
		return "plugin " + in.Plugin + "/" + in.Path
	}
	if in.Skill == "" {
		return "fixture " + in.Path
	}
	return in.Skill + "/" + in.Path
}

// gather fills in a case's job and inputs.
func (s *session) gather(e *entry) error {
	p := s.cfg.Project
	withheld, err := s.cfg.Withheld(e.suite.root)
	if err != nil {
		return err
	}
	e.job = launch.Job{Project: p.Root, Prompt: e.spoken(e.Prompt), Timeout: cmp.Or(s.Timeout, e.Timeout), World: e.World}
	if e.Format == cases.FormatPlugin {
		e.job.World.Tools, e.job.World.MaxTurns = nil, 0 // Each trial gets those that its host enforces.
	}
	if e.Scaffold != "" {
		if e.scaffold, err = s.scaffoldOf(e); err != nil {
			return err
		}
	}
	for _, prompt := range e.FollowUps {
		e.job.FollowUps = append(e.job.FollowUps, e.spoken(prompt))
	}
	s.noteRedactedPrompt(e)
	e.job.Withheld = func(file string) bool {
		isWithheld := withheld(file)
		if isWithheld && s.Mode != Offline {
			s.note("%s was kept from the agent, since git ignores it and it may hold secrets", p.Display(file))
		}
		return isWithheld
	}
	e.inputs, e.installed = map[string]input{}, nil
	if owner := e.suite.owner; owner != nil {
		if err := s.install(e, owner.Found); err != nil {
			return err
		}
	}
	for _, ref := range e.Skills {
		found, err := s.findSkill(e, ref)
		if err == nil {
			err = s.install(e, found)
		}
		if err != nil {
			return source.Errorf(ref.Span, "%v", err)
		}
	}
	for _, f := range e.Fixtures {
		if err := s.addFixture(e, f); errors.Is(err, fs.ErrNotExist) {
			return source.Errorf(f.Span, "the fixture %s does not exist", f.Source)
		} else if err != nil {
			return source.Errorf(f.Span, "%v", err)
		}
	}
	for i, saved := range e.Transcripts {
		if err := s.readTranscript(e.suite, &e.Transcripts[i]); err != nil {
			return source.Errorf(saved.Span, "%v", err)
		}
	}
	e.givenScripts = s.scriptsGiven(e)
	return nil
}

// readTranscript fills in a saved run as a judge is shown it.
func (s *session) readTranscript(st *suite, saved *cases.Transcript) error {
	if _, err := s.cfg.Project.ReadFile(saved.Source); err != nil {
		return err // It is missing, too large, or outside the project.
	}
	trace, _, err := s.readConversation(st, saved.Source)
	if err != nil {
		return err
	}
	exhibit := recording.NewExhibit(trace, nil)
	saved.Text = judgemodel.Data(exhibit)
	saved.Digest = exhibit.Digest()
	return nil
}

// findSkill returns a skill that a case names. Each is searched for once, since all of a plugin's cases name the same.
func (s *session) findSkill(e *entry, ref cases.Reference) (discover.Skill, error) {
	p, wanted := s.cfg.Project, ref.Text
	if strings.Contains(wanted, "/") || wanted == ".." {
		dir := s.throughLinks(e, path.Join(path.Dir(e.Path), wanted))
		if _, err := p.ResolveRead(dir); err != nil {
			return discover.Skill{}, err
		}
		wanted = p.Abs(dir)
	}
	if found, known := e.suite.referenced[wanted]; known {
		return found, nil
	}
	found, err := discover.One(p, wanted)
	if err == nil {
		e.suite.referenced[wanted] = found
	}
	return found, err
}

func (s *session) install(e *entry, found discover.Skill) error {
	if slices.Contains(e.job.Skills, found.Dir) {
		return nil
	}
	files := e.suite.installed[found.Dir]
	if files == nil {
		var err error
		files, err = s.digestAll(launch.Job{Project: e.job.Project, Withheld: e.job.Withheld, Skills: []string{found.Dir}})
		if err != nil {
			return err
		}
		for name, in := range files {
			_, tracked := slices.BinarySearch(found.Files.Names(), in.Path)
			in.incidental = !tracked || e.suite.set.IsEvalFile(in.Source, e.suite.all)
			files[name] = in
		}
		e.suite.installed[found.Dir] = files
	}
	e.job.Skills = append(e.job.Skills, found.Dir)
	e.installed = append(e.installed, e.named(found))
	maps.Copy(e.inputs, files)
	return nil
}

// named returns the names by which hosts know a skill.
func (e *entry) named(found discover.Skill) cases.Installed {
	installed := e.suite.owner
	if installed == nil || installed.Found.Dir != found.Dir {
		installed = skill.Open(found)
	}
	return cases.Installed{Name: installed.Label(), Folder: installed.Folder}
}

// throughLinks returns where a path that a case's file gives leads. In a linked skill it
// starts at the skill's real folder, unless it leads somewhere only from a link.
func (s *session) throughLinks(e *entry, given string) string {
	p, owner := s.cfg.Project, e.suite.owner
	if owner == nil || !project.Within(owner.Found.Dir, p.Abs(e.Path)) {
		return given
	}
	fromSkill, err := filepath.Rel(owner.Found.Dir, p.Abs(given))
	if err != nil {
		return given
	}
	for _, dir := range append([]string{filepath.Join(p.Root, e.suite.set.Path)}, owner.Found.Places...) {
		if p.Exists(filepath.Join(dir, fromSkill)) {
			return p.Display(filepath.Join(dir, fromSkill))
		}
	}
	return given
}

func (s *session) addFixture(e *entry, f cases.Fixture) error {
	actual, err := s.cfg.Project.ResolveRead(s.throughLinks(e, f.Source))
	if err == nil {
		err = s.cfg.Checkout.CheckWhole(actual)
	}
	if err != nil {
		return err
	}
	fixture := launch.Fixture{Source: actual, Path: f.Target}
	files, err := s.digestAll(launch.Job{Project: e.job.Project, Withheld: e.job.Withheld, Fixtures: []launch.Fixture{fixture}})
	for _, name := range slices.Sorted(maps.Keys(files)) {
		in := files[name]
		if err := s.cfg.Checkout.CheckHas(in.Source); err != nil {
			return err
		}
		if other, taken := e.inputs[name]; taken && other.Source != in.Source {
			return errors.New("another fixture goes to " + in.Path + " too; place one with {from: …, to: …}")
		}
		in.incidental = isLitter(in.Source) && !s.cfg.Checkout.Ignores(actual) && s.cfg.Checkout.Ignores(in.Source)
		e.inputs[name] = in
	}
	e.job.Fixtures = append(e.job.Fixtures, fixture)
	return err
}

// isLitter reports whether a file is one that a file manager or an interpreter leaves in a folder.
func isLitter(file string) bool {
	return slices.Contains([]string{".DS_Store", "Thumbs.db", "desktop.ini"}, filepath.Base(file)) || filepath.Ext(file) == ".pyc"
}

// digestAll returns the files of a job by their labels.
func (s *session) digestAll(job launch.Job) (map[string]input, error) {
	listed, err := job.InputsIn(s.cfg.Project.FileSystem())
	if err != nil {
		return nil, err
	}
	files := map[string]input{}
	for _, in := range listed {
		digest, err := s.digest(in.Source)
		if err != nil {
			return nil, err
		}
		files[label(in)] = input{Input: in, digest: digest, hasCRLFShebang: s.hasCRLFShebang(in.Source)}
	}
	return files, nil
}

// hasCRLFShebang reads each file once, although each case of a plugin is given all of its files.
func (s *session) hasCRLFShebang(file string) bool {
	if _, isKnown := s.crlfShebangs[file]; !isKnown {
		s.crlfShebangs[file] = recording.HasCRLFShebang(s.cfg.Project.Peek(file, longestShebang))
	}
	return s.crlfShebangs[file]
}

// digest reads each file once.
func (s *session) digest(file string) (digest string, err error) {
	if s.digests[file] == "" {
		s.digests[file], err = recording.DigestFile(s.cfg.Project, file)
	}
	return s.digests[file], err
}
