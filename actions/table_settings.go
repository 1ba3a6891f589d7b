package actions

import (
	"slices"

	"github.com/turnrun/turnrun/actions/internal/state"
	"github.com/turnrun/turnrun/internal/text"
	lua "github.com/yuin/gopher-lua"
)

// table reads a declaration's settings. An unknown one is reported without stopping the script,
// so that one run finds them all.
func (m *machine) table(what string, value lua.LValue, keys ...string) *lua.LTable {
	table, ok := value.(*lua.LTable)
	if !ok {
		return m.Settings(what, value, keys...)
	}
	file, line := m.vm.Where()
	for _, unknown := range state.UnknownKeys(what, table, keys) {
		m.findings.Errorf(m.files.positionOfKey(file, line, unknown.Key), "script", "%s", unknown.Message)
	}
	return table
}

func (m *machine) needHook(what string, value lua.LValue) *lua.LFunction {
	hook, ok := value.(*lua.LFunction)
	if !ok {
		m.fail("%s must be a function, not %s", what, state.Quote(value))
	}
	m.functions = append(m.functions, hook)
	return hook
}

func (m *machine) optionalHook(table *lua.LTable, key string) *lua.LFunction {
	if value := table.RawGetString(key); value != lua.LNil {
		return m.needHook(key, value)
	}
	return nil
}

func (m *machine) flag(table *lua.LTable, key string) bool {
	value := table.RawGetString(key)
	if value != lua.LNil && value.Type() != lua.LTBool {
		m.fail("%s must be true or false, not %s", key, state.Quote(value))
	}
	return value == lua.LTrue
}

func (m *machine) words(table *lua.LTable, key string) string {
	value := table.RawGetString(key)
	words, ok := value.(lua.LString)
	if !ok && value != lua.LNil {
		m.fail("%s must be a string, not %s", key, state.Quote(value))
	}
	return string(words)
}

// choice returns a value that must be one of some names.
func (m *machine) choice(what string, value lua.LValue, names []string) string {
	name, ok := value.(lua.LString)
	if !ok || !slices.Contains(names, string(name)) {
		if len(names) == 0 {
			m.fail("%s cannot be %s: the script declares none", what, state.Quote(value))
		}
		m.fail("%s cannot be %s%s", what, state.Quote(value), text.Hint(string(name), "the choices are", names))
	}
	return string(name)
}

// given returns a setting. False counts as not given, so that `a and b` can stand for one.
func given(table *lua.LTable, key string) (lua.LValue, bool) {
	value := table.RawGetString(key)
	return value, lua.LVAsBool(value)
}

func (m *machine) listAt(table *lua.LTable, key string, longest int) (values []lua.LValue) {
	value, ok := given(table, key)
	if !ok {
		return nil
	}
	length, item := asList(value)
	if item == nil {
		m.fail("%s must be a list in braces, not %s%s", key, state.Quote(value), listExamples[key])
	} else if length > longest {
		m.fail("%s has at most %d values, not %d", key, longest, length)
	}
	m.vm.Charge(length, 32*length)
	for i := 1; i <= length; i++ {
		values = append(values, item(i))
	}
	return values
}

var listExamples = map[string]string{
	"pick": "; write the type and the value, as in pick = { S.board, cell }",
	"move": `; write the action and its arguments, as in move = { "take", 2 }`,
}
