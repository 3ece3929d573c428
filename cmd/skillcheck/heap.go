package main

import (
	"os"
	"runtime/debug"
)

// collectLessOften lets the heap grow to three times its live size, unless the user has set GOGC.
// A run is short and its heap small, so time matters more than memory.
func collectLessOften() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(200)
	}
}
