package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// A Status tells on which of its commands a script's exit status rests. Each is given as it is written,
// after `! ` if it is negated, or else after `| ` if it reads a pipe.
type Status struct {
	// IsKnown is false, and the lists are empty, if the script has a mistake, a function, a trap, `eval`, `kill` or `source`.
	IsKnown bool `expr:"isKnown"`
	// Deciders are the commands that can make it other than 0. `echo` and `true` are never among them.
	Deciders []string `expr:"deciders"`
	// Unheeded are those whose status and output change nothing, be it only in a loop's turns before the last.
	Unheeded []string `expr:"unheeded"`
	// Guards holds the two sides of each `a && b` after which the script goes on if `a` fails, even under `set -e`.
	Guards [][]string `expr:"guards"`
}

// StatusOf returns what decides the exit status of some code.
func StatusOf(code string) *Status {
	file, err := syntax.NewParser().Parse(strings.NewReader(code), "")
	if err != nil {
		return &Status{}
	}
	t := tracer{reader: reader{code: code, offset: -1}}
	if !t.survey(file) {
		return &Status{}
	}
	t.list(file.Stmts, position{isHeeded: true})
	slices.Reverse(t.status.Deciders)
	slices.Reverse(t.status.Unheeded)
	t.status.IsKnown = true
	return &t.status
}

// A tracer goes through a script from its end, since what follows a command tells whether its status matters.
type tracer struct {
	reader            reader
	errexit, pipefail bool
	status            Status
}

// A position is what surrounds a statement.
type position struct {
	// isHeeded is whether its status can become the script's, and steers whether it selects what else is done.
	isHeeded, steers bool
	// isTested is whether it is a condition, on which set -e does not stop.
	isTested bool
	// isGuarded is whether a condition selects it. Then that decides, and not an `exit 1` here.
	isGuarded bool
	// isCaptured is whether what it prints is used.
	isCaptured, readsPipe, isNegated bool
}

func (at position) lead() string {
	switch {
	case at.isNegated:
		return "! "
	case at.readsPipe:
		return "| "
	}
	return ""
}

// An effect is what a statement may do.
type effect struct {
	// fails is whether it can make the script fail, and acts whether it does more than print.
	fails, acts bool
}

func (e effect) or(other effect) effect { return effect{e.fails || other.fails, e.acts || other.acts} }

// survey notes the shell's options, and reports whether all that the script runs is in plain sight.
func (t *tracer) survey(file *syntax.File) bool {
	for node := range syntax.Preorder(file) {
		switch node := node.(type) {
		case *syntax.FuncDecl:
			return false
		case *syntax.CallExpr:
			words := t.words(node)
			if len(words) > 0 && slices.Contains([]string{"eval", "trap", "kill", "source", "."}, words[0]) {
				return false
			}
			if len(words) > 0 && words[0] == "set" {
				t.errexit = t.errexit || slices.ContainsFunc(words, setsErrexit)
				t.pipefail = t.pipefail || slices.Contains(words, "pipefail")
			}
		}
	}
	return true
}

func setsErrexit(word string) bool {
	return word == "errexit" || strings.HasPrefix(word, "-") && strings.Contains(word, "e")
}

func (t *tracer) words(call *syntax.CallExpr) []string {
	var words []string
	for _, arg := range call.Args {
		var word Word
		t.reader.addParts(&word, arg.Parts, false)
		words = append(words, word.Text)
	}
	return words
}

func (t *tracer) list(statements []*syntax.Stmt, at position) (all effect) {
	for i, statement := range slices.Backward(statements) {
		own := at
		own.readsPipe = at.readsPipe && i == 0
		if i < len(statements)-1 {
			isRead := t.readsStatus(statements[i+1])
			own.isHeeded, own.steers, own.isNegated = isRead && all.fails, isRead && all.acts, false
		}
		all = all.or(t.statement(statement, own))
	}
	return all
}

// readsStatus reports whether a statement uses the status of the one before it.
func (t *tracer) readsStatus(statement *syntax.Stmt) bool {
	written := strings.TrimRight(t.reader.written(statement), " ;")
	return written == "exit" || strings.Contains(written, "$?") || strings.Contains(written, "${?}") || strings.Contains(written, "PIPESTATUS")
}

