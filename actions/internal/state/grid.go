package state

import (
	"math"

	"github.com/turnrun/turnrun/actions/internal/sandbox"
	"github.com/turnrun/turnrun/internal/kernel"
	lua "github.com/yuin/gopher-lua"
)

// gridMethods that only ask about the shape also work while the script loads.
var gridMethods = map[string]method{
	"cell": func(r *ref, args sandbox.Args) lua.LValue {
		g := r.typ.geometry
		if _, named := args.Get(2).(lua.LString); named && args.Get(3) == lua.LNil {
			return sandbox.Int(r.needCell(args.Get(2)))
		}
		return orNil(kernel.Cell(g.columns, g.rows, r.needOffset("the column", args.Get(2)), r.needOffset("the row", args.Get(3))))
	},
	"column": func(r *ref, args sandbox.Args) lua.LValue {
		column, _ := kernel.Position(r.typ.geometry.columns, r.needCell(args.Get(2)))
		return sandbox.Int(column)
	},
	"row": func(r *ref, args sandbox.Args) lua.LValue {
		_, row := kernel.Position(r.typ.geometry.columns, r.needCell(args.Get(2)))
		return sandbox.Int(row)
	},
	"name": func(r *ref, args sandbox.Args) lua.LValue {
		return lua.LString(r.typ.geometry.Format(int32(r.needCell(args.Get(2)))))
	},
	"step": func(r *ref, args sandbox.Args) lua.LValue {
		g := r.typ.geometry
		return orNil(kernel.Step(g.columns, g.rows, r.needCell(args.Get(2)), r.needOffset("dx", args.Get(3)), r.needOffset("dy", args.Get(4))))
	},
	"distance": func(r *ref, args sandbox.Args) lua.LValue {
		return sandbox.Int(kernel.Distance(r.typ.geometry.columns, r.needCell(args.Get(2)), r.needCell(args.Get(3)), lua.LVAsBool(args.Get(4))))
	},
	"neighbours": (*ref).neighbours,
	"nearest": func(r *ref, args sandbox.Args) lua.LValue {
		_, _, found, _ := r.look(args)
		return orNil(found)
	},
	"ray": func(r *ref, args sandbox.Args) lua.LValue {
		cell, stride, _, between := r.look(args)
		cells := r.newList(between)
		for i := 1; i <= between; i++ {
			cells.Append(sandbox.Int(cell + i*stride))
		}
		return cells
	},
	"line": func(r *ref, args sandbox.Args) lua.LValue {
		cell := r.needCell(args.Get(2))
		return sandbox.Int(kernel.Line(r.scalars(), r.typ.geometry.columns, cell))
	},
	"has_line": (*ref).hasLine,
	"drop":     (*ref).drop,
	"offer_columns": func(r *ref, _ sandbox.Args) lua.LValue {
		r.offerEmpty(r.scalars()[:r.typ.geometry.columns])
		return nil
	},
}

func (r *ref) needCell(cell lua.LValue) int { return r.locate(cell) + 1 }

// farthestStep keeps the sum of two steps within 32 bits.
const farthestStep = math.MaxInt32 / 2

func (r *ref) needOffset(what string, value lua.LValue) int {
	if _, ok := Whole(value); !ok {
		r.store.fail("%s must be a whole number, not %s; write :cell(column, row) or :step(cell, dx, dy)", what, Quote(value))
	}
	return r.store.NeedWhole(what, value, -farthestStep-1, farthestStep)
}

func (r *ref) neighbours(args sandbox.Args) lua.LValue {
	const most = 8
	g, cell := r.typ.geometry, r.needCell(args.Get(2))
	r.store.vm.Charge(most, tableBytes)
	cells := r.store.vm.L.CreateTable(most, 0)
	kernel.Neighbours(g.columns, g.rows, cell, lua.LVAsBool(args.Get(3)), func(cell int) { cells.Append(sandbox.Int(cell)) })
	return cells
}

// look goes from a cell in a direction, over the empty cells between, to the first that is not empty, or 0.
// Cells on the way are a stride apart.
func (r *ref) look(args sandbox.Args) (cell, stride, found, between int) {
	cell = r.needCell(args.Get(2))
	dx, dy, cells, columns := r.needOffset("dx", args.Get(3)), r.needOffset("dy", args.Get(4)), r.scalars(), r.typ.geometry.columns
	if dx == 0 && dy == 0 {
		r.store.fail("a direction is needed, but both dx and dy are 0")
	}
	found, between = kernel.Beyond(cells, columns, cell, dx, dy, r.typ.item.initial)
	return cell, dy*columns + dx, found, between
}

func (r *ref) hasLine(args sandbox.Args) lua.LValue {
	g, cells, value := r.typ.geometry, r.scalars(), r.needItem(args.Get(2))
	length := r.store.needCount("the length of a line", args.Get(3))
	r.charge(len(cells) * min(length, max(g.columns, g.rows)))
	return lua.LBool(kernel.HasLine(cells, g.columns, value, length))
}

// drop lets a value fall down a column until it meets something, and returns its cell.
func (r *ref) drop(args sandbox.Args) lua.LValue {
	g, cells := r.typ.geometry, r.scalars()
	if g.labels == labelChess {
		r.store.fail("drop needs a grid whose first row is at the top, which labels = \"chess\" turns over")
	}
	top := r.store.NeedWhole("the column", args.Get(2), 1, g.columns)
	if cells[top-1] != r.typ.item.initial {
		r.store.fail("column %d of %s is full", top, r.path())
	}
	cell := kernel.Landing(cells, g.columns, top, r.typ.item.initial)
	r.set(cell-1, args.Get(3))
	return sandbox.Int(cell)
}
