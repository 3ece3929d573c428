package runner

import (
	"regexp"
	"strings"
	"sync"
	"unicode"

	"github.com/skillcheck/skillcheck/internal/eval/cases"
)

// caseDirWord stands for $SKILLCHECK_CASE_DIR at the start of a word.
const caseDirWord = "./."

// textsOf returns those of an assertion's arguments that are text.
func textsOf(a cases.Assertion) []string {
	var texts []string
	for _, argument := range a.Arguments {
		if text, ok := argument.Value.(string); ok {
			texts = append(texts, text)
		}
	}
	return texts
}

// variable matches what a shell or a template fills in.
var variable = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\$?\{[^{}\s]*\}|\$\w+|%(?:\w{3,}|[^\Wsd]\w?)%|%[sd]|\+ ?\w+ ?\+`)
})

// phrase matches a short text in quotes, or a word with an escaped character. Either may be one name, whatever signs it holds.
var phrase = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:[^\s\\]*\\[ ()&])+[^\s\\]*|"[^"\n]{1,200}"|'[^'\n]{1,200}'`)
})

// wordsIn returns the words of a program that may be paths, each once. A variable
// that starts a path is taken for its folder, and any other becomes a star.
func wordsIn(text string) []string {
	joined := strings.NewReplacer(`"`, "", "'", "").Replace(text)
	// A shell joins what stands around a quote, and other languages do not.
	apart := strings.NewReplacer(`"`, " ", "'", " ", "SKILLCHECK_CASE_DIR", "folder").Replace(text)
	isSeparator := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(";|&<>()[]{}=,:`", r) }
	candidates := strings.FieldsFunc(withStars(joined+" "+apart), isSeparator)
	unquote := strings.NewReplacer(`"`, "", "'", "", `\`, "")
	for _, quoted := range phrase().FindAllString(text, -1) {
		if name := withStars(unquote.Replace(quoted)); strings.ContainsFunc(name, isSeparator) {
			candidates = append(candidates, name)
		}
	}
	var words []string
	seen := map[string]bool{}
	for _, word := range candidates {
		word = strings.TrimPrefix(word, "*/")
		isName := strings.ContainsFunc(word, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
		if !seen[word] && (isName || strings.HasPrefix(word, caseDirWord) || strings.Contains(word, "/..")) {
			words = append(words, word)
		}
		seen[word] = true
	}
	for _, program := range words {
		words = append(words, recipes[program]...)
	}
	return words
}

func withStars(text string) string {
	return variable().ReplaceAllStringFunc(text, func(name string) string {
		if strings.Contains(name, "SKILLCHECK_CASE_DIR") {
			return caseDirWord
		}
		return "*"
	})
}

// recipes holds the files from which a program takes its commands without being told their names.
var recipes = map[string][]string{
	"make": {"Makefile", "makefile", "GNUmakefile"}, "just": {"justfile", "Justfile"}, "task": {"Taskfile.yml", "Taskfile.yaml"},
	"npm": {"package.json"}, "pnpm": {"package.json"}, "yarn": {"package.json"}, "bun": {"package.json"},
	"rake": {"Rakefile"}, "tox": {"tox.ini"}, "nox": {"noxfile.py"}, "pytest": {"conftest.py", "pytest.ini", "pyproject.toml"},
}
