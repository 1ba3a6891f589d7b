package native

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/turnrun/turnrun/internal/kernel"
)

// Memory is the plan of the memory that each instance of a module gets: the fuel, a heap, and then
// whatever is reserved.
type Memory struct {
	// static is the initial contents from the heap's end on.
	static []byte
}

// ownership says which variable owns a slice, if one does.
type ownership struct {
	owner Var
	owned bool
}

// The heap's bounds, in bytes. Its use is left to the code.
const (
	fuelAt    = 8
	HeapStart = 64
	HeapEnd   = 2 << 20
)

// Clone returns a plan that can grow on its own.
func (m *Memory) Clone() *Memory { return &Memory{slices.Clip(m.static)} }

// Size returns the bytes reserved so far.
func (m *Memory) Size() int { return len(m.static) }

// Slice is a row of whole numbers in memory, of 4 or 8 bytes each.
type Slice struct {
	At, Len Value
	size    uint8
	// items bounds the numbers, and bytes where they lie.
	items, bytes span
	constant     bool
	ownership
}

// Heap is all the heap's words, numbered from address 0.
var Heap = Slice{Len: Int(HeapEnd / 8), size: 8, items: anything, bytes: span{HeapStart, HeapEnd - 1}}

// AsCells returns n numbers of 32 bits in the place of a slice.
func (s Slice) AsCells(n int) Slice {
	return Slice{At: s.At, Len: Int(n), size: 4, items: int32s, bytes: s.bytes}
}

// Holding returns the slice with a promise about its numbers.
func (s Slice) Holding(lo, hi int64) Slice {
	s.items = span{lo, hi}
	return s
}

// OwnedBy returns the slice with a promise: while its numbers matter, they are reached only in this
// function, through slices with the same owner. If no such load is needed, neither are the stores.
func (s Slice) OwnedBy(owner Var) Slice {
	s.ownership = ownership{owner, true}
	return s
}

// reserve leaves room after the numbers, so that a vector that reads past their end does not wait
// for a store to something else.
func (m *Memory) reserve(n int, size uint8, items span) Slice {
	at, bytes := int64(HeapEnd+len(m.static)), n*int(size)
	m.static = append(m.static, make([]byte, (bytes+12+7)&^7)...)
	return Slice{At: Int(at), Len: Int(n), size: size, items: items, bytes: span{at, at + int64(bytes) - 1}}
}

// Words reserves n numbers of 64 bits, which start as 0.
func (m *Memory) Words(n int) Slice { return m.reserve(n, 8, anything) }

// Cells reserves n numbers of 32 bits, which start as 0.
func (m *Memory) Cells(n int) Slice { return m.reserve(n, 4, int32s) }

// Constants reserves numbers that never change.
func Constants[N int32 | int64](m *Memory, numbers []N) Slice {
	data, _ := binary.Append(nil, binary.LittleEndian, numbers) // It fails only for other types.
	s := m.reserve(len(numbers), uint8(binary.Size(N(0))), anything)
	s.constant = true
	copy(m.static[s.At.add-HeapEnd:], data)
	if len(numbers) > 0 {
		s.items = span{int64(slices.Min(numbers)), int64(slices.Max(numbers))}
	}
	return s
}

// Sub returns n numbers of a slice, from number i on.
func (b *Builder) Sub(s Slice, i, n Value) Slice {
	s.At, s.Len = b.address(s, i), n
	s.bytes = s.bytes.meet(b.span(s.At).plus(span{0, max(min(b.span(n).hi, math.MaxInt32), 1)*int64(s.size) - 1}))
	return s
}

func (b *Builder) address(s Slice, i Value) Value {
	return b.Do(Add, s.At, b.Do(Mul, i, Int(int(s.size))))
}

// Load reads number i of a slice, from 0. It does not check i.
func (b *Builder) Load(s Slice, i Value) Value {
	if s.constant {
		return b.lookUp(b.address(s, i), s.size, s.items)
	}
	return b.load(b.address(s, i), s)
}

// Store writes number i of a slice, from 0. It does not check i.
func (b *Builder) Store(s Slice, i, v Value) { b.store(b.address(s, i), s, v) }

// Copy writes one slice over the start of another, going forwards.
func (b *Builder) Copy(to, from Slice) {
	b.Count(from.Len, func(i Value, _ Label) { b.Store(to, i, b.Load(from, i)) })
}

