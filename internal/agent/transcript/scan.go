package transcript

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"slices"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"github.com/skillcheck/skillcheck/internal/text/source"
)

const (
	// maxDepth bounds the nesting of a record, because JSON is checked and decoded by recursion.
	maxDepth  = 500
	batchSize = 256 << 10 // bytes
)

// A scanner cuts its input into JSON objects and holds few at a time. The
// objects may be lines, may share a line, or may be the items of an array. A
// document that wraps a "messages" array yields its head, each message, and its tail.
type scanner struct {
	batches chan []string // of records, on their way to the reader
	batch   []string
	batched int // bytes

	record   []byte // the object being read
	depth    int
	inString bool
	escaped  bool
	skipping bool // the rest of the line is not JSON
	inArray  bool // between the items of an array
	wrapped  bool // that array is a document's "messages"

	line, start int // the current line, and the one where record began
	records     int
	guessed     bool // the encoding of a record

	badLines, firstBad, lastBad int

	// firstLost is the first bad line that holds a piece of a record, and not only a
	// program's chatter. lostText is that piece, from its opening brace if it has one.
	firstLost int
	lostText  string
}

// scan passes each record of r to visit. The input is cut and checked on
// another processor meanwhile, since that is a third of the work.
func (s *scanner) scan(r io.Reader, visit func(Record)) (err error) {
	s.batches = make(chan []string, 2)
	go func() {
		defer close(s.batches)
		err = s.cut(r)
		s.batches <- s.batch
	}()
	for batch := range s.batches {
		for _, text := range batch {
			visit(Record{Type: gjson.JSON, Raw: text})
		}
	}
	return err
}

func (s *scanner) cut(r io.Reader) error {
	lines := bufio.NewReaderSize(source.NewReader(r), 64<<10)
	for startsLine := true; ; {
		chunk, err := lines.ReadSlice('\n')
		if startsLine && len(chunk) > 0 {
			s.startLine(chunk[0])
		}
		for len(chunk) > 0 && !s.skipping {
			if s.depth == 0 {
				chunk = s.between(chunk)
			} else {
				chunk = s.within(chunk)
			}
		}
		startsLine = err == nil
		switch {
		case err == nil, errors.Is(err, bufio.ErrBufferFull):
		case errors.Is(err, io.EOF):
			return nil
		default:
			return err
		}
	}
}

// cutOff reports whether the input ended in the middle of a record or a document.
func (s *scanner) cutOff() bool { return s.depth > 0 || s.inArray }

// endsInRecord reports whether the input ended inside what starts as a JSON object with a key.
func (s *scanner) endsInRecord() bool {
	return s.depth > 0 && bytes.HasPrefix(bytes.TrimLeft(s.record[1:], " \t\r\n"), []byte(`"`))
}

// startLine gives up on an open record that the new line cannot continue: no
// string spans lines, and no writer puts a nested object in the first column.
func (s *scanner) startLine(first byte) {
	if s.depth > 0 && (s.inString || first == '{') {
		s.reject(s.start, s.record)
	}
	s.line++
	s.skipping = false
}

// between consumes one byte outside any record.
func (s *scanner) between(chunk []byte) []byte {
	switch chunk[0] {
	case '{':
		s.open("{")
	case '[':
		s.inArray = true
	case ']':
		if s.wrapped {
			s.open(`{"messages":[]`)
		}
		s.inArray, s.wrapped = false, false
	case ',', ' ', '\t', '\r', '\n':
	default:
		s.reject(s.line, chunk)
		s.skipping, s.inArray = true, s.wrapped
	}
	return chunk[1:]
}

func (s *scanner) open(prefix string) {
	s.record = append(s.record[:0], prefix...)
	s.depth = 1
	s.start = s.line
}

// within consumes bytes up to the end of the open record.
func (s *scanner) within(chunk []byte) []byte {
	for i := 0; i < len(chunk); i++ {
		if s.inString {
			i += s.stringEnd(chunk[i:])
			continue
		}
		switch chunk[i] {
		case '"':
			s.inString = true
		case '[', '{':
			if s.records == 0 && s.depth == 1 && chunk[i] == '[' {
				s.record = append(s.record, chunk[:i]...)
				chunk, i = chunk[i:], 0
				if bytes.HasSuffix(bytes.TrimRight(s.record, ": \t\r\n"), []byte(`"messages"`)) {
					s.inArray, s.wrapped = true, true
					s.close([]byte("[]}"))
					return chunk[1:]
				}
			}
			s.depth++
			if s.depth > maxDepth {
				s.reject(s.start, append(s.record, chunk[:i]...))
				s.skipping = true
				return nil
			}
		case ']', '}':
			s.depth--
			if s.depth == 0 {
				s.close(chunk[:i+1])
				return chunk[i+1:]
			}
		}
	}
	s.record = append(s.record, chunk...)
	return nil
}

// stringEnd returns the index of the quote that closes the open string, or len(chunk).
func (s *scanner) stringEnd(chunk []byte) int {
	i := 0
	if s.escaped {
		i++
	}
	for ; i < len(chunk); i++ {
		switch chunk[i] {
		case '\\':
			i++
		case '"':
			s.inString, s.escaped = false, false
			return i
		}
	}
	s.escaped = i > len(chunk)
	return len(chunk)
}

func (s *scanner) close(end []byte) {
	s.record = append(s.record, end...)
	s.depth = 0
	text := string(s.record)
	if !utf8.ValidString(text) {
		text, _ = source.Decode(text)
		s.guessed = true
	}
	if !gjson.Valid(text) {
		s.reject(s.start, s.record)
		return
	}
	s.records++
	s.batch = append(s.batch, text)
	s.batched += len(text)
	if s.batched > batchSize {
		s.batches <- s.batch
		s.batch, s.batched = nil, 0
	}
}

func (s *scanner) reject(line int, text []byte) {
	isPiece := func(mark string) bool { return bytes.Contains(text, []byte(mark)) }
	if s.firstLost == 0 && (s.depth > 0 && isPiece(`"`) || slices.ContainsFunc([]string{`{"`, `":`, `"}`, `}}`, "\x00"}, isPiece)) {
		s.firstLost, s.lostText = line, string(text[max(bytes.IndexByte(text, '{'), 0):])
	}
	s.depth, s.inString, s.escaped = 0, false, false
	if s.badLines == 0 {
		s.firstBad = line
	}
	if line != s.lastBad {
		s.badLines++
	}
	s.lastBad = line
}
