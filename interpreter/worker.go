package interpreter

import (
	"sync/atomic"

	"github.com/turnrun/turnrun/internal/abi"
)

// worker is the scratch space that one call on a match needs. A match keeps to the worker that it
// last had and looks for another only if that one is busy, so goroutines soon settle on one each
// and take no lock.
type worker struct {
	busy    atomic.Bool
	context Context
	// compiled is the context's runtime, if that may have compiled code.
	compiled abi.Runtime
	backup   backup
	seats    []int32
	// offerOf has, by action, where its offer was last put among a strand's. That may be long ago.
	offerOf []int32

	// steps counts towards MaxIdleSteps, and instructions are those since the last such step.
	steps, instructions int
	// looping is the outermost element seen repeating in a flow that may be spinning.
	looping *element

	// Keep the next worker's flag off this one's cache lines.
	_ [128]byte
}

// acquire reserves a worker for m. The caller releases it.
func (m *Match) acquire() (*worker, error) {
	w := m.worker
	if w == nil || !w.busy.CompareAndSwap(false, true) {
		var err error
		if w, err = m.game.idleWorker(); err != nil {
			return nil, err
		}
		m.worker = w
	}
	w.steps, w.instructions, w.looping = 0, 0, nil
	w.context.begin(m)
	if w.context.Runtime != nil {
		w.context.Runtime.Begin()
	}
	return w, nil
}

// hasten lets the hooks of a call be compiled code, which needs a retry if the call fails.
func (w *worker) hasten() {
	if w.compiled != nil {
		w.compiled.Hasten()
	}
}

// retry reports whether a call that has failed is to be made once more, and prepares for that.
func (w *worker) retry(m *Match) bool {
	w.steps, w.instructions, w.looping = 0, 0, nil
	w.context.begin(m)
	return w.compiled != nil && w.compiled.Retry()
}

func (w *worker) release() { w.busy.Store(false) }

func (g *Game) idleWorker() (*worker, error) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	for _, w := range g.workers {
		if w.busy.CompareAndSwap(false, true) {
			return w, nil
		}
	}
	w := &worker{offerOf: make([]int32, len(g.rules.Actions))}
	if g.rules.NewRuntime != nil {
		var err error
		if w.context.Runtime, err = g.rules.NewRuntime(); err != nil {
			return nil, err
		}
	}
	w.compiled, _ = w.context.Runtime.(abi.Runtime)
	w.busy.Store(true)
	g.workers = append(g.workers, w)
	return w, nil
}
