package optimize

import (
	"strings"
	"testing"

	"github.com/skillcheck/skillcheck/internal/text/source"
)

func TestTheSkillIsFoundInAnAnswer(t *testing.T) {
	const text = "---\nname: a\n---\nRun:\n```sh\nls\n```\n"
	for _, answer := range []string{
		text,
		"Sure.\n\n---\n\nHere:\n" + text,
		"```\n" + text + "```",
		"好的：\n````markdown\n" + text + "````\n还有：\n```\nx\n```\n",
		"```markdown\n" + text + "```\nI added:\n```\nx\n```\nThat helps.",
		"```markdown\n" + text + "```\nI changed this.\n```diff\n+x\n```\n",
		"Here:\n<skill>\n" + text + "</skill>\nDone.",
		"<think>\n---\nname: b\n---\n</think>\n~~~\n" + text + "~~~\nDone.",
	} {
		if found, _ := skillIn(answer, text); found.text != text {
			t.Errorf("found %q in %q", found.text, answer)
		}
	}
}

func TestBareFencesOfTheSkillDoNotEndIt(t *testing.T) {
	const base = "---\nname: a\n---\nFirst.\n```\nls\n```\nLast.\n"
	for _, text := range []string{
		base,
		base + "Use this form:\n\n```\nnew\n```\n",
		strings.Replace(base, "First.", "Look.\n```\nnew\n```\nFirst.", 1),
		strings.Replace(base, "Last.", "In the end.", 1),
	} {
		for _, chatter := range []string{"", "I added this.\n```\nnew\n```\n"} {
			if found, _ := skillIn("```\n"+text+"```\n"+chatter, base); found.text != text {
				t.Errorf("found %q for %q before %q", found.text, text, chatter)
			}
		}
	}
}

func TestLinesThatWereShownAlikeGoBackOnlyIfAllReturn(t *testing.T) {
	const actual, shown = "a\nkey one1\nb\nkey two2", "a\nkey ****\nb\nkey ****"
	if text := unmasked("c\n"+shown, actual, shown); text != "c\n"+actual || hasMask(text, actual, shown) {
		t.Errorf("all returned, and the text is %q", text)
	}
	if text := unmasked("a\nkey ****", actual, shown); !hasMask(text, actual, shown) {
		t.Errorf("one returned, and the text is %q", text)
	}
}

func TestADescriptionMayChangeItsStyle(t *testing.T) {
	around := func(value string) [2]string {
		text := "---\nname: a\ndescription:" + value + "\n# note\nlicense: MIT\n---\nBody\n"
		_, rest := parted(source.FromString("", text), Description)
		return rest
	}
	for _, value := range []string{` "b: c"`, " >-\n  b\n  c", " |\n  b\n", "\n  b\n  c", " 汇总"} {
		if around(value) != around(" a") {
			t.Errorf("%q leaves %q", value, around(value))
		}
	}
	if around(" a\nallowed-tools: Bash") == around(" a") {
		t.Error("a new key counts as part of the description")
	}
}

func TestAPromptIsKnownHoweverItIsSpelt(t *testing.T) {
	for prompt, text := range map[string]string{"Sum the sales": "(SUM  the\nsales)", "汇总 CSV 销售额": "(汇总csv，销售额)"} {
		if got := replaceUnits(text, unitsOf(prompt), "x"); got != "(x)" {
			t.Errorf("%q became %q", text, got)
		}
		if shared := longestShared(normal(text), unitsOf(prompt)); shared != wordsIn(unitsOf(prompt)) {
			t.Errorf("%q has %d words of %q", text, shared, prompt)
		}
	}
	if got := replaceUnits("Sum the salesmen", unitsOf("Sum the sales"), "x"); strings.Contains(got, "x") {
		t.Errorf("part of a word was replaced: %q", got)
	}
}

func TestAnAnswerWhoseFenceNeverClosesIsCutOff(t *testing.T) {
	const base = "---\nname: a\n---\nFirst.\n```sh\nls\n```\nNever delete the source.\n"
	for _, rest := range []string{"```sh\nls\n```\nNever delete the source.\n", "Never delete the source.\n", "the source.\n"} {
		if found, isFound := skillIn("```markdown\n"+strings.TrimSuffix(base, rest), base); isFound {
			t.Errorf("found %q", found.text)
		}
	}
}
