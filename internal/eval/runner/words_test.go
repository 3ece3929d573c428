package runner

import (
	"path"
	"slices"
	"testing"
)

func TestWordsInFindsThePathThatAProgramReads(t *testing.T) {
	for program, want := range map[string]string{
		`sh "$SKILLCHECK_CASE_DIR"/check.sh`:           "check.sh",
		`cd ${SKILLCHECK_CASE_DIR} && make`:            ".",
		`. "$(dirname "$0")/lib/helper.sh"`:            "lib/helper.sh",
		`make -C "$SKILLCHECK_CASE_DIR" check`:         "Makefile",
		`grep -f "$SKILLCHECK_CASE_DIR/Q&A (1).txt" a`: "Q&A (1).txt",
		`cat "$SKILLCHECK_CASE_DIR"/banned\ words.txt`: "banned words.txt",
		`open(join(d, "word lists/en.txt"))`:           "word lists/en.txt",
		`open(join(d, "banned_"+lang+".txt"))`:         "banned_*.txt",
		`open("%s/banned_%s.txt" % (d, lang))`:         "banned_*.txt",
		`type %D%/banned.txt`:                          "banned.txt",
		`cat $here/lists/$name.txt`:                    "lists/*.txt",
		`open(f"{folder}/banned.txt")`:                 "banned.txt",
		`open(os.environ["DIR"]+"/banned.txt")`:        "banned.txt",
		`const rules = require('../rules.json')`:       "../rules.json",
	} {
		words := wordsIn(program)
		if !slices.ContainsFunc(words, func(word string) bool { return path.Join(".", word) == want }) {
			t.Errorf("wordsIn(%s) = %q, want %q among them", program, words, want)
		}
	}
}
