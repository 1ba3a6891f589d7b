package cabinet

import (
	"slices"
	"strings"
	"time"

	"github.com/turnrun/turnrun/hw"
	"github.com/turnrun/turnrun/internal/play"
	"github.com/turnrun/turnrun/internal/terminal"
	"github.com/turnrun/turnrun/interpreter"
)

// asking is one decision on the devices.
type asking struct {
	*Front
	triggers []interpreter.Trigger
	began    time.Time
	// demanded is the last request to correct switches, so that it is not repeated.
	demanded string
}

func (f *Front) begin(d interpreter.Decision) *asking {
	return &asking{Front: f, triggers: d.Triggers(), began: time.Now()}
}

// askDevices returns after one change to the match, or with none if the cabinet fails.
func (f *Front) askDevices(turn play.Turn) error {
	if changed, err := f.Screen.ObeyAhead(turn); changed || err != nil {
		return err
	}
	a := f.begin(turn.Decision)
	if pause, timed := firstTimeout(a.triggers); !turn.Formality() && (!timed || pause > time.Second) {
		if err := f.Screen.Prompt(turn); err != nil {
			return err
		}
	}
	ticker := time.NewTicker(PollInterval)
	defer ticker.Stop()
	for f.cabinet.Err() == nil {
		before := a.demanded
		move, due := a.dueMove()
		if a.demanded != before && a.demanded != "" {
			if err := f.Screen.Remark("%s", a.demand()); err != nil {
				return err
			}
		}
		if due {
			return turn.Make(move)
		}
		if f.inputEnded && f.Unattended && !slices.ContainsFunc(a.triggers, a.willBeDue) {
			return terminal.InputEnded(turn)
		}
		var typed <-chan terminal.Line
		// A pipe's lines are for the seat's real decisions.
		if f.Screen.Typed || !turn.Formality() || a.demanded != "" {
			typed = f.lines()
		}
		select {
		case event := <-f.cabinet.Events():
			if move, ok := a.moveFor(event); ok {
				return turn.Make(move)
			}
		case line, open := <-typed:
			f.inputEnded = !open
			if changed, err := f.Screen.Obey(turn, line); changed || err != nil {
				return err
			}
		case <-ticker.C:
		}
	}
	return nil
}

func firstTimeout(triggers []interpreter.Trigger) (pause time.Duration, timed bool) {
	for _, trigger := range triggers {
		if trigger.Occasion == interpreter.OnTimeout && (!timed || trigger.After < pause) {
			pause, timed = trigger.After, true
		}
	}
	return pause, timed
}

func (f *Front) wrongSwitches() []interpreter.RequiredSwitch {
	return slices.DeleteFunc(slices.Clone(f.outputs.Switches), func(s interpreter.RequiredSwitch) bool {
		return (f.readings[s.Name] == hw.SwitchOn) == s.On
	})
}

// dueMove returns the move that time or rest has set off, if any.
func (a *asking) dueMove() (interpreter.Move, bool) {
	// An event that is waiting may be the second of two switches flipped together.
	if len(a.cabinet.Events()) == 0 {
		a.checkSwitches()
		if i := slices.IndexFunc(a.triggers, a.isDue); i >= 0 {
			return a.triggers[i].Move, true
		}
	}
	return interpreter.Move{}, false
}

// letsBotMove reports whether a bot has kept to the cabinet's pace.
func (a *asking) letsBotMove() bool {
	pause, timed := firstTimeout(a.triggers)
	return time.Since(a.began) >= pause && (timed || a.cabinet.Settled())
}

// checkSwitches points out those that do not match the state.
func (a *asking) checkSwitches() {
	blinking := map[string]string{}
	var demands []string
	for _, wrong := range a.wrongSwitches() {
		if _, taken := blinking[wrong.LED]; !taken {
			blinking[wrong.LED] = wrong.Light
		}
		if wrong.On {
			demands = append(demands, wrong.Name+" to "+hw.SwitchOn)
		} else {
			demands = append(demands, wrong.Name+" to "+hw.SwitchOff)
		}
	}
	a.drive(blinking)
	a.checked = a.checked || len(demands) == 0
	a.demanded = strings.Join(demands, ", ")
}

func (a *asking) demand() string {
	return "The switches do not match the game. Set " + a.demanded + "."
}

// isDue reports whether a trigger that needs no event is set off now. A countdown runs on past a
// wrong switch, but after a connection nothing runs until all have been right.
func (a *asking) isDue(t interpreter.Trigger) bool {
	return a.willBeDue(t) && time.Since(a.began) >= t.After && (t.Occasion != interpreter.OnReady || a.cabinet.Settled())
}

// willBeDue reports whether only time stands before a trigger.
func (a *asking) willBeDue(t interpreter.Trigger) bool {
	if t.Occasion == interpreter.OnReady {
		return a.demanded == ""
	}
	return t.Occasion == interpreter.OnTimeout && a.checked && (t.Device == "" || a.readings[t.Device] == t.Reading)
}

// moveFor takes in an event. While a switch is wrong no event is a move, and so no correction is either.
func (a *asking) moveFor(event hw.Event) (interpreter.Move, bool) {
	blocked := len(a.wrongSwitches()) > 0
	if a.readings[event.Device] = event.Reading; !a.checked {
		a.began = time.Now()
	}
	for _, t := range a.triggers {
		if !blocked && t.Occasion == interpreter.OnChange && t.Device == event.Device && (t.Reading == "" || t.Reading == event.Reading) {
			return t.Move, true
		}
	}
	return interpreter.Move{}, false
}
