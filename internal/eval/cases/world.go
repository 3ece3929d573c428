package cases

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/agent/world"
	"github.com/skillcheck/skillcheck/internal/text/datafile"
	"github.com/skillcheck/skillcheck/internal/text/plainjson"
	"github.com/skillcheck/skillcheck/internal/text/search"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// worldKeys are those that a case and a shared world have in common.
var worldKeys = []string{world.KeySetup, world.KeyEnv, world.KeyTools, world.KeyMaxTurns, world.KeyCommands, world.KeyServers, "replay"}

// The names that every system, and every host and model, accepts.
const (
	variableName = `^[A-Za-z_]\w*$`
	programName  = `^\w[\w.+-]*$`
	serverName   = `^[A-Za-z0-9][\w-]*$`
)

// shellBuiltins are the commands for which a shell does not search PATH.
var shellBuiltins = []string{
	"alias", "cd", "command", "echo", "eval", "exec", "exit", "export", "false", "kill", "printf", "pwd", "read", "set", "source",
	"test", "time", "trap", "true", "type", "ulimit", "umask", "unset", "wait",
}

// A Server is an MCP server of a case's world.
type Server struct {
	// Name is its key under mcp.
	Name string `expr:"name"`
	// Tools names the tools of a stand-in. Those of a real server are not known.
	Tools []string `expr:"tools"`
}

func (c *Case) setWorld(w world.World) {
	c.World, c.StandIns = w, slices.Sorted(maps.Keys(w.Commands))
	c.Servers = nil
	for _, name := range slices.Sorted(maps.Keys(w.Servers)) {
		c.Servers = append(c.Servers, Server{Name: name, Tools: slices.Sorted(maps.Keys(w.Servers[name].Tools))})
	}
}

// world reads the keys of a world from an object that may have others.
func (r *reader) world(n *datafile.Node) world.World {
	w := world.World{Env: r.variables(n.Optional(world.KeyEnv)), Commands: map[string][]world.Answer{}, Servers: map[string]world.Server{}}
	for _, key := range worldKeys {
		r.Check(n.Get(key).CheckAsTyped())
	}
	for _, item := range r.list(n.Optional(world.KeySetup)) {
		r.noJoinedCommands(item)
		w.Setup = append(w.Setup, world.Step{Line: r.filled(item, "a step"), Place: fmt.Sprintf("%s:%d", item.Path, item.Line)})
	}
	if tools := n.Optional(world.KeyTools); tools.Exists() {
		w.Tools = []string{}
		for _, item := range r.list(tools) {
			w.Tools = append(w.Tools, r.filled(item, "a tool's name"))
		}
	}
	if limit := n.Optional(world.KeyMaxTurns); limit.Exists() {
		w.MaxTurns = read(r, limit.Int)
		if w.MaxTurns < 1 {
			r.Check(limit.Errorf("maxTurns must be 1 or more"))
		}
	}
	for _, command := range r.named(n.Optional(world.KeyCommands), programName, "a program, without its folder") {
		if slices.Contains(shellBuiltins, command.Key) {
			r.Check(source.Errorf(command.KeyAt, "the shell does %s itself, so a stand-in for it would never be called", command.Key))
		}
		w.Commands[command.Key] = r.answers(command)
	}
	for _, server := range r.named(n.Optional(world.KeyServers), serverName, "a server; use letters, digits, - and _") {
		w.Servers[server.Key] = r.server(server)
	}
	replay := n.Optional("replay")
	r.Check(replay.Only("ignore"))
	for _, item := range r.list(replay.Optional("ignore")) {
		r.filled(item, "a pattern")
		w.Ignore = append(w.Ignore, r.pattern(item, "m"))
	}
	return w
}

// named returns the fields of an object, whose keys have to match a pattern.
func (r *reader) named(n *datafile.Node, pattern, what string) []*datafile.Node {
	fields := read(r, n.Fields)
	for _, field := range fields {
		if !regexp.MustCompile(pattern).MatchString(field.Key) {
			r.Check(source.Errorf(field.KeyAt, "%q cannot be the name of %s", field.Key, what))
		}
	}
	return fields
}

