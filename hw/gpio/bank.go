package gpio

import (
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/turnrun/turnrun/hw"
)

const (
	pollEvery  = 2 * time.Millisecond  // inputs without interrupts
	checkEvery = 50 * time.Millisecond // for a missed edge or a lost chip
	maxInputs  = 64                    // the kernel's limit for one request
)

// A bank is a chip with its inputs. They share one request, so that reading them all costs an
// expander's bus one transfer, and a goroutine reads them, so that nobody else waits for that bus.
type bank struct {
	description
	chip chip
	life *life
	wake chan struct{}

	mu      sync.Mutex
	offsets []int
	pulls   []hw.Pull
	inputs  []*input
	request request
	polled  bool
}

type input struct{ high atomic.Bool }

func (in *input) High() bool { return in.high.Load() }

func (k *bank) addInput(offset int, pull hw.Pull) (*input, error) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if len(k.inputs) == maxInputs {
		return nil, fmt.Errorf("%s already has %d inputs, which is the most for one chip", k, maxInputs)
	}
	// Trying the line alone first leaves the others be if it is refused.
	trial, err := k.chip.inputs([]int{offset}, []hw.Pull{pull}, nil)
	if err != nil {
		return nil, k.explainInput(offset, pull, err)
	}
	trial.Close()
	k.dropRequest()

	in := new(input)
	k.offsets, k.pulls, k.inputs = append(k.offsets, offset), append(k.pulls, pull), append(k.inputs, in)
	// Drivers refuse interrupts with all sorts of errors.
	k.request, err = k.chip.inputs(k.offsets, k.pulls, k.poke)
	if k.polled = err != nil; k.polled {
		k.request, err = k.chip.inputs(k.offsets, k.pulls, nil)
	}
	if err == nil {
		err = k.read()
	}
	if err != nil {
		return nil, k.life.end(k.explainLoss(err))
	}
	k.poke() // the watcher may have to speed up
	return in, nil
}

func (k *bank) explainInput(offset int, pull hw.Pull, err error) error {
	offsets := []int{offset}
	if plain, failure := k.chip.inputs(offsets, []hw.Pull{hw.PullNone}, nil); failure == nil {
		plain.Close()
		return fmt.Errorf("%s has no pull %q (%w): fit a resistor and use %q", k, pull, err, hw.PullNone)
	}
	return explainClaim(k.chip, offsets, err)
}

func (k *bank) poke() {
	select {
	case k.wake <- struct{}{}:
	default:
	}
}

// watch reads the levels instead of trusting the edges, whose direction a bouncing contact can falsify.
func (k *bank) watch() {
	timer := time.NewTimer(0)
	for {
		select {
		case <-k.life.Done():
			// At once, because the library spins on the events of a chip that has gone.
			k.mu.Lock()
			defer k.mu.Unlock()
			k.dropRequest()
			return
		case <-k.wake:
		case <-timer.C:
		}
		timer.Reset(k.refresh())
	}
}

// refresh returns how long the next may wait.
func (k *bank) refresh() time.Duration {
	k.mu.Lock()
	defer k.mu.Unlock()
	if err := k.read(); err != nil {
		k.life.cancel(k.explainLoss(err))
	}
	if k.polled {
		return pollEvery
	}
	return checkEvery
}

func (k *bank) read() error {
	if k.request == nil {
		_, err := k.chip.holder(0)
		return err
	}
	levels := make([]int, len(k.inputs))
	if err := k.request.Values(levels); err != nil {
		return err
	}
	for i, in := range k.inputs {
		in.high.Store(levels[i] != 0)
	}
	return nil
}

func (k *bank) dropRequest() {
	if k.request != nil {
		k.request.Close()
		k.request = nil
	}
}

func (k *bank) explainLoss(cause error) error {
	return fmt.Errorf("%s stopped answering (%w): check its wiring and its power", k, cause)
}
