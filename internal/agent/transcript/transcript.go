// Package transcript turns what an agent CLI wrote into an [sdk.Trace].
//
// It holds what all hosts share: cutting a file into records without loading
// it whole, and collecting events and costs. Each host supplies a [Format] for
// every kind of file that it writes.
package transcript

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/skillcheck/skillcheck/internal/sys/project"
	"github.com/skillcheck/skillcheck/sdk"
)

// ErrUnrecognized reports input in which no record belongs to a known format.
var ErrUnrecognized = errors.New("not a transcript")

// ErrDamaged reports input that starts a transcript, and holds no whole record of it.
var ErrDamaged = errors.New("a damaged transcript")

// A Record is a JSON value of a transcript. It is decoded only as far as it is
// asked, and a field that is missing or has another type reads as empty, so
// readers hold up when a host changes what they do not need.
type Record = gjson.Result

// A Format is one kind of transcript.
type Format struct {
	// Agent is the host that writes it.
	Agent string
	// Recognize reports whether a record can only come from this format.
	// Records before the first recognized one are passed over.
	Recognize func(Record) bool
	// NewReader returns the reader of one file.
	NewReader func(*Builder) Reader
	// Tool returns the common kind of one of the host's tools.
	Tool func(name string) string
	// Subagents, if set, returns the files that hold the sub-agents of the
	// session at path, given the ids that its reader passed to [Builder.Spawn].
	Subagents func(path string, ids []string) []string
	// Saved, if set, returns the sessions that the host has saved for a project folder.
	Saved func(home, project string) []string
}

// A Reader tells a [Builder] what the records of one file mean.
type Reader interface {
	// Read is called with each record in order, from the first that is recognized.
	Read(Record)
	// End is called after the last record.
	End()
}

// Parse reads one transcript, which name stands for in errors and warnings.
func Parse(name string, r io.Reader, formats []Format) (*sdk.Trace, []string, error) {
	b := newBuilder()
	if err := b.read(name, r, formats); err != nil {
		return nil, nil, err
	}
	trace := b.finish(name)
	return trace, b.warnings, nil
}

// ReadFile reads the transcript at path together with the files of its sub-agents.
func ReadFile(path string, formats []Format) (*sdk.Trace, []string, error) {
	b := newBuilder()
	if err := b.readFile(path, formats); err != nil {
		return nil, nil, err
	}
	b.mainEvents = len(b.events)
	b.inChild = true
	files := b.subagentFiles(path, []string{path})
	for i := 1; i < len(files); i++ {
		if err := b.readFile(files[i], []Format{b.format}); err != nil {
			b.warnings = append(b.warnings, fmt.Sprintf("%v; this sub-agent is left out", err))
			b.Lacks("the transcript of a sub-agent cannot be read", sdk.PartSteps, sdk.PartCost)
		}
		files = b.subagentFiles(files[i], files)
	}
	trace := b.finish(path)
	return trace, b.warnings, nil
}

// subagentFiles adds to files those that the session just read from path leads to.
func (b *Builder) subagentFiles(path string, files []string) []string {
	if b.format.Subagents == nil {
		return files
	}
	for _, file := range b.format.Subagents(path, b.spawned) {
		if !slices.Contains(files, file) {
			files = append(files, file)
		}
	}
	b.spawned = nil
	return files
}

func (b *Builder) readFile(path string, formats []Format) error {
	file, err := os.Open(path)
	if err != nil {
		return fmt.Errorf("%s: %w", path, project.Cause(err))
	}
	defer file.Close()
	return b.read(path, file, formats)
}

func (b *Builder) read(name string, r io.Reader, formats []Format) error {
	var reader Reader
	var s scanner
	b.turn = turn{}
	err := s.scan(r, func(record Record) {
		if reader == nil {
			i := slices.IndexFunc(formats, func(f Format) bool { return f.Recognize(record) })
			if i < 0 {
				return
			}
			b.format = formats[i]
			reader = b.format.NewReader(b)
		}
		b.noteOtherHost(name, record, formats)
		reader.Read(record)
	})
	if err != nil {
		return fmt.Errorf("%s: %w", name, project.Cause(err))
	}
	if reader == nil {
		return unrecognized(name, &s, formats)
	}
	if s.firstLost != 0 {
		b.damaged(fmt.Sprintf("a record is damaged in line %d of the transcript", s.firstLost))
	} else if s.cutOff() {
		b.damaged("the last record is cut off in the transcript")
	}
	if s.guessed {
		b.Lacks(GuessedEncoding.Cause, GuessedEncoding.Part)
	}
	reader.End()
	if b.invalid != nil {
		return fmt.Errorf("%s: %w", name, b.invalid)
	}
	switch {
	case s.badLines == 1:
		b.warn("%s:%d: passed over a line that is not valid JSON", name, s.firstBad)
	case s.badLines > 1:
		b.warn("%s:%d: passed over %d lines that are not valid JSON, of which this is the first", name, s.firstBad, s.badLines)
	}
	if s.cutOff() {
		b.warn("%s:%d: the last line is cut off; the trace ends before it", name, s.line)
	}
	b.checkEnd(name, s.cutOff())
	return nil
}

func unrecognized(name string, s *scanner, formats []Format) error {
	isKnown := func(f Format) bool { return f.Recognize(Record{Type: gjson.JSON, Raw: s.lostText}) }
	switch {
	case s.firstLost != 0 && slices.ContainsFunc(formats, isKnown):
		return fmt.Errorf("%s:%d: %w: this record is not valid JSON, and there is no other", name, s.firstLost, ErrDamaged)
	case s.endsInRecord():
		return fmt.Errorf("%s:%d: %w: its first record is cut off", name, s.line, ErrDamaged)
	case s.records > 0:
		return fmt.Errorf("%s: %w: it is JSON, but holds no record of a known agent", name, ErrUnrecognized)
	case s.badLines > 0:
		return fmt.Errorf("%s:%d: %w: expected a JSON object", name, s.firstBad, ErrUnrecognized)
	case s.cutOff():
		return fmt.Errorf("%s:%d: %w: expected a JSON object", name, s.line, ErrUnrecognized)
	}
	return fmt.Errorf("%s: %w: it is empty", name, ErrUnrecognized)
}
