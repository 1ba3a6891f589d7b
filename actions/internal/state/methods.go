package state

import (
	"maps"
	"math"
	"slices"

	"github.com/turnrun/turnrun/actions/internal/sandbox"
	"github.com/turnrun/turnrun/internal/kernel"
	lua "github.com/yuin/gopher-lua"
)

// method is a container's helper. Its own arguments begin at number 2; nil is no result.
type method func(r *ref, args sandbox.Args) lua.LValue

func (s *Store) bindMethods() {
	for k := range s.methods {
		s.methods[k] = map[string]lua.LValue{}
	}
	for name, m := range enumMethods {
		s.methods[kindEnum][name] = s.vm.NewPrimitive(s.bindEnumMethod(name, m))
	}
	for k, own := range map[kind]map[string]method{kindArray: nil, kindPerSeat: nil, kindList: listMethods, kindGrid: gridMethods} {
		for _, methods := range []map[string]method{sequenceMethods, own} {
			for name, m := range methods {
				s.methods[k][name] = s.vm.NewPrimitive(s.bindMethod(k, name, m))
			}
		}
	}
}

func (s *Store) bindMethod(k kind, name string, m method) func(sandbox.Args) lua.LValue {
	takesNone := len(parameters[name]) == 0
	return func(args sandbox.Args) lua.LValue {
		r := asRef(args.Get(1))
		if r == nil || r.typ.kind != k {
			s.fail("%s", needsColon(name))
		}
		// Elsewhere a further value may be the second result of a call, which Lua lets fall.
		if takesNone && args.Get(2) != lua.LNil {
			s.fail("%s", tooManyArguments(name))
		}
		return m(r, args)
	}
}

func (s *Store) methodNames(k kind) []string { return slices.Sorted(maps.Keys(s.methods[k])) }

// scalars returns the cells of a container of single values, for reading.
func (r *ref) scalars() []int32 {
	item := r.typ.item
	if !item.isScalar() {
		r.store.fail("this helper works on single values, but the items of %s are containers", r.path())
	}
	length, first := r.length(), r.offset+r.typ.itemOffset(0)
	r.charge(length)
	if r.owner != 0 || item.hidden || item.private {
		// The first and last item between them show whether there is one owner or several.
		r.cells(r.slot(0).owner)
		r.cells(r.slot(r.typ.length - 1).owner)
	}
	return r.cells(0)[first:][:length]
}

// needItem returns the cell for a value that the container's items could have.
func (r *ref) needItem(value lua.LValue) int32 {
	cell, ok := r.typ.item.FromLua(value)
	if !ok {
		r.store.fail("an item of %s %s", r.path(), r.typ.item.Refusal(value))
	}
	return cell
}

// find returns the number, from 0, of the first item with a value, or -1.
func (r *ref) find(value lua.LValue) int {
	cells := r.scalars()
	if _, isNumber := value.(lua.LNumber); isNumber && r.typ.item.kind == kindNumber {
		// Looking for a number out of range is a fair question; a misspelt name is a mistake.
		if _, ok := r.typ.item.FromLua(value); !ok {
			return -1
		}
	}
	return kernel.Find(cells, r.needItem(value))
}

// orNil turns the 0 that stands for no cell or item into nil.
func orNil(n int) lua.LValue {
	if n == 0 {
		return lua.LNil
	}
	return sandbox.Int(n)
}

