// Package world builds what surrounds an agent in one run: the steps that prepare its
// workspace, its variables, and the programs and MCP servers that stand in for real ones.
package world

import (
	"maps"
	"slices"

	"github.com/skillcheck/skillcheck/internal/agent/cli"
)

// The keys of a case that make its world.
const (
	KeySetup    = "setup"
	KeyEnv      = "env"
	KeyTools    = "tools"
	KeyMaxTurns = "maxTurns"
	KeyCommands = "commands"
	KeyServers  = "mcp"
)

// A World is what a case gives its agent beyond files. The zero value gives nothing.
type World struct {
	// Setup runs in the workspace, after the fixtures are there.
	Setup []Step
	Env   map[string]string
	// Tools, unless nil, are the only ones that the agent may use.
	Tools []string
	// MaxTurns, unless 0, bounds the model's responses to one prompt.
	MaxTurns int
	// Commands holds the answers of each stand-in program. The first that matches a call is given.
	Commands map[string][]Answer
	Servers  map[string]Server
	// Ignore holds JavaScript patterns for the parts of a tool's output that may differ in a replay.
	Ignore []string
}

// A Step is a line for the shell.
type Step struct {
	Line string
	// Place is the file and line where it is written.
	Place string `json:"-"`
}

// An Answer is what a stand-in program does for some arguments.
type Answer struct {
	// Args is a JavaScript pattern for the arguments, joined by spaces. An empty one matches any.
	Args           string
	Stdout, Stderr string
	Exit           int
}

// A Server is an MCP server. It is a real one if it has a Command, and else a stand-in with Tools.
type Server struct {
	Command []string
	Env     map[string]string
	Tools   map[string]Tool
}

// A Tool is one of a stand-in server.
type Tool struct {
	Description string
	// Input is the JSON Schema of its arguments, or nil for any.
	Input map[string]any
	// Result is its answer to every call, and Failed reports that this is an error.
	Result string
	Failed bool
}

// Texts returns the lines of the setup, and all that the stand-ins can answer.
func (w World) Texts() (texts []string) {
	for _, step := range w.Setup {
		texts = append(texts, step.Line)
	}
	for _, answers := range w.Commands {
		for _, answer := range answers {
			texts = append(texts, answer.Stdout, answer.Stderr)
		}
	}
	for _, server := range w.Servers {
		for _, tool := range server.Tools {
			texts = append(texts, tool.Result)
		}
	}
	return texts
}

// Parts returns the value of each key that is set and that can change what an agent does.
func (w World) Parts() map[string]any {
	parts := map[string]any{}
	add := func(key string, value any, isSet bool) {
		if isSet {
			parts[key] = value
		}
	}
	add(KeySetup, w.Setup, len(w.Setup) > 0)
	add(KeyEnv, w.Env, len(w.Env) > 0)
	add(KeyTools, w.Tools, w.Tools != nil)
	add(KeyMaxTurns, w.MaxTurns, w.MaxTurns > 0)
	add(KeyCommands, w.Commands, len(w.Commands) > 0)
	add(KeyServers, w.Servers, len(w.Servers) > 0)
	return parts
}

// Programs returns the keys by which the world names programs to run. A variable such as PATH does that too.
func (w World) Programs() []string {
	var keys []string
	if len(w.Setup) > 0 {
		keys = append(keys, KeySetup)
	}
	if len(w.Env) > 0 {
		keys = append(keys, KeyEnv)
	}
	if slices.ContainsFunc(slices.Collect(maps.Values(w.Servers)), func(s Server) bool { return len(s.Command) > 0 }) {
		keys = append(keys, KeyServers)
	}
	return keys
}

// Environ returns the variables that it gives the agent or any server, as NAME=value.
func (w World) Environ() []string {
	pairs := cli.Env(w.Env).List()
	for _, server := range w.Servers {
		pairs = append(pairs, cli.Env(server.Env).List()...)
	}
	return pairs
}

// Upon returns w laid over a base. The base's steps run first and its answers are tried last.
// Where both set a variable, a server or a limit, w counts.
func (w World) Upon(base World) World {
	both := World{
		Setup: slices.Concat(base.Setup, w.Setup), Ignore: slices.Concat(base.Ignore, w.Ignore),
		Env: overlay(base.Env, w.Env), Servers: overlay(base.Servers, w.Servers), Commands: overlay(base.Commands, w.Commands),
		Tools: w.Tools, MaxTurns: w.MaxTurns,
	}
	for name, answers := range w.Commands {
		both.Commands[name] = slices.Concat(answers, base.Commands[name])
	}
	if w.Tools == nil {
		both.Tools = base.Tools
	}
	if w.MaxTurns == 0 {
		both.MaxTurns = base.MaxTurns
	}
	return both
}

func overlay[T any](under, over map[string]T) map[string]T {
	both := map[string]T{}
	maps.Copy(both, under)
	maps.Copy(both, over)
	return both
}
