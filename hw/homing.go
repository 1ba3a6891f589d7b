package hw

import (
	"errors"
	"time"
)

// sensorDelay is how long a sensor is given to stop bouncing and its level to reach the host.
const sensorDelay = 20 * time.Millisecond

// The ways in which homing fails; each follows "its sensor".
var (
	errNeverCloses = errors.New("did not close in a whole revolution; check the sensor, the motor's power and the setting \"steps\"")
	errNeverOpens  = errors.New("did not open in a whole revolution; check the sensor, the motor's power and the setting \"home_invert\"")
	errUnsteady    = errors.New("closed once but not again at the same place; check the sensor's wires and its distance from the disc")
)

type homingStage int

const (
	seeking  homingStage = iota // forwards at speed, until the sensor closes
	backing                     // backwards, out through the near edge of its arc
	creeping                    // forwards by single steps, with a look after each
	atEdge
)

// homing finds the step on which a sensor closes when its disc turns forwards. Only the last stage
// measures, and it does so at a standstill, so that neither latency nor backlash counts.
type homing struct {
	revolution int
	retried    bool
	stage      homingStage
	travel     int       // in this stage
	sawClosed  bool      // in this stage
	closed     bool      // now
	changedAt  time.Time // of closed
}

// watch is called during moves too, as one of them may cross the sensor's whole arc.
func (h *homing) watch(now time.Time, closed bool) {
	if closed != h.closed {
		h.closed, h.changedAt = closed, now
	}
	h.sawClosed = h.sawClosed || closed
}

// next returns the move to make now that the motor has stood for so long, or 0 for none.
func (h *homing) next(now time.Time, stood time.Duration, longestMove int) (int, error) {
	steady := now.Sub(h.changedAt) >= sensorDelay
	wholeTurn := h.revolution + h.revolution/8 + 1
	switch h.stage {
	case seeking:
		if !h.sawClosed {
			return h.advance(min(longestMove, h.revolution/32+1), wholeTurn, errNeverCloses)
		}
		// What the sensor says about the way here must not be taken for the way back.
		if stood < sensorDelay {
			return 0, nil
		}
	case backing:
		stride := -min(longestMove, h.revolution/256+1)
		switch {
		case !h.sawClosed:
			return h.advance(stride, wholeTurn, errUnsteady)
		case h.closed:
			return h.advance(stride, wholeTurn, errNeverOpens)
		case !steady:
			return h.advance(-1, wholeTurn, errUnsteady)
		}
	case creeping:
		if stood < sensorDelay {
			return 0, nil
		}
		if !h.closed {
			return h.advance(1, h.revolution/16+longestMove, errUnsteady)
		}
		if !steady {
			return 0, nil
		}
	}
	h.stage++
	h.travel, h.sawClosed = 0, false
	return 0, nil
}

// advance counts a move against the stage's limit.
func (h *homing) advance(steps, limit int, failure error) (int, error) {
	switch {
	case h.travel < limit:
		h.travel += max(steps, -steps)
		return steps, nil
	case errors.Is(failure, errUnsteady) && !h.retried:
		// A spike on the sensor's wire is no reason to end a match.
		*h = homing{revolution: h.revolution, retried: true}
		return 0, nil
	}
	return 0, failure
}
