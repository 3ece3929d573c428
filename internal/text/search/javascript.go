package search

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/dlclark/regexp2/v2"
)

// jsTimeout bounds a search that backtracks, which can take exponential time.
const jsTimeout = 2 * time.Second

// CompileJS returns a search for a JavaScript regular expression, given as the
// two parts of /source/flags. It finds every match with or without the flag g.
func CompileJS(source, flags string) (*Pattern, error) {
	written := "/" + source + "/" + flags
	options := regexp2.ECMAScript
	for i, flag := range flags {
		if strings.ContainsRune(flags[:i], flag) {
			return nil, fmt.Errorf("bad pattern %s: the flag %q is given twice", written, flag)
		}
		switch flag {
		case 'i':
			options |= regexp2.IgnoreCase
		case 'm':
			options |= regexp2.Multiline
		case 's':
			options |= regexp2.Singleline
		case 'u':
			options |= regexp2.Unicode
		case 'd', 'g', 'y':
		default:
			return nil, fmt.Errorf("bad pattern %s: the flag %q is not supported; use d, g, i, m, s, u or y", written, flag)
		}
	}
	re, err := regexp2.Compile(source, options, regexp2.OptionMaintainCaptureOrder())
	if err != nil {
		return nil, fmt.Errorf("bad pattern %s: %s", written, strings.TrimPrefix(err.Error(), "error parsing regexp: "))
	}
	re.MatchTimeout = jsTimeout
	js := &jsRegexp{re: re, written: written, sticky: strings.Contains(flags, "y")}
	return &Pattern{find: js.findAll}, nil
}

type jsRegexp struct {
	re      *regexp2.Regexp
	written string
	sticky  bool // each match must start where the last one ended
}

func (js *jsRegexp) findAll(text string, limit int) ([]Match, error) {
	var matches []Match
	deadline, end := time.Now().Add(jsTimeout), 0
	m, err := js.re.FindStringMatch(text)
	for m != nil && err == nil {
		start, length := m.ByteRange()
		if js.sticky && start != end {
			break
		}
		end = start + length
		match := Match{Start: start, End: end}
		for _, group := range m.Groups() {
			match.Groups = append(match.Groups, group.String())
		}
		matches = append(matches, match)
		if len(matches) == limit {
			break
		}
		m, err = js.re.FindNextMatch(m)
		if m != nil && time.Now().After(deadline) {
			err = regexp2.ErrMatchTimeout
		}
	}
	// The library's own errors quote the whole text, which may hold a secret.
	switch {
	case errors.Is(err, regexp2.ErrMatchTimeout):
		return nil, fmt.Errorf("pattern %s took over %s; avoid nested repeats such as (a+)+", js.written, jsTimeout)
	case err != nil:
		return nil, fmt.Errorf("pattern %s backtracks too deeply; make its repeats more specific", js.written)
	}
	return matches, nil
}
