package compiler

import (
	"slices"

	"github.com/turnrun/turnrun/actions/internal/sandbox"
	"github.com/turnrun/turnrun/internal/kernel"
	"github.com/turnrun/turnrun/internal/native"
)

// A new table is first taken for a light list: one that is only appended to, popped and read by
// number, holds no nil, and is never stored anywhere. All uses of it are then in sight, so it needs
// no header and no address. Its length is a variable, and if nothing reads its items they are not
// even stored. Any other use makes its class heavy, and the next pass makes an ordinary table.
type lightList struct {
	*class
	// items is the word of the heap at which they begin.
	length, items native.Var
	// changes counts the places written so far that change its length.
	changes int
}

// Each light list begins in a buffer of its own, and these come first in the heap.
const (
	bufferWords   = 32
	mostBuffers   = 128
	firstFreeWord = firstHeapWord + mostBuffers*bufferWords
	// lightCode is the code of every light list, and of no other table.
	lightCode = tableTag + heapWords
)

// Fuel runs out before a list has as many items as the heap has words.
const _ = uint(heapWords - sandbox.Fuel/(itemBytes/2))

// canBeLight reports whether a table that is made here may be a light list.
func (c *Unit) canBeLight(k *class) bool {
	// Calls that are under way together would share a buffer.
	return !k.root().heavy && c.buffers < mostBuffers && (!c.inInstance || !c.recurs)
}

// newList makes an empty table, which is light if it can be.
func (c *Unit) newList(k *class, items int) Value {
	if !c.canBeLight(k) {
		return c.makeTable(k, items)
	}
	t := tableType(k.root())
	t[0].light = &lightList{k.root(), c.VarOf(native.Int(0)), c.VarOf(native.Int(firstHeapWord + c.buffers*bufferWords)), 0}
	c.buffers++
	return c.typed(native.Int(lightCode), t)
}

// lightOf returns nil unless a value can only be one light list.
func lightOf(v Value) *lightList {
	if len(v.typ) != 1 {
		return nil
	}
	return v.typ[0].light
}

// weigh notes that a type's tables cannot be light, and returns the type without them being so.
func (in *inference) weigh(t Type) Type {
	if i := slices.IndexFunc(t, func(p part) bool { return p.light != nil }); i >= 0 {
		t = slices.Clone(t)
		t[i] = in.weighPart(t[i])
	}
	return t
}

func (in *inference) weighPart(p part) part {
	if p.light != nil {
		p.light, p.class.root().heavy, in.stale = nil, true, true
	}
	return p
}

func (c *Unit) lightLen(l *lightList) native.Value { return c.Assume(c.Get(l.length), 0, heapWords) }

func (c *Unit) setLen(l *lightList, length native.Value) {
	l.changes++
	c.Set(l.length, length)
}

// lightLoop is Items for a list whose length the body leaves alone, so that it may be unrolled.
func (c *Unit) lightLoop(l *lightList, body func(i, v Value, done native.Label)) {
	before := l.changes
	c.Count(c.lightLen(l), func(i native.Value, done native.Label) {
		c.Spend(iteratorSteps)
		if v := c.lightLoad(l, i); c.Live() {
			body(c.Int(i.Plus(1)), v, done)
		}
	})
	if c.Spend(iteratorSteps); l.changes != before {
		c.learn(&l.root().changesInLoop)
	}
}

func (c *Unit) lightItems(l *lightList) native.Slice {
	return c.Sub(heap, c.Assume(c.Get(l.items), firstHeapWord, heapWords), native.Int(heapWords)).OwnedBy(l.items)
}

// lightItem returns item i, from 1, having jumped away if there is none.
func (c *Unit) lightItem(l *lightList, i native.Value, beyond native.Label) Value {
	c.JumpIf(native.Less(i, native.Int(1)), beyond)
	c.JumpIf(native.Less(c.lightLen(l), i), beyond)
	return c.lightLoad(l, i.Plus(-1))
}

func (c *Unit) lightLoad(l *lightList, i native.Value) Value {
	return c.typed(c.Load(c.lightItems(l), c.Assume(i, 0, heapWords)), c.typeOf(&l.root().items))
}

// lightGet is list[key].
func (c *Unit) lightGet(l *lightList, key native.Value) Value {
	m, beyond := c.NewJoin(), c.NewLabel()
	m.Add(c.lightItem(l, key, beyond))
	c.Bind(beyond)
	m.Add(Nil)
	return m.Done().Get(1)
}

// lightAppend adds an item, or reports that the list is not light or that the item may be nil.
func (c *Unit) lightAppend(list, item Value) bool {
	l := lightOf(list)
	if item = c.narrowed(item); l == nil || item.typ.has(kindNil) {
		return false
	}
	length, code := c.lightLen(l), c.into(&l.root().items, item)
	c.If(native.Equal(c.Do(native.And, length, native.Int(bufferWords-1)), native.Int(bufferWords-1)), func() {
		c.learn(&c.allocates)
		c.Set(l.items, c.Call(c.program.roomHelper(), c.Get(l.items), length)[0])
	})
	c.Store(c.lightItems(l), length, code)
	c.setLen(l, length.Plus(1))
	return true
}

// isEnd reports whether a key is known to be one past the length of a light list.
func (c *Unit) isEnd(list, key Value) bool {
	if lightOf(list) == nil || !key.typ.only(kindWhole) {
		return false
	}
	past, known := c.Known(c.Do(native.Sub, key.code, c.lightLen(lightOf(list))))
	return known && past == 1
}

// lightPop is table.remove with no place.
func (c *Unit) lightPop(l *lightList) List {
	m, length := c.NewJoin(), c.lightLen(l)
	c.If(native.Equal(length, native.Int(0)), func() { m.Add() })
	c.setLen(l, length.Plus(-1))
	m.Add(c.lightLoad(l, length.Plus(-1)))
	return m.Done()
}

// roomHelper takes where some items are and how many, and gives where they are with room for more
// than another buffer's worth. Outside the buffers, the word before the items has their capacity.
func (p *Program) roomHelper() *native.Func {
	if p.room == nil {
		p.room = p.Memory.Define(&native.Func{Params: 2, Results: 1, OnlyHeap: true, Pure: true}, func(b *native.Builder, params []native.Value) {
			words := heap.Holding(0, heapWords)
			items, length := b.Assume(params[0], firstHeapWord, heapWords), b.Assume(params[1], 0, heapWords)
			b.If(native.Less(native.Int(firstFreeWord), items), func() {
				b.If(native.Less(length.Plus(bufferWords), b.Load(words, items.Plus(-1))), func() { b.Return(items) })
			})
			capacity := b.Do(native.Mul, length.Plus(1), native.Int(4))
			moved := b.Kernel(kernel.Allocate, words, capacity.Plus(1))[0].Plus(1)
			b.Store(heap, moved.Plus(-1), capacity)
			b.Copy(b.Sub(heap, moved, length), b.Sub(heap, items, length))
			b.Return(moved)
		})
	}
	return p.room
}
