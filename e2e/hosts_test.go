//go:build e2e

package e2e

import (
	"encoding/json"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/skillcheck/skillcheck/internal/agent/agenttest"
	"github.com/skillcheck/skillcheck/internal/agent/launch"
	"github.com/skillcheck/skillcheck/internal/agent/modelapi"
)

// sloppy holds skills by their folders. NAME stands for the folder, and TEXT for a description
// of its own. They are few and short, since hosts cut a long listing.
var sloppy = map[string]struct{ file, description string }{
	"s-plain":      {"---\nname: NAME\ndescription: TEXT\n---\nBody\n", "NAME works."},
	"s-crlf":       {"---\r\nname: NAME\r\ndescription: TEXT\r\n---\r\nBody\r\n", "NAME works."},
	"s-bom":        {"\ufeff---\nname: NAME\ndescription: TEXT\n---\nBody\n", "NAME works."},
	"s-colon":      {"---\nname: NAME\ndescription: TEXT\n---\nBody\n", "NAME: it works."},
	"s-hash":       {"---\nname: NAME\ndescription: TEXT\n---\nBody\n", "NAME is #1 here."},
	"s-dashes":     {"---\nname: NAME\ndescription: TEXT\n---\nBody\n", "NAME --- it works."},
	"s-folded":     {"---\nname: NAME\ndescription: >\n  TEXT\n---\nBody\n", "NAME works."},
	"s-nameless":   {"---\ndescription: TEXT\n---\nBody\n", "NAME works."},
	"s-blank":      {"\n---\nname: NAME\ndescription: TEXT\n---\nBody\n", "NAME works."},
	"s-unclosed":   {"---\nname: NAME\ndescription: TEXT\nBody\n", "NAME works."},
	"s-bracket":    {"---\nname: NAME\ndescription: TEXT\ntags: [a, b\n---\nBody\n", "NAME works."},
	"s-tab":        {"---\nname: NAME\ndescription: TEXT\nmetadata:\n\tkey: value\n---\nBody\n", "NAME works."},
	"s-spacedname": {"---\nname: NAME Two\ndescription: TEXT\n---\nBody\n", "NAME works."},
}

func TestHostsVerdictsMatchWhatTheModelIsShown(t *testing.T) {
	dir := t.TempDir()
	var skills []string
	for name, skill := range sloppy {
		text := strings.ReplaceAll(strings.ReplaceAll(skill.file, "TEXT", skill.description), "NAME", name)
		skills = append(skills, write(t, filepath.Join(dir, name), map[string]string{"SKILL.md": text}))
	}
	cmd := exec.Command("skillcheck", "hosts", "--format", "json")
	cmd.Dir = dir
	output, status := cmd.Output() // Dropped skills make the status 1.
	var predicted struct {
		Skills []struct {
			Path  string
			Hosts map[string]struct{ Verdict string }
		}
	}
	if err := json.Unmarshal(output, &predicted); err != nil || len(predicted.Skills) != len(sloppy) {
		t.Fatalf("skillcheck hosts: %v, %v: %s", status, err, output)
	}

	eachHost(t, func(t *testing.T, h agenttest.Host) {
		model := serve(t, modelapi.Conversation{Prompt: "Hello", Responses: []modelapi.Response{agenttest.Say("Hello.")}})
		run(t, launch.Job{Agent: string(h), Model: h.Model(), Prompt: "Hello", Skills: skills, Env: agenttest.Env(login(t, model.URL))})
		// Some hosts also draw the workspace's folders, whatever is in them.
		listing := regexp.MustCompile(`───\S+`).ReplaceAllString(shown(model.Requests()[0]), "")
		for _, skill := range predicted.Skills {
			name, observed := filepath.Dir(skill.Path), "dropped"
			if strings.Contains(listing, strings.ReplaceAll(sloppy[name].description, "NAME", name)) {
				observed = "loads"
			} else if strings.Contains(listing, name) {
				observed = "damaged"
			}
			if verdict := skill.Hosts[string(h)].Verdict; verdict != observed {
				t.Errorf("%s: the verdict is %s, but the CLI shows it as %s", name, verdict, observed)
			}
		}
	})
}
