// This provider is the Go subject of the conformance cases. conformance.py is its twin.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"

	"github.com/skillcheck/skillcheck/sdk"
)

type record struct {
	Label  string
	Count  int
	Weight float64
	Good   bool
	Tags   []string
	Sizes  map[string]int
	Extra  any
}

func main() {
	settings := struct {
		Greeting string
		Times    int
	}{Greeting: "hello", Times: 1}
	var greeting string
	var meeting sync.WaitGroup
	meeting.Add(4)
	sdk.Serve(sdk.Provider{
		Settings: &settings,
		Env:      []string{"CONFORMANCE_*"},
		Setup: func(context.Context) error {
			if settings.Times < 0 {
				return errors.New("times is negative")
			}
			greeting = strings.Repeat(settings.Greeting, settings.Times)
			return nil
		},
		Functions: []sdk.Function{
			sdk.Func("echo", "Returns its argument.", func(value record) record { return value }, "value"),
			sdk.Func("size", "Counts characters.", func(text string) int { return len([]rune(text)) }, "text"),
			sdk.Func("files", "Lists a skill's files.", files, "skill"),
			sdk.Func("skill", "Returns the skill.", func(s *sdk.Skill) *sdk.Skill { return s }, "skill"),
			sdk.Func("trace", "Returns the trace.", func(t *sdk.Trace) *sdk.Trace { return t }, "trace"),
			sdk.Func("greet", "Returns what setup made.", func() string { return greeting }),
			sdk.Func("getenv", "Returns a variable.", os.Getenv, "name"),
			sdk.Func("meet", "Waits for three other calls.", func(wait bool) bool {
				if wait {
					meeting.Done()
					meeting.Wait()
				}
				return wait
			}, "wait"),
			sdk.Func("misbehave", "Fails in the named way.", misbehave, "way"),
		},
	})
}

func files(skill *sdk.Skill) (items []sdk.Item) {
	for i, path := range skill.Files {
		items = append(items, sdk.Item{Path: path, Line: i + 1, Text: skill.Name})
	}
	return items
}

func misbehave(way string) (bool, error) {
	fmt.Println("about to", way)
	switch way {
	case "refuse":
		return false, errors.New("no thanks")
	case "panic":
		panic("out of cheese")
	case "exit":
		os.Exit(3)
	case "hang":
		select {}
	}
	return true, nil
}
