package playtest

import (
	"github.com/turnrun/turnrun/internal/play"
	"github.com/turnrun/turnrun/interpreter"
)

// rehearsed is how many matches of a simulation also compose their messages and derive their
// outputs, so that faults there show before people play. The others skip that for speed.
const rehearsed = 10

// rehearsal is a front end that derives a cabinet's outputs, and drives nothing.
type rehearsal struct{}

func (rehearsal) Show(step play.Step) error {
	_, err := step.Outputs()
	return err
}

func (rehearsal) Ask(play.Turn) error                        { return ErrHuman }
func (rehearsal) Poll(play.Host, interpreter.Decision) error { return nil }
