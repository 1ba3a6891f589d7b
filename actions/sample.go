package actions

import (
	"github.com/turnrun/turnrun/actions/internal/state"
	"github.com/turnrun/turnrun/interpreter"
	lua "github.com/yuin/gopher-lua"
)

func (m *machine) secrets() interpreter.Secrets {
	secrets := interpreter.Secrets{Owners: m.NewDealer().Owners(), Scramble: scrambleHook}
	if m.sample != nil {
		secrets.Refine = sampleHook
		secrets.Name = func(c *interpreter.Context, cell int) string { return running(c).FieldOf(cell) }
	}
	return secrets
}

func scrambleHook(c *interpreter.Context, seat int, random func(n int) int) {
	m := running(c)
	if m.dealer == nil {
		m.dealer = m.NewDealer()
	}
	m.dealer.Deal(c.State, seat, random)
}

func sampleHook(c *interpreter.Context, seat int) (bool, error) {
	m := running(c)
	answer, err := m.ask(m.sample, seat)
	if err == nil && answer != lua.LNil && answer.Type() != lua.LTBool {
		err = m.resultError(m.sample, "sample must return true, false or nothing, not %s", state.Quote(answer))
	}
	return answer != lua.LFalse, err
}
