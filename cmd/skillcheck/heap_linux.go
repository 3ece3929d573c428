package main

import (
	"runtime"
	"runtime/debug"
	"syscall"
)

// preferHugePages asks for the first heapFloor bytes of the heap to be backed by huge
// pages, on systems that give them only on request. That spares thousands of page faults.
// The advice outlasts the block, which is never touched and so takes no memory.
func preferHugePages() {
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	if syscall.Madvise(make([]byte, heapFloor), syscall.MADV_HUGEPAGE) == nil {
		runtime.GC()
	}
}
