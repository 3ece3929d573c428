package transcript

import (
	"path"
	"strings"
	"time"
)

// Text returns the text of content that is a string or a list of parts, without the model's thoughts.
func Text(content Record) string {
	if !content.IsArray() && !content.IsObject() {
		return content.Str
	}
	var texts []string
	for _, part := range content.Array() {
		if text := part.Get("text").Str; text != "" && !part.Get("thought").Bool() {
			texts = append(texts, text)
		}
	}
	return strings.Join(texts, "\n")
}

// Sum adds up the numbers at some paths of a record.
func Sum(record Record, paths ...string) int {
	sum := 0
	for _, path := range paths {
		sum += int(record.Get(path).Int())
	}
	return sum
}

// Has reports whether a record has a value at every path.
func Has(record Record, paths ...string) bool {
	for _, path := range paths {
		if !record.Get(path).Exists() {
			return false
		}
	}
	return true
}

// Tagged returns what text holds between <tag> and </tag>, or "".
func Tagged(text, tag string) string {
	_, rest, _ := strings.Cut(text, "<"+tag+">")
	inner, _, closed := strings.Cut(rest, "</"+tag+">")
	if !closed {
		return ""
	}
	return strings.TrimSpace(inner)
}

// StartsWith reports whether text, white space aside, starts with one of the prefixes.
func StartsWith(text string, prefixes ...string) bool {
	text = strings.TrimSpace(text)
	for _, prefix := range prefixes {
		if strings.HasPrefix(text, prefix) {
			return true
		}
	}
	return false
}

// SkillHeader starts the line with which several hosts hand a skill to the model.
const SkillHeader = "Base directory for this skill: "

// InjectedSkill returns the name of the folder on text's [SkillHeader] line, or "".
func InjectedSkill(text string) string {
	before, rest, found := strings.Cut(text, SkillHeader)
	if !found || before != "" && !strings.HasSuffix(before, "\n") {
		return ""
	}
	folder, _, _ := strings.Cut(rest, "\n")
	return path.Base(strings.ReplaceAll(strings.TrimSpace(folder), `\`, "/"))
}

// unixMilli returns a time in RFC 3339, or as tools that rewrite JSON respell it, or 0.
func unixMilli(stamp string) int {
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05Z0700", "2006-01-02T15:04:05"} {
		if t, err := time.Parse(layout, strings.Replace(stamp, " ", "T", 1)); err == nil {
			return int(t.UnixMilli())
		}
	}
	return 0
}
