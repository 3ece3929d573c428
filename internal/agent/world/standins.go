package world

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/agent/cli"
	"github.com/skillcheck/skillcheck/sdk"
)

// serveArgument makes this binary a stand-in. Its kind, the file of a [plan] and its name follow.
const serveArgument = "__stand-in"

// The kinds of stand-in.
const (
	aProgram = "program"
	aServer  = "server"
)

// A plan is all that a stand-in's process has to know.
type plan struct {
	Commands map[string][]Answer
	Servers  map[string]Server
	// Log is the file that each call of a program is added to.
	Log string
}

// StandIns are those of one run.
type StandIns struct {
	// Bin is the folder of the programs, which has to come first on PATH. It is "" if there are none.
	Bin string
	// Servers says how to start each MCP server, real or not.
	Servers map[string]cli.Server

	plan plan
}

// Install writes the stand-ins into a private folder. Their log lies in temp, which a host's sandbox lets commands write to.
func (w World) Install(private, temp string) (*StandIns, error) {
	s := &StandIns{Servers: map[string]cli.Server{}, plan: plan{Commands: w.Commands, Servers: w.Servers}}
	if len(w.Commands)+len(w.Servers) == 0 {
		return s, nil
	}
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	planFile := filepath.Join(private, "stand-ins.json")
	for name, server := range w.Servers {
		command := server.Command
		if len(command) == 0 {
			command = []string{self, serveArgument, aServer, planFile, name}
		}
		s.Servers[name] = cli.Server{Program: command[0], Args: command[1:], Env: overlay(w.Env, server.Env)}
	}
	if len(w.Commands) > 0 {
		s.Bin = filepath.Join(private, "stand-ins")
		log, err := os.CreateTemp(temp, ".calls-")
		if err != nil {
			return nil, err
		}
		s.plan.Log = log.Name()
		if err := errors.Join(log.Close(), os.Mkdir(s.Bin, 0o700)); err != nil {
			return nil, err
		}
	}
	for name := range w.Commands {
		if err := writeLauncher(filepath.Join(s.Bin, name), self, serveArgument, aProgram, planFile, name); err != nil {
			return nil, err
		}
	}
	data, err := json.Marshal(s.plan)
	if err != nil {
		return nil, err
	}
	return s, os.WriteFile(planFile, data, 0o600)
}

// writeLauncher writes a script that runs a command line with its own arguments. Windows has both cmd.exe and Git's Bash.
func writeLauncher(path string, words ...string) error {
	var forShell, forCmd []string
	for _, word := range words {
		forShell = append(forShell, cli.ShellWord(word))
		forCmd = append(forCmd, `"`+strings.ReplaceAll(word, "%", "%%")+`"`)
	}
	err := os.WriteFile(path, []byte("#!/bin/sh\nexec "+strings.Join(forShell, " ")+" \"$@\"\n"), 0o700)
	if err == nil && runtime.GOOS == "windows" {
		err = os.WriteFile(path+".cmd", []byte("@"+strings.Join(forCmd, " ")+" %*\r\n"), 0o700)
	}
	return err
}

// Report puts into a trace which programs had a stand-in, and how they were called. It
// returns those calls as command lines, whose quotes show where a password of several words ends.
func (s *StandIns) Report(trace *sdk.Trace) (lines []string, err error) {
	trace.StandIns, trace.Commands = slices.Sorted(maps.Keys(s.plan.Commands)), nil
	if s.plan.Log == "" {
		return nil, nil
	}
	log, err := os.ReadFile(s.plan.Log)
	if err != nil {
		return nil, fmt.Errorf("the calls of the stand-in commands are lost, since the agent removed their log: %w", err)
	}
	for entry := range bytes.Lines(log) {
		var call loggedCall
		if err := json.Unmarshal(entry, &call); err != nil {
			return nil, fmt.Errorf("the log of the stand-in commands is damaged: %w", err)
		}
		args := strings.Join(call.Args, " ")
		trace.Commands = append(trace.Commands, sdk.CommandCall{Command: call.Command, Args: args, Answered: call.Answered})
		lines = append(lines, call.line())
	}
	return lines, nil
}

// ServeIfAsked plays a stand-in and never returns if this process was started as one. A main function calls it first.
func ServeIfAsked() {
	if len(os.Args) < 5 || os.Args[1] != serveArgument {
		return
	}
	kind, planFile, name, args := os.Args[2], os.Args[3], os.Args[4], os.Args[5:]
	var p plan
	data, err := os.ReadFile(planFile)
	if err == nil {
		err = json.Unmarshal(data, &p)
	}
	status := 0
	switch {
	case err != nil:
	case kind == aServer:
		err = serve(name, p.Servers[name])
	default:
		status, err = p.answer(name, args)
	}
	if err != nil {
		fmt.Fprintf(os.Stderr, "skillcheck: the stand-in for %s %v\n", name, err)
		status = unanswered
	}
	os.Exit(status)
}
