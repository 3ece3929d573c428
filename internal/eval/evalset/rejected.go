package evalset

import (
	"context"
	"strings"

	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/sys/project"
	"github.com/skillcheck/skillcheck/internal/text/datafile"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// RejectedFile is the name of the file of edits that were tried and given up.
const RejectedFile = "rejected-edits.json"

// A RejectedEdit is an edit of the skill that was tried and given up. A key that it lacks is "".
type RejectedEdit struct {
	source.Span
	result.RejectedEdit
}

// NoRejectedEdits returns the content of a new rejected-edits.json.
func (s *Set) NoRejectedEdits() any {
	return struct {
		Header
		Entries []result.RejectedEdit `json:"entries"`
	}{s.Header("Edits of the skill that were tried and did not help. skillcheck reject adds one."), []result.RejectedEdit{}}
}

// RejectedEdits returns the entries of rejected-edits.json, if there is one.
func (s *Set) RejectedEdits() ([]RejectedEdit, error) {
	_, edits, err := s.readRejected()
	return edits, err
}

func (s *Set) readRejected() (list *datafile.Node, edits []RejectedEdit, err error) {
	if err := s.CheckHas(RejectedFile); err != nil {
		return nil, nil, err
	}
	var root *datafile.Node
	if s.Has(RejectedFile) {
		root, err = s.Parse(s.File(RejectedFile))
	} else {
		root, err = datafile.ParseJSON(source.FromString(s.File(RejectedFile), indented(s.NoRejectedEdits(), "")+"\n"))
	}
	if err != nil {
		return nil, nil, err
	}
	var r datafile.Reader
	r.Version(root, 1)
	list = root.Get("entries")
	for _, item := range datafile.Read(&r, list.Items) {
		datafile.Read(&r, item.Fields)
		text := func(key string) string { return datafile.Read(&r, item.Optional(key).Text) }
		edits = append(edits, RejectedEdit{item.Span, result.RejectedEdit{
			Op: text("op"), Target: text("target"), Change: text("change"), Reason: text("reason"), At: text("at"),
		}})
	}
	return list, edits, r.Err
}

// Reject adds an entry to rejected-edits.json, leaves the rest of its text as it
// is, and returns the number of entries.
func (s *Set) Reject(ctx context.Context, edit result.RejectedEdit) (count int, err error) {
	path := s.File(RejectedFile)
	err = s.Project.Update(ctx, path, func() ([]project.Change, error) {
		exists := s.Has(RejectedFile)
		list, edits, err := s.readRejected()
		if err != nil {
			return nil, err
		}
		file := list.File()
		_, end := list.Offsets()
		head := strings.TrimRight(file.Text[:end-len("]")], " \t\n")
		count = len(edits) + 1
		if count > 1 {
			head += ","
		}
		text := head + "\n    " + s.Gate.MaskJSON(indented(edit, "    ")) + "\n  ]" + file.Text[end:]
		content := []byte(file.WithLineEnds(text))
		if !exists {
			return []project.Change{project.Create(path, content)}, nil
		}
		return []project.Change{project.Rewrite(path, file.Raw, content)}, nil
	})
	return count, err
}
