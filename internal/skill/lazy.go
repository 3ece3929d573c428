package skill

import "sync"

// A filler works out lazy fields, one at a time and each once. The zero value is ready.
type filler struct {
	mu   sync.Mutex
	done map[any]bool // by the field's address
}

// fill calls work unless it has done so for the field that is pointed at. Since work runs
// under the lock, the caller fills the fields that it reads beforehand.
func (f *filler) fill(field any, work func()) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.done[field] {
		return
	}
	if f.done == nil {
		f.done = map[any]bool{}
	}
	f.done[field] = true
	work()
}

// forget lets each field be filled again. Nothing may be using f meanwhile.
func (f *filler) forget() { f.done = nil }