func (t *tracer) statement(statement *syntax.Stmt, at position) effect {
	at.isTested = at.isTested || statement.Negated
	at.isNegated = at.isNegated != statement.Negated
	at.isCaptured = at.isCaptured || slices.ContainsFunc(statement.Redirs, writesFile)
	if statement.Background {
		at = position{isTested: true, steers: strings.Contains(t.reader.code, "wait")}
	}
	switch command := statement.Cmd.(type) {
	case *syntax.Block:
		return t.list(command.Stmts, at)
	case *syntax.Subshell:
		return t.list(command.Stmts, at)
	case *syntax.BinaryCmd:
		return t.binary(command, at)
	case *syntax.IfClause:
		return t.choice(command, at)
	case *syntax.ForClause:
		return t.loop(command, command.Do, at)
	case *syntax.WhileClause:
		body := t.loop(command, command.Do, at)
		return body.or(t.list(command.Cond, position{steers: true, isTested: true}))
	case *syntax.CaseClause:
		var all effect
		for _, item := range slices.Backward(command.Items) {
			all = all.or(t.list(item.Stmts, at))
		}
		return all
	case nil:
		return effect{acts: true}
	default:
		return t.simple(command, at)
	}
}

func writesFile(redirect *syntax.Redirect) bool {
	return (redirect.Op == syntax.RdrOut || redirect.Op == syntax.AppOut) && redirect.Word.Lit() != "/dev/null"
}

func (t *tracer) binary(pair *syntax.BinaryCmd, at position) effect {
	first, second := at, at
	if pair.Op == syntax.Pipe || pair.Op == syntax.PipeAll {
		second.readsPipe, first.isCaptured, first.isNegated = true, true, false
		if !t.pipefail {
			first.isHeeded, first.steers, first.isTested = false, false, true
		}
		last := t.statement(pair.Y, second)
		return last.or(t.statement(pair.X, first))
	}
	if pair.Op == syntax.AndStmt && !at.isHeeded && !at.steers {
		t.status.Guards = append(t.status.Guards, []string{t.reader.written(pair.X), t.reader.written(pair.Y)})
	}
	second.isGuarded = true
	last := t.statement(pair.Y, second)
	first.isTested, first.steers = true, at.steers || last.acts
	first.isHeeded = last.fails || at.isHeeded && pair.Op == syntax.AndStmt
	return last.or(t.statement(pair.X, first))
}

func (t *tracer) choice(clause *syntax.IfClause, at position) (branches effect) {
	at.isGuarded = true
	if clause.Else != nil {
		branches = t.choice(clause.Else, at)
	}
	branches = branches.or(t.list(clause.Then, at))
	return branches.or(t.list(clause.Cond, position{isHeeded: branches.fails, steers: at.steers || branches.acts, isTested: true}))
}

// loop takes a loop as a whole for what decides, since its status is that of its last turn alone.
func (t *tracer) loop(whole syntax.Command, body []*syntax.Stmt, at position) effect {
	if at.isHeeded {
		t.status.Deciders = append(t.status.Deciders, t.reader.written(whole))
	}
	turn := t.list(body, position{isTested: at.isTested, isCaptured: at.isCaptured})
	return turn.or(effect{fails: at.isHeeded})
}

func (t *tracer) simple(command syntax.Command, at position) effect {
	words := []string{""}
	if call, ok := command.(*syntax.CallExpr); ok && len(call.Args) > 0 {
		words = t.words(call)
	}
	isHeeded := at.isHeeded || t.errexit && !at.isTested
	result, hasFixedStatus := effect{fails: isHeeded, acts: true}, false
	switch program := words[0]; {
	case demandsVariable(command):
		result.fails = true
	case program == "exit":
		result.fails = len(words) == 1 || words[1] != "0"
		hasFixedStatus = len(words) == 1 || !strings.Contains(words[1], "$")
	case program == "false":
		result.acts, hasFixedStatus = false, true
	case slices.Contains([]string{":", "true", "echo", "printf", "set"}, program):
		return effect{fails: isHeeded && at.isNegated, acts: at.isCaptured}
	}
	switch text := at.lead() + t.reader.written(command); {
	case result.fails && (!hasFixedStatus || !at.isGuarded):
		t.status.Deciders = append(t.status.Deciders, text)
	case !result.fails && !at.steers && !at.isCaptured:
		t.status.Unheeded = append(t.status.Unheeded, text)
	}
	return result
}

// demandsVariable reports whether a command has ${NAME:?}, which ends the shell.
func demandsVariable(command syntax.Command) bool {
	for node := range syntax.Preorder(command) {
		if parameter, ok := node.(*syntax.ParamExp); ok && parameter.Exp != nil {
			if parameter.Exp.Op == syntax.ErrorUnset || parameter.Exp.Op == syntax.ErrorUnsetOrNull {
				return true
			}
		}
	}
	return false
}
