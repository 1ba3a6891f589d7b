package actions

import (
	"math"
	"math/bits"

	"github.com/turnrun/turnrun/internal/abi"
	"github.com/turnrun/turnrun/internal/kernel"
	"github.com/turnrun/turnrun/internal/native"
	"github.com/turnrun/turnrun/interpreter"
)

// accelerate has each of the rules' hooks use its compiled code where it can.
func (m *machine) accelerate(rules *interpreter.Rules) {
	if m.settings.Engine == VM || !native.Supported {
		return
	}
	m.code = &code{owners: rules.Secrets.Owners, patient: m.settings.Engine == Compiled}
	if !m.code.patient {
		m.code.idle.Store(warmUp * int64(m.files.bytes))
	}
	if slow := rules.Setup; slow != nil {
		rules.Setup = func(c *interpreter.Context) error {
			if m, s := hurried(c); s != nil && s.Setup != nil {
				_, err := m.run(c, s.Setup, 0)
				return err
			}
			return slow(c)
		}
	}
	if slow := rules.Score; slow != nil {
		rules.Score = func(c *interpreter.Context, seat int) (float64, error) {
			if m, s := hurried(c); s != nil && s.Score != nil {
				score, err := m.run(c, s.Score, seat)
				return math.Float64frombits(score), err
			}
			return slow(c, seat)
		}
	}
	for i := range rules.Tests {
		accelerateTest(&rules.Tests[i], func(s *compiledScript) *abi.Hook { return s.Tests[i] })
	}
	for i := range rules.Invariants {
		accelerateTest(&rules.Invariants[i], func(s *compiledScript) *abi.Hook { return s.invariants[i] })
	}
	for i := range rules.Seats {
		accelerateSeats(&rules.Seats[i], i)
	}
	for i := range rules.Actions {
		accelerateMoves(&rules.Actions[i], i)
		accelerateApply(&rules.Actions[i], i)
	}
}

func accelerateTest(test *interpreter.Test, hook func(*compiledScript) *abi.Hook) {
	slow := test.Ask
	test.Ask = func(c *interpreter.Context, seat int) (bool, error) {
		if m, s := hurried(c); s != nil && hook(s) != nil {
			answer, err := m.run(c, hook(s), seat)
			return answer != 0, err
		}
		return slow(c, seat)
	}
}

func accelerateSeats(list *interpreter.SeatList, i int) {
	slow := list.List
	list.List = func(c *interpreter.Context, seat int, seats []int32) ([]int32, error) {
		if m, s := hurried(c); s != nil && s.Seats[i] != nil {
			length, err := m.run(c, s.Seats[i], seat)
			return append(seats, m.instance.Cells(s.SeatList)[:length]...), err
		}
		return slow(c, seat, seats)
	}
}

func accelerateApply(action *interpreter.Action, i int) {
	slow := action.Apply
	if slow == nil {
		return
	}
	action.Apply = func(c *interpreter.Context, seat int, args interpreter.Args) error {
		m, s := hurried(c)
		if s == nil || s.Actions[i].Apply == nil {
			return slow(c, seat, args)
		}
		for n, arg := range args[:len(s.Actions[i].Keys)] {
			m.instance.Stack[1+n] = uint64(arg)
		}
		_, err := m.run(c, s.Actions[i].Apply, seat)
		return err
	}
}

func accelerateMoves(action *interpreter.Action, i int) {
	slow := action.Moves
	if slow == nil {
		return
	}
	action.Moves = func(c *interpreter.Context, seat int) error {
		m, s := hurried(c)
		if s == nil || s.Actions[i].Moves == nil {
			return slow(c, seat)
		}
		compiled := &s.Actions[i]
		m.listing = m.actions[i] // A function on the VM may offer moves too.
		offered, err := m.run(c, compiled.Moves, seat)
		if m.listing = nil; compiled.Keys.Few() {
			for ; offered != 0 && err == nil; offered &= offered - 1 {
				err = offerKey(c, compiled.Keys, int64(bits.TrailingZeros64(offered)))
			}
			return err
		}
		for _, key := range m.instance.Words(compiled.List)[:offered] {
			if err := offerKey(c, compiled.Keys, key); err != nil {
				return err
			}
		}
		return err
	}
}

func offerKey(c *interpreter.Context, keys abi.Keys, key int64) error {
	var args interpreter.Args
	for i, field := range keys {
		args[i] = int32(field.Min + kernel.Field(key, field.Shift, field.Width))
	}
	return c.Offer(args)
}
