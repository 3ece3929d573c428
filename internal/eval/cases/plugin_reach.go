package cases

import (
	"cmp"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/skillcheck/skillcheck/internal/text/shell"
)

// usualPlaces are those that some host reads without being told to.
var usualPlaces = []string{
	"agents", "commands", "hooks", "workflows", "output-styles", "monitors", "policies", "bin", "settings.json",
	".mcp.json", "GEMINI.md", "QWEN.md",
}

// UsualPlaces returns the names at which hosts look for its parts, whether they exist or not.
func (pl *Plugin) UsualPlaces() []string { return slices.Concat(usualPlaces, manifestNames()) }

// Reach returns the names of the files of some of its skills and of all its other parts, of those that they
// name, and of those that a script among them names in turn. The error tells of one that lies outside the project.
func (pl *Plugin) Reach(skills []string) (files map[string]bool, err error) {
	l := pl.listing()
	files = map[string]bool{}
	var unread []string
	add := func(place string, isPart bool) {
		err = cmp.Or(err, l.outside[place])
		for _, name := range append(l.below(place), place) {
			if !files[name] && l.has(name) {
				files[name] = true
				if isPart || mayBeScript(name) {
					unread = append(unread, name)
				}
			}
		}
	}
	for _, place := range slices.Concat(pl.UsualPlaces(), slices.Sorted(maps.Keys(pl.parts())), pl.Programs()) {
		add(place, true)
	}
	for _, dir := range skills {
		add(relative(pl.Dir, dir), true)
	}
	for i := 0; i < len(unread); i++ {
		for _, place := range pl.namedBy(unread[i]) {
			add(place, false)
		}
	}
	return files, err
}

func mayBeScript(name string) bool { return path.Ext(name) == "" || shell.IsScript(name, nil) }

// joinedSteps makes a path of steps that a script joins, as in join(root, "lib", "a.js").
var joinedSteps = strings.NewReplacer(`", "`, "/", `', '`, "/", `" / "`, "/", `' / '`, "/")

// pathWord matches a word that may be a path, and in its first and last groups what shows that a script means it as a name.
var pathWord = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(["']|from |import )?([\pL\pN_.@$/\\-]+)(\*)?`)
})

// namedBy returns the files and folders of the plugin that the text of one of its files names.
func (pl *Plugin) namedBy(name string) []string {
	const maxText = 256 << 10
	if named, isKnown := pl.named[name]; isKnown || strings.Contains(name, packagesFolder+"/") {
		return named
	}
	actual, err := pl.project.ResolveRead(filepath.Join(pl.Dir, name))
	text := string(pl.project.Peek(actual, maxText))
	if err != nil || strings.Contains(text, "\x00") {
		return nil
	}
	if mayBeScript(name) {
		text += joinedSteps.Replace(text)
	}
	var named []string
	for _, match := range pathWord().FindAllStringSubmatch(text, -1) {
		named = append(named, pl.meanings(name, match[2], match[1]+match[3] != "")...)
	}
	// To list its skills is not to use them.
	listed := pl.placesOf("skills")
	named = slices.DeleteFunc(named, func(place string) bool { return slices.Contains(listed, filepath.Join(pl.Dir, place)) })
	slices.Sort(named)
	pl.named[name] = slices.Compact(named)
	return pl.named[name]
}

// meanings returns the files and folders of the plugin that a word in a file may stand for. In prose, a
// name such as docs/ or README.md is more likely one of the user's project. A script's bare word for
// an entry of the plugin's folder is only a hint.
func (pl *Plugin) meanings(file, word string, isQuoted bool) []string {
	word = strings.TrimRight(strings.ReplaceAll(word, `\`, "/"), ".")
	isAnchored := strings.HasPrefix(word, "/") || strings.HasPrefix(word, "./") || strings.HasPrefix(word, "../")
	if _, rest, isPath := strings.Cut(word, "/"); isPath && word[0] == '$' {
		word, isAnchored = rest, true
	}
	isPath := isAnchored || strings.Contains(word, "/")
	isCode := mayBeScript(file) && isQuoted
	if !isPath && !isCode && !strings.Contains(word, ".") {
		return nil
	}
	starts := []string{path.Dir(file)}
	if isPath || isCode {
		starts = append(starts, ".")
	}
	l := pl.listing()
	var found []string
	for _, start := range starts {
		place := path.Join(start, word)
		isNear := isPath || start == path.Dir(file)
		isFolderMeant := (isAnchored || isCode) && !strings.HasPrefix(file, place+"/") && place != "."
		if isNear && (l.has(place) || isFolderMeant && (len(l.below(place)) > 0 || l.outside[place] != nil)) {
			found = append(found, place)
		} else if !isNear && (l.has(place) || len(l.below(place)) > 0) {
			pl.hinted[place] = true
		}
		if !isCode {
			continue
		}
		// A module is named without its extension, and its path may have dots.
		extension := path.Ext(file)
		dotted := path.Join(start, strings.ReplaceAll(word, ".", "/"))
		for _, module := range []string{place, dotted, strings.TrimSuffix(place, ".js")} {
			for _, name := range []string{module + extension, module + ".js"} {
				if l.has(name) {
					found = append(found, name)
				}
			}
		}
	}
	return found
}