// sequenceMethods are those of arrays, per_seat, grids and lists alike.
var sequenceMethods = map[string]method{
	"has":  func(r *ref, args sandbox.Args) lua.LValue { return lua.LBool(r.find(args.Get(2)) >= 0) },
	"find": func(r *ref, args sandbox.Args) lua.LValue { return orNil(r.find(args.Get(2)) + 1) },
	"find_all": func(r *ref, args sandbox.Args) lua.LValue {
		first, cells := r.find(args.Get(2)), r.scalars()
		found := r.newList(len(cells))
		for i := first; first >= 0 && i < len(cells); i++ {
			if cells[i] == cells[first] {
				found.Append(sandbox.Int(i + 1))
			}
		}
		return found
	},
	"count": func(r *ref, args sandbox.Args) lua.LValue {
		first := r.find(args.Get(2))
		if first < 0 {
			return sandbox.Int(0)
		}
		cells := r.scalars()[first:]
		return sandbox.Int(kernel.Count(cells, cells[0]))
	},
	"sum": func(r *ref, _ sandbox.Args) lua.LValue { return lua.LNumber(kernel.Sum(r.numbers())) },
	"max": func(r *ref, _ sandbox.Args) lua.LValue { return r.extreme(kernel.Greatest) },
	"min": func(r *ref, _ sandbox.Args) lua.LValue { return r.extreme(kernel.Least) },
	"full": func(r *ref, _ sandbox.Args) lua.LValue {
		if r.typ.kind == kindList {
			return lua.LBool(r.length() == r.typ.length)
		}
		return lua.LBool(!slices.Contains(r.scalars(), r.typ.item.initial))
	},
	"fill": func(r *ref, args sandbox.Args) lua.LValue {
		r.store.vm.Charge(r.length(), 0)
		for i := range r.length() {
			r.set(i, args.Get(2))
		}
		return nil
	},
	"reset": func(r *ref, _ sandbox.Args) lua.LValue {
		r.charge(r.typ.size)
		r.typ.reset(r.writable()[r.offset:])
		return nil
	},
	"copy": func(r *ref, _ sandbox.Args) lua.LValue { return r.store.Detach(r.handle) },
	"sort": func(r *ref, _ sandbox.Args) lua.LValue {
		r.writable()
		r.store.vm.Charge(4*r.length(), 0)
		slices.Sort(r.scalars())
		return nil
	},
	"reverse": func(r *ref, _ sandbox.Args) lua.LValue {
		r.writable()
		kernel.Reverse(r.scalars())
		return nil
	},
	"shuffle": (*ref).shuffle,
	"offer_each": func(r *ref, _ sandbox.Args) lua.LValue {
		r.store.Offer(r.typ.item, r.scalars())
		return nil
	},
	"offer_empty": func(r *ref, _ sandbox.Args) lua.LValue {
		r.offerEmpty(r.scalars())
		return nil
	},
}

// newList returns a table for a helper's result, and pays for so many numbers in it.
func (r *ref) newList(most int) *lua.LTable {
	r.store.vm.Charge(most, listBytes(most))
	return r.store.vm.L.CreateTable(0, 0)
}

func listBytes(numbers int) int { return tableBytes + 32*numbers }

func (r *ref) numbers() []int32 {
	if r.typ.item.kind != kindNumber || r.typ.item.optional {
		r.store.fail("this helper works on numbers, which the items of %s are not", r.path())
	}
	return r.scalars()
}

func (r *ref) extreme(pick func([]int32) int32) lua.LValue {
	if cells := r.numbers(); len(cells) > 0 {
		return sandbox.Int(int(pick(cells)))
	}
	return lua.LNil
}

var anyIndex = Range(1, math.MaxInt32)

// offerEmpty offers the index of each cell that still has its starting value.
func (r *ref) offerEmpty(cells []int32) {
	r.store.scratch = slices.Grow(r.store.scratch[:0], len(cells))[:len(cells)]
	empty, n, initial := r.store.scratch, 0, r.typ.item.initial
	for i, cell := range cells {
		// Written so that it compiles without a branch, which a board's contents would make unpredictable.
		if empty[n] = int32(i + 1); cell == initial {
			n++
		}
	}
	r.store.Offer(anyIndex, empty[:n])
}

// DrawBytes is what a draw is charged, as the match keeps it for the record.
const DrawBytes = 32

func (r *ref) shuffle(sandbox.Args) lua.LValue {
	cells, size := r.writable()[r.offset+r.typ.itemOffset(0):], r.typ.item.size
	r.store.vm.Charge(r.length()*size, r.length()*DrawBytes)
	err := r.store.Context.Shuffle(r.length(), func(i, j int) { kernel.SwapItems(cells, size, i, j) })
	if err != nil {
		r.store.fail("%v", err)
	}
	return nil
}
