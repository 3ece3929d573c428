package codex

import (
	"path"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/agent/transcript"
)

// commandLine returns a command as the model wrote it, without the shell that
// runs it. Codex gives it as a list of arguments or as one quoted line.
func commandLine(command transcript.Record) string {
	var words []string
	if command.IsArray() {
		for _, word := range command.Array() {
			words = append(words, word.Str)
		}
	} else if commands := splitCommands(command.Str); len(commands) == 1 {
		words = commands[0]
	}
	if n := len(words); n >= 3 && slices.Contains([]string{"-lc", "-c", "-Command"}, words[n-2]) && isShell(words[0]) {
		return strings.Clone(words[n-1])
	}
	if command.IsArray() {
		return strings.Clone(strings.Join(words, " "))
	}
	return strings.Clone(command.Str)
}

func isShell(word string) bool {
	return slices.Contains([]string{"bash", "zsh", "sh", "dash", "pwsh", "powershell"}, program(word))
}

func program(word string) string {
	return strings.TrimSuffix(strings.ToLower(path.Base(slashed(word))), ".exe")
}

func slashed(file string) string { return strings.ReplaceAll(file, `\`, "/") }

// skillsRead returns the folder name of each SKILL.md that a command line, run in dir, prints.
func skillsRead(line, dir string) []string {
	if !strings.Contains(line, "SKILL.md") {
		return nil
	}
	resolve := func(file string) string {
		file = slashed(file)
		if path.IsAbs(file) {
			return file
		}
		return path.Join(slashed(dir), file)
	}
	var skills []string
	for _, words := range splitCommands(line) {
		if words[0] == "cd" && len(words) == 2 {
			dir = resolve(words[1])
		}
		if !prints(words) {
			continue
		}
		for _, word := range words[1:] {
			folder, file := path.Split(resolve(word))
			if name := path.Base(folder); file == "SKILL.md" && !strings.ContainsAny(name, "*?$/") && name != "." && name != ".." {
				skills = append(skills, name)
			}
		}
	}
	return skills
}

// prints reports whether a command shows the files that it is given, rather than listing, searching or changing them.
func prints(words []string) bool {
	for i, word := range words {
		redirectsOutput := word == ">" && (i == 0 || words[i-1] != "2")
		if redirectsOutput || strings.HasPrefix(word, "-i") && words[0] == "sed" {
			return false
		}
	}
	readers := []string{"cat", "sed", "head", "tail", "nl", "awk", "less", "more", "bat", "type", "get-content", "gc"}
	return slices.Contains(readers, program(words[0]))
}

// splitCommands cuts a shell line into commands, and those into unquoted words.
// It stops at a here-document, whose text is not commands. A backslash escapes
// only what needs it, so that Windows paths survive.
func splitCommands(line string) [][]string {
	var (
		commands [][]string
		words    []string
		word     strings.Builder
		quote    byte
	)
	endWord := func() {
		if word.Len() > 0 {
			words = append(words, word.String())
		}
		word.Reset()
	}
	endCommand := func() {
		endWord()
		if len(words) > 0 {
			commands = append(commands, words)
		}
		words = nil
	}
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case c == '\\' && quote != '\'' && i+1 < len(line) && strings.IndexByte("\\\"$` '", line[i+1]) >= 0:
			i++
			word.WriteByte(line[i])
		case quote != 0 && c == quote:
			quote = 0
		case quote != 0:
			word.WriteByte(c)
		case c == '\'' || c == '"':
			quote = c
		case c == ' ' || c == '\t':
			endWord()
		case c == '>':
			endWord()
			words = append(words, ">")
		case strings.HasPrefix(line[i:], "<<"):
			return commands
		case strings.IndexByte(";&|()\n", c) >= 0:
			endCommand()
		default:
			word.WriteByte(c)
		}
	}
	endCommand()
	return commands
}
