package recording

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/sys/project"
)

// A Fingerprint identifies what an agent was given.
type Fingerprint struct {
	// Prompt is the digest of all that the user says.
	Prompt string `json:"prompt"`
	// Patterns is the digest of the patterns that decide which answers are given, or "" if none is known.
	// [Fingerprint.Changes] leaves it out, since another pattern may find the same questions.
	Patterns string `json:"patterns,omitempty"`
	// World maps each key of the case's world to a digest of its value.
	World map[string]string `json:"world,omitempty"`
	// Plugins names those that were installed whole.
	Plugins []string `json:"plugins,omitempty"`
	// Files maps "SKILL/PATH", "plugin NAME/PATH" and "fixture PATH" to digests.
	Files map[string]string `json:"files"`
	// Seen lists the files of which the model was shown some text.
	Seen []string `json:"seen,omitempty"`
	// Executable lists the files that may be run. It is nil where that is not known, as on Windows.
	Executable []string `json:"executable,omitzero"`
	// CRLF lists the scripts of which [HasCRLFShebang] is true. It is known wherever Executable is.
	CRLF []string `json:"crlf,omitempty"`
}

// HasCRLFShebang reports whether a file starts as a script whose line ends keep it from running, except on Windows.
func HasCRLFShebang(start []byte) bool {
	first, _, _ := bytes.Cut(start, []byte("\n"))
	return bytes.HasPrefix(first, []byte("#!")) && bytes.HasSuffix(first, []byte("\r"))
}

const digestBytes = 12

// Digest identifies content, whatever its line ends are.
func Digest(content []byte) string {
	if bytes.IndexByte(content, 0) < 0 {
		content = bytes.ReplaceAll(bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	}
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:digestBytes])
}

// DigestFile is [Digest] for a file. One that is too large to be text is taken as it is.
func DigestFile(p *project.Project, name string) (string, error) {
	file, err := p.Open(name)
	if err != nil {
		return "", err
	}
	defer file.Close()
	start, err := io.ReadAll(io.LimitReader(file, project.MaxFileSize+1))
	if err != nil || len(start) <= project.MaxFileSize {
		return Digest(start), err
	}
	sum := sha256.New()
	_, err = io.Copy(sum, io.MultiReader(bytes.NewReader(start), file))
	return hex.EncodeToString(sum.Sum(nil)[:digestBytes]), err
}

// Changes says how the present inputs differ from those of f. With seenOnly, it
// leaves out the files that the model was never shown and that no host would list.
func (f Fingerprint) Changes(now Fingerprint, seenOnly bool) []string {
	var changes []string
	if f.Prompt != now.Prompt {
		changes = append(changes, "the prompt changed")
	}
	for _, key := range keysOfBoth(f.World, now.World) {
		if f.World[key] != now.World[key] {
			changes = append(changes, "the case's "+key+" changed")
		}
	}
	for _, name := range f.Plugins {
		if !slices.Contains(now.Plugins, name) {
			return append(changes, "the plugin "+name+" is no longer installed")
		}
	}
	for _, name := range keysOfBoth(f.Files, now.Files) {
		isShown := slices.Contains(f.Seen, name) || slices.Contains(now.Seen, name) || strings.HasSuffix(name, "/SKILL.md")
		before, after := f.Files[name], now.Files[name]
		knowsModes := f.Executable != nil && now.Executable != nil
		sameMode := !knowsModes || slices.Contains(f.Executable, name) == slices.Contains(now.Executable, name)
		sameEnds := !knowsModes || slices.Contains(f.CRLF, name) == slices.Contains(now.CRLF, name)
		switch {
		case before == after && sameMode && sameEnds, seenOnly && !isShown:
		case before == "":
			changes = append(changes, name+" was added")
		case after == "":
			changes = append(changes, name+" was removed")
		case before == after && sameMode:
			changes = append(changes, "the line ends of the script "+name+" changed")
		case before == after:
			changes = append(changes, "the permission to run "+name+" changed")
		default:
			changes = append(changes, name+" changed")
		}
	}
	return changes
}

func keysOfBoth(a, b map[string]string) []string {
	keys := slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))
	slices.Sort(keys)
	return slices.Compact(keys)
}
