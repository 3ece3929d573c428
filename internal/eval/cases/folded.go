package cases

import (
	"regexp"
	"strings"
	"sync"

	"github.com/skillcheck/skillcheck/internal/text/datafile"
)

// nextCommand matches the last word of a line, and the first of the next if that begins a command or a comment.
var nextCommand = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(\S+) *\n *(#|!|\[\[?|test|grep|cd|set|mkdir|git|jq|diff|cmp|python3?|node|sh|bash) `)
})

// goesOn matches a word after which a command is expected.
var goesOn = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`[&|;({!\\]$|^(?:if|elif|then|else|while|until|do|xargs|env|sudo|run|-exec)$`)
})

// noJoinedCommands refuses a script whose commands YAML joins into one, which then takes the others for its arguments.
func (r *reader) noJoinedCommands(n *datafile.Node) {
	for _, words := range nextCommand().FindAllStringSubmatch(n.Unfolded(), -1) {
		if !goesOn().MatchString(words[1]) && strings.Contains(r.text(n), words[1]+" "+words[2]+" ") {
			r.Check(n.Errorf("YAML joins these lines, so that %q would start no command; write | in the place of >, or after the key", words[2]))
		}
	}
}
