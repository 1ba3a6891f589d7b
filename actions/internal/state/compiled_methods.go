package state

import (
	"math"

	"github.com/turnrun/turnrun/actions/internal/compiler"
	"github.com/turnrun/turnrun/internal/kernel"
	"github.com/turnrun/turnrun/internal/native"
	"github.com/turnrun/turnrun/interpreter"
	lua "github.com/yuin/gopher-lua"
)

// receiver is a container whose helper is being compiled. Its own arguments begin at number 2.
type receiver struct {
	layout
	*compiler.Unit
	at   native.Value
	args compiler.Call
}

// compiledMethod is a method in compiled code. One with no result returns none.
type compiledMethod func(r receiver) compiler.List

func (k *Compiled) method(of kind, name string) compiler.Intrinsic {
	if of == kindEnum {
		return func(c *compiler.Unit, call compiler.Call) compiler.List {
			answer := c.Pure(c.Library(call, compiler.AnyScalar), call.Get(1), call.Get(2))
			if t := AsType(c.ConstantOf(call.Get(1))); t != nil && t.enum != nil && len(answer.Values) > 0 {
				answer.Values[0] = answer.Values[0].Of(t.enum.originOf(name))
			}
			return answer
		}
	}
	write := compiledMethods[name]
	return func(c *compiler.Unit, call compiler.Call) compiler.List {
		count := int64(len(parameters[name]))
		if fewest, most := c.Range(call.Count); fewest > 1+count {
			c.Mistaken(name, tooManyArguments(name))
		} else if most == 0 || call.Get(1).IsScalar() {
			c.Mistaken(name, needsColon(name))
		}
		if count == 0 {
			c.Require(compiler.IsNil(call.Get(2)))
		}
		return c.OnPlace(call.Get(1), func(l compiler.Layout, at native.Value) compiler.List {
			if l.(layout).kind != of {
				return compiler.ListOf(c.Fail())
			}
			return write(receiver{l.(layout), c, at, call})
		})
	}
}

func valued(write func(receiver) compiler.Value) compiledMethod {
	return func(r receiver) compiler.List { return compiler.ListOf(write(r)) }
}

func acting(write func(receiver)) compiledMethod {
	return func(r receiver) compiler.List {
		write(r)
		return compiler.ListOf()
	}
}

