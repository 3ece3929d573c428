package main

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/skillcheck/skillcheck/internal/protocol"
	"github.com/skillcheck/skillcheck/internal/report"
)

// A surface holds what users' programs can depend on: under each owner, its members.
// Its file has a line for each owner, with tabs between the members.
type surface map[string][]string

func (s surface) add(owner string, members ...string) { s[owner] = append(s[owner], members...) }

func (s surface) without(other surface) (rest []string) {
	for _, owner := range slices.Sorted(maps.Keys(s)) {
		for _, member := range s[owner] {
			if !slices.Contains(other[owner], member) {
				rest = append(rest, owner+": "+member)
			}
		}
	}
	return rest
}

func (s surface) String() string {
	var text strings.Builder
	for _, owner := range slices.Sorted(maps.Keys(s)) {
		fmt.Fprintf(&text, "%s\t%s\n", owner, strings.Join(slices.Compact(slices.Sorted(slices.Values(s[owner]))), "\t"))
	}
	return text.String()
}

// TestPromisedNamesRemain fails when something that was released is gone or has
// another type. UPDATE=1 adds what is new, and never takes anything away.
func TestPromisedNamesRemain(t *testing.T) {
	const file = "testdata/promised.tsv"
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	promised, now := surface{}, surface{}
	for line := range strings.Lines(string(text)) {
		cells := strings.Split(strings.TrimSpace(line), "\t")
		promised.add(cells[0], cells[1:]...)
	}
	now.addCommand((&app{}).rootCommand())
	now.add("formats", report.Formats()...)
	now.addPacks(t)
	now.addFacts()
	now.addResults(t)
	now.addProtocol()
	now.addPython(t)
	now.addGo(t)

	if gone := promised.without(now); len(gone) > 0 {
		t.Fatalf("released, and now gone or changed:\n%s", strings.Join(gone, "\n"))
	}
	if os.Getenv("UPDATE") == "1" {
		if err := os.WriteFile(file, []byte(now.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if added := now.without(promised); len(added) > 0 {
		t.Errorf("to keep these for good, run UPDATE=1 go test ./cmd/skillcheck -run Promised:\n%s", strings.Join(added, "\n"))
	}
}

func (s surface) addCommand(cmd *cobra.Command) {
	cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
		s.add(cmd.CommandPath(), "--"+flag.Name+" "+flag.Value.Type())
		if flag.Shorthand != "" {
			s.add(cmd.CommandPath(), "-"+flag.Shorthand+" "+flag.Name)
		}
	})
	for _, child := range cmd.Commands() {
		s.add(cmd.CommandPath(), append([]string{child.Name()}, child.Aliases...)...)
		s.addCommand(child)
	}
}

func (s surface) addPacks(t *testing.T) {
	policy := policyOf(t, &app{})
	for _, rule := range policy.Rules() {
		s.add("rules of "+rule.Pack, filepath.Base(rule.ID))
		for _, arg := range rule.Args {
			s.add("arguments of "+rule.ID, arg.Text+" "+arg.Type)
		}
	}
	for _, param := range policy.Params() {
		s.add("parameters of "+param.Pack, param.Name)
	}
}

func (s surface) addProtocol() {
	add := func(d protoreflect.Descriptor, member string) { s.add("protocol "+string(d.FullName()), member) }
	messages, service := protocol.File_provider_proto.Messages(), protocol.File_provider_proto.Services().Get(0)
	for i := range service.Methods().Len() {
		method := service.Methods().Get(i)
		add(service, fmt.Sprint(method.Name(), " ", method.Input().Name(), " ", method.Output().Name()))
	}
	for i := range messages.Len() {
		for j := range messages.Get(i).Fields().Len() {
			field := messages.Get(i).Fields().Get(j)
			add(messages.Get(i), fmt.Sprint(field.Number(), " ", field.Cardinality(), " ", field.Kind(), " ", field.Name()))
		}
	}
}

// addPython reads the source by its layout, which ruff holds, so that the tests need no Python.
func (s surface) addPython(t *testing.T) {
	dir := os.DirFS(filepath.Join(repository, "sdk/python/src/skillcheck_sdk"))
	var source string
	files, _ := fs.Glob(dir, "*.py")
	for _, file := range files {
		text, err := fs.ReadFile(dir, file)
		if err != nil {
			t.Fatal(err)
		}
		source += string(text)
	}
	all := regexp.MustCompile(`__all__ = \[[^\]]*`).FindString(source)
	member := regexp.MustCompile(`(?m)^    (?:def ((?:__init__|[a-z]\w*)\(.*\))|([a-z]\w*: [^=\n]*[^= \n]))`)
	for _, name := range regexp.MustCompile(`"(\w+)"`).FindAllStringSubmatch(all, -1) {
		s.add("python", name[1])
		class := regexp.MustCompile(`(?m)^class ` + name[1] + `\b.*\n(?: .*\n|\n)*`).FindString(source)
		for _, found := range member.FindAllStringSubmatch(class, -1) {
			s.add("python "+name[1], found[1]+found[2])
		}
	}
}
