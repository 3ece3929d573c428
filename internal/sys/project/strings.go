package project

import (
	"errors"
	"io"

	"github.com/skillcheck/skillcheck/internal/text/source"
)

// shortestString is the length from which a run of ASCII in a binary file is seldom there by chance.
const shortestString = 8

// Strings returns the readable text in a binary file of any size: each run of printable ASCII,
// with a space after it. The line breaks stay, so that a text with a stray zero byte keeps its line numbers.
func (t *Tree) Strings(name string) (*source.File, error) {
	target, err := t.resolve(name)
	if err != nil {
		return nil, err
	}
	f, size, err := t.project.openRegular(target)
	if err != nil {
		return nil, newError(t.display(name), err)
	}
	defer f.Close()
	var kept sieve
	_, err = io.Copy(&kept, f)
	if errors.Is(err, errSieveFull) {
		err = tooLarge(size)
	}
	if err != nil {
		return nil, newError(t.display(name), err)
	}
	file := source.New(t.display(name), kept.text)
	file.Origin = target
	return file, nil
}

var errSieveFull = errors.New("too much text")

// A sieve keeps the readable text of what is written to it, up to [MaxFileSize].
type sieve struct {
	text []byte
	// run is how many bytes at the end of text belong to the run that is being read.
	run int
}

func (s *sieve) Write(data []byte) (int, error) {
	for _, b := range data {
		if ' ' <= b && b <= '~' {
			s.text = append(s.text, b)
			s.run++
			continue
		}
		if s.run < shortestString {
			s.text = s.text[:len(s.text)-s.run]
		}
		if b == '\n' {
			s.text = append(s.text, b)
		} else if s.run >= shortestString {
			s.text = append(s.text, ' ')
		}
		s.run = 0
	}
	if len(s.text) > MaxFileSize {
		return 0, errSieveFull
	}
	return len(data), nil
}
