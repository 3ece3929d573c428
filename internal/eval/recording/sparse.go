package recording

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/skillcheck/skillcheck/internal/agent/transcript"
	"github.com/skillcheck/skillcheck/internal/text/redact"
	"github.com/skillcheck/skillcheck/sdk"
)

// IsSparse reports a recording of version 1. That holds only the text of regular files, with line
// feeds, and none from a cache or a host's own folder. Its trace does not say what it lacks.
func (r *Recording) IsSparse() bool { return r.Version < 2 }

const sparseRecording = "the recording is from skillcheck 0.1, which"

// ModesGap is the cause for an outcome that is another on [Files.Otherwise].
const ModesGap = sparseRecording + " kept no deletions or modes, and the outcome depends on them"

// hostFolders are those in which version 1 saw nothing but the skills.
var hostFolders = []string{".agents", ".claude", ".gemini", ".opencode", ".qwen"}

// inferredGaps returns the gaps that the trace of a sparse recording gives away.
func inferredGaps(trace *sdk.Trace) []sdk.Gap {
	has := func(match func(sdk.Event) bool) bool { return slices.ContainsFunc(trace.Events, match) }
	delegated := has(func(e sdk.Event) bool { return e.Tool == sdk.ToolAgent && !e.Failed })
	if delegated && !has(func(e sdk.Event) bool { return e.Subagent }) {
		const cause = "a sub-agent ran, but its transcript was not found"
		if trace.Agent == "gemini" || trace.Agent == "qwen" { // They count what their sub-agents cost.
			return []sdk.Gap{{Part: sdk.PartSteps, Cause: cause}}
		}
		return []sdk.Gap{{Part: sdk.PartSteps, Cause: cause}, {Part: sdk.PartCost, Cause: cause}}
	}
	// These hosts name the model in their first record and in each response, and not in the result.
	namesModel := trace.Agent == "claude" || trace.Agent == "qwen"
	if namesModel && trace.Model == "" && !has(func(e sdk.Event) bool { return e.Type == sdk.EventToolCall }) {
		return []sdk.Gap{{Part: sdk.PartSteps, Cause: "the transcript holds only the result"}}
	}
	return nil
}

// Unlisted is what a sparse recording may have left out, as far as its steps tell.
type Unlisted struct {
	// anyChange reports that a step ran a program, or that the steps are not known.
	anyChange bool
	// names are those that a step wrote to, or made a link or a folder of, and that the files lack.
	names []string
}

// NewUnlisted returns what the files of a sparse recording may lack.
func NewUnlisted(trace *sdk.Trace, files Files) *Unlisted {
	u := &Unlisted{anyChange: transcript.Lacking(trace, sdk.PartSteps) != ""}
	for _, e := range trace.Events {
		switch e.Tool {
		case "", sdk.ToolRead, sdk.ToolSearch, sdk.ToolWeb, sdk.ToolSkill, sdk.ToolAskUser, sdk.ToolAgent:
		case sdk.ToolWrite, sdk.ToolEdit:
			u.names = append(u.names, e.Target)
			u.anyChange = u.anyChange || trace.Agent == "codex" || strings.Contains(e.Name, "patch") // A patch can delete.
		default:
			u.anyChange = true
			u.names = append(u.names, linksAndFolders(e.Target)...)
		}
	}
	for i, name := range u.names {
		u.names[i] = path.Clean(strings.TrimPrefix(name, redact.WorkspaceMark+"/"))
	}
	kept := files.Paths()
	u.names = slices.DeleteFunc(u.names, func(name string) bool { return slices.Contains(kept, name) })
	return u
}

// linksAndFolders returns the names that a shell command gives to ln and mkdir.
func linksAndFolders(line string) []string {
	var names []string
	for command := range strings.FieldsFuncSeq(line, func(r rune) bool { return strings.ContainsRune(";&|\n", r) }) {
		words := strings.Fields(strings.NewReplacer(`"`, "", "'", "").Replace(command))
		switch {
		case len(words) < 2:
		case words[0] == "ln":
			names = append(names, words[len(words)-1])
		case words[0] == "mkdir":
			names = append(names, words[1:]...)
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return strings.HasPrefix(name, "-") })
}

// MayDiffer reports that the agent may have removed an input, or changed a mode.
func (u *Unlisted) MayDiffer() bool { return u.anyChange }

// gapAt returns why the recording may lack something that a name or a glob finds, or "".
func (u *Unlisted) gapAt(pattern string) string {
	for _, name := range u.names {
		if doublestar.MatchUnvalidated(pattern, name) || strings.HasPrefix(name, pattern+"/") {
			return fmt.Sprintf("%s did not keep %s", sparseRecording, name)
		}
	}
	if !u.anyChange {
		return ""
	}
	if cache := cacheOf(pattern); cache != "" {
		return fmt.Sprintf("%s kept nothing in %s", sparseRecording, cache)
	}
	first, rest, _ := strings.Cut(pattern, "/")
	if first != "**" && strings.HasPrefix(rest+"/", "skills/") {
		return ""
	}
	if slices.ContainsFunc(hostFolders, func(folder string) bool { return doublestar.MatchUnvalidated(first, folder) }) {
		return sparseRecording + " kept nothing in a host's own folder, such as .claude"
	}
	return ""
}

// WithLineEnds returns the files of a sparse recording with the line ends and the byte order
// mark that their sizes tell of. A [View] notes any file whose size leaves them open.
func (files Files) WithLineEnds() Files {
	restored := slices.Clone(files)
	for i, f := range restored {
		text := f.content()
		if f.Lines == nil || int64(len(text)) == f.Size || redact.IsMarked(text) || strings.Contains(text, redact.WorkspaceMark) {
			continue
		}
		windows := strings.ReplaceAll(text, "\n", "\r\n")
		forms := []string{windows, "\uFEFF" + text, "\uFEFF" + windows}
		forms = slices.DeleteFunc(slices.Compact(forms), func(form string) bool { return int64(len(form)) != f.Size })
		if len(forms) == 1 {
			restored[i].Lines = strings.Split(forms[0], "\n")
		} else {
			restored[i].inexact = true
		}
	}
	return restored
}

// Otherwise returns the files of a sparse recording as they may also have been: each
// file and folder is open to all, and each of the fixtures that was not written is gone.
func (files Files) Otherwise(fixtures []string) Files {
	const open = "777"
	other := slices.Clone(files)
	for i := range other {
		other[i].Mode = open
	}
	written := files.Written()
	for _, name := range files.Paths() {
		if !slices.Contains(written, name) {
			other = append(other, File{Name: name, Mode: open, Folder: true, ModeOnly: true})
		}
	}
	for _, name := range fixtures {
		if !slices.Contains(written, name) {
			other = append(other, File{Name: name, Removed: true})
		}
	}
	other.sort()
	return other
}
