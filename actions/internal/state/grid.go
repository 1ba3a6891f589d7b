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
		return orNil(kernel.Cell(g.columns, g.rows, r.needOffset(args.Get(2)), r.needOffset(args.Get(3))))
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
		return orNil(kernel.Step(g.columns, g.rows, r.needCell(args.Get(2)), r.needOffset(args.Get(3)), r.needOffset(args.Get(4))))
	},
	"distance": func(r *ref, args sandbox.Args) lua.LValue {
		return sandbox.Int(kernel.Distance(r.typ.geometry.columns, r.needCell(args.Get(2)), r.needCell(args.Get(3)), lua.LVAsBool(args.Get(4))))
	},
	"neighbours": (*ref).neighbours,
	"nearest":    (*ref).nearest,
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

func (r *ref) needOffset(value lua.LValue) int {
	return r.store.NeedWhole("a column, row or step", value, -farthestStep-1, farthestStep)
}

func (r *ref) neighbours(args sandbox.Args) lua.LValue {
	const most = 8
	g, cell := r.typ.geometry, r.needCell(args.Get(2))
	r.store.vm.Charge(most, tableBytes)
	cells := r.store.vm.L.CreateTable(most, 0)
	kernel.Neighbours(g.columns, g.rows, cell, lua.LVAsBool(args.Get(3)), func(cell int) { cells.Append(sandbox.Int(cell)) })
	return cells
}

// nearest returns the first cell in a direction that is not empty.
func (r *ref) nearest(args sandbox.Args) lua.LValue {
	cell, dx, dy, cells := r.needCell(args.Get(2)), r.needOffset(args.Get(3)), r.needOffset(args.Get(4)), r.scalars()
	if dx == 0 && dy == 0 {
		r.store.fail("nearest needs a direction, but both steps are 0")
	}
	found, _ := kernel.Beyond(cells, r.typ.geometry.columns, cell, dx, dy, r.typ.item.initial)
	return orNil(found)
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
	top := r.store.NeedWhole("the column", args.Get(2), 1, g.columns)
	if cells[top-1] != r.typ.item.initial {
		r.store.fail("column %d of %s is full", top, r.path())
	}
	cell := kernel.Landing(cells, g.columns, top, r.typ.item.initial)
	r.set(cell-1, args.Get(3))
	return sandbox.Int(cell)
}
