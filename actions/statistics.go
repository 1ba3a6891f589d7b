package actions

import (
	"math"

	"github.com/turnrun/turnrun/actions/internal/compiler"
	"github.com/turnrun/turnrun/actions/internal/state"
	"github.com/turnrun/turnrun/interpreter"
	lua "github.com/yuin/gopher-lua"
)

// declareStatistic returns the function that adds a row.
func (m *machine) declareStatistic(l *lua.LState) int {
	statistic := interpreter.Statistic{
		Name: m.entry("statistic", l).Name, Columns: m.NeedNames("statistic", l.Get(2)),
		Quiet: m.flag(m.table("statistic", l.Get(3), "quiet"), "quiet"),
	}
	m.claim("statistic", statistic.Name, statistic.Name)
	m.described.Statistics = append(m.described.Statistics, statistic)
	l.Push(m.newIntrinsic(func(l *lua.LState) int {
		c := m.needActing("a statistic")
		if l.Get(1).Type() == lua.LTFunction {
			if !c.Heard() {
				return 0
			}
			// It runs in some matches only, so it must not be able to change one.
			c.Reading(func() { l.Call(l.GetTop()-1, lua.MultRet) })
		}
		if l.GetTop() != len(statistic.Columns) {
			m.fail("statistic %q has %d columns, but this row has %d", statistic.Name, len(statistic.Columns), l.GetTop())
		}
		m.vm.Charge(l.GetTop(), eventBytes+32*l.GetTop())
		if c.Heard() {
			c.AddRow(&statistic, m.readRow(l))
		}
		return 0
	}, func(h *hookCompiler, c *compiler.Unit, call compiler.Call) compiler.List {
		return h.addRow(c, call, len(statistic.Columns))
	}))
	return 1
}

func (m *machine) readRow(l *lua.LState) []any {
	row := make([]any, l.GetTop())
	for i := range row {
		value := l.Get(i + 1)
		number, ok := value.(lua.LNumber)
		switch {
		case !ok:
			row[i] = m.label(value)
		case math.IsNaN(float64(number)) || math.IsInf(float64(number), 0):
			m.fail("column %d of a statistic must be finite, not %s", i+1, state.Quote(value))
		default:
			row[i] = float64(number)
		}
	}
	return row
}
