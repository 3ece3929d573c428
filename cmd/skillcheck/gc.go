package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// minHeadroom is how much garbage may pile up while the live heap is small. Go's
// default of 4 MB makes a short run spend a quarter of its time collecting.
const minHeadroom = 10 << 20

// paceCollector lets the heap grow by minHeadroom or to twice its size, whichever
// is more, unless the user has set GOGC. It adjusts that after each collection.
func paceCollector() {
	if os.Getenv("GOGC") != "" {
		return
	}
	const smallestHeap = 4 << 20 // Go's own
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	var adjust func(heap uint64)
	adjust = func(heap uint64) {
		debug.SetGCPercent(int(max(100, 100*minHeadroom/max(heap, smallestHeap))))
		runtime.AddCleanup(new([32]byte), func(struct{}) {
			metrics.Read(live)
			adjust(live[0].Value.Uint64())
		}, struct{}{})
	}
	adjust(0)
}
