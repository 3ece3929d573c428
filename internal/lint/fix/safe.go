package fix

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/agent"
	"github.com/skillcheck/skillcheck/internal/agent/skillparse"
	"github.com/skillcheck/skillcheck/internal/rules/engine"
	"github.com/skillcheck/skillcheck/internal/text/datafile"
	"github.com/skillcheck/skillcheck/internal/text/frontmatter"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// Withhold takes from the findings the edits that [Set.Apply] would not make, so that
// no report offers them. Where the encoding is in the way, the finding says what to do.
func (s *Set) Withhold(findings []engine.Finding) {
	var hosts hostCheck
	for i, finding := range findings {
		guessed := guessedFiles(finding.Edits)
		if len(guessed) > 0 || hosts.isHarmedBy(finding.Edits, nil) {
			findings[i].Edits = nil
		}
		if objection := s.objection(finding.Edits); objection != "" {
			findings[i].Edits, findings[i].Detail = nil, strings.TrimSpace(finding.Detail+"\n"+objection)
		}
		if len(guessed) > 0 && s.Encoding == nil {
			findings[i].Detail = strings.TrimSpace(finding.Detail + "\n" + howToConvert(guessed[0]))
		}
	}
}

// objection returns why the edits of one fix must not be made, or "".
func (s *Set) objection(edits []engine.Edit) string {
	for _, edit := range edits {
		switch {
		case s.Spares != nil && s.Spares(edit.At.Path):
			return "no fix is made in a pack, or in a file that skillcheck keeps"
		case cutsValue(edit):
			return "the fix is not made, since a sign in its text would end the value early"
		}
	}
	return ""
}

func howToConvert(file *source.File) string {
	if file.HasByteOrderMark() {
		return "the file cannot be fixed: " + errBrokenMark.Error()
	}
	return "to fix it, name the file's encoding: lint --fix --encoding NAME, such as windows-1252 or gbk"
}

// guessedFiles returns the files of some edits whose text must not be saved.
func guessedFiles(edits []engine.Edit) []*source.File {
	var files []*source.File
	for _, edit := range edits {
		if file := edit.At.File(); file != nil && file.EncodingIsGuessed() {
			files = append(files, file)
		}
	}
	return files
}

// checkStillParses refuses a new content that would break a JSON, YAML or TOML file.
func checkStillParses(file *source.File, raw string) error {
	if !datafile.IsNamed(file.Path) {
		return nil
	}
	_, before := datafile.ParseTree(file)
	_, after := datafile.ParseTree(source.FromString(file.Path, raw))
	if mistake, ok := errors.AsType[*source.Error](after); ok && before == nil {
		return fmt.Errorf("it would not parse after the fix, so it is left as it is: line %d: %s", mistake.At.Line, mistake.Message)
	}
	return nil
}

// A hostCheck tries edits on the hosts' loaders. It keeps the last file that it has
// read, since the findings of a file come together.
type hostCheck struct {
	file  *source.File
	front *frontmatter.Frontmatter
}

// isHarmedBy reports whether some host would drop a skill that it loads, or misread a
// description that it reads, after the edits of one fix. Those that were taken earlier are by their paths.
func (h *hostCheck) isHarmedBy(edits []engine.Edit, earlier map[string][]engine.Edit) bool {
	i := slices.IndexFunc(edits, h.changesFrontmatter)
	if i < 0 {
		return false
	}
	inFile := slices.DeleteFunc(slices.Clone(edits), func(e engine.Edit) bool { return e.At.Path != edits[i].At.Path })
	taken := earlier[h.file.Path]
	before, errBefore := readingsAfter(h.file, taken)
	after, errAfter := readingsAfter(h.file, slices.Concat(taken, inFile))
	if errBefore != nil || errAfter != nil {
		return false // Applying the fix reports this.
	}
	for host := range before {
		if before[host].Parsed && !after[host].Parsed || before[host].Intact && !after[host].Intact {
			return true
		}
	}
	return false
}

func (h *hostCheck) changesFrontmatter(edit engine.Edit) bool {
	file := edit.At.File()
	if file == nil || !strings.EqualFold(path.Base(file.Path), "SKILL.md") {
		return false
	}
	if file != h.file {
		h.file, h.front = file, frontmatter.Read(file)
	}
	start, _ := edit.At.Offsets()
	return start == 0 || start < h.front.BodyStart
}

// readingsAfter returns what each host makes of a skill's file with some edits.
func readingsAfter(file *source.File, edits []engine.Edit) ([]skillparse.Reading, error) {
	raw, err := edited(file, edits)
	if err != nil {
		return nil, err
	}
	fixed := source.FromString(file.Path, raw)
	all, _ := agent.ReadSkill(skillparse.NewFile(path.Base(path.Dir(file.Path)), fixed, frontmatter.Read(fixed)))
	return all, nil
}
