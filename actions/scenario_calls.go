package actions

import (
	"errors"
	"slices"
	"strings"

	"github.com/turnrun/turnrun/actions/internal/sandbox"
	"github.com/turnrun/turnrun/internal/text"
	"github.com/turnrun/turnrun/interpreter"
	lua "github.com/yuin/gopher-lua"
)

func (t *tester) scenarioCalls() map[string]lua.LGFunction {
	return map[string]lua.LGFunction{
		"play": t.play, "play_bot": t.playBot, "is_legal": t.isLegal, "legal": t.legal, "asked": t.asked, "expect": t.expect,
		"force": func(l *lua.LState) int {
			t.match.Force(t.readRolls(l)...)
			return 0
		},
		"set_option": func(l *lua.LState) int {
			t.change(func() error { return t.match.SetOption(t.label(l.Get(1)), t.label(l.Get(2))) })
			return 0
		},
		"scores":  func(*lua.LState) int { return pushList(t, t.result().Scores) },
		"winners": func(*lua.LState) int { return pushList(t, t.result().Winners()) },
		"messages": func(l *lua.LState) int {
			var messages []string
			for _, event := range t.match.Events(t.viewer(l.Get(1))) {
				if event.Kind == interpreter.EventMessage {
					messages = append(messages, event.Text)
				}
			}
			return pushList(t, messages)
		},
		"shown": func(l *lua.LState) int {
			t.commit()
			return t.pushView(t.match.View(t.viewer(l.Get(1))))
		},
		"ask": func(l *lua.LState) int {
			t.commit()
			return t.pushView(t.match.Ask(interpreter.Everything, t.label(l.Get(1))))
		},
	}
}

func (t *tester) whilePlaying(name string, function lua.LGFunction) lua.LGFunction {
	return func(l *lua.LState) int {
		if t.match == nil {
			t.fail("%s can only be used inside a scenario's function", name)
		}
		return function(l)
	}
}

// must fails the scenario with a fault of the game, holding nothing back from its author.
func (t *tester) must(err error) {
	if fault, ok := errors.AsType[*interpreter.Error](err); ok {
		t.fail("the game failed: %s", fault.Disclose())
	}
	t.check(err)
}

func (t *tester) redraft() {
	t.Context = t.match.Draft()
	t.synced = slices.Clone(t.Context.State)
}

// commit hands the scenario's changes to the match. They wait until now because a position that is
// half set up may have no legal move.
func (t *tester) commit() {
	t.vm.Charge(len(t.synced)/16, 0)
	if !slices.Equal(t.synced, t.Context.State) {
		t.must(t.match.SetState(t.Context.State))
		t.staged = true
		t.redraft()
	}
}

// stepCost bounds a scenario that plays for ever, as the match's hooks have budgets of their own.
const stepCost = 200

func (t *tester) change(step func() error) {
	t.vm.Charge(stepCost, 0)
	t.commit()
	t.must(step())
	if !t.staged {
		t.must(t.match.CheckInvariants())
	}
	t.redraft()
}

// decision returns the decision of the seat that a call may begin with, else the first that is
// pending, and the index of the call's next argument.
func (t *tester) decision(l *lua.LState) (interpreter.Decision, int) {
	t.commit()
	d, waiting := t.match.Next()
	if !waiting {
		t.fail("the match is over")
	}
	if l.Get(1).Type() != lua.LTNumber {
		return d, 1
	}
	seat := t.needSeat(l.Get(1))
	own, asked := t.match.Decision(seat)
	if !asked {
		t.fail("seat %d is not being asked; seat %d is", seat, d.Seat())
	}
	return own, 2
}

func (t *tester) move(l *lua.LState, d interpreter.Decision, first int) interpreter.Move {
	name := text.Name(t.label(l.Get(first)))
	if _, known := t.actionIndex[name]; name == "pass" && (d.CanPass() || !known) {
		return interpreter.Pass()
	}
	values := make([]lua.LValue, l.GetTop()-first)
	for i := range values {
		values[i] = l.Get(first + 1 + i)
	}
	if _, known := t.actionIndex[name]; !known && len(values) == 0 {
		name, values = t.splitTyped(name)
	}
	return t.readMove(name, values)
}

