// Package sketch summarises any number of values in bounded memory. A sketch depends only on the
// values that it was given, not on their order or on how they were split among merged sketches.
package sketch

import (
	"encoding/json"
	"errors"
	"math"
	"math/big"
)

const (
	// ExactValues is how many different numbers a sketch counts one by one. Past that it drops the
	// fewest low bits of each that leave no more than this many.
	ExactValues = 2048
	// Every float64 is a whole multiple of 2 to the power of -fractionBits.
	fractionBits = 1074

	recentBits = 9
	recentMost = 3 << recentBits / 4
)

// Numbers is a sketch of finite numbers. Its zero value is empty.
type Numbers struct {
	// recent is a hash table that spares the commonest values all arithmetic.
	recent [1 << recentBits]struct {
		bits  uint64
		count int64
	}
	recentValues int
	settled
	term, square, factor big.Int
}

type settled struct {
	Count    int64
	Min, Max float64
	// Sum and Squares are in fixed point, and so are never rounded.
	Sum, Squares big.Int
	// Counts are by a value's bits, with the lowest Dropped of them cleared.
	Counts  map[uint64]int64
	Dropped uint
}

// Add counts a value some number of times.
func (n *Numbers) Add(value float64, times int64) {
	if times == 0 {
		return
	}
	const goldenRatio = 0x9e3779b97f4a7c15
	bits := math.Float64bits(value)
	for i := (bits ^ bits>>32) * goldenRatio >> (64 - recentBits); ; i++ {
		slot := &n.recent[i%(1<<recentBits)]
		if slot.count == 0 {
			slot.bits, slot.count = bits, times
			if n.recentValues++; n.recentValues == recentMost {
				n.settle()
			}
			return
		}
		if slot.bits == bits {
			slot.count += times
			return
		}
	}
}

func (n *Numbers) settle() {
	for _, slot := range &n.recent {
		if slot.count > 0 {
			n.absorb(math.Float64frombits(slot.bits), slot.count)
		}
	}
	clear(n.recent[:])
	n.recentValues = 0
}

func (n *Numbers) absorb(value float64, times int64) {
	if value == 0 {
		value = 0 // Not -0.
	}
	n.extend(value, value, times)
	const mantissaBits, smallestExponent = 53, 53 - fractionBits
	_, exponent := math.Frexp(value)
	exponent = max(exponent, smallestExponent)
	mantissa, shift := int64(math.Ldexp(value, mantissaBits-exponent)), uint(exponent-smallestExponent)
	n.term.Mul(n.factor.SetInt64(mantissa), n.square.SetInt64(times))
	n.square.Mul(&n.term, &n.factor)
	n.Sum.Add(&n.Sum, n.term.Lsh(&n.term, shift))
	n.Squares.Add(&n.Squares, n.square.Lsh(&n.square, 2*shift))
	n.count(math.Float64bits(value), times)
}

func (n *Numbers) extend(low, high float64, count int64) {
	if n.Count == 0 {
		n.Min, n.Max, n.Counts = low, high, map[uint64]int64{}
	}
	n.Min, n.Max, n.Count = min(n.Min, low), max(n.Max, high), n.Count+count
}

func (n *Numbers) count(bits uint64, times int64) {
	n.Counts[bits>>n.Dropped<<n.Dropped] += times
	for len(n.Counts) > ExactValues {
		n.drop(n.Dropped + 1)
	}
}

func (n *Numbers) drop(bits uint) {
	coarser := make(map[uint64]int64, len(n.Counts))
	for value, times := range n.Counts {
		coarser[value>>bits<<bits] += times
	}
	n.Counts, n.Dropped = coarser, bits
}

// Merge adds all the values of another sketch.
func (n *Numbers) Merge(other *Numbers) {
	if other.settle(); other.Count == 0 {
		return
	}
	n.extend(other.Min, other.Max, other.Count)
	n.Sum.Add(&n.Sum, &other.Sum)
	n.Squares.Add(&n.Squares, &other.Squares)
	if other.Dropped > n.Dropped {
		n.drop(other.Dropped)
	}
	for bits, times := range other.Counts {
		n.count(bits, times)
	}
}

func (n *Numbers) MarshalJSON() ([]byte, error) {
	n.settle()
	return json.Marshal(&n.settled)
}

func (n *Numbers) UnmarshalJSON(data []byte) error {
	*n = Numbers{}
	if err := json.Unmarshal(data, &n.settled); err != nil {
		return err
	}
	var total int64
	for _, times := range n.Counts {
		total += times
	}
	if total != n.Count || total < int64(len(n.Counts)) || n.Min > n.Max {
		return errors.New("its counts do not add up")
	}
	return nil
}
