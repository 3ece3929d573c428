// Package parallel spreads independent work over goroutines.
package parallel

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// Map returns work(item) for each item, in the items' order. At most jobs run at
// once, or one per processor if jobs is not positive. Once ctx ends, the items
// not yet begun are left as zero values and the error is the context's.
func Map[T, R any](ctx context.Context, jobs int, items []T, work func(T) R) ([]R, error) {
	if jobs <= 0 {
		jobs = runtime.GOMAXPROCS(0)
	}
	results := make([]R, len(items))
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(jobs, len(items)) {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < len(items) && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				results[i] = work(items[i])
			}
		})
	}
	workers.Wait()
	return results, ctx.Err()
}
