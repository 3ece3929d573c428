package main

import (
	"runtime"
	"syscall"
)

// preferHugePages asks for the first heapFloor bytes of the heap to be backed by huge
// pages, on systems that give them only on request. That spares thousands of page faults.
// The advice outlasts the block, which is never touched and so takes no memory.
func preferHugePages() {
	if syscall.Madvise(make([]byte, heapFloor), syscall.MADV_HUGEPAGE) == nil {
		runtime.GC()
	}
}
