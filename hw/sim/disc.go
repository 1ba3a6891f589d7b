package sim

import (
	"math"
	"time"

	"github.com/turnrun/turnrun/hw"
)

// sensorArcs is how many times the sensor's arc goes into a revolution.
const sensorArcs = 100

// disc is a motor's load. Its angle is in steps from notch 0.
type disc struct {
	device  hw.Device
	holding bool

	// The last move.
	from, steps int
	startedAt   time.Time
	stepTime    time.Duration
}

func (d *disc) start(steps int, stepTime time.Duration) {
	if d.device.Reverse {
		steps = -steps
	}
	d.from = d.angle()
	d.steps, d.startedAt, d.stepTime, d.holding = steps, time.Now(), max(stepTime, 1), true
}

func (d *disc) release() {
	d.from, d.steps, d.holding = d.angle(), 0, false
}

// made counts the last move's steps so far, with their sign.
func (d *disc) made() int {
	if d.steps == 0 {
		return 0
	}
	due := int(min(time.Since(d.startedAt)/d.stepTime, math.MaxInt32))
	return min(max(d.steps, -due), due)
}

func (d *disc) moving() bool { return d.made() != d.steps }

func (d *disc) wrap(steps int) int {
	return (steps%d.device.Steps + d.device.Steps) % d.device.Steps
}

func (d *disc) angle() int { return d.wrap(d.from + d.made()) }

func (d *disc) turned() float64 { return float64(d.angle()) / float64(d.device.Steps) }

func (d *disc) nudge(revolutions float64) {
	d.from = d.wrap(d.from + int(math.Round(math.Mod(revolutions, 1)*float64(d.device.Steps))))
}

func (d *disc) overSensor() bool {
	return d.wrap(d.angle()+d.device.Offset) <= d.device.Steps/sensorArcs
}