var compiledMethods = map[string]compiledMethod{
	"has": valued(func(r receiver) compiler.Value {
		cells := r.scalars()
		return r.Bool(r.contains(cells, r.sought()))
	}),
	"find": valued(func(r receiver) compiler.Value { return r.orNil(r.find().Plus(1)) }),
	"find_all": valued(func(r receiver) compiler.Value {
		cells, found, count := r.scalars(), r.newList(r.length), r.VarOf(native.Int(0))
		r.scalars()
		sought := r.sought()
		r.Count(cells.Len, func(i native.Value, _ native.Label) {
			r.If(native.Equal(r.Load(cells, i), sought), func() {
				n := r.Assume(r.Get(count), 0, int64(r.length))
				r.Append(found, n, r.Int(i.Plus(1)))
				r.Set(count, n.Plus(1))
			})
		})
		return found
	}),
	"count": valued(func(r receiver) compiler.Value {
		cells := r.scalars()
		r.scalars()
		return r.bounded(r.Kernel(kernel.Count, cells, r.sought())[0], 0, r.length)
	}),
	"sum": valued(func(r receiver) compiler.Value {
		lo, hi := r.length*int(min(r.item.param.Min, 0)), r.length*int(max(r.item.param.Max, 0))
		return r.bounded(r.Kernel(kernel.Sum, r.numbers())[0], lo, hi)
	}),
	"max": valued(func(r receiver) compiler.Value { return r.extreme(kernel.Greatest) }),
	"min": valued(func(r receiver) compiler.Value { return r.extreme(kernel.Least) }),
	"full": valued(func(r receiver) compiler.Value {
		if r.kind == kindList {
			return r.Bool(native.Equal(r.len(), native.Int(r.length)))
		}
		return r.Bool(r.contains(r.scalars(), native.Int(r.item.initial)).Not())
	}),
	"fill": acting(func(r receiver) {
		r.Count(r.len(), func(i native.Value, _ native.Label) {
			r.of(r.item).put(r.Unit, r.itemAt(r.Unit, r.at, i), r.of(r.item).cellsOf(r.Unit, r.args.Get(2)))
		})
	}),
	"reset": acting(func(r receiver) { r.reset(r.Unit, r.own()) }),
	"copy":  valued(func(r receiver) compiler.Value { return r.CopyOut(r.Unit, r.at) }),
	"sort": acting(func(r receiver) {
		writable(r.Unit)
		r.Charge(4*r.length, 0)
		r.Kernel(kernel.SortCells, r.scalars())
	}),
	"reverse": acting(func(r receiver) {
		writable(r.Unit)
		r.Kernel(kernel.Reverse, r.scalars())
	}),
	"shuffle": acting(receiver.shuffle),
	"offer_each": acting(func(r receiver) {
		cells := r.scalars()
		r.Offers.Begin(r.Unit, r.length)
		r.Count(cells.Len, func(i native.Value, _ native.Label) { r.Offers.Offer(r.Unit, r.item.ValueOf(r.Unit, r.Load(cells, i))) })
	}),
	"offer_empty": acting(func(r receiver) { r.offerEmpty(r.scalars()) }),

	"add":    acting(func(r receiver) { r.insert(r.len(), r.args.Get(2)) }),
	"insert": acting(func(r receiver) { r.insert(index(r.Unit, r.args.Get(2), r.len().Plus(1)), r.args.Get(3)) }),
	"last": valued(func(r receiver) compiler.Value {
		return r.Either(native.Holds(r.len()), func() compiler.Value {
			return r.of(r.item).get(r.Unit, r.itemAt(r.Unit, r.at, r.len().Plus(-1)))
		}, func() compiler.Value { return compiler.Nil })
	}),
	"draw": valued(receiver.draw),
	"deal": acting(receiver.deal),
	"remove": acting(func(r receiver) {
		i := r.find()
		r.Require(native.AtMost(native.Int(0), i))
		r.removeAt(i)
	}),
	"remove_at": valued(func(r receiver) compiler.Value { return r.take(index(r.Unit, r.args.Get(2), r.len())) }),
	"clear": acting(func(r receiver) {
		r.empty(r.Unit, r.own(), r.Load(r.Cells.Holding(0, int64(r.length)), r.at))
	}),

	"cell": valued(func(r receiver) compiler.Value {
		if _, named := r.ConstantOf(r.args.Get(2)).(lua.LString); named {
			r.Require(compiler.IsNil(r.args.Get(3)))
			return r.Int(r.cell(2))
		}
		return r.orNil(r.Kernel(kernel.Cell, r.geometry.columns, r.geometry.rows, r.offset(2), r.offset(3))[0])
	}),
	"column": valued(func(r receiver) compiler.Value {
		return r.Int(r.Kernel(kernel.Position, r.geometry.columns, r.cell(2))[0])
	}),
	"row": valued(func(r receiver) compiler.Value {
		return r.Int(r.Kernel(kernel.Position, r.geometry.columns, r.cell(2))[1])
	}),
	"name": valued(func(r receiver) compiler.Value {
		g := r.geometry
		return r.Pure(compiler.Conversion(g, compiler.AnyText, func(args []lua.LValue) lua.LValue {
			return lua.LString(g.Format(int32(args[0].(lua.LNumber))))
		}), r.Int(r.cell(2))).Get(1)
	}),
	"step": valued(func(r receiver) compiler.Value {
		return r.orNil(r.Kernel(kernel.Step, r.geometry.columns, r.geometry.rows, r.cell(2), r.offset(3), r.offset(4))[0])
	}),
	"distance": valued(func(r receiver) compiler.Value {
		g := r.geometry
		return r.bounded(r.Kernel(kernel.Distance, g.columns, r.cell(2), r.cell(3), r.Flag(compiler.Truthy(r.args.Get(4))))[0], 0, g.columns+g.rows-2)
	}),
	"neighbours": valued(func(r receiver) compiler.Value {
		cell, cells, count := r.cell(2), r.NewTable(nil), r.VarOf(native.Int(0))
		r.Kernel(kernel.Neighbours, r.geometry.columns, r.geometry.rows, cell, r.Flag(compiler.Truthy(r.args.Get(3))), native.Callback(func(cell ...native.Value) []native.Value {
			n := r.Assume(r.Get(count), 0, 8)
			r.Append(cells, n, r.bounded(cell[0], 1, r.length))
			r.Set(count, n.Plus(1))
			return nil
		}))
		return cells
	}),
	"nearest": valued(func(r receiver) compiler.Value {
		_, _, found, _ := r.look()
		return r.orNil(found)
	}),
	"ray": valued(func(r receiver) compiler.Value {
		cell, stride, _, between := r.look()
		longest := max(r.geometry.columns, r.geometry.rows)
		cells := r.newList(longest)
		r.Count(r.Assume(between, 0, int64(longest)), func(i native.Value, _ native.Label) {
			r.Append(cells, i, r.bounded(r.Do(native.Add, cell, r.Do(native.Mul, i.Plus(1), stride)), 1, r.length))
		})
		return cells
	}),
	"line": valued(func(r receiver) compiler.Value {
		cell, g := r.cell(2), r.geometry
		return r.bounded(r.Kernel(kernel.Line, r.scalars(), g.columns, cell)[0], 1, max(g.columns, g.rows))
	}),
	"has_line": valued(func(r receiver) compiler.Value {
		cells, g := r.scalars(), r.geometry
		value, length := r.item.CellOf(r.Unit, r.args.Get(2)), r.Whole(r.args.Get(3), 1, interpreter.MaxStateCells)
		_, longest := r.Range(length)
		r.Charge(r.length*min(int(longest), max(g.columns, g.rows))/4, 0)
		return r.Bool(native.Holds(r.Kernel(kernel.HasLine, cells, g.columns, value, length)[0]))
	}),
	"drop": valued(func(r receiver) compiler.Value {
		if r.geometry.labels == labelChess {
			return r.Fail()
		}
		cells, top := r.scalars(), r.Whole(r.args.Get(2), 1, int64(r.geometry.columns))
		r.Require(native.Equal(r.Load(cells, top.Plus(-1)), native.Int(r.item.initial)))
		cell := r.bounded(r.Kernel(kernel.Landing, cells, r.geometry.columns, top, int(r.item.initial))[0], 1, r.length)
		r.StoreAt(r.Unit, r.at, cell, r.args.Get(3))
		return cell
	}),
	"offer_columns": acting(func(r receiver) { r.offerEmpty(r.Sub(r.scalars(), native.Int(0), native.Int(r.geometry.columns))) }),
}

