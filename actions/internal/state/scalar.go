package state

import (
	"fmt"
	"math"
	"strconv"

	"github.com/turnrun/turnrun/actions/internal/sandbox"
	"github.com/turnrun/turnrun/internal/text"
	lua "github.com/yuin/gopher-lua"
)

// Whole returns a Lua value as an int, if it is a whole number of 32 bits.
func Whole(value lua.LValue) (int, bool) {
	n, ok := value.(lua.LNumber)
	if !ok || n < math.MinInt32 || n > math.MaxInt32 || lua.LNumber(int32(n)) != n {
		return 0, false
	}
	return int(n), true
}

// Quote describes a value in an error message.
func Quote(value lua.LValue) string {
	switch value := value.(type) {
	case lua.LString:
		return fmt.Sprintf("%.80q", string(value))
	case *lua.LTable, *lua.LFunction:
		return "a " + value.Type().String()
	case *lua.LUserData:
		if r, ok := value.Value.(interface{ path() string }); ok {
			return r.path()
		}
		return "a type"
	}
	return sandbox.ToString(value)
}

// ToLua returns the Lua value that a scalar's cell stands for.
func (t *Type) ToLua(cell int32) lua.LValue {
	switch {
	case t.optional && cell == nothing:
		return lua.LNil
	case t.kind == kindNumber:
		return sandbox.Int(int(cell))
	case t.kind == kindBool:
		return lua.LBool(cell != 0)
	case t.kind == kindEnum:
		return t.enum.values[cell]
	}
	return lua.LString(t.param.Format(cell))
}

// FromLua returns the cell that stands for a Lua value, if the scalar has that value.
func (t *Type) FromLua(value lua.LValue) (int32, bool) {
	switch value := value.(type) {
	case lua.LNumber:
		n, ok := Whole(value)
		return int32(n), ok && t.kind == kindNumber && t.param.Has(int32(n))
	case lua.LBool:
		if value {
			return 1, t.kind == kindBool
		}
		return 0, t.kind == kindBool
	case lua.LString:
		if t.kind == kindDigits {
			return t.param.Form.Parse(string(value))
		}
		if t.kind == kindEnum {
			cell, ok := t.enum.index[string(value)]
			return cell, ok
		}
	}
	return nothing, t.optional && value == lua.LNil
}

// SharesCells reports whether a cell stands for the same value in both scalars.
func (t *Type) SharesCells(other *Type) bool {
	return t.kind == other.kind && t.kind != kindDigits && t.enum == other.enum && t.optional == other.optional
}

// Refusal says why FromLua refused a value: "must be …, not …".
func (t *Type) Refusal(value lua.LValue) string {
	wanted := t.param.Describe()
	switch {
	case t.kind == kindBool:
		wanted = "true or false"
	case t.kind == kindDigits:
		wanted = "a string of " + wanted
	case t.kind == kindNumber && t.param.Max == math.MaxInt32:
		wanted = "a whole number that fits 32 bits"
	case t.kind == kindNumber:
		wanted = fmt.Sprintf("a whole number from %d to %d", t.param.Min, t.param.Max)
	}
	hint := ""
	if name, ok := value.(lua.LString); ok && t.kind == kindEnum {
		hint = text.Suggest(string(name), t.enum.names)
		// Every card is one letter away from many others.
		if _, typable := t.param.Parse(string(name)); t.enum.suits != nil && !typable {
			hint = fmt.Sprintf("; the cards run from %s to %s, and the ranks are %s", t.enum.names[0], t.enum.names[len(t.enum.names)-1], text.List(t.enum.originOf("rank_name").Names))
		}
	} else if t.kind == kindNumber {
		hint = fractionHint(value)
	}
	return "must be " + wanted + ", not " + Quote(value) + hint
}

func fractionHint(value lua.LValue) string {
	if n, ok := value.(lua.LNumber); ok && math.Floor(float64(n)) < float64(n) {
		return "; math.floor rounds down"
	}
	return ""
}

// label returns a scalar as a view shows it.
func (t *Type) label(cell int32) string {
	switch {
	case t.optional && cell == nothing, t.isSeat && cell == 0:
		return ""
	case t.isSeat && int(cell) <= len(t.marks):
		return t.marks[cell-1]
	case t.isSeat:
		return strconv.Itoa(int(cell))
	}
	return t.param.Format(cell)
}
