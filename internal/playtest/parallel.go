package playtest

import (
	"sync"
	"sync/atomic"
)

// inParallel does tasks 0 to n-1 on several goroutines, each with a function from newJob. It
// returns the error of the lowest task that fails, whatever the timing.
func inParallel(n, jobs int, newJob func() (func(task int) error, error)) error {
	// Batches keep the shared counter out of the way of short tasks.
	batch := int64(min(max(n/(jobs*256), 1), 256))
	next, stopAt := &apart[atomic.Int64](1)[0], &apart[atomic.Int64](1)[0]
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
	for range min(jobs, n) {
		do, err := newJob()
		if err != nil {
			fail(-1, err)
			break
		}
		running.Go(func() {
			for first := next.Add(batch) - batch; first < stopAt.Load(); first = next.Add(batch) - batch {
				for task := first; task < min(first+batch, stopAt.Load()); task++ {
					if err := do(int(task)); err != nil {
						fail(task, err)
					}
				}
			}
		})
	}
	running.Wait()
	return failure
}

// apart returns n values of a word or more that share no cache line with anything else.
func apart[T any](n int) []T {
	const margin = 16
	return make([]T, n+2*margin)[margin:][:n:n]
}