func (r *reader) variables(n *datafile.Node) map[string]string {
	variables := map[string]string{}
	for _, field := range r.named(n, variableName, "a variable") {
		variables[field.Key] = r.text(field)
	}
	return variables
}

// pattern reads a JavaScript pattern that is used with some flags.
func (r *reader) pattern(n *datafile.Node, flags string) string {
	text := r.text(n)
	_, err := search.CompileJS(text, flags)
	if err := cmp.Or(search.CheckWrittenJS(text, flags), err); err != nil {
		r.Check(n.Errorf("%v", err))
	}
	return text
}

func (r *reader) answers(n *datafile.Node) []world.Answer {
	const highestExit = 255
	answers := []world.Answer{}
	for _, item := range r.list(n) {
		r.Check(item.Only("args", "stdout", "stderr", "exit"))
		if len(answers) > 0 && answers[len(answers)-1].Args == "" {
			r.Check(item.Errorf("this answer is never given, since the one before it has no args and so takes every call"))
		}
		answer := world.Answer{Stdout: r.content(item.Optional("stdout")), Stderr: r.text(item.Optional("stderr"))}
		if args := item.Optional("args"); args.Exists() {
			answer.Args = r.pattern(args, world.ArgsFlags)
		}
		answer.Exit = read(r, item.Optional("exit").Int)
		if answer.Exit < 0 || answer.Exit > highestExit {
			r.Check(item.Get("exit").Errorf("exit must be from 0 to %d", highestExit))
		}
		answers = append(answers, answer)
	}
	return answers
}

// content reads a text, or an object or a list that stands for its JSON.
func (r *reader) content(n *datafile.Node) string {
	if n.Kind != datafile.Object && n.Kind != datafile.List {
		return r.text(n)
	}
	text, err := plainjson.Line(r.exactValue(n))
	r.Check(err)
	return text
}

// exactValue is [datafile.Node.Value] with each number as it is written, since a float would round a long id.
// One with a leading zero, such as a postal code, is a text.
func (r *reader) exactValue(n *datafile.Node) any {
	switch {
	case n.Kind == datafile.Number && json.Valid([]byte(r.text(n))):
		return json.Number(r.text(n))
	case n.Kind == datafile.Number && r.text(n)[0] == '0' && strings.Trim(r.text(n), "0123456789") == "":
		return r.text(n)
	case n.Kind == datafile.List:
		items := []any{}
		for _, item := range read(r, n.Items) {
			items = append(items, r.exactValue(item))
		}
		return items
	case n.Kind == datafile.Object:
		fields := map[string]any{}
		for _, field := range read(r, n.Fields) {
			fields[field.Key] = r.exactValue(field)
		}
		return fields
	}
	return n.Value()
}

func (r *reader) server(n *datafile.Node) world.Server {
	r.Check(n.Only("command", "env", "tools"))
	command, tools := n.Optional("command"), n.Optional("tools")
	server := world.Server{Env: r.variables(n.Optional("env")), Tools: map[string]world.Tool{}}
	if command.Exists() && command.Kind != datafile.List {
		r.Check(command.Errorf("write the command as a list of its words, such as [python3, server.py]"))
	}
	for _, word := range r.list(command) {
		server.Command = append(server.Command, r.text(word))
	}
	for _, tool := range r.named(tools, serverName, "a tool; use letters, digits, - and _") {
		r.Check(tool.Only("description", "input", "result", "error"))
		if tool.Get("result").Exists() == tool.Get("error").Exists() {
			r.Check(source.Errorf(tool.KeyAt, "give the tool %s either a result or an error", tool.Key))
		}
		read(r, tool.Optional("input").Fields)
		input, _ := tool.Optional("input").Value().(map[string]any)
		server.Tools[tool.Key] = world.Tool{
			Description: r.text(tool.Optional("description")), Input: input,
			Result: r.content(tool.Optional("result", "error")), Failed: tool.Get("error").Exists(),
		}
	}
	if (len(server.Command) == 0) == (len(server.Tools) == 0) {
		r.Check(source.Errorf(n.KeyAt, "give the server %s either a command, to start a real one, or tools, for a stand-in", n.Key))
	}
	if len(server.Tools) > 0 && len(server.Env) > 0 {
		r.Check(n.Get("env").Errorf("a stand-in has no use for env"))
	}
	return server
}
