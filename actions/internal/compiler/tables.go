package compiler

import (
	"math"
	"slices"

	"github.com/turnrun/turnrun/actions/internal/sandbox"
	"github.com/turnrun/turnrun/internal/kernel"
	"github.com/turnrun/turnrun/internal/native"
	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// heap is where hooks make their tables and closures. It starts afresh with each hook.
var heap = native.Heap

const (
	firstHeapWord = native.HeapStart / 8
	// firstCapacity is the room that a new list has.
	firstCapacity = 8
	// looseGap takes the place of the sandbox's gap where no script can tell.
	looseGap = 1024
)

// Bounds on what the sandbox charges, in bytes.
const (
	tableBytes = 96 + 3*336
	itemBytes  = 80
	keyBytes   = 400
)

func (c *Unit) resetHeap() { c.Store(heap, native.Int(kernel.HeapTop), native.Int(firstFreeWord)) }

// allocate returns the first of some new words of the heap.
func (c *Unit) allocate(words int) native.Value {
	c.learn(&c.allocates)
	at := c.Kernel(kernel.Allocate, heap.Holding(firstHeapWord, heapWords), words)[0]
	return c.Assume(at, firstHeapWord, heapWords)
}

// Scratch returns cells that last until the hook ends.
func (c *Unit) Scratch(cells int) native.Slice {
	return c.Sub(heap, c.allocate((cells+1)/2), native.Int((cells+1)/2)).AsCells(cells)
}

// table is one that a hook has made.
type table struct {
	*class
	at native.Value
}

// tableOf returns a value that can only be a table, for a use that a light list does not allow.
func (c *Unit) tableOf(v Value) table {
	return table{c.weighPart(v.typ[0]).class.root(), v.code.Plus(-tableTag)}
}

// header reads a word of a table's header.
func (c *Unit) header(t table, word int64) native.Value {
	c.learn(&t.listed)
	return c.Load(heap.Holding(0, heapWords), t.at.Plus(word))
}

func (t table) fieldAt(i int) native.Value {
	return t.at.Plus(int64(i + kernel.HeaderWords*kernel.Flag(t.listed)))
}

// NewTable makes an empty table. The key tells it from others that the same node of the tree makes.
func (c *Unit) NewTable(key any) Value { return c.newList(c.payForTable(key), 0) }

// payForTable returns the class of the table that the present node makes.
func (c *Unit) payForTable(key any) *class {
	k := c.classAt(c.frame.node, key)
	c.Charge(2, tableBytes+k.root().fieldWords()*keyBytes)
	return k
}

func (c *Unit) classAt(node ast.PositionHolder, key any) *class {
	k, _ := fact[class](c, [2]any{node, key})
	return k
}

func (k *class) fieldWords() int { return len(k.names) * kernel.Flag(!k.keyed) }

func tableType(k *class) Type {
	return Type{{kind: kindTable, lo: tableTag + firstHeapWord, hi: tableTag + heapWords, class: k}}
}

func (c *Unit) makeTable(k *class, items int) Value {
	t, words, capacity := table{class: k.root()}, 0, max(items, firstCapacity)
	fields := t.fieldWords()
	if t.listed {
		words = kernel.HeaderWords + capacity
	}
	t.at = c.allocate(max(words+fields, 1))
	for i := range fields {
		c.Store(heap, t.fieldAt(i), Nil.code)
	}
	for word, v := range []native.Value{kernel.Capacity: native.Int(capacity), kernel.Items: t.fieldAt(fields), kernel.Hashed: native.Int(0)} {
		if t.listed {
			c.Store(heap, t.at.Plus(int64(word)), v)
		}
	}
	return c.typed(t.at.Plus(tableTag), tableType(t.class))
}

func (c *Unit) constructor(e *ast.TableExpr) Value {
	k := c.payForTable(nil)
	k.root().heavy = k.root().heavy || len(e.Fields) >= bufferWords || slices.ContainsFunc(e.Fields, func(f *ast.Field) bool { return f.Key != nil })
	v := c.newList(k, len(e.Fields))
	items, before := ListOf(), 0
	for i, field := range e.Fields {
		switch {
		case field.Key != nil:
			pair := c.operands(field.Key, field.Value)
			c.Assign(v, pair[0], pair[1])
		case i == len(e.Fields)-1:
			last := c.values([]ast.Expr{field.Value}, allValues)
			items, before = List{append(items.Values, last.Values...), last.Count.Plus(int64(len(items.Values)))}, c.frame.syntax.ItemsBefore(field.Value)
		default:
			items = ListOf(append(items.Values, c.expression(field.Value))...)
		}
	}
	if !c.Live() || len(items.Values) == 0 {
		return v
	}
	count := len(items.Values)
	c.Charge(count, count*itemBytes)
	if n, fixed := c.Known(items.Count); fixed && int(n) == count && !slices.ContainsFunc(items.Values, func(item Value) bool { return !c.lightAppend(v, item) }) {
		return v
	}
	t := c.tableOf(v)
	if c.learn(&t.listed); count > len(e.Fields) || hasComputedKeys(e) {
		c.callHelper("Extend", 0, kernel.Extend, t.at, items.Count.Plus(int64(before)))
	} else {
		c.Store(heap, t.at.Plus(kernel.Length), items.Count)
	}
	first := c.header(t, kernel.Items).Plus(int64(before))
	for i, item := range items.Values {
		c.If(native.Less(native.Int(i), items.Count), func() { c.Store(heap, first.Plus(int64(i)), c.into(&t.root().items, item)) })
	}
	if _, fixed := c.Known(items.Count); !fixed || items.Values[count-1].typ.has(kindNil) || before > 0 {
		c.callHelper("Trim", 0, kernel.Trim, t.at)
	}
	return v
}

// hasComputedKeys reports whether a constructor could give its table whole numbers as keys.
func hasComputedKeys(e *ast.TableExpr) bool {
	for _, field := range e.Fields {
		if _, named := field.Key.(*ast.StringExpr); field.Key != nil && !named {
			return true
		}
	}
	return false
}

// callHelper calls a kernel of the heap that is too long to be written in place.
func (c *Unit) callHelper(name string, results int, function any, args ...native.Value) []native.Value {
	f := c.program.helpers[name]
	if f == nil {
		f = &native.Func{Params: len(args), Results: results, OnlyHeap: true}
		c.program.helpers[name] = c.program.Memory.Define(f, func(b *native.Builder, params []native.Value) {
			b.Spend(sandbox.Cost(sandbox.MaxGap, keyBytes+sandbox.MaxGap*itemBytes) * kernel.Flag(results == 0))
			all := []any{heap}
			for _, param := range params {
				all = append(all, param)
			}
			b.Return(b.Kernel(function, all...)...)
		})
	}
	return c.Call(f, args...)
}

// fieldOf returns the number of the field that a key names, or -1 if it is one of the other keys.
func (c *Unit) fieldOf(t table, key Value) int {
	if name, ok := c.ConstantOf(key).(lua.LString); ok && !t.keyed {
		return c.field(t.class, string(name))
	}
	if c.learn(&t.listed); key.typ.has(kindString) {
		c.learn(&t.keyed)
	}
	return -1
}

// asKey turns a float into the whole number that it must be.
func (c *Unit) asKey(key Value) Value {
	if !key.typ.has(kindFloat) {
		return key
	}
	return c.cases(key, func(key Value, p part) Value {
		if p.kind == kindFloat {
			return c.Int(c.Whole(key, -largestWhole, largestWhole))
		}
		return key
	})
}

// itemAt returns where a key's value lies in the list part, having jumped away if it is not there.
func (c *Unit) itemAt(t table, key native.Value, elsewhere native.Label) native.Value {
	c.JumpIf(native.Between(key, 1, heapWords).Not(), elsewhere)
	c.JumpIf(native.Less(c.header(t, kernel.Length), key), elsewhere)
	return c.Do(native.Add, c.header(t, kernel.Items), key).Plus(-1)
}

func (c *Unit) get(t table, key Value) Value {
	if i := c.fieldOf(t, key); i >= 0 {
		return c.typed(c.Load(heap, t.fieldAt(i)), c.typeOf(t.fields[i]).orNil())
	}
	key = c.asKey(key)
	found, elsewhere := c.NewMerge(), c.NewLabel()
	found.Add(c.Load(heap, c.itemAt(t, key.code, elsewhere)))
	c.Bind(elsewhere)
	c.If(native.Holds(c.header(t, kernel.Hashed)), func() { found.Add(c.callHelper("LookUp", 1, kernel.LookUp, t.at, key.code)...) })
	found.Add(Nil.code)
	return c.typed(found.Done(1)[0], c.typeOf(&t.items).orNil())
}

func (c *Unit) set(t table, key, v Value) {
	if i := c.fieldOf(t, key); i >= 0 {
		c.Store(heap, t.fieldAt(i), c.into(t.fields[i], v))
		return
	}
	key = c.restrict(c.asKey(key), math.MinInt64, falseCode)
	k, code := c.into(&t.keys, key), c.into(&t.root().items, v)
	slow, beyond, done := c.NewLabel(), c.NewLabel(), c.NewLabel()
	c.JumpIf(IsNil(v), slow)
	c.Store(heap, c.itemAt(t, k, beyond), code)
	c.Jump(done)

	c.Bind(beyond)
	length := c.header(t, kernel.Length)
	c.JumpIf(native.Differ(k, length.Plus(1)), slow)
	c.JumpIf(native.Equal(length, c.header(t, kernel.Capacity)), slow)
	c.JumpIf(native.Holds(c.header(t, kernel.Hashed)), slow)
	c.Store(heap, c.Do(native.Add, c.header(t, kernel.Items), length), code)
	c.Store(heap, t.at.Plus(kernel.Length), length.Plus(1))
	c.Jump(done)

	c.Bind(slow)
	gap := looseGap
	if t.measured {
		gap = sandbox.MaxGap
	}
	c.callHelper("Put", 0, kernel.Put, t.at, k, code, native.Int(gap))
	if c.Bind(done); t.measured {
		c.Charge(0, itemBytes)
	} else {
		c.Charge(0, keyBytes) // The sandbox may have it among the other keys.
	}
}

// Append adds item number i, from 0, to a new table that has i. A nil takes up its place, until [Unit.Trim].
func (c *Unit) Append(list Value, i native.Value, item Value) {
	if !c.Live() || c.lightAppend(list, item) {
		return
	}
	t := c.tableOf(list)
	c.If(native.Equal(i, c.header(t, kernel.Capacity)), func() { c.callHelper("Extend", 0, kernel.Extend, t.at, i.Plus(1)) })
	c.Store(heap, c.Do(native.Add, c.header(t, kernel.Items), i), c.into(&t.items, item))
	c.Store(heap, t.at.Plus(kernel.Length), i.Plus(1))
}

// Trim ends the appending to a table.
func (c *Unit) Trim(list Value) {
	if c.Live() && lightOf(list) == nil && c.typeOf(&c.tableOf(list).items).has(kindNil) {
		c.callHelper("Trim", 0, kernel.Trim, c.tableOf(list).at)
	}
}

func (c *Unit) tableLen(t table) native.Value {
	c.learn(&t.measured)
	return c.header(t, kernel.Length)
}
