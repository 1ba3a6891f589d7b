package compiler

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"

	"github.com/turnrun/turnrun/internal/kernel"
	"github.com/turnrun/turnrun/internal/native"
)

// Every value is a 64-bit code. A number is a plain integer or a float's bits, as its type says.
// All else lies among the NaNs that no processor makes, above every number, with nil and false on top.
const (
	tableTag   int64 = (0x7ff9 + iota) << 48 // and the table's word in the heap
	closureTag                               // and its site << 32, and the word of its variables
	placeTag                                 // and its layout << 32, and its offset
	objectTag                                // and its number among the frozen values
	stringTag                                // and its number among the strings
	failedCode                               // in a tabulation, where the operation is an error

	lastNumber       = tableTag - 1
	nilCode    int64 = kernel.Nil
	falseCode        = nilCode - 1
	trueCode         = nilCode - 2

	// largestWhole bounds the integers, far enough within a float's 53 bits that both kinds of
	// arithmetic give the same answers.
	largestWhole int64 = 1 << 50
	heapWords          = native.HeapEnd / 8
)

type kind uint8

// The kinds of value, in the order of their codes.
const (
	kindWhole kind = iota
	kindFloat
	kindTable   // made by a hook
	kindClosure // likewise
	kindPlace   // a container in the state
	kindObject  // a table, function or userdata made by loading
	kindString
	// kindForeign never occurs. It marks what a function on the sandbox returns, which may be a
	// table that compiled code cannot use.
	kindForeign
	kindBool
	kindNil
)

// part is the values of one kind that a type allows: some of the codes from lo to hi.
type part struct {
	kind   kind
	lo, hi int64
	// members lists the codes of objects and strings, in order. It is nil for any string at all.
	members []int64
	// longest bounds a string's bytes.
	longest int
	class   *class
	// light is set if the table is that light list.
	light *lightList
}

// Type is the values that an expression may have, as parts in the order of their codes. It is immutable.
type Type []part

// longestMade bounds the strings made at run time, so that comparing them has a known cost.
const longestMade = 4096

// Types for the results of a [Routine].
var (
	nothing   = part{kind: kindNil, lo: nilCode, hi: nilCode}
	anyBool   = part{kind: kindBool, lo: trueCode, hi: falseCode}
	anyFloat  = part{kind: kindFloat, lo: math.MinInt64, hi: lastNumber}
	AnyText   = Type{anyString(longestMade)}
	AnyInt32  = Type{wholes(math.MinInt32, math.MaxInt32)}
	AnyScalar = Type{anyFloat, anyString(longestMade), anyBool, nothing}
	anyResult = Type{anyFloat, anyString(longestMade), {kind: kindForeign, lo: failedCode, hi: failedCode}, anyBool, nothing}
)

func wholes(lo, hi int64) part { return part{kind: kindWhole, lo: lo, hi: hi} }

func anyString(longest int) part {
	return part{kind: kindString, lo: stringTag, hi: failedCode - 1, longest: longest}
}

func (p part) isNumber() bool { return p.kind <= kindFloat }

// family is the same for two parts that a type cannot hold separately.
func (p part) family() int64 {
	switch {
	case p.isNumber():
		return 0
	case p.kind == kindClosure || p.kind == kindPlace:
		return p.lo &^ math.MaxUint32
	}
	return p.lo&^(1<<48-1) + int64(p.kind)
}

// count returns how many values the part has, if it is a list of constants.
func (p part) count() (n int64, finite bool) {
	if p.kind == kindWhole || p.kind >= kindBool {
		return p.hi - p.lo + 1, true
	}
	return int64(len(p.members)), p.members != nil
}

func (p part) code(i int64) int64 {
	if p.members != nil {
		return p.members[i]
	}
	return p.lo + i
}

// appendTo appends bytes that tell a part's codes from any others.
func (p part) appendTo(key []byte) []byte {
	key = binary.AppendVarint(binary.AppendVarint(binary.AppendVarint(key, p.lo), p.hi), int64(len(p.members)))
	for i := 1; i < len(p.members) && int64(len(p.members)) <= p.hi-p.lo; i++ {
		key = binary.AppendVarint(key, p.members[i]-p.members[i-1])
	}
	return key
}

// within returns the part without the codes outside two bounds.
func (p part) within(lo, hi int64) (_ part, remains bool) {
	if lo <= p.lo && p.hi <= hi {
		return p, true
	}
	if p.lo, p.hi = max(p.lo, lo), min(p.hi, hi); p.lo > p.hi || p.members == nil {
		return p, p.lo <= p.hi
	}
	first, _ := slices.BinarySearch(p.members, p.lo)
	last, found := slices.BinarySearch(p.members, p.hi)
	if p.members = p.members[first : last+kernel.Flag(found)]; len(p.members) == 0 {
		return p, false
	}
	p.lo, p.hi = p.members[0], p.members[len(p.members)-1]
	return p, true
}

func (t Type) within(lo, hi int64) (narrowed Type) {
	if len(t) == 0 || lo <= t[0].lo && t[len(t)-1].hi <= hi {
		return t
	}
	for _, p := range t {
		if p, remains := p.within(lo, hi); remains {
			narrowed = append(narrowed, p)
		}
	}
	return narrowed
}

func (t Type) has(k kind) bool {
	return slices.ContainsFunc(t, func(p part) bool { return p.kind == k })
}

// only reports whether all values are of one kind.
func (t Type) only(k kind) bool { return len(t) == 1 && t[0].kind == k }

func (t Type) orNil() Type {
	if t.has(kindNil) {
		return t
	}
	return append(slices.Clip(t), nothing)
}

func (t Type) withoutNil() Type { return t.within(math.MinInt64, falseCode) }

func (t Type) equals(u Type) bool {
	return slices.EqualFunc(t, u, func(p, q part) bool {
		return p.kind == q.kind && p.lo == q.lo && p.hi == q.hi && len(p.members) == len(q.members) && p.longest == q.longest
	})
}

// join returns the type of the values of both. Tables that meet in it come to share a class.
func (in *inference) join(t, u Type) Type {
	if len(t) == 0 {
		return u
	}
	joined := slices.Clone(t)
	for _, p := range u {
		i, found := slices.BinarySearchFunc(joined, p, func(p, q part) int { return cmp.Compare(p.family(), q.family()) })
		if found {
			joined[i] = in.joinParts(joined[i], p)
		} else {
			joined = slices.Insert(joined, i, p)
		}
	}
	return joined
}

func (in *inference) joinParts(p, q part) part {
	switch {
	case p.kind == kindFloat || q.kind == kindFloat:
		return anyFloat
	case p.kind == kindTable:
		if p.light != q.light {
			p, q = in.weighPart(p), in.weighPart(q)
		}
		in.unite(p.class, q.class)
	case p.members == nil || q.members == nil:
		p.members = nil
	default:
		p.members = union(p.members, q.members)
	}
	p.lo, p.hi, p.longest = min(p.lo, q.lo), max(p.hi, q.hi), max(p.longest, q.longest)
	return p
}

func union(a, b []int64) []int64 {
	if len(a) == len(b) && &a[0] == &b[0] {
		return a
	}
	if len(a) < len(b) {
		a, b = b, a
	}
	// The shorter list often adds nothing, or one code.
	var both []int64
	copied := 0
	for _, code := range b {
		if i, found := slices.BinarySearch(a, code); !found {
			both, copied = append(append(both, a[copied:i]...), code), i
		}
	}
	if both == nil {
		return a
	}
	return append(both, a[copied:]...)
}
