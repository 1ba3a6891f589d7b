package cabinet

import (
	"github.com/turnrun/turnrun/hw"
	"github.com/turnrun/turnrun/interpreter"
)

// Polled works a cabinet as [Front] does, for a caller that cannot wait and has a screen of its own.
type Polled struct {
	front *Front
	// asking is the decision in hand, or nil if the match has changed since the last poll.
	asking *asking
	homing bool
}

// OpenPolled connects to a cabinet, and starts to bring it to the given outputs. Of the config it
// uses the wiring, the needs and the way to connect.
func OpenPolled(config Config, outputs interpreter.Outputs) (*Polled, error) {
	f, err := Open(config)
	if err != nil {
		return nil, err
	}
	f.outputs = outputs
	f.home()
	return &Polled{front: f, homing: true}, nil
}

// Close stops the motors and darkens the LEDs.
func (p *Polled) Close() error { return p.front.Close() }

// Err says why the cabinet has failed, if it has.
func (p *Polled) Err() error { return p.front.cabinet.Err() }

// Read returns an input's debounced reading. It may be called from any goroutine.
func (p *Polled) Read(device string) string { return p.front.cabinet.Read(device) }

// Show follows a change of the match.
func (p *Polled) Show(outputs interpreter.Outputs) {
	p.front.outputs, p.asking = outputs, nil
	p.front.drive(nil)
}

// Remark says what the cabinet is waiting for, if that is not a move.
func (p *Polled) Remark() string {
	switch {
	case p.homing:
		return homingRemark
	case p.asking != nil && p.asking.demanded != "":
		return p.asking.demand()
	}
	return ""
}

// Idle lets a moment pass in which the devices have no say, and the clock stands.
func (p *Polled) Idle() {
	p.homing = p.homing && !p.front.cabinet.Settled()
	p.front.forgetInput()
	p.asking = nil
}

func (p *Polled) takeUp(d interpreter.Decision) (ready bool) {
	if p.homing {
		p.Idle()
		return false
	}
	if p.asking == nil {
		p.asking = p.front.begin(d)
	}
	return true
}

// LetsBotMove reports whether a bot has kept to the cabinet's pace.
func (p *Polled) LetsBotMove(d interpreter.Decision) bool {
	p.front.forgetInput()
	return p.takeUp(d) && p.asking.letsBotMove()
}

// Move returns the move that the devices have made for a seat at the cabinet, if any.
func (p *Polled) Move(d interpreter.Decision) (interpreter.Move, bool) {
	if !p.takeUp(d) {
		return interpreter.Move{}, false
	}
	for {
		if move, due := p.asking.dueMove(); due {
			return move, true
		}
		var event hw.Event
		select {
		case event = <-p.front.cabinet.Events():
		default:
			return interpreter.Move{}, false
		}
		if move, made := p.asking.moveFor(event); made {
			return move, true
		}
	}
}
