package codex

import (
	"strings"
	"time"

	"github.com/skillcheck/skillcheck/internal/agent/transcript"
)

// A fork recognizes the history that a forked rollout copies from its parent,
// which belongs to the parent's run. The copy starts with the parent's session_meta.
type fork struct {
	thread    string // this rollout's id
	forked    bool
	replaying bool
	byTurn    bool      // turns have ids that tell their age
	copiedAt  time.Time // when the fork, or its last copied record, was written
}

// replays reports whether a record is part of the copy.
func (f *fork) replays(kind, timestamp string, payload transcript.Record) bool {
	if kind == "session_meta" {
		id := payload.Get("id").Str
		if f.thread == "" {
			f.copiedAt = parseTime(timestamp)
			f.thread, f.forked = strings.Clone(id), payload.Get("forked_from_id").Str != ""
		} else if f.forked && id != f.thread {
			f.replaying = true
		}
	}
	if !f.replaying {
		return false
	}
	// Ids of version 7 sort by time, so the fork's own turns are those younger than it.
	if turn := payload.Get("turn_id").Str; isUUIDv7(turn) && isUUIDv7(f.thread) {
		f.byTurn, f.replaying = true, turn < f.thread
	}
	// Without such ids, the copy is known by being written in one go.
	if now := parseTime(timestamp); !f.byTurn && now.After(f.copiedAt) {
		f.replaying, f.copiedAt = now.Sub(f.copiedAt) < time.Second, now
	}
	return f.replaying
}

func parseTime(timestamp string) time.Time {
	parsed, _ := time.Parse(time.RFC3339, timestamp) // The zero time is before any fork.
	return parsed
}

func isUUIDv7(id string) bool { return len(id) == 36 && id[14] == '7' }
