package state

import (
	"math"
	"strings"

	"github.com/turnrun/turnrun/internal/text"
	"github.com/turnrun/turnrun/interpreter"
	lua "github.com/yuin/gopher-lua"
)

// Declarations returns the script's functions for declaring state and types.
func (s *Store) Declarations() map[string]lua.LGFunction {
	functions := map[string]lua.LGFunction{"state": s.declare}
	for name, construct := range map[string]func(*lua.LState) *Type{
		"int": s.intType, "bool": s.boolType, "range": s.rangeType, "enum": s.enumType, "cards": s.cardsType,
		"digits": s.digitsType, "owner": s.ownerType, "any_seat": s.seatType, "cell": s.cellType,
		"optional": s.optionalType, "hidden": s.hiddenType, "private": s.privateType,
		"array": s.arrayType, "per_seat": s.perSeatType, "grid": s.gridType,
		"list": s.listType, "deck": s.deckType, "record": s.recordType, "per_name": s.perNameType,
	} {
		functions[name] = func(l *lua.LState) int {
			t := construct(l)
			s.checkSize(t, t.size)
			s.vm.Charge(1, typeBytes)
			l.Push(&lua.LUserData{Value: &typeValue{t, s}, Metatable: lua.LNil})
			return 1
		}
	}
	return functions
}

// Rough costs in memory, charged to the script's budget.
const (
	typeBytes = 400
	nameBytes = 300
)

// startingAt returns a scalar with the starting value that the script gave, if it gave one.
func (s *Store) startingAt(t *Type, initial lua.LValue) *Type {
	if initial != lua.LNil {
		cell, ok := t.FromLua(initial)
		if !ok {
			s.fail("the starting value %s", t.Refusal(initial))
		}
		t.initial = cell
	}
	return t
}

// Range returns the type of the whole numbers between two bounds.
func Range(lowest, highest int) *Type {
	return &Type{kind: kindNumber, size: 1, param: interpreter.Range(int32(lowest), int32(highest)), initial: int32(lowest)}
}

// Bool returns the type of true and false.
func Bool() *Type {
	return &Type{kind: kindBool, size: 1, param: interpreter.Param{Max: 1, Form: boolForm{}}}
}

// Enum returns the type of a list of names.
func (s *Store) Enum(names []string) *Type {
	e := &enumeration{names: names, index: make(map[string]int32, len(names))}
	seen := map[string]bool{}
	for i, name := range names {
		if seen[text.Name(name)] {
			s.fail("the name %q is listed twice", name)
		}
		seen[text.Name(name)], e.index[name], e.values = true, int32(i), append(e.values, lua.LString(name))
	}
	s.enums = append(s.enums, e)
	return &Type{kind: kindEnum, size: 1, param: interpreter.Names(names...), enum: e}
}

func (s *Store) intType(l *lua.LState) *Type {
	t := Range(math.MinInt32, math.MaxInt32)
	t.initial = 0
	return s.startingAt(t, l.Get(1))
}

func (s *Store) boolType(l *lua.LState) *Type { return s.startingAt(Bool(), l.Get(1)) }

func (s *Store) rangeType(l *lua.LState) *Type {
	lowest := s.NeedWhole("the start of a range", l.Get(1), math.MinInt32, math.MaxInt32)
	return s.startingAt(Range(lowest, s.NeedWhole("the end of a range", l.Get(2), lowest, math.MaxInt32)), l.Get(3))
}

func (s *Store) enumType(l *lua.LState) *Type {
	return s.startingAt(s.Enum(s.NeedNames("enum", l.Get(1))), l.Get(2))
}

func (s *Store) cardsType(l *lua.LState) *Type {
	settings := s.Settings("cards", l.Get(1), "ranks", "suits")
	namesOr := func(key, usual string) []string {
		if given := settings.RawGetString(key); given != lua.LNil {
			return s.NeedNames(key, given)
		}
		return strings.Fields(usual)
	}
	ranks, suits := namesOr("ranks", "2 3 4 5 6 7 8 9 10 J Q K A"), namesOr("suits", "C D H S")
	s.vm.Charge(1, min(len(ranks), math.MaxInt32/nameBytes/len(suits))*len(suits)*nameBytes)
	var names []string
	for _, suit := range suits {
		for _, rank := range ranks {
			names = append(names, rank+suit)
		}
	}
	t := s.Enum(names)
	t.param.Form = cardForm{t.param.Form, names[len(names)-1]}
	t.enum.ranks, t.enum.suits = s.Enum(ranks).enum.values, s.Enum(suits).enum.values
	return t
}

func (s *Store) digitsType(l *lua.LState) *Type {
	form := digitsForm{length: s.NeedWhole("the number of digits", l.Get(1), 1, 9)}
	form.distinct = lua.LVAsBool(s.Settings("digits", l.Get(2), "distinct").RawGetString("distinct"))
	return &Type{kind: kindDigits, size: 1, param: interpreter.Param{Max: form.count() - 1, Form: form}}
}

func (s *Store) seats() int {
	s.Sized = true
	return s.Players
}

func (s *Store) ownerType(l *lua.LState) *Type {
	t := Range(0, s.seats())
	if t.isSeat = true; l.Get(1) != lua.LNil {
		t.marks = s.NeedNames("owner", l.Get(1))
	}
	return t
}

func (s *Store) seatType(*lua.LState) *Type {
	t := Range(1, s.seats())
	t.isSeat = true
	return t
}

func (s *Store) cellType(l *lua.LState) *Type {
	grid := AsType(l.Get(1))
	if r := asRef(l.Get(1)); r != nil {
		grid = r.typ
	}
	if grid == nil || grid.kind != kindGrid {
		s.fail("cell needs a grid, as in cell(S.board), not %s", Quote(l.Get(1)))
	}
	t := Range(1, grid.length)
	t.param.Form = grid.geometry
	return t
}

func (s *Store) optionalType(l *lua.LState) *Type {
	t := *s.needType("optional", l.Get(1))
	if !t.isScalar() {
		s.fail("optional needs a single value's type, not a container's")
	}
	t.optional, t.initial, t.param.Min = true, nothing, max(t.param.Min, nothing+1)
	return &t
}

func (s *Store) hiddenType(l *lua.LState) *Type {
	t := *s.needType("hidden", l.Get(1))
	t.hidden = true
	return &t
}

func (s *Store) privateType(l *lua.LState) *Type {
	t := *s.needType("private", l.Get(1))
	t.private, t.needsSeat, s.Private = true, true, true
	return &t
}
