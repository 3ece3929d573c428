package search

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// CheckWritten returns an error for a pattern that is valid and cannot be what its
// author meant, since a case's file changed it or since it has another language's syntax.
func CheckWritten(source string) error {
	if strings.Contains(source, "\b") {
		return errors.New(`between double quotes, \b is a backspace; use single quotes in YAML, or write \\b`)
	}
	if literal := jsLiteral().FindStringSubmatch(source); literal != nil && !isAName(literal[2]) {
		return fmt.Errorf("the slashes and %s would be searched for as text; "+
			"write %s alone and give the flags apart, or write \\/ for a slash", literal[2], literal[1])
	}
	if anchoredInSlashes().MatchString(source) {
		return fmt.Errorf("the slashes would be searched for as text, so that nothing could match; write %s alone", source[1:len(source)-1])
	}
	return nil
}

// noFolderInSlashes matches a pattern between slashes that is no part of a path: it has a choice or a word's edge, or is a mark such as TODO.
var noFolderInSlashes = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^/(?:[^/()]+\|[^/()]+|\\b[^/]+|[^/]+\\b|TODO|FIXME|TBD|XXX)/$`)
})

// CheckWrittenRE2 returns an error for a pattern of RE2 that has JavaScript's slashes around it, or a \b that quotes have changed.
func CheckWrittenRE2(source string) error {
	if strings.Contains(source, "\b") {
		return errors.New(`between double quotes, \b is a backspace; use single quotes, or write \x08 for that character`)
	}
	if !strings.HasPrefix(source, "/") {
		return nil
	}
	if noFolderInSlashes().MatchString(source) {
		return fmt.Errorf("the slashes would be searched for as text; write %s alone, or write \\/ for a slash", source[1:len(source)-1])
	}
	literal := jsLiteral().FindStringSubmatch(source)
	if literal == nil || isAName(literal[2]) {
		return nil
	}
	return fmt.Errorf("the slashes and %s would be searched for as text; "+
		"write %s alone, after (?i) for any letter case, or write \\/ for a slash", literal[2], literal[1])
}

// CheckWrittenJS is [CheckWritten] for a JavaScript pattern.
func CheckWrittenJS(source, flags string) error {
	if err := CheckWritten(source); err != nil {
		return err
	}
	if err := checkAnchors(source, flags); err != nil {
		return err
	}
	for _, token := range jsTokens().FindAllString(source, -1) {
		if instead := foreignSyntax[token]; instead != "" {
			return fmt.Errorf("JavaScript has no %s, and would search for it as text; write %s", token, instead)
		}
		if strings.HasPrefix(token, "[:") {
			return fmt.Errorf(`JavaScript has no class %s; write one such as \d, \s or [A-Za-z]`, token)
		}
		if token != `\{` && strings.HasSuffix(token, "{") && !strings.Contains(flags, "u") {
			return fmt.Errorf("%s…} is searched for as text unless the flags have u", token)
		}
	}
	return nil
}

// checkAnchors returns an error for a $ before a character, or a ^ after one, where neither can match.
func checkAnchors(source, flags string) error {
	for _, found := range misplacedAnchor().FindAllStringSubmatch(source, -1) {
		reachesNextLine := strings.Contains(flags, "m") && strings.HasPrefix(found[1], `$\s`)
		if found[1] != "" && !reachesNextLine {
			return errors.New(`nothing can follow $, which is the end of the text; write \$ for the sign`)
		}
		if found[2] != "" {
			return errors.New(`nothing can come before ^, which is the start of the text; write \^ for the sign`)
		}
	}
	return nil
}

// foreignSyntax maps escapes of Python, Perl and grep to what JavaScript has for them.
var foreignSyntax = map[string]string{
	`\A`: "^", `\Z`: "$", `\z`: "$", `\h`: `[ \t]`, `\R`: `\r?\n`, `\e`: `\x1b`, `\x{`: `\u and four digits`,
	`\Q`: "a backslash before each special character", `\K`: "(?<=…)",
}

var (
	jsLiteral = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?s)^/((?:[^/\\]|\\.)+)/([gimsuy]+)$`) })
	jsTokens  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?s)\\[pPux]\{|\\.|\[:[a-z]{4,6}:\]`) })
	// anchoredInSlashes matches /^x/ and /x$/.
	anchoredInSlashes = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^/(?:\^.+|.*[^\\]\$)/$`) })
	// misplacedAnchor also matches escapes and classes, so as to pass over them.
	misplacedAnchor = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?s)\\.|\[(?:[^\]\\]|\\.)*\]|(\$(?: [*?]|\\s[*?])?(?:[\pL\d_]|\\[dw{(]|\{\pL|\[0-9)|\$ (?:[^*?{]|$))|([\pL\d]\^)`)
	})
)

// isAName reports whether what could be flags is rather the end of a path, as in /bin/su.
func isAName(flags string) bool {
	if slices.Contains([]string{"su", "us", "img", "sum", "ui", "gui"}, flags) {
		return true
	}
	return strings.ContainsFunc(flags, func(flag rune) bool { return strings.Count(flags, string(flag)) > 1 })
}
