package prompts

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/text/datafile"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

var (
	extensions = []string{".json", ".jsonl", ".ndjson", ".yaml", ".yml", ".csv", ".tsv"}
	// spreadsheets are the extensions of files that have to be exported first.
	spreadsheets = []string{".xlsx", ".xls", ".ods", ".numbers"}
	// usualNames are the folded names of files that hold nothing but a trigger set.
	usualNames = []string{
		"triggers", "triggering", "triggereval", "triggerevals", "triggerqueries", "triggercases", "triggertests", "evalqueries",
	}
	// labelWords are keys and values that only a trigger set, or a file about one, has.
	labelWords = []string{"shouldtrigger", "shouldnottrigger", "expectedtrigger", "shouldtriggerprompts", "shouldnottriggerprompts"}
	// aboutWords are keys of a set's results and of its schema.
	aboutWords = []string{"results", "triggerrate", "triggered", "didtrigger", "passed", "$schema", "properties"}
)

// A wording is the keys and short values of a file, folded. It is found without
// parsing, so it tells what a broken file was meant to be.
type wording map[string]bool

func wordingOf(text string) wording {
	const longest = 30
	words := wording{}
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune("\"'“”,;|:{}[]\t\n", r) }) {
		word = strings.TrimSpace(word)
		if len(word) <= longest {
			words[datafile.FoldKey(word)] = true
		}
	}
	return words
}

func (w wording) has(words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return w[word] })
}

// isOtherData reports whether the file has the keys of something that only mentions labels.
func (w wording) isOtherData() bool { return w.has(aboutWords...) || w.has(outputKeys...) }

// labelsPrompts reports whether the file has the words of a trigger set.
func (w wording) labelsPrompts() bool {
	for word := range w {
		if source.Closest(word, labelWords, 2) != "" {
			return true
		}
	}
	// Cases that test the output are often called positive and negative too.
	hasPair := w.has("positive") && w.has("negative")
	hasColumn := w.has("trigger") && w.has("true", "false")
	hasLabels := hasPair || hasColumn || w.has("notrigger", "nearmiss")
	return hasLabels && w.has("query", "prompt", "q") && !w.has(outputKeys...)
}

func hasUsualName(path string) bool {
	return source.Closest(datafile.FoldKey(stem(path)), usualNames, 1) != ""
}

func suggestsTriggers(name string) bool {
	return source.Closest(datafile.FoldKey(name), usualNames, 1) != "" ||
		slices.ContainsFunc([]string{"trigger", "queries", "prompts", "routing"}, func(word string) bool {
			return strings.Contains(strings.ToLower(name), word)
		})
}

// isNamedAsSet reports whether a file's name or folder says that it holds labelled prompts.
func isNamedAsSet(path string) bool {
	folder := filepath.Base(filepath.Dir(path))
	return suggestsTriggers(filepath.Base(path)) || hasUsualName(path) || strings.EqualFold(folder, "triggers")
}

func extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

// hasWrongExtension knows a slip such as .cvs, and the .txt that an editor adds.
func hasWrongExtension(path string) bool {
	ext := extension(path)
	return !slices.Contains(extensions, ext) && (ext == "" || ext == ".txt" || source.Closest(ext, extensions, 1) != "")
}

// stem returns the name of a file without its extension, and without the
// ".prompts" or ".triggers" of NAME.prompts.csv.
func stem(path string) string {
	name := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	if kind := filepath.Ext(name); suggestsTriggers(kind) {
		return strings.TrimSuffix(name, kind)
	}
	return name
}
