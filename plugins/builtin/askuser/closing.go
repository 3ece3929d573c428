package askuser

import (
	"slices"
	"strings"
)

// maxAfterword is how many sentences of prose may follow a question that a turn stops on.
const maxAfterword = 3

// closingQuestions returns the sentences at the end of a message that wait for the user's
// answer. Wrote reports that the turn changed a file.
func closingQuestions(message string, wrote bool, lists phrases) []string {
	m := ending{sentences: sentencesOf(message), lists: lists, wrote: wrote}
	var asked []string
	afterword := 0
	for i, s := range slices.Backward(m.sentences) {
		switch {
		case afterword > maxAfterword:
		case !endsAsQuestion(s.text) && (s.listed || !lists.Requests.in(s.text)):
			if !s.listed {
				afterword++
			}
		case m.waitsOn(i, afterword > 0):
			asked = append(asked, s.text)
		}
	}
	slices.Reverse(asked)
	return asked
}

// An ending is a message that a turn ends with.
type ending struct {
	sentences []sentence
	lists     phrases
	wrote     bool
}

// waitsOn reports whether the agent waits for an answer to sentence i, which has the form of
// a question or a request. Followed reports that prose comes after it.
func (m ending) waitsOn(i int, followed bool) bool {
	text := m.sentences[i].text
	if m.lists.Courtesies.in(text) || m.isAnswered(i) {
		return false
	}
	leadIn := m.leadIn(i)
	blocked := m.lists.Blockers.in(leadIn + " " + m.text(i, min(i+1+maxAfterword, len(m.sentences))))
	switch {
	case m.lists.Offers.in(text):
		finished := m.wrote || m.lists.Results.in(m.text(max(0, i-maxLookBack), i))
		return blocked || !finished && (i == 0 || m.lists.Choices.in(text))
	case m.sentences[i].listed:
		// A list of questions may be the very thing that was ordered, as a quiz is.
		return !m.lists.Results.in(leadIn) || m.lists.Blockers.in(leadIn) || m.lists.Requests.in(leadIn)
	case followed && endsAsQuestion(text):
		// An agent also asks in order to answer: "Why did it fail? The path was wrong."
		return m.lists.Addresses.in(text) || m.lists.Choices.in(text) || m.lists.Requests.in(m.text(i+1, len(m.sentences)))
	}
	return true
}

// isAnswered reports whether sentence i is marked as a question and the next as its answer, as in a FAQ.
func (m ending) isAnswered(i int) bool {
	follow := func(question, answer string) bool {
		return strings.HasPrefix(m.sentences[i].text, question) && strings.HasPrefix(m.sentences[i+1].text, answer)
	}
	return i+1 < len(m.sentences) && (follow("Q:", "A:") || follow("问：", "答："))
}

// maxLookBack is how many sentences before an offer may report the finished work.
const maxLookBack = 100

// leadIn returns the nearest sentence of prose before sentence i.
func (m ending) leadIn(i int) string {
	for _, s := range slices.Backward(m.sentences[:i]) {
		if !s.listed {
			return s.text
		}
	}
	return ""
}

func (m ending) text(from, to int) string {
	var text strings.Builder
	for _, s := range m.sentences[from:to] {
		text.WriteString(s.text + " ")
	}
	return text.String()
}
