package counts

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A sentence is the plain text around a phrase.
type sentence struct {
	phrase        phrase
	before, after string // The rest of the sentence, on either side.
	later         string // The sentences after it in the same block.
}

func sentenceAround(text string, p phrase) sentence {
	for start := 0; ; {
		end := start + sentenceLength(text[start:])
		if end >= p.end {
			return sentence{
				phrase: p,
				before: text[min(start, p.start):p.start],
				after:  text[p.end:end],
				later:  strings.TrimSpace(text[end:]),
			}
		}
		start = end
	}
}

func sentenceLength(s string) int {
	for i, r := range s {
		end := i + utf8.RuneLen(r)
		switch r {
		case '。', '！', '？':
			return end
		case '.', '!', '?':
			if word := lastWord(s[:i]); strings.HasPrefix(s[end:], " ") && len(word) != 1 && word != "vs" {
				return end
			}
		}
	}
	return len(s)
}

func endsWithColon(s string) bool { return strings.HasSuffix(s, ":") || strings.HasSuffix(s, "：") }

func (s sentence) endsWithPhrase() bool { return strings.Trim(s.after, " :：.。)）") == "" }

// isAboutPhrase reports whether the sentence builds up to the phrase: "It has three modes:".
func (s sentence) isAboutPhrase() bool {
	return s.endsWithPhrase() && !s.inBrackets() && !requests.ends(s.before)
}

// isAboutParts reports whether the sentence opens with a noun that calls for a
// list, or stays in one clause after it: "Check three things before you merge:".
func (s sentence) isAboutParts() bool {
	return s.phrase.namesParts() && !s.inBrackets() && !requests.ends(s.before) &&
		(s.opensWithPhrase() || !strings.ContainsAny(s.after, ",，(（"))
}

// namesTask reports whether a heading makes the phrase the object of a verb: "Compare two files".
func (s sentence) namesTask() bool {
	clause := strings.TrimSpace(s.clauseBefore())
	if article := lastWord(clause); strings.EqualFold(article, "the") {
		clause = strings.TrimSpace(strings.TrimSuffix(clause, article))
	}
	english := clause != "" && isLetter(clause[len(clause)-1])
	return english && !s.pointsAhead() && !titleWords.ends(clause) && !s.phrase.namesParts() || chineseTasks.ends(clause)
}

func (s sentence) opensWithPhrase() bool {
	before := strings.TrimFunc(s.before, func(r rune) bool { return !unicode.IsLetter(r) })
	return before == "" || strings.EqualFold(before, "the") || strings.EqualFold(before, "all")
}

func (s sentence) inBrackets() bool {
	return strings.LastIndexAny(s.before, "(（") > strings.LastIndexAny(s.before, ")）")
}

// pointsAhead reports whether the sentence says "the following three", "three … below" or the like.
func (s sentence) pointsAhead() bool {
	clause, _, _ := strings.Cut(s.after, ",")
	return pointers.ends(s.before) || downwards.occursIn(clause) || demonstratives.ends(s.before) && endsWithColon(s.after)
}

func (s sentence) pointsBack() bool {
	return backwards.ends(s.before) || backwards.starts(s.after) != ""
}

// announces reports whether the phrase opens the sentence, says what something
// consists of, or has a colon after it.
func (s sentence) announces() bool {
	before := strings.TrimRight(s.before, " ")
	if determiner := demonstratives.suffix(before); determiner != "" {
		return endsWithColon(s.after+s.later) || s.endsWithPhrase() || imperatives.ends(before[:len(before)-len(determiner)])
	}
	return s.opensWithPhrase() || announcers.ends(before) ||
		endsWithColon(s.after) || strings.ContainsRune(":：", firstRune(s.after))
}

// clauseBefore returns what stands between the phrase and the punctuation before it.
func (s sentence) clauseBefore() string {
	at := max(strings.LastIndexAny(s.before, ",;:.(，；：（—–·|"), strings.LastIndex(s.before, "- "))
	if at < 0 {
		return s.before
	}
	_, size := utf8.DecodeRuneInString(s.before[at:])
	return s.before[at+size:]
}

// inCondition reports whether the clause of the phrase gives a condition, a time or a reason.
func (s sentence) inCondition() bool {
	// These still introduce a list: "if it has three parts:" and "when all three hold:".
	introduces := s.endsWithPhrase() || len(s.phrase.nouns) == 0 && endsWithColon(s.after)
	return !introduces && conditions.occursIn(s.clauseBefore()) || exceptions.occursIn(s.clauseBefore())
}

// quotesPhrase reports whether the phrase is part of a longer quotation.
func (s sentence) quotesPhrase() bool {
	if strings.ContainsRune(`"“「`, lastRune(s.before)) && strings.ContainsRune(`"”」`, firstRune(s.after)) {
		return false
	}
	return strings.Count(s.before, `"`)%2 == 1 && strings.Contains(s.after+s.later, `"`) ||
		strings.LastIndexAny(s.before, "“「") > strings.LastIndexAny(s.before, "”」") && strings.ContainsAny(s.after, "”」")
}

// enumerated returns how many things the rest of a sentence itself lists, as in
// "three modes: fast, safe and dry", or 0.
func enumerated(rest string) int {
	at := strings.IndexAny(rest, ":：(（—")
	if at < 0 {
		return 0
	}
	list := rest[at:]
	if end := strings.IndexAny(list, ")）"); end >= 0 && strings.ContainsRune("(（", firstRune(list)) {
		list = list[:end]
	}
	for _, separator := range separators {
		if n := strings.Count(list, separator); n > 0 {
			last := list[strings.LastIndex(list, separator)+len(separator):]
			if conjunctions.starts(last) == "" && conjunctions.occursIn(last) {
				n++
			}
			return n + 1
		}
	}
	return 0
}
