package process

import (
	"strings"
	"sync"
)

// tailBytes is how much of a stream a [Tail] keeps.
const tailBytes = 8 << 10

// A Tail is a writer that keeps only the end of what it is given, for a child's stderr. The zero
// value is ready, and it is safe for concurrent use.
type Tail struct {
	mu   sync.Mutex
	kept []byte
}

// Write implements io.Writer and never fails.
func (t *Tail) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.kept = append(t.kept, p[max(0, len(p)-tailBytes):]...)
	if extra := len(t.kept) - tailBytes; extra > 0 {
		t.kept = t.kept[:copy(t.kept, t.kept[extra:])]
	}
	return len(p), nil
}

// String returns the kept text as valid UTF-8, without surrounding white space.
func (t *Tail) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return strings.TrimSpace(strings.ToValidUTF8(string(t.kept), ""))
}