// matches is kernel.Mask, with vector instructions. It may read up to three cells past the most
// that the slice can have.
func (b *Builder) matches(cells Slice, v Value) Value {
	length := b.Assume(cells.Len, 0, kernel.MaskBits)
	_, most := b.Range(length)
	mask := b.match(cells.At, v, (most+3)/4, cells.bytes)
	if n, fixed := b.Known(length); fixed && n%4 == 0 {
		return mask
	}
	return b.Do(And, mask, b.Do(Shl, Int(1), length).Plus(-1))
}

func (b *Builder) match(address, v Value, groups int64, bytes span) Value {
	if groups == 0 {
		return Int(0)
	}
	masks := span{0, 1<<(4*groups) - 1}
	return b.produce(instruction{op: opMatch, x: b.based(address), y: b.settled(v), size: 4, span: span{0, groups}, bytes: bytes}, masks)
}

// cell is a place in memory whose value is at hand.
type cell struct {
	held
	address Value
	size    uint8
	bytes   span
	ownership
}

// rememberedCells bounds the search among them.
const rememberedCells = 64

func (b *Builder) remember(address Value, s Slice, v Value, bytes span) {
	if len(b.cells) == rememberedCells {
		b.cells = slices.Delete(b.cells, 0, rememberedCells/4)
	}
	b.cells = append(b.cells, cell{held{b.here, v}, address, s.size, bytes, s.ownership})
}

// forget drops what is known of some bytes.
func (b *Builder) forget(bytes span) {
	b.cells = slices.DeleteFunc(b.cells, func(c cell) bool { return c.bytes.overlaps(bytes) })
}

// changes returns the bytes that a call may change.
func (f *Func) changes() span {
	switch {
	case f.OnlyHeap:
		return span{0, HeapEnd - 1}
	case f.Pure, f == Pause:
		return span{1, 0}
	}
	return anything
}

// bytes returns what an access to part of a slice may touch.
func (b *Builder) bytes(address Value, size uint8, slice span) span {
	own := b.span(address).plus(span{0, int64(size) - 1})
	if address.reg == 0 {
		return own
	}
	return own.meet(slice)
}

// based returns an address as a base that is never negative and an offset that is not either.
// wazero checks bounds once for each base, so it pays to have few.
func (b *Builder) based(address Value) Value {
	if address = b.settled(address); address.reg == 0 {
		return address
	}
	base, offset := b.apart(address)
	if lo := b.span(base).lo; lo < 0 && lo > -HeapEnd {
		base, offset = base.Plus(-lo), offset+lo
	}
	if b.span(base).lo < 0 || offset < 0 || offset > math.MaxInt32 {
		base, offset = base.Plus(offset), 0
	}
	return b.compute(instruction{op: opBase, x: base}, b.span(base)).Plus(offset)
}

func (b *Builder) lookUp(address Value, size uint8, items span) Value {
	address = b.based(address)
	at := address.add - HeapEnd
	switch {
	case address.reg != 0:
		return b.compute(instruction{op: opLookUp, x: address, size: size, span: items}, items)
	case at < 0 || at+int64(size) > int64(len(b.memory.static)):
		b.Bail()
		return Value{}
	case size == 4:
		return Int(int32(binary.LittleEndian.Uint32(b.memory.static[at:])))
	}
	return Int(int64(binary.LittleEndian.Uint64(b.memory.static[at:])))
}

func (b *Builder) load(address Value, s Slice) Value {
	address, size, items := b.based(address), s.size, s.items
	for _, c := range slices.Backward(b.cells) {
		if c.address == address && c.size == size && c.ownership == s.ownership && c.in.dominates(b.here) {
			return b.Assume(c.value, items.lo, items.hi)
		}
	}
	if items.lo == items.hi || !b.Live() {
		return Int(items.lo)
	}
	bytes := b.bytes(address, size, s.bytes)
	v := b.produce(instruction{op: opLoad, x: address, size: size, span: items, bytes: bytes, owned: s.owned, variable: s.owner}, items)
	b.remember(address, s, v, bytes)
	return v
}

// store trusts that a value fits its place.
func (b *Builder) store(address Value, s Slice, v Value) {
	if address, v = b.based(address), b.settled(v); !b.Live() {
		return
	}
	size, bytes := s.size, b.bytes(address, s.size, s.bytes)
	b.emit(instruction{op: opStore, x: address, y: v, size: size, bytes: bytes, owned: s.owned, variable: s.owner})
	b.cells = slices.DeleteFunc(b.cells, func(c cell) bool {
		if c.ownership != s.ownership {
			return false
		} else if c.address.reg == address.reg {
			return c.address.add < address.add+int64(size) && address.add < c.address.add+int64(c.size)
		}
		return c.bytes.overlaps(bytes)
	})
	b.remember(address, s, v, bytes)
}