func (r receiver) len() native.Value { return r.LenAt(r.Unit, r.at) }

// own returns all the container's cells, for changing.
func (r receiver) own() native.Slice {
	writable(r.Unit)
	return r.Sub(r.Cells, r.at, native.Int(r.size))
}

func (r receiver) bounded(n native.Value, lo, hi int) compiler.Value {
	return r.Int(r.Assume(n, int64(lo), int64(hi)))
}

func (r receiver) orNil(n native.Value) compiler.Value {
	return r.Either(native.Holds(r.Assume(n, 0, int64(r.length))), func() compiler.Value { return r.Int(n) }, func() compiler.Value { return compiler.Nil })
}

func (r receiver) cell(arg int) native.Value {
	return r.Whole(r.numbered(r.Unit, r.args.Get(arg)), 1, int64(r.length))
}

// newList is ref.newList.
func (r receiver) newList(most int) compiler.Value {
	r.Charge(most, listBytes(most))
	return r.NewTable(nil)
}

// look is ref.look.
func (r receiver) look() (cell, stride, found, between native.Value) {
	cell = r.cell(2)
	dx, dy, cells, columns := r.offset(3), r.offset(4), r.scalars(), r.geometry.columns
	r.Require(native.Holds(r.Do(native.Or, dx, dy)))
	seen := r.Kernel(kernel.Beyond, cells, columns, cell, dx, dy, int(r.item.initial))
	return cell, r.Do(native.Add, r.Do(native.Mul, dy, native.Int(columns)), dx), seen[0], seen[1]
}

func (r receiver) offset(arg int) native.Value {
	return r.Whole(r.args.Get(arg), -farthestStep-1, farthestStep)
}

// scalars is ref.scalars.
func (r receiver) scalars() native.Slice {
	if !r.item.isScalar() {
		r.Bail()
		return r.Cells
	}
	length, first := r.len(), r.at.Plus(int64(r.itemOffset(0)))
	r.Charge(r.length/4, 0)
	r.read(r.Unit, first)
	r.read(r.Unit, first.Plus(int64(r.length-1)))
	return r.item.holding(r.Sub(r.Cells, first, length))
}

func (r receiver) numbers() native.Slice {
	if r.item.kind != kindNumber || r.item.optional {
		r.Bail()
	}
	return r.scalars()
}

// sought returns the cell to look for. A number out of range is simply not found.
func (r receiver) sought() native.Value {
	v := r.args.Get(2)
	if r.item.kind != kindNumber {
		return r.item.CellOf(r.Unit, v)
	}
	return r.Whole(r.Either(compiler.IsNumber(v), func() compiler.Value {
		return r.Int(r.Whole(v, nothing+int64(kernel.Flag(r.item.optional)), math.MaxInt32))
	}, func() compiler.Value { return r.Int(r.item.CellOf(r.Unit, v)) }), math.MinInt32, math.MaxInt32)
}

func (r receiver) find() native.Value {
	cells := r.scalars()
	return r.Kernel(kernel.Find, cells, r.sought())[0]
}

