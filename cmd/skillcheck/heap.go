package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// heapFloor is how large the heap may grow before its garbage is collected. With
// Go's own floor, a short run spends a quarter of its time collecting.
const heapFloor = 24 << 20

// paceCollector lets the heap grow to heapFloor or to twice its live size, whichever
// is more, unless the user has set GOGC. It adjusts that after each collection.
func paceCollector() {
	if os.Getenv("GOGC") != "" {
		return
	}
	preferHugePages()
	const goFloor = 4 << 20 // at GOGC=100, and in proportion to it
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	var adjust func(live int)
	adjust = func(live int) {
		debug.SetGCPercent(max(100, min(heapFloor/max(live/100, 1)-100, heapFloor/(goFloor/100))))
		// A cleanup would wait for the end of the sweep, which may be the start of the next collection.
		runtime.SetFinalizer(new(*byte), func(**byte) {
			metrics.Read(sample)
			adjust(int(sample[0].Value.Uint64()))
		})
	}
	adjust(0)
}
