package history

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/skillcheck/skillcheck/internal/sys/project"
	"github.com/skillcheck/skillcheck/internal/text/datafile"
	"github.com/skillcheck/skillcheck/internal/text/plainjson"
	"github.com/skillcheck/skillcheck/internal/text/redact"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// maxLogSize is the size in bytes of the largest history that is read.
const maxLogSize = 256 << 20

// A log is a file that holds a JSON list of objects. It may be very long, so its
// entries are decoded only on demand.
type log struct {
	// path is the file's display path.
	path    string
	text    string
	entries []gjson.Result
	// raw is the file as it is saved, or "" if there is none.
	raw string
}

// readLog returns a log without entries if there is no file.
func readLog(p *project.Project, path string) (*log, error) {
	l := &log{path: p.Display(p.Abs(path)), text: "[]"}
	target, err := p.ResolveRead(path)
	if err != nil {
		return nil, err
	}
	if info, err := p.Stat(target); errors.Is(err, fs.ErrNotExist) {
		return l, nil
	} else if err == nil && !info.Mode().IsRegular() {
		return nil, &project.Error{Path: l.path, Err: project.ErrNotRegular}
	} else if err == nil && info.Size() > maxLogSize {
		return nil, fmt.Errorf("%s is larger than %d MB; move it away to start a new history", l.path, maxLogSize>>20)
	}
	data, err := p.ReadAll(path)
	if err != nil {
		return nil, err
	}
	var encoding string
	l.raw = string(data)
	l.text, encoding = source.Decode(l.raw)
	if encoding == source.Unknown {
		return nil, l.unreadable(0, "it is not UTF-8 text")
	}
	return l, l.split()
}

func (l *log) split() (err error) {
	if !gjson.Valid(l.text) {
		_, err := datafile.Parse(source.FromString(l.path, l.text))
		if mistake, ok := errors.AsType[*source.Error](err); ok {
			return unreadable(mistake.At, mistake.Message)
		}
		return l.unreadable(0, "it is not JSON")
	}
	root := gjson.Parse(l.text)
	if !root.IsArray() {
		return l.unreadable(0, "it is not a list")
	}
	start := len(l.text) - len(root.Raw)
	root.ForEach(func(_, entry gjson.Result) bool {
		entry.Index += start - root.Index
		l.entries = append(l.entries, entry)
		if !entry.IsObject() {
			err = l.unreadable(entry.Index, "this entry is not an object")
		}
		return err == nil
	})
	return err
}

// decode stores entry i in target, unless its version is above the newest known.
func (l *log) decode(i, newest int, target any) error {
	entry := l.entries[i]
	if version := entry.Get("version").Int(); version > int64(newest) {
		return source.Errorf(l.at(entry.Index), "%s", source.WrongVersion("this entry", int(version), newest))
	}
	if err := plainjson.Decode(entry.Raw, target); err != nil {
		return l.unreadable(entry.Index, "in this entry, "+err.Error())
	}
	return nil
}

func (l *log) at(offset int) source.Span {
	offset -= strings.Count(l.text[:offset], "\r\n")
	return source.FromString(l.path, l.text).Span(offset, offset)
}

func (l *log) unreadable(offset int, cause string) error { return unreadable(l.at(offset), cause) }

func unreadable(at source.Span, cause string) error {
	return source.Errorf(at, "the history cannot be read: %s; it was left untouched, so repair it or move it away", cause)
}

// appendLog adds entries, each masked and on a line of its own, and returns how many the file
// then has. They are made under the lock, so that their times are in order.
func appendLog(
	ctx context.Context, p *project.Project, gate *redact.Gate, path string, entries func() []any,
) (count int, err error) {
	err = p.Update(ctx, path, func() ([]project.Change, error) {
		l, err := readLog(p, path)
		if err != nil {
			return nil, err
		}
		const room = 1 << 16
		head := strings.TrimRight(l.text[:strings.LastIndexByte(l.text, ']')], " \t\r\n")
		out := bytes.NewBuffer(append(make([]byte, 0, len(head)+room), head...))
		count = len(l.entries)
		for _, entry := range entries() {
			count++
			if count > 1 {
				out.WriteByte(',')
			}
			line, err := plainjson.Line(entry)
			if err != nil {
				return nil, err
			}
			out.WriteString("\n  " + gate.MaskJSON(line))
		}
		out.WriteString("\n]\n")
		if l.raw == "" {
			return []project.Change{project.Create(path, out.Bytes())}, nil
		}
		return []project.Change{project.Rewrite(path, l.raw, out.Bytes())}, nil
	})
	return count, err
}
