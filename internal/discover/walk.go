package discover

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/skillcheck/skillcheck/internal/project"
)

// A place is a folder or file as it was reached, and where it really is.
type place struct{ path, real string }

func (p place) child(name string) place {
	child := place{path: join(p.path, name)}
	if child.real = child.path; p.real != p.path {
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
	ignores  ignoreCache
	followed map[string]int // times, by the real path of the link

	workers chan struct{}
	running sync.WaitGroup

	mu       sync.Mutex
	found    map[string]*found  // by real path
	problems map[string]Problem // by real path
	links    []link             // still to be followed
	reached  int                // counts arrivals at a skill
}

type found struct {
	fileName             string
	isLink, isRepository bool
	places               []string
	listing              project.Listing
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
	isFixture bool
}

func newWalker(p *project.Project, excluded func(abs string) bool) *walker {
	if excluded == nil {
		excluded = func(string) bool { return false }
	}
	return &walker{
		project:  p,
		excluded: excluded,
		ignores:  ignoreCache{top: p.Root, states: map[string]*ignoreState{}},
		followed: map[string]int{},
		workers:  make(chan struct{}, runtime.GOMAXPROCS(0)),
		found:    map[string]*found{},
		problems: map[string]Problem{},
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

func (w *walker) read(v visit) {
	entries, err := os.ReadDir(v.real)
	if err != nil {
		w.report(v.place, Unreadable, "the folder cannot be read: "+project.Cause(err).Error())
		return
	}
	v.ignore = v.ignore.enter(v.real, entries)
	if !w.claim(&v, entries) {
		return
	}

	var files, links, pipes []string
	var folders []visit
	for _, entry := range entries {
		name, kind := entry.Name(), entry.Type()
		if project.Skipped(name) || v.owner == nil && kind.IsRegular() {
			continue
		}
		child := v.child(name)
		ignore, skip := v.ignore.check(child.real, kind.IsDir())
		switch {
		case skip || w.excluded(child.path):
		case kind.IsRegular():
			files = append(files, v.prefix+name)
		case kind.IsDir():
			folders = append(folders, v.below(child, ignore))
		case kind&(fs.ModeSymlink|fs.ModeIrregular) != 0: // A Windows junction is irregular.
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

// below returns the visit to a subfolder.
func (v visit) below(at place, ignore *ignoreState) visit {
	v.place, v.ignore, v.isStart = at, ignore, false
	if v.owner != nil {
		v.prefix += filepath.Base(at.path) + "/"
		v.isFixture = v.isFixture || isFixtureFolder(at.path)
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

// claim makes the folder the owner of what lies below it, if it is a skill.
// It reports whether the folder still has to be walked.
func (w *walker) claim(v *visit, entries []fs.DirEntry) bool {
	if v.isFixture {
		return true
	}
	file := skillFile(v.path, entries, v.owner != nil)
	if file == nil && v.isStart && v.scope == oneSkill {
		file = misCasedFile(entries) // The user named it.
	}
	if file == nil {
		return true
	}
	at := v.child(file.Name())
	if _, ignored := v.ignore.check(at.real, false); ignored && !v.isStart || w.excluded(at.path) {
		v.owner = nil
		return v.scope == everySkill
	}
	if v.scope == oneSkill && !v.isStart {
		return false
	}

	w.mu.Lock()
	defer w.mu.Unlock()
	w.reached++
	if known := w.found[v.real]; known != nil {
		known.places = append(known.places, v.path)
		return false
	}
	v.prefix, v.owner = "", &found{
		fileName:     file.Name(),
		isLink:       file.Type()&fs.ModeSymlink != 0,
		isRepository: isRepository(v.real, entries),
		places:       []string{v.path},
		listing:      project.Listing{Real: v.real},
	}
	w.found[v.real] = v.owner
	return true
}

func (w *walker) report(at place, kind, message string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if _, known := w.problems[at.real]; !known {
		w.problems[at.real] = Problem{Path: w.project.Display(at.path), Kind: kind, Message: message}
	}
}
