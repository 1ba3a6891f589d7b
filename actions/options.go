package actions

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/turnrun/turnrun/actions/internal/compiler"
	"github.com/turnrun/turnrun/actions/internal/state"
	"github.com/turnrun/turnrun/internal/native"
	"github.com/turnrun/turnrun/internal/text"
	"github.com/turnrun/turnrun/interpreter"
	lua "github.com/yuin/gopher-lua"
)

// declareOption returns the option's value or, for a live one, a function that reads it.
func (m *machine) declareOption(l *lua.LState) int {
	name := m.entry("option", l).Name
	m.claim("option", name, text.Key(name))
	table := m.table("option", l.Get(2), "default", "min", "max", "choices", "live", "playtest", "help")
	t, usual := m.optionType(table), table.RawGetString("default")
	if playtest := table.RawGetString("playtest"); m.settings.Playtest && playtest != lua.LNil {
		usual = playtest
	}
	option := interpreter.Option{Name: name, Help: m.words(table, "help"), Live: m.flag(table, "live")}
	option.Param, _ = t.Param()
	var ok bool
	if option.Value, ok = t.FromLua(usual); !ok {
		m.fail("the default of option %q %s", name, t.Refusal(usual))
	}
	if typed, given := m.chosen[text.Key(name)]; given {
		if option.Value, ok = option.Param.Parse(typed); !ok {
			m.refuse("option %s must be %s, not %q", name, option.Param.Describe(), typed)
		}
	}
	if option.Live {
		option.Cell = m.Reserve(option.Value)
		l.Push(m.newIntrinsic(func(l *lua.LState) int {
			l.Push(t.ToLua(m.needContext("a live option").State[option.Cell]))
			return 1
		}, func(h *hookCompiler, c *compiler.Unit, _ compiler.Call) compiler.List {
			return compiler.ListOf(t.ValueOf(c, c.Load(h.state.Cells, native.Int(option.Cell))))
		}))
	} else {
		l.Push(t.ToLua(option.Value))
	}
	m.described.Options = append(m.described.Options, option)
	return 1
}

func (m *machine) optionType(table *lua.LTable) *state.Type {
	bound := func(key string, otherwise int) int {
		if value := table.RawGetString(key); value != lua.LNil {
			return m.NeedWhole(key, value, math.MinInt32, math.MaxInt32)
		}
		return otherwise
	}
	switch table.RawGetString("default").Type() {
	case lua.LTBool:
		return state.Bool()
	case lua.LTString:
		return m.Enum(m.NeedNames("an option whose default is a string has choices, which", table.RawGetString("choices")))
	}
	return state.Range(bound("min", math.MinInt32), bound("max", math.MaxInt32))
}

// byKey returns the values of options under the form in which their names compare.
func byKey(options map[string]string) map[string]string {
	chosen := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(options)) {
		chosen[text.Key(name)] = options[name]
	}
	return chosen
}

// checkOptions refuses a setting that the script never asked for.
func (m *machine) checkOptions() error {
	var names []string
	for _, option := range m.described.Options {
		names = append(names, option.Name)
	}
	for _, name := range slices.Sorted(maps.Keys(m.settings.Options)) {
		if !m.claimed[[2]string{"option", text.Key(name)}] {
			return &SettingError{fmt.Sprintf("the game has no option %q%s", name, text.Hint(name, "its options are", names))}
		}
	}
	return nil
}
