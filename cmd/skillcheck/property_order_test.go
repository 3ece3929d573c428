package main

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// checkIndependent holds a command to one result, whatever --jobs is and however the
// work is split. list is the key of the result's list.
func (s *sandbox) checkIndependent(list string, args ...string) {
	durations := regexp.MustCompile(`"duration": \d+`)
	result := func(more ...string) string {
		cmd := s.command("skillcheck", slices.Concat(args, more, []string{"--format", "json"})...)
		stdout, _ := cmd.Output() // The exit code follows from the result.
		return durations.ReplaceAllString(string(stdout), `"duration": 0`)
	}
	items := func(results ...string) (all []string) {
		for _, text := range results {
			var keys map[string]json.RawMessage
			var raw []json.RawMessage
			s.must(json.Unmarshal([]byte(text), &keys))
			s.must(json.Unmarshal(keys[list], &raw))
			for _, item := range raw {
				all = append(all, string(item))
			}
		}
		slices.Sort(all)
		return all
	}
	alone := result("--jobs", "1")
	whole := items(alone)
	if len(whole) < 20 {
		s.t.Fatalf("too little to compare:\n%s", alone)
	}
	for _, jobs := range []string{"2", "16"} {
		if result("--jobs", jobs) != alone {
			s.t.Errorf("--jobs %s gives another result", jobs)
		}
	}
	for _, total := range []int{2, 7} {
		var shards []string
		for i := range total {
			shards = append(shards, result("--shard", fmt.Sprintf("%d/%d", i+1, total)))
		}
		if joined := items(shards...); !slices.Equal(joined, whole) {
			s.t.Errorf("%d shards give other %s: %d in all, against %d", total, list, len(joined), len(whole))
		}
	}
}

func TestLintIsIndependentOfJobsAndShards(t *testing.T) {
	r, s := seeded(), newSandbox(t, nil)
	for i := range 80 {
		name := pick(r, fmt.Sprint("skill-", i), fmt.Sprint("skill-", i), fmt.Sprint("skill-", r.IntN(80)), "Bad Name")
		about := pick(r, "sales reports", "meeting memos", "PDF invoices", "周报") + pick(r, " for managers", " from a spreadsheet", ": quickly")
		body := pick(r, "Do it.", "Follow these 3 steps:\n\n1. a\n2. b", "See [the guide](guide.md).", "<!-- skillcheck-ignore spec/name: old -->")
		s.write(fmt.Sprintf("%s/skill-%d/SKILL.md", pick(r, "skills", ".claude/skills", "团队 a/skills"), i),
			fmt.Sprintf("---\nname: %s\ndescription: Writes %s. Use when the user asks for %[2]s.\n---\n%s\n", name, about, body))
	}
	s.checkIndependent("findings", "lint")
}

func TestCasesAreIndependentOfJobsAndShards(t *testing.T) {
	r := seeded()
	s := newSandbox(t, map[string]string{"cues.jsonl": `{"when": "1", "say": "Which one?"}
{"when": "2", "say": "Done.", "write": {"memo.md": "Done."}}
{"say": "Done."}`})
	s.env = []string{"CUES=" + s.dir + "/cues.jsonl"}
	for i := range 21 {
		name := pick(r, "memo", "note", "report")
		s.write(name+"/SKILL.md", strings.ReplaceAll(memoSkill, "memo", name))
		s.write(fmt.Sprintf("%s/__tests__/case-%d.yaml", name, i), fmt.Sprintf("input: {user: Do %d}\nasserts: [%s]\n",
			r.IntN(3), pick(r, "no_ask_user", "{type: contains, expect: Done}", "{type: file_exists, file: memo.md}")))
	}
	s.exits(1, "test", "--record", "--agent-command", "cued-agent", "--jobs", "4")
	s.checkIndependent("tests", "test")
}
