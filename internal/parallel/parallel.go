// Package parallel shares numbered tasks among goroutines, with an outcome that does not depend on
// their timing.
package parallel

import (
	"sync"
	"sync/atomic"
)

// Do does tasks 0 to n-1 on several goroutines, the jobs, which are numbered from 0 too. It returns
// the error of the lowest task that fails, and may skip the tasks after that.
func Do(n, jobs int, do func(job, task int) error) error {
	// Batches keep the shared counter out of the way of short tasks.
	batch := int64(min(max(n/max(jobs, 1)/256, 1), 256))
	next, stopAt := &Apart[atomic.Int64](1)[0], &Apart[atomic.Int64](1)[0]
	stopAt.Store(int64(n))
	var mutex sync.Mutex
	var failure error
	fail := func(task int64, err error) {
		mutex.Lock()
		defer mutex.Unlock()
		if task < stopAt.Load() {
			stopAt.Store(task)
			failure = err
		}
	}
	var running sync.WaitGroup
	for job := range min(jobs, n) {
		running.Go(func() {
			for first := next.Add(batch) - batch; first < stopAt.Load(); first = next.Add(batch) - batch {
				for task := first; task < min(first+batch, stopAt.Load()); task++ {
					if err := do(job, int(task)); err != nil {
						fail(task, err)
					}
				}
			}
		})
	}
	running.Wait()
	return failure
}

// Apart returns n values of a word or more that share no cache line with anything else.
func Apart[T any](n int) []T {
	const margin = 16
	return make([]T, n+2*margin)[margin:][:n:n]
}
