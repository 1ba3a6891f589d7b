package kernel

// SortCells puts cells in rising order.
func SortCells(cells []int32) {
	gap := 1
	for gap*9 < len(cells) {
		gap = gap*3 + 1
	}
	for ; gap > 0; gap /= 3 {
		for i := gap; i < len(cells); i++ {
			cell, place := cells[i], i
			for ; place >= gap && cells[place-gap] > cell; place -= gap {
				cells[place] = cells[place-gap]
			}
			cells[place] = cell
		}
	}
}

// SortScratch is the length of the scratch space that Sort needs.
const SortScratch = 64

// Sort orders items 1 to n with a median-of-three quicksort that compares in the same sequence as
// Lua 5.1's. The sort is not stable, so no other leaves ties in the same order. It returns false
// if the order contradicts itself, and may then have compared an item just outside the list.
func Sort(n int, pending []int64, less func(i, j int) bool, swap func(i, j int)) bool {
	low, high, waiting := 1, n, 0
	for {
		if low < high && arrangeThree(low, high, less, swap) {
			split := partition(low, high, less, swap)
			if split == 0 {
				return false
			}
			// Taking the smaller side first bounds how many wait.
			if split-low < high-split {
				pending[waiting], pending[waiting+1], high = int64(split+1), int64(high), split-1
			} else {
				pending[waiting], pending[waiting+1], low = int64(low), int64(split-1), split+1
			}
			waiting += 2
			continue
		}
		if waiting == 0 {
			return true
		}
		waiting -= 2
		low, high = int(pending[waiting]), int(pending[waiting+1])
	}
}

// arrangeThree orders a range's ends and middle, and reports whether it has more items.
func arrangeThree(low, high int, less func(i, j int) bool, swap func(i, j int)) bool {
	if less(high, low) {
		swap(low, high)
	}
	if high-low == 1 {
		return false
	}
	middle := (low + high) / 2
	if less(middle, low) {
		swap(low, middle)
	} else if less(high, middle) {
		swap(middle, high)
	}
	return high-low > 2
}

// partition returns where the middle item ends up, or 0.
func partition(low, high int, less func(i, j int) bool, swap func(i, j int)) int {
	pivot := high - 1
	swap((low+high)/2, pivot)
	for i, j := low, pivot; ; swap(i, j) {
		for i++; less(i, pivot); i++ {
			if i > high {
				return 0
			}
		}
		for j--; less(pivot, j); j-- {
			if j < low {
				return 0
			}
		}
		if j < i {
			swap(pivot, i)
			return i
		}
	}
}
