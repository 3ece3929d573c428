// Package builtin lists the providers that come with skillcheck. They are written
// with the sdk package like any other, and served by running the binary again.
package builtin

import (
	"os"

	"github.com/skillcheck/skillcheck/plugins/builtin/askuser"
	"github.com/skillcheck/skillcheck/plugins/builtin/command"
	"github.com/skillcheck/skillcheck/plugins/builtin/judge"
	"github.com/skillcheck/skillcheck/sdk"
)

// serveArgument makes the binary a provider. The provider's name follows it.
const serveArgument = "__provider"

// A Provider is one of those that come with skillcheck.
type Provider struct {
	// Name is what a pack lists in requires.
	Name string
	// Inert reports that it starts no program and reaches no network, so that a
	// stranger's pack may call it. Any other needs --trust, or a command's grant.
	Inert bool

	define func() sdk.Provider
}

// All returns the built-in providers.
func All() []Provider {
	return []Provider{
		{Name: "askuser", Inert: true, define: askuser.Provider},
		{Name: "command", define: command.Provider},
		{Name: "judge", define: judge.Provider},
	}
}

// Command returns the command line that serves the named provider from this binary.
func Command(name string) []string {
	self, err := os.Executable()
	if err != nil {
		self = os.Args[0]
	}
	return []string{self, serveArgument, name}
}

// ServeIfAsked serves a provider and never returns if this process was started by a
// [Command]. A main function, or a TestMain, calls it first.
func ServeIfAsked() {
	if len(os.Args) != 3 || os.Args[1] != serveArgument {
		return
	}
	for _, p := range All() {
		if p.Name == os.Args[2] {
			sdk.Serve(p.define())
		}
	}
}
