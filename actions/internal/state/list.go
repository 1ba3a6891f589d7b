package state

import (
	"github.com/turnrun/turnrun/actions/internal/sandbox"
	lua "github.com/yuin/gopher-lua"
)

// listMethods are those of lists and decks. The top of a deck is the list's end.
var listMethods = map[string]method{
	"add": func(r *ref, args sandbox.Args) lua.LValue {
		r.add(args.Get(2))
		return nil
	},
	"insert": func(r *ref, args sandbox.Args) lua.LValue {
		r.insert(r.store.NeedWhole("the place to insert at", args.Get(2), 1, r.length()+1)-1, args.Get(3))
		return nil
	},
	"last": func(r *ref, _ sandbox.Args) lua.LValue { return sequenceRef{r}.Item(r.length()) },
	"draw": func(r *ref, _ sandbox.Args) lua.LValue { return r.draw() },
	"deal": func(r *ref, args sandbox.Args) lua.LValue {
		to, count := asRef(args.Get(2)), 1
		if to == nil || to.typ.kind != kindList {
			r.store.fail("deal needs a list of the state to deal to, not %s", Quote(args.Get(2)))
		}
		if args.Get(3) != lua.LNil {
			count = r.store.NeedWhole("the number to deal from "+r.path(), args.Get(3), 0, r.length())
		}
		for range count {
			to.add(r.draw())
		}
		return nil
	},
	"remove": func(r *ref, args sandbox.Args) lua.LValue {
		i := r.find(args.Get(2))
		if i < 0 {
			r.store.fail("%s does not hold %s", r.path(), Quote(args.Get(2)))
		}
		r.removeAt(i)
		return nil
	},
	"remove_at": func(r *ref, args sandbox.Args) lua.LValue { return r.take(r.locate(args.Get(2))) },
	"clear": func(r *ref, _ sandbox.Args) lua.LValue {
		r.empty()
		return nil
	},
}

func (r *ref) failFull() {
	r.store.fail("%s is full: it was declared to hold %d", r.path(), r.typ.length)
}

func (r *ref) add(value lua.LValue) { r.insert(r.length(), value) }

func (r *ref) insert(i int, value lua.LValue) {
	cells, length := r.writable()[r.offset:], r.length()
	if length == r.typ.length {
		r.failFull()
	}
	value = r.store.Detach(value)
	r.charge(8 + copy(cells[r.typ.itemOffset(i+1):], cells[r.typ.itemOffset(i):r.typ.itemOffset(length)]))
	cells[0]++
	r.put(i, value, true)
}

func (r *ref) draw() lua.LValue {
	if r.length() == 0 {
		r.store.fail("%s is empty, so there is nothing to draw", r.path())
	}
	return r.take(r.length() - 1)
}

func (r *ref) take(i int) lua.LValue {
	value := r.store.Detach(r.get(i))
	r.removeAt(i)
	return value
}

func (r *ref) removeAt(i int) {
	cells, length := r.writable()[r.offset:], r.length()
	r.charge(8 + copy(cells[r.typ.itemOffset(i):], cells[r.typ.itemOffset(i+1):r.typ.itemOffset(length)]))
	r.truncate(length - 1)
}

// truncate shortens a list. The cells that it frees are reset, so that equal lists have equal cells.
func (r *ref) truncate(length int) {
	cells := r.writable()[r.offset:]
	for i := length; i < int(cells[0]); i++ {
		r.typ.item.reset(cells[r.typ.itemOffset(i):])
	}
	cells[0] = int32(length)
}
