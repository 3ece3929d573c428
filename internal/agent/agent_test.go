package agent

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"

	"github.com/skillcheck/skillcheck/internal/agent/copilot"
	"github.com/skillcheck/skillcheck/internal/agent/host"
	"github.com/skillcheck/skillcheck/rulepacks"
)

func TestEachHostIsDeclaredInFull(t *testing.T) {
	optional := []string{"Manifests", "Parts", "NoLimits", "OwnFiles", "Honours", "SharesTemp", "Throttled", "Env", "HandBack",
		"Finish", "FailedServers", "CurrentSession", "Excess", "ServerPrefix", "LimitStatus"}
	for _, h := range Hosts {
		for _, part := range []any{&h, h.CLI, h.Script} {
			value := reflect.ValueOf(part).Elem()
			if !value.IsValid() {
				continue // The host's own field is reported.
			}
			for field, content := range value.Fields() {
				if content.IsZero() && !slices.Contains(optional, field.Name) {
					t.Errorf("%s lacks %s.%s; set it in internal/agent/%[1]s", h.Name, value.Type(), field.Name)
				}
			}
		}
	}
}

func TestEachSkillsFolderHasOneOwner(t *testing.T) {
	owners := map[string]string{host.SharedDir: "every host"}
	for _, h := range Hosts {
		for _, dir := range h.OwnDirs {
			if owner, taken := owners[dir]; taken {
				t.Errorf("%s has %s in OwnDirs, which belongs to %s", h.Name, dir, owner)
			}
			if !slices.Contains(h.SkillDirs, dir) {
				t.Errorf("%s has %s in OwnDirs and not in SkillDirs", h.Name, dir)
			}
			owners[dir] = h.Name
		}
	}
	for _, h := range Hosts {
		for _, dir := range h.SkillDirs {
			if owners[dir] == "" {
				t.Errorf("%s reads %s, which is in no host's OwnDirs", h.Name, dir)
			}
		}
		if !slices.Contains(h.SkillDirs, h.CLI.Skills) {
			t.Errorf("%s is given its skills in %s, which is not in its SkillDirs", h.Name, h.CLI.Skills)
		}
	}
}

func TestAHostClaimsNoBorrowedFolder(t *testing.T) {
	for dir, want := range map[string]bool{".github/skills": true, host.SharedDir: true, ".claude/skills": false} {
		if got := copilot.Host.Claims(dir); got != want {
			t.Errorf("Claims(%q) = %t", dir, got)
		}
	}
}

// tablesOf returns the parameters of a built-in pack that are tables.
func tablesOf(t *testing.T, file string) map[string]map[string]any {
	t.Helper()
	var pack struct{ Params map[string]any }
	if _, err := toml.DecodeFS(rulepacks.FS, file, &pack); err != nil {
		t.Fatal(err)
	}
	tables := map[string]map[string]any{}
	for name, value := range pack.Params {
		if table, ok := value.(map[string]any); ok {
			tables[name] = table
		}
	}
	return tables
}

func TestThePacksKnowEachHost(t *testing.T) {
	tools := tablesOf(t, "calls.toml")["host_tools"]
	limits := tablesOf(t, "hosts.toml")
	versions := limits["versions"]
	maps.DeleteFunc(limits, func(name string, _ map[string]any) bool {
		return !strings.HasSuffix(name, "_limit") && !strings.HasPrefix(name, "listing_")
	})
	for _, h := range Hosts {
		if tools[h.Name] == nil {
			t.Errorf("rulepacks/calls.toml: host_tools lacks %s; list the tools that it has", h.Name)
		}
		if versions[h.Name] == nil {
			t.Errorf("rulepacks/hosts.toml: versions lacks %s; name the release that you checked", h.Name)
		}
		for name, figures := range limits {
			if figures[h.Name] == nil && !slices.Contains(h.NoLimits, name) {
				t.Errorf("rulepacks/hosts.toml: %s lacks %s; add its figure, or name the limit in its NoLimits", name, h.Name)
			}
		}
		for _, name := range h.NoLimits {
			if limits[name] == nil || limits[name][h.Name] != nil {
				t.Errorf("%s has %s in NoLimits, but rulepacks/hosts.toml gives it a figure or has no such limit", h.Name, name)
			}
		}
	}
}