// splitTyped parts a move as legal() writes it into the action with the longest name that fits, and its arguments.
func (t *tester) splitTyped(line string) (name string, values []lua.LValue) {
	words := strings.Fields(line)
	for n := len(words) - 1; n > 0; n-- {
		name = strings.Join(words[:n], " ")
		index, known := t.actionIndex[name]
		if !known {
			continue
		}
		if words = words[n:]; len(t.actions[index].args) == 1 {
			words = []string{strings.Join(words, " ")}
		}
		for _, word := range words {
			values = append(values, lua.LString(word))
		}
		return name, values
	}
	return line, nil
}

func (t *tester) play(l *lua.LState) int {
	d, first := t.decision(l)
	move := t.move(l, d, first)
	if !d.Allows(move) {
		hint := ""
		if d.Sealed() && first == 1 {
			hint = "; in a simultaneous turn, name the seat first"
		}
		t.fail("seat %d cannot play %q; it can: %s%s", d.Seat(), t.match.Game().Format(move), text.List(t.typedMoves(d, "")), hint)
	}
	t.change(func() error { return t.match.Apply(d.Seat(), move) })
	return 0
}

func (t *tester) isLegal(l *lua.LState) int {
	d, first := t.decision(l)
	l.Push(lua.LBool(d.Allows(t.move(l, d, first))))
	return 1
}

func (t *tester) playBot(l *lua.LState) int {
	d, first := t.decision(l)
	name, bots := t.label(l.Get(first)), t.match.Game().Bots()
	var move interpreter.Move
	if i := slices.IndexFunc(bots, func(b interpreter.Bot) bool { return b.Name == name }); i >= 0 {
		var err error
		move, err = d.AskBot(bots[i], t.random)
		t.must(err)
	} else if name == "random" {
		move = d.At(t.random(d.Len()))
	} else {
		t.fail("the script has no bot %q", name)
	}
	t.change(func() error { return t.match.Apply(d.Seat(), move) })
	l.Push(lua.LString(t.match.Game().Format(move)))
	return 1
}

func (t *tester) legal(l *lua.LState) int {
	d, first := t.decision(l)
	action := text.Name(l.OptString(first, ""))
	if action != "" && action != "pass" {
		t.needAction(action)
	}
	return pushList(t, t.typedMoves(d, action))
}

// typedMoves lists the moves of one action or, for "", all but the admin ones.
func (t *tester) typedMoves(d interpreter.Decision, action string) []string {
	var moves []string
	for _, offer := range d.Offers() {
		if offer.Name == action || action == "" && !offer.Admin {
			t.vm.Charge(offer.Count, offer.Count*moveBytes)
			for i := range offer.Count {
				moves = append(moves, t.match.Game().Format(offer.Move(i)))
			}
		}
	}
	if (action == "" || action == "pass") && d.CanPass() {
		moves = append(moves, "pass")
	}
	return moves
}

func (t *tester) asked(l *lua.LState) int {
	n := 0
	for d := range t.match.Pending() {
		l.Push(sandbox.Int(d.Seat()))
		n++
	}
	if n == 0 {
		l.Push(lua.LNil)
	}
	return max(n, 1)
}

func (t *tester) result() interpreter.Result {
	if d, waiting := t.match.Next(); waiting {
		t.fail("the match is not over; seat %d is to move at %s", d.Seat(), d.Where())
	}
	return t.match.Result()
}

func (t *tester) viewer(seat lua.LValue) interpreter.Viewer {
	if seat == lua.LNil {
		return interpreter.Everything
	}
	return interpreter.Viewer(t.NeedWhole("the seat", seat, 0, t.Players))
}

func pushList[T int | float64 | string](t *tester, items []T) int {
	t.vm.Charge(len(items), 200+len(items)*moveBytes)
	list := t.vm.L.CreateTable(len(items), 0)
	for _, item := range items {
		switch item := any(item).(type) {
		case string:
			list.Append(lua.LString(item))
		case int:
			list.Append(lua.LNumber(item))
		case float64:
			list.Append(lua.LNumber(item))
		}
	}
	t.vm.L.Push(list)
	return 1
}
