package launch

import (
	"bytes"
	"encoding/json"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/sys/project"
	"github.com/skillcheck/skillcheck/internal/text/source"
	"github.com/skillcheck/skillcheck/sdk"
)

// telltaleBytes is the length from which a line is unlikely to turn up by chance.
const telltaleBytes = 8

// markSeen sets [Input.Seen] for each SKILL.md, since a host lists it; for each file that was given
// to a tool that reads; and for each file with a line of its own in a transcript, which covers cat,
// grep and whatever a host attaches by itself.
func markSeen(inputs []Input, trace *sdk.Trace, transcripts []string) error {
	shown := map[string]bool{}
	for _, name := range transcripts {
		data, err := os.ReadFile(name)
		if err != nil {
			return err
		}
		addTranscript(shown, data)
	}
	// A line that two files share, such as "import json", is no sign of either.
	owners := map[string][]int{}
	for i, input := range inputs {
		if info, err := os.Stat(input.Source); err == nil && info.Size() > project.MaxFileSize {
			inputs[i].Seen = true // It is too large to search, and may have been.
			continue
		}
		data, err := os.ReadFile(input.Source)
		if err != nil {
			return err
		}
		lines, found := 0, 0
		for line := range strings.Lines(source.New(input.Source, data).Text) {
			line = strings.TrimSpace(line)
			if line == "" {
				continue
			}
			lines++
			if shown[line] {
				found++
				if !slices.Contains(owners[line], i) {
					owners[line] = append(owners[line], i)
				}
			}
		}
		inputs[i].Seen = input.Skill != "" && input.Path == "SKILL.md" || wasRead(input, trace) || found > 0 && found == lines
	}
	for line, files := range owners {
		if len(files) == 1 && len(line) >= telltaleBytes {
			inputs[files[0]].Seen = true
		}
	}
	return nil
}

func wasRead(input Input, trace *sdk.Trace) bool {
	return slices.ContainsFunc(trace.Events, func(e sdk.Event) bool {
		target := "/" + strings.ReplaceAll(e.Target, `\`, "/")
		return e.Tool == sdk.ToolRead && !e.Failed && strings.HasSuffix(target, "/"+path.Join(input.Skill, input.Path))
	})
}

// addTranscript adds the lines of each string in a series of JSON values.
func addTranscript(shown map[string]bool, data []byte) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	for {
		token, err := decoder.Token()
		if err != nil {
			return
		}
		text, _ := token.(string)
		for line := range strings.Lines(text) {
			addLine(shown, line)
		}
	}
}

// addLine adds a line as it is, and without what a tool may have put before it: a line number, a
// file's name, or both.
func addLine(shown map[string]bool, line string) {
	const separators = "\t:|→"
	for range 4 {
		line = strings.TrimSpace(line)
		shown[line] = true
		cut := strings.IndexAny(line, separators)
		if cut < 0 {
			return
		}
		line = strings.TrimLeft(line[cut:], separators)
	}
}
