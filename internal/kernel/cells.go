package kernel

import "math/bits"

// Flag returns 1 for true and 0 for false, without a branch.
func Flag(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// stride is how many cells a search looks at in one go.
const stride = 16

// Find returns the number, from 0, of the first cell with a value, or -1.
func Find(cells []int32, value int32) int {
	for i := range (len(cells) + stride - 1) / stride {
		if found := Mask(cells[i*stride:][:min(len(cells)-i*stride, stride)], value); found != 0 {
			return i*stride + bits.TrailingZeros64(found)
		}
	}
	return -1
}

// Count returns how many cells have a value.
func Count(cells []int32, value int32) int {
	n := 0
	for i := range (len(cells) + stride - 1) / stride {
		n += bits.OnesCount64(Mask(cells[i*stride:][:min(len(cells)-i*stride, stride)], value))
	}
	return n
}

// MaskBits is the most cells that a mask can stand for.
const MaskBits = 60

// Mask has bit i set where cell i has a value. Compiled code has vector instructions for it.
func Mask(cells []int32, value int32) uint64 {
	mask := uint64(0)
	for i, cell := range cells {
		mask |= uint64(Flag(cell == value)) << i
	}
	return mask
}

// Sum adds cells up.
func Sum(cells []int32) int64 {
	sum := int64(0)
	for _, cell := range cells {
		sum += int64(cell)
	}
	return sum
}

// Greatest returns the greatest of one or more cells.
func Greatest(cells []int32) int32 {
	greatest := cells[0]
	for _, cell := range cells {
		greatest = max(greatest, cell)
	}
	return greatest
}

// Least returns the least of one or more cells.
func Least(cells []int32) int32 {
	least := cells[0]
	for _, cell := range cells {
		least = min(least, cell)
	}
	return least
}

// SwapItems exchanges items i and j of so many cells each.
func SwapItems(cells []int32, size, i, j int) {
	for k := range size {
		cells[i*size+k], cells[j*size+k] = cells[j*size+k], cells[i*size+k]
	}
}

// ShiftUp moves all cells but the last few up by that many places.
func ShiftUp(cells []int32, places int) {
	for i := len(cells) - 1; i >= places; i-- {
		cells[i] = cells[i-places]
	}
}
