package discover

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/skillcheck/skillcheck/internal/sys/project"
)

// A place is a folder or file as it was reached, and where it really is.
type place struct{ path, real string }

func (p place) child(name string) place {
	child := place{path: join(p.path, name)}
	child.real = child.path
	if p.real != p.path {
		child.real = join(p.real, name)
	}
	return child
}

// join is [filepath.Join] for parts that are already clean.
func join(dir, name string) string {
	if os.IsPathSeparator(dir[len(dir)-1]) {
		return dir + name
	}
	return dir + string(filepath.Separator) + name
}

// A scope tells which skills a walk selects.
type scope int

const (
	everySkill scope = iota
	oneSkill         // the folder where it starts, and none nested in it
)

// A walker gathers the skills of several walks, each skill once.
type walker struct {
	project  *project.Project
	excluded func(abs string) bool
	met      func(abs string, entries []fs.DirEntry) // may be nil
	ignores  ignoreCache
	routes   map[string][]string // the paths by which a link was followed, by its real path
	stop     <-chan struct{}

	workers chan struct{}
	running sync.WaitGroup

	mu           sync.Mutex
	found        map[string]*found    // by real path
	problems     map[string]Problem   // by real path
	links        []link               // still to be followed
	reached      int                  // counts arrivals at a skill
	repositories map[*repository]bool // those that were walked
}

type found struct {
	fileName             string
	isLink, isRepository bool
	repository           *repository // the one that it lies in, or nil
	places               []string
	nested               []string
	listing              project.Listing
	linked               []string // the real paths of the linked folders that are in the listing
}

// A visit is a folder to read, with what it inherits from those above.
type visit struct {
	place
	scope   scope
	isStart bool
	ignore  *ignoreState
	via     []string // the real paths of the links that led here

	owner     *found // the skill that the folder's files belong to
	prefix    string // the folder's name within owner, with a final slash
	isFixture bool   // whether the folder holds only the owner's files, and no further skills
}

func newWalker(p *project.Project, excluded func(abs string) bool) *walker {
	if excluded == nil {
		excluded = func(string) bool { return false }
	}
	return &walker{
		project:      p,
		excluded:     excluded,
		ignores:      ignoreCache{project: p, states: map[string]*ignoreState{}},
		routes:       map[string][]string{},
		workers:      make(chan struct{}, runtime.GOMAXPROCS(0)),
		found:        map[string]*found{},
		problems:     map[string]Problem{},
		repositories: map[*repository]bool{},
	}
}

// walk searches a folder and then the links in it, and returns how often it
// came to a skill.
func (w *walker) walk(at place, scope scope) int {
	before := w.reached
	w.start(at, scope, nil)
	w.followLinks()
	return w.reached - before
}

func (w *walker) start(at place, scope scope, via []string) {
	if w.excluded(at.path) {
		return
	}
	w.read(visit{place: at, scope: scope, isStart: true, ignore: w.ignores.above(at.real), via: via})
	w.running.Wait()
}

func (w *walker) isStopped() bool {
	select {
	case <-w.stop:
		return true
	default:
		return false
	}
}

func (w *walker) read(v visit) {
	if w.isStopped() {
		return
	}
	entries, err := w.project.ReadDir(v.real)
	if err != nil {
		w.reportUnreadable(v.place, err)
		return
	}
	v.ignore = v.ignore.enter(w.project, v.real, entries)
	w.noteRepository(v)
	if !w.claim(&v, entries) {
		return
	}
	w.reportGaps(v)
	w.reportPacked(v, entries)
	if w.met != nil && !v.isFixture {
		w.met(v.path, entries)
	}

	var files, links, pipes []string
	var folders []visit
	for _, entry := range entries {
		name, kind := entry.Name(), entry.Type()
		if name == ".git" || v.owner == nil && kind.IsRegular() {
			continue
		}
		child := v.child(name)
		isOfPackages := v.owner == nil && project.Skipped(name) // Only among skills is what git tracks there searched.
		if isOfPackages && hostFolderOf(child.path) == "" && !isAmongSkills(child.path) {
			continue
		}
		ignore, skip := v.ignore.check(child.real, kind.IsDir())
		if project.Skipped(name) && !w.project.IsUpload() { // An upload is installed whole.
			ignore, skip = v.ignore.onlyTracked(child.real)
		}
		switch {
		case w.isStopped():
			return
		case skip && isOfPackages:
		case skip && !kind.IsRegular() && !v.isFixture:
			w.reportIgnored(child.path)
		case skip || w.excluded(child.path):
		case kind.IsRegular():
			files = append(files, v.prefix+name)
		case kind.IsDir():
			folders = append(folders, v.below(child, ignore))
		case project.MayBeLink(kind):
			links = append(links, v.prefix+name)
			w.queue(v, child)
		case kind&fs.ModeNamedPipe != 0:
			pipes = append(pipes, v.prefix+name)
		}
	}
	w.readAll(folders)
	if v.owner != nil {
		w.mu.Lock()
		defer w.mu.Unlock()
		v.owner.listing.Files = append(v.owner.listing.Files, files...)
		v.owner.listing.Links = append(v.owner.listing.Links, links...)
		v.owner.listing.Pipes = append(v.owner.listing.Pipes, pipes...)
	}
}

func (w *walker) noteRepository(v visit) {
	if v.ignore == nil || v.ignore.repository == nil {
		return
	}
	if r := v.ignore.repository; v.isStart || r.root == v.real {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.repositories[r] = true
	}
}

// below returns the visit to a subfolder.
func (v visit) below(at place, ignore *ignoreState) visit {
	v.place, v.ignore, v.isStart = at, ignore, false
	if v.owner != nil {
		v.prefix += filepath.Base(at.path) + "/"
		v.isFixture = v.isFixture || isFixtureFolder(at.path) || project.Skipped(filepath.Base(at.path))
	}
	return v
}

// readAll reads the subfolders of one folder. Outside a skill, any free processor helps.
func (w *walker) readAll(folders []visit) {
	var next atomic.Int64
	var work func()
	work = func() {
		for i := int(next.Add(1)) - 1; i < len(folders); i = int(next.Add(1)) - 1 {
			if folders[i].owner == nil && i+1 < len(folders) {
				w.help(work)
			}
			w.read(folders[i])
		}
	}
	work()
}

// help starts work on a processor, if one is free.
func (w *walker) help(work func()) {
	select {
	case w.workers <- struct{}{}:
		w.running.Go(func() {
			work()
			<-w.workers
		})
	default:
	}
}
