package engine

import (
	"errors"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/text/redact"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// secrets are the parts of a file that its masked text hides.
type secrets []string

// maskQuoted masks the secrets of some files, which may be nil, in a rule's findings and its error. A password
// is known by the name before it, and a message may have its value alone, far from any position.
func (r *Rule) maskQuoted(findings []Finding, err error, files []*File) {
	failure, hasFailed := errors.AsType[*source.Error](err)
	if len(findings) == 0 && !hasFailed {
		return
	}
	ownWords := r.Message + "\n" + r.Remedy + "\n" + codeOf(r.table.Detail)
	var quotable []string
	seen := map[*File]bool{nil: true}
	for _, file := range files {
		if !seen[file] {
			seen[file] = true
			quotable = append(quotable, source.Derive(file, func() secrets { return redact.Hidden(file.Text, r.mask) })...)
		}
	}
	quotable = slices.DeleteFunc(quotable, func(secret string) bool { return strings.Contains(ownWords, secret) })
	if len(quotable) == 0 {
		return
	}
	mask := redact.MaskerOf(quotable)
	if hasFailed && mask(failure.Message) != failure.Message { // Any other may be one that rules share.
		failure.Message = mask(failure.Message)
	}
	for i := range findings {
		f := &findings[i]
		f.Message, f.Diagnosis, f.Detail = mask(f.Message), mask(f.Diagnosis), mask(f.Detail)
	}
}
