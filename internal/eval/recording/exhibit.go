package recording

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/agent/transcript"
	"github.com/skillcheck/skillcheck/internal/text/source"
	"github.com/skillcheck/skillcheck/sdk"
)

// The characters that an exhibit keeps of a tool's input or result, of one file, and of all files.
const (
	maxStepShown  = 2000
	maxFileShown  = 40_000
	maxFilesShown = 160_000
)

// An Exhibit is a run as a model is shown it. It has neither times nor the agent's name, so that
// the same work is the same exhibit.
type Exhibit struct {
	Steps  []Step      `json:"steps"`
	Answer string      `json:"answer"`
	Error  *string     `json:"error,omitempty"`
	Files  []ShownFile `json:"filesWritten"`
	// Removed names the inputs that are gone, and NotShown says why Steps may lack some.
	Removed  []string `json:"filesRemoved,omitempty"`
	NotShown string   `json:"notShown,omitempty"`
	// Folders names those that were made and have no file among Files: the caches, and the empty ones.
	Folders []string `json:"foldersMade,omitempty"`
	// InFolders says what is left out of those, or is "".
	InFolders string `json:"inFoldersMade,omitempty"`
}

// A Step is an event of an [Exhibit].
type Step struct {
	User      string `json:"user,omitempty"`
	Assistant string `json:"assistant,omitempty"`
	Tool      string `json:"tool,omitempty"`
	Input     string `json:"input,omitempty"`
	Result    string `json:"result,omitempty"`
	Failed    bool   `json:"failed,omitempty"`
}

// A ShownFile is a file of an [Exhibit].
type ShownFile struct {
	Name string `json:"name"`
	Text string `json:"text"`
	// Caveat says why Text, although it is whole, does not show all that the file says.
	Caveat string `json:"caveat,omitempty"`
	// Mode is its permissions in octal, unless they are the usual ones.
	Mode string `json:"mode,omitempty"`
	// IsCut tells that a part of a long text is left out, and IsUnread that all of a binary or large file is.
	IsCut    bool `json:"-"`
	IsUnread bool `json:"-"`
}

// NewExhibit returns the exhibit of a trace and files that are redacted already.
func NewExhibit(trace *sdk.Trace, files Files) Exhibit {
	x := Exhibit{Answer: trace.Output, Error: trace.Error, Files: files.Shown(), Removed: files.Removed()}
	x.NotShown = transcript.Lacking(trace, sdk.PartSteps)
	x.Folders = files.foldersWithoutWork()
	if slices.ContainsFunc(x.Folders, func(name string) bool { return cacheOf(name) != "" }) {
		x.InFolders = "[the files in caches and in .git are not shown]"
	}
	for i, e := range trace.Events {
		switch {
		case e.Type == sdk.EventUser && !e.Subagent:
			x.Steps = append(x.Steps, Step{User: e.Text})
		case e.Type == sdk.EventAssistant && (i+1 < len(trace.Events) || e.Text != trace.Output):
			x.Steps = append(x.Steps, Step{Assistant: e.Text})
		case e.Type == sdk.EventToolCall:
			input, _ := json.Marshal(e.Input) // It was decoded from JSON.
			x.Steps = append(x.Steps, Step{
				Tool: e.Tool, Input: cut(string(input), maxStepShown), Result: cut(e.Result, maxStepShown), Failed: e.Failed,
			})
		}
	}
	return x
}

// Shown returns the files as a model is shown them.
func (files Files) Shown() []ShownFile {
	shown, room := []ShownFile{}, maxFilesShown
	for _, f := range files {
		file := ShownFile{Name: f.Name, Mode: f.Mode}
		switch {
		case !f.isWork():
			continue
		case f.Link != "":
			file.Text = "[a link to " + f.Link + "]"
		case f.Binary || f.Omitted:
			file.Text, file.IsUnread = "[binary or large; its content is not shown]", true
		default:
			whole := f.text()
			file.Text = cut(whole, min(max(room, 0), maxFileShown))
			file.IsCut = file.Text != whole
			file.Caveat = f.caveat()
			room -= len([]rune(file.Text))
		}
		shown = append(shown, file)
	}
	return shown
}

func (f File) caveat() string {
	switch content := f.content(); {
	case strings.HasPrefix(content, pdfStart):
		return "[it is a PDF, whose packed text is not shown]"
	case source.FromString(f.Name, content).EncodingIsGuessed():
		return "[it is not UTF-8, so its true letters beyond ASCII are not shown]"
	}
	return ""
}

func (files Files) foldersWithoutWork() (names []string) {
	for _, f := range files {
		if !f.Removed && !f.ModeOnly && !f.isWork() {
			names = append(names, cmp.Or(cacheOf(f.Name), f.Name))
		}
	}
	return slices.Compact(names)
}

// NamesOfCut returns the names of the files that are shown in part.
func NamesOfCut(files []ShownFile) (names []string) {
	for _, file := range files {
		if file.IsCut {
			names = append(names, file.Name)
		}
	}
	return names
}

// cut keeps the start and the end of a long text, and says how much is missing.
func cut(text string, limit int) string {
	runes := []rune(text)
	if len(runes) <= limit {
		return text
	}
	half := limit / 2
	start, end := string(runes[:half]), string(runes[len(runes)-half:])
	return fmt.Sprintf("%s\n[%d characters are not shown]\n%s", start, len(runes)-2*half, end)
}

// Digest identifies the run that a verdict is on. It leaves out what tools returned, which holds
// times and process ids, so that a verdict holds for a replay that does the same work.
func (x Exhibit) Digest() string {
	x.Steps, x.Removed, x.NotShown = slices.Clone(x.Steps), nil, "" // The steps tell of the removals.
	x.Files, x.Folders, x.InFolders = slices.Clone(x.Files), nil, ""
	for i := range x.Files {
		x.Files[i].Caveat, x.Files[i].Mode = "", "" // The first follows from the text, and the second differs between systems.
	}
	for i := range x.Steps {
		x.Steps[i].Result = ""
	}
	data, _ := json.Marshal(x) // It holds only strings.
	return Digest([]byte(strings.ReplaceAll(string(data), `\r\n`, `\n`)))
}
