package project

import (
	"context"
	"errors"

	"github.com/skillcheck/skillcheck/internal/text/source"
)

// A Change is the new content of one file, together with what the file has to
// hold for the change to be made.
type Change struct {
	path    string
	content []byte
	creates bool
	removes bool
	// accept returns an error unless the file at a real path may be changed.
	accept func(target string) error
}

// Create makes a file, and the folders above it. If the file exists, the cause
// of the error is [fs.ErrExist].
func Create(path string, content []byte) Change {
	return Change{path: path, content: content, creates: true, accept: isAbsent}
}

// Replace changes a file that was read as the bytes was. If it holds anything
// else by then, the cause of the error is [ErrChanged].
func Replace(path, was string, content []byte) Change {
	return Change{path: path, content: content, accept: holds(was)}
}

// Rewrite is [Replace] for content that was made from the file's text. If its encoding
// could only be guessed, the cause of the error is [ErrGuessed].
func Rewrite(path, was string, content []byte) Change {
	change := Replace(path, was, content)
	if source.New(path, []byte(was)).EncodingIsGuessed() {
		change.accept = func(string) error { return ErrGuessed }
	}
	return change
}

// ErrGuessed says that saving a file's text might garble it.
var ErrGuessed = errors.New("it is unchanged, since its encoding could only be guessed; save it as UTF-8")

// Overwrite makes or changes a file whatever it holds. It is for a file that the
// user asked to have replaced, such as a report.
func Overwrite(path string, content []byte) Change {
	return Change{path: path, content: content}
}

// Remove deletes a file, if it exists.
func Remove(path string) Change {
	return Change{path: path, removes: true}
}

// Reserving returns a view that asks check about the real path of each file that it is to [Create].
func (p *Project) Reserving(check func(target string) error) *Project {
	view := *p
	view.checkNew = check
	return &view
}

// Write makes some changes, in order, under the lock of the first one's file.
//
// Nothing is changed unless all the new content is on disk and every file is as
// its change expects. A reader sees a file's old content or its new, never a part.
// A file keeps its mode and its links, and one that is read-only is refused.
func (p *Project) Write(ctx context.Context, changes ...Change) error {
	if len(changes) == 0 {
		return nil
	}
	return p.Update(ctx, changes[0].path, func() ([]Change, error) { return changes, nil })
}

// Update is [Project.Write] for changes that follow from what a file holds. It
// calls plan under the lock of path, so what plan reads there includes all that
// other runs of skillcheck have written. Plan must not write.
func (p *Project) Update(ctx context.Context, path string, plan func() ([]Change, error)) error {
	if !isWritable(p.files) {
		return newError(p.Display(p.Abs(path)), errNotOnDisk)
	}
	return p.withLock(ctx, path, func() error {
		changes, err := plan()
		if err != nil {
			return err
		}
		return p.apply(changes)
	})
}

func (p *Project) apply(changes []Change) error {
	var drafts []*draft
	for _, change := range changes {
		d, err := p.newDraft(change)
		if err != nil {
			return err
		}
		defer p.tellWritten(d.target)
		defer d.discard()
		p.guessed.Delete(p.Display(p.Abs(change.path)))
		drafts = append(drafts, d)
	}
	// An editor takes no lock, so the files are looked at as late as can be.
	for _, step := range []func(*draft) error{(*draft).check, (*draft).commit} {
		for _, d := range drafts {
			if err := step(d); err != nil {
				return newError(p.Display(p.Abs(d.path)), err)
			}
		}
	}
	return nil
}
