package optimize

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/text/frontmatter"
	"github.com/skillcheck/skillcheck/internal/text/redact"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

var (
	// skillStart is the opening of a frontmatter, up to its first key.
	skillStart = regexp.MustCompile(`(?m)^---[ \t]*\n(?:[ \t]*(?:#.*)?\n)*["']?[a-z][\w-]*["']?:`)
	// openTag is an opening tag at the end of a text.
	openTag = regexp.MustCompile(`<([\w.-]+)(?: [^<>]*)?>\s*$`)
	// openFence is a code fence at the end of a text.
	openFence = regexp.MustCompile("(?:^|\n)[ \t]*(`{3,}|~{3,})[^\n`]*\\s*$")
)

// An unwrapped text is the SKILL.md in an answer.
type unwrapped struct {
	text string
	// mayRunOn reports that chatter leads up to it, and that no fence tells where it ends.
	mayRunOn bool
}

// skillIn finds an edit of base among reasoning, chatter, tags and code fences.
func skillIn(answer, base string) (found unwrapped, isFound bool) {
	if _, rest, hasReasoning := strings.Cut(answer, "</think>"); hasReasoning && !strings.HasPrefix(answer, "---") {
		answer = strings.TrimSpace(rest)
	}
	start := skillStart.FindStringIndex(answer)
	if start == nil {
		return unwrapped{}, false
	}
	before, text := answer[:start[0]], answer[start[0]:]
	if tag := openTag.FindStringSubmatch(before); tag != nil {
		if end := strings.LastIndex(text, "</"+tag[1]+">"); end >= 0 {
			return unwrapped{text: text[:end]}, true
		}
	}
	fence := openFence.FindStringSubmatch(before)
	if fence == nil {
		return unwrapped{text, strings.TrimSpace(before) != ""}, true
	}
	text, isClosed := upToFence(text, fence[1], base)
	return unwrapped{text: text}, isClosed
}

// upToFence cuts a text at the fence that closes it. The skill and the chatter after it may have
// the same fences, so that is the first which opens no block, and before which base is as whole as it gets.
// A text without one was cut off.
func upToFence(text, fence, base string) (closed string, isClosed bool) {
	unmet := map[string]bool{}
	for line := range strings.Lines(base) {
		unmet[strings.TrimSpace(line)] = true
	}
	end, last, offset := -1, -1, 0
	previous, isInBlock := "", false
	for whole := range strings.Lines(text) {
		line := strings.TrimSpace(whole)
		switch {
		case line == fence:
			if !isInBlock {
				last = offset
			}
			isAnnounced := strings.HasSuffix(previous, ":") || strings.HasSuffix(previous, "：")
			if end < 0 && !isInBlock && !isAnnounced {
				end = offset
			}
			isInBlock = !isInBlock
		case strings.HasPrefix(line, fence):
			isInBlock = true
		case line != "" && unmet[line]:
			delete(unmet, line)
			end, last = -1, -1
		}
		previous, offset = cmp.Or(line, previous), offset+len(whole)
	}
	if end < 0 {
		end = last
	}
	return text[:max(end, 0)], end >= 0
}

// textFrom returns the text that a proposal for an edit of base means. It has the real lines
// in place of those that were shown masked, and it ends as base does.
func (s *session) textFrom(found unwrapped, base *source.File) string {
	const space = " \t\n"
	text := unmasked(found.text, base.Text, s.hide(base.Text))
	text = unmasked(text, base.Text, s.cfg.Gate.Mask(base.Text)) // A command may know the real text, and its answer was masked.
	body := strings.TrimRight(base.Text[frontmatter.Read(base).BodyStart:], space)
	if found.mayRunOn && s.Part == Description {
		if start := frontmatter.Read(source.FromString("", text)).BodyStart; strings.HasPrefix(text[start:], body) {
			text = text[:start+len(body)]
		}
	}
	return strings.TrimRight(text, space) + base.Text[len(strings.TrimRight(base.Text, space)):]
}

// unmasked puts back the real text of each line that came back as it was shown. Lines that
// were shown alike go back in their order, and only if they all came back.
func unmasked(text, actual, shown string) string {
	hidden := map[string][]string{}
	actualLines := strings.Split(actual, "\n")
	for i, line := range strings.Split(shown, "\n") {
		hidden[line] = append(hidden[line], actualLines[i])
	}
	returned := map[string]int{}
	for line := range strings.SplitSeq(text, "\n") {
		returned[line]++
	}
	next := map[string]int{}
	return mapLines(text, func(line string) string {
		was := hidden[line]
		if len(was) > 0 && len(was) == returned[line] {
			next[line]++
			return was[next[line]-1]
		}
		if len(slices.Compact(slices.Clone(was))) == 1 {
			return was[0]
		}
		return line
	})
}

// hasMask reports that a line which actual lacks holds what stands in for hidden text.
func hasMask(text, actual, shown string) bool {
	masks := slices.DeleteFunc(strings.Fields(shown), func(word string) bool {
		return !strings.Contains(word, "*") || strings.Contains(actual, word)
	})
	masks = append(masks, "****", redact.HomeMark, redact.WorkspaceMark, redact.Placeholder)
	known := map[string]bool{}
	for line := range strings.SplitSeq(actual, "\n") {
		known[line] = true
	}
	for line := range strings.SplitSeq(text, "\n") {
		if !known[line] && slices.ContainsFunc(masks, func(mask string) bool { return strings.Contains(line, mask) }) {
			return true
		}
	}
	return false
}