func (r receiver) contains(cells native.Slice, value native.Value) native.Cond {
	if _, most := r.Range(cells.Len); most <= 16 {
		return native.Holds(r.Kernel(kernel.Mask, cells, value)[0])
	}
	return native.AtMost(native.Int(0), r.Kernel(kernel.Find, cells, value)[0])
}

func (r receiver) extreme(pick func([]int32) int32) compiler.Value {
	cells := r.numbers()
	return r.Either(native.Holds(cells.Len), func() compiler.Value {
		return r.bounded(r.Kernel(pick, cells)[0], int(r.item.param.Min), int(r.item.param.Max))
	}, func() compiler.Value { return compiler.Nil })
}

func (r receiver) offerEmpty(cells native.Slice) {
	_, most := r.Range(cells.Len)
	r.Offers.Begin(r.Unit, int(most))
	if most <= kernel.MaskBits && r.Offers.OfferMask(r.Unit, r.Kernel(kernel.Mask, cells, int(r.item.initial))[0]) {
		return
	}
	r.Count(cells.Len, func(i native.Value, _ native.Label) {
		r.If(native.Equal(r.Load(cells, i), native.Int(r.item.initial)), func() { r.Offers.Offer(r.Unit, r.Int(i.Plus(1))) })
	})
}

func (r receiver) shuffle() {
	items := r.Sub(r.own(), native.Int(r.itemOffset(0)), native.Int(r.size))
	r.Charge(r.size, r.length*DrawBytes)
	r.Kernel(kernel.Shuffle, r.len(), native.Callback(func(sides ...native.Value) []native.Value {
		return []native.Value{r.Assume(r.Call(r.Draw, r.Assume(sides[0], 2, int64(r.length)), native.Int(0))[0], 1, int64(r.length))}
	}), native.Callback(func(pair ...native.Value) []native.Value {
		return r.Kernel(kernel.SwapItems, items, r.item.size, r.Assume(pair[0], 0, int64(r.length-1)), pair[1])
	}))
}

// itemsFrom returns the cells of items from one number, from 0, up to another.
func (r receiver) itemsFrom(first, end native.Value) native.Slice {
	count := r.Assume(r.Do(native.Sub, end, first), 0, int64(r.length))
	return r.Sub(r.own(), r.itemAt(r.Unit, native.Int(0), first), r.Do(native.Mul, count, native.Int(r.item.size)))
}

func (r receiver) insert(i native.Value, value compiler.Value) {
	length := r.len()
	r.Require(native.Less(length, native.Int(r.length)))
	write := r.of(r.item).cellsOf(r.Unit, value)
	r.Charge(r.size/4+4, 0)
	r.Kernel(kernel.ShiftUp, r.itemsFrom(i, length.Plus(1)), r.item.size)
	r.Store(r.Cells, r.at, length.Plus(1))
	r.of(r.item).put(r.Unit, r.itemAt(r.Unit, r.at, r.Assume(i, 0, int64(r.length-1))), write)
}

func (r receiver) draw() compiler.Value {
	r.Require(native.Holds(r.len()))
	return r.take(r.len().Plus(-1))
}

func (r receiver) take(i native.Value) compiler.Value {
	value := r.Detached(r.of(r.item).get(r.Unit, r.itemAt(r.Unit, r.at, i)))
	r.removeAt(i)
	return value
}

func (r receiver) removeAt(i native.Value) {
	length := r.Assume(r.len(), 1, int64(r.length))
	r.Charge(r.size/4+4, 0)
	r.Copy(r.itemsFrom(i, length), r.itemsFrom(i.Plus(1), length))
	r.of(r.item).reset(r.Unit, r.itemsFrom(length.Plus(-1), length))
	r.Store(r.Cells, r.at, length.Plus(-1))
}

func (r receiver) deal() {
	count := r.Whole(r.Either(compiler.IsNil(r.args.Get(3)), func() compiler.Value { return r.Int(native.Int(1)) }, func() compiler.Value {
		n := r.Whole(r.args.Get(3), 0, int64(r.length))
		r.Require(native.AtMost(n, r.len()))
		return r.Int(n)
	}), 0, int64(r.length))
	r.OnPlace(r.args.Get(2), func(l compiler.Layout, at native.Value) compiler.List {
		to := receiver{l.(layout), r.Unit, at, r.args}
		if to.kind != kindList {
			return compiler.ListOf(r.Fail())
		}
		r.Count(count, func(native.Value, native.Label) {
			card := r.draw()
			to.insert(to.len(), card)
		})
		return compiler.ListOf()
	})
}
