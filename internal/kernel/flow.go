package kernel

import "math/bits"

// Unbounded is the most repetitions of an element that has no limit.
const Unbounded = 1<<31 - 1

// Repeat counts one more repetition in cells[counter], unless there have been the most.
func Repeat(cells []int32, counter int, fewest, most int32) bool {
	count := cells[counter]
	if most != Unbounded && count >= most {
		return false
	}
	// An unbounded count stops once past the fewest, so that equal positions have equal cells.
	cells[counter] = min(count+1, choose32(most == Unbounded, fewest+1, most))
	return true
}

func choose32(which bool, yes, no int32) int32 {
	if which {
		return yes
	}
	return no
}

// NextSeat puts the next seat of a list in cells[seat], unless the list is used up. The list is its
// length and then its seats, and cells[seat+1] counts those served.
func NextSeat(cells []int32, list, seat int) bool {
	served := cells[seat+1]
	if served == cells[list] {
		return false
	}
	cells[seat+1], cells[seat] = served+1, cells[list+1+int(served)]
	return true
}

// Clockwise fills a list with the seats from the one after a given seat, which may be 0.
func Clockwise(seats []int32, after, players int) {
	for i := range seats {
		seats[i] = int32(SeatAfter(after, i+1, players))
	}
}

// SeatAfter returns the seat so many steps clockwise from another. The steps may be negative.
func SeatAfter(seat, steps, players int) int { return (seat-1+steps%players+players)%players + 1 }

// Reverse turns a list round.
func Reverse(cells []int32) {
	for i := range len(cells) / 2 {
		cells[i], cells[len(cells)-1-i] = cells[len(cells)-1-i], cells[i]
	}
}

// HasRepeat reports whether a list holds some value twice.
func HasRepeat(cells []int32) bool {
	for i, cell := range cells {
		if Find(cells[:i], cell) >= 0 {
			return true
		}
	}
	return false
}

// JoinOwners returns whose secrets have been read, given whose had been and the owner of one more:
// nobody's (0), one seat's, or those of more (-1).
func JoinOwners(read, owner int) int {
	if read == 0 || read == owner {
		return owner
	}
	return -1
}

// CountDecision adds a decision with so many moves to counts by width. Those too wide for their
// own count also add to wide, which holds their total and their greatest width.
func CountDecision(widths, wide []int64, width int64) {
	last := int64(len(widths) - 1)
	if width < last {
		widths[width]++
		return
	}
	widths[last]++
	wide[0], wide[1] = wide[0]+width, max(wide[1], width)
}

// TabledBits is the widest mask that NthBit looks up.
const TabledBits = 10

// BitPlaces lists the places of a narrow mask's set bits, four bits to each.
func BitPlaces(mask uint64) int64 {
	places := int64(0)
	for n := 0; mask != 0; n++ {
		places |= int64(bits.TrailingZeros64(mask)) << (4 * n)
		mask &= mask - 1
	}
	return places
}

// NthBit returns the place of a mask's set bit number n, from 0. All lie below width. The table has
// BitPlaces for each mask of up to TabledBits.
func NthBit(table []int64, mask uint64, n, width int) int {
	// Halving takes no branch, which a random n would make unpredictable.
	place := 0
	for step := range 3 {
		if half := 32 >> step; width > max(half, TabledBits) {
			below := bits.OnesCount64(mask & (1<<half - 1))
			skip := -Flag(n >= below)
			n, mask, place = n-below&skip, mask>>(half&skip), place+half&skip
		}
	}
	return place + int(table[mask&(1<<TabledBits-1)]>>(4*n)&15)
}

// Insert adds a number to the first count of a sorted list unless it is there, and returns the new count.
func Insert(sorted []int64, count int, number int64) int {
	place := count
	for place > 0 && sorted[place-1] > number {
		place--
	}
	if place > 0 && sorted[place-1] == number {
		return count
	}
	for i := count; i > place; i-- {
		sorted[i] = sorted[i-1]
	}
	sorted[place] = number
	return count + 1
}

// Field returns so many bits of a key.
func Field(key int64, shift, width int) int64 { return key >> shift & (1<<width - 1) }
