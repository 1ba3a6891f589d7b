package state

import (
	"slices"
	"strings"

	"github.com/turnrun/turnrun/internal/text"
	"github.com/turnrun/turnrun/interpreter"
	lua "github.com/yuin/gopher-lua"
)

// AsType returns the type that a Lua value describes, or nil.
func AsType(value lua.LValue) *Type {
	if data, ok := value.(*lua.LUserData); ok {
		if t, ok := data.Value.(*typeValue); ok {
			return t.Type
		}
	}
	return nil
}

func (s *Store) needType(what string, value lua.LValue) *Type {
	t := AsType(value)
	if t == nil && value.Type() == lua.LTFunction {
		s.fail("%s needs a type, not a function; call it, as in bool()", what)
	} else if t == nil {
		s.fail("%s needs a type, such as int(0), bool(false) or enum { \"a\", \"b\" }, not %s", what, Quote(value))
	}
	return t
}

// NeedWhole returns a value as a whole number within bounds, or raises an error.
func (s *Store) NeedWhole(what string, value lua.LValue, lowest, highest int) int {
	n, ok := Whole(value)
	if !ok || n < lowest || n > highest {
		s.fail("%s must be a whole number from %d to %d, not %s%s", what, lowest, highest, Quote(value), fractionHint(value))
	}
	return n
}

func (s *Store) needCount(what string, value lua.LValue) int {
	return s.NeedWhole(what, value, 1, interpreter.MaxStateCells)
}

// NeedNames returns a Lua list of strings, or raises an error.
func (s *Store) NeedNames(what string, value lua.LValue) []string {
	if t := AsType(value); t != nil && t.enum != nil {
		s.vm.Charge(len(t.enum.names), len(t.enum.names)*nameBytes)
		return slices.Clone(t.enum.names)
	}
	table, ok := value.(*lua.LTable)
	if !ok || table.Len() == 0 {
		s.fail("%s needs a list of names, such as { \"a\", \"b\" }", what)
	}
	s.vm.Charge(table.Len(), table.Len()*nameBytes)
	names := make([]string, table.Len())
	for i := range names {
		name, ok := table.RawGetInt(i + 1).(lua.LString)
		if !ok || strings.TrimSpace(string(name)) == "" || len(name) > longestName {
			s.fail("each name in %s must be a string of 1 to %d bytes, not %s", what, longestName, Quote(table.RawGetInt(i+1)))
		}
		names[i] = string(name)
	}
	return names
}

const longestName = 200

// Settings returns an optional table of named settings, having checked its keys.
func (s *Store) Settings(what string, value lua.LValue, keys ...string) *lua.LTable {
	if value == lua.LNil {
		return s.vm.L.CreateTable(0, 0)
	}
	table, ok := value.(*lua.LTable)
	if !ok {
		s.fail("%s needs a table such as { %s = … }, not %s", what, keys[0], Quote(value))
	}
	if problems := UnknownKeys(what, table, keys); len(problems) > 0 {
		s.fail("%s", problems[0].Message)
	}
	return table
}

// UnknownKey is a setting that a table should not have.
type UnknownKey struct{ Key, Message string }

// UnknownKeys lists the keys of a table that are not among the given ones.
func UnknownKeys(what string, table *lua.LTable, keys []string) (problems []UnknownKey) {
	for key, _ := table.Next(lua.LNil); key != lua.LNil && len(problems) < len(keys); key, _ = table.Next(key) {
		if name := key.String(); !slices.Contains(keys, name) {
			problems = append(problems, UnknownKey{name, what + " has no setting " + Quote(key) + text.Hint(name, "it takes", keys)})
		}
	}
	return problems
}
