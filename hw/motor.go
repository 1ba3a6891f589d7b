package hw

import (
	"fmt"
	"math"
	"sync"
	"time"
)

const (
	// movesPerSecond bounds a move, which a board may finish after the program has gone.
	movesPerSecond = 10
	// holdTime lets a rotor come to rest before its current goes.
	holdTime = 200 * time.Millisecond
	// farthestTarget keeps sums of steps from overflowing.
	farthestTarget = 1 << 53
)

// order is what a motor has been asked to do.
type order struct {
	serial  int // counts changes, as a target may return to an earlier one
	homings int
	target  int64 // in steps
}

// motor turns a disc to its target in short moves.
type motor struct {
	device        Device
	stepper       Stepper
	sensor        contact
	stepsPerNotch float64

	lock        sync.Mutex
	asked, done order

	homings  int     // begun so far
	homing   *homing // nil unless under way
	position int64   // at the end of the move under way
	powered  bool
	movedAt  time.Time // when the motor was last seen moving
}

func claimMotor(board Board, d Device, notches int) (*motor, error) {
	stepper, err := board.Stepper(d.Stepper, d.Pins)
	if err != nil {
		return nil, onPins(err, d.Pins...)
	}
	sensor, err := claimContact(board, d, d.Home)
	if err != nil {
		return nil, err
	}
	return &motor{device: d, stepper: stepper, sensor: sensor, stepsPerNotch: float64(d.Steps / notches)}, nil
}

func (m *motor) moveTo(notches float64) {
	steps := math.Round(notches * m.stepsPerNotch)
	if math.IsNaN(steps) || math.Abs(steps) > farthestTarget {
		return
	}
	m.lock.Lock()
	defer m.lock.Unlock()
	if m.asked.target != int64(steps) {
		m.asked.target = int64(steps)
		m.asked.serial++
	}
}

func (m *motor) home() {
	m.lock.Lock()
	defer m.lock.Unlock()
	m.asked.homings++
}

func (m *motor) settled() bool {
	m.lock.Lock()
	defer m.lock.Unlock()
	return m.asked == m.done
}

func (m *motor) poll(now time.Time) error {
	m.lock.Lock()
	asked := m.asked
	m.lock.Unlock()
	if asked.homings != m.homings {
		m.homings, m.homing = asked.homings, &homing{revolution: m.device.Steps}
	}
	if m.homing != nil {
		m.homing.watch(now, m.sensor.active())
	}
	switch {
	case m.powered && m.stepper.Moving():
		m.movedAt = now
		return nil
	case m.homing != nil:
		return m.continueHoming(now, asked.target)
	case m.position != asked.target:
		return m.move(now, asked.target-m.position)
	}
	m.lock.Lock()
	m.done = asked
	m.lock.Unlock()
	if now.Sub(m.movedAt) < holdTime {
		return nil
	}
	return m.rest()
}

func (m *motor) continueHoming(now time.Time, target int64) error {
	steps, err := m.homing.next(now, now.Sub(m.movedAt), m.longestMove())
	switch {
	case err != nil:
		return fmt.Errorf("%s cannot find home: its sensor on pin %s %w", m.device.located(), m.device.Home, err)
	case steps != 0:
		return m.move(now, int64(steps))
	case m.homing.stage == atEdge:
		m.homing = nil
		m.position = target - shortestWay(target+int64(m.device.Offset), int64(m.device.Steps))
	}
	return nil
}

// shortestWay takes whole revolutions off a distance until half of one is left at most.
func shortestWay(steps, revolution int64) int64 {
	forwards := (steps%revolution + revolution) % revolution
	if forwards > revolution/2 {
		return forwards - revolution
	}
	return forwards
}

func (m *motor) longestMove() int { return max(m.device.Rate/movesPerSecond, 1) }

// move starts as many of the steps as one move may have.
func (m *motor) move(now time.Time, steps int64) error {
	longest := int64(m.longestMove())
	steps = min(max(steps, -longest), longest)
	m.position += steps
	m.powered, m.movedAt = true, now
	if m.device.Reverse {
		steps = -steps
	}
	return lost(m.stepper.Move(int(steps), m.device.Rate))
}

func (m *motor) rest() error {
	if !m.powered {
		return nil
	}
	m.powered = false
	return lost(m.stepper.Release())
}
