package runner

import (
	"path"
	"slices"
	"testing"
)

func TestWordsInFindsThePathThatAProgramReads(t *testing.T) {
	for program, want := range map[string]string{
		`sh "$SKILLCHECK_CASE_DIR"/check.sh`:     "check.sh",
		`cd ${SKILLCHECK_CASE_DIR} && make`:      ".",
		`. "$(dirname "$0")/lib/helper.sh"`:      "lib/helper.sh",
		`make -C "$SKILLCHECK_CASE_DIR" check`:   "Makefile",
		`cat $here/lists/$name.txt`:              "lists/*.txt",
		`open(f"{folder}/banned.txt")`:           "banned.txt",
		`open(os.environ["DIR"]+"/banned.txt")`:  "banned.txt",
		`const rules = require('../rules.json')`: "../rules.json",
	} {
		words := wordsIn(program)
		if !slices.ContainsFunc(words, func(word string) bool { return path.Join(".", word) == want }) {
			t.Errorf("wordsIn(%s) = %q, want %q among them", program, words, want)
		}
	}
}
