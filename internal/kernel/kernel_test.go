package kernel

import (
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestTheGeneratorIsTheStandardLibrarys(t *testing.T) {
	for seed := range uint64(50) {
		want := rand.NewPCG(seed*seed*seed<<40, 0)
		want.Seed(want.Uint64(), want.Uint64())
		high, low := Seed(seed * seed * seed << 40)
		for range 100 {
			var got uint64
			if high, low, got = Advance(high, low); got != want.Uint64() {
				t.Fatalf("seed number %d differs", seed)
			}
		}
	}
}

func TestNthBit(t *testing.T) {
	table, random := make([]int64, 1<<TabledBits), rand.New(rand.NewPCG(1, 0))
	for mask := range table {
		table[mask] = BitPlaces(uint64(mask))
	}
	for width := 1; width <= 64; width++ {
		for range 50 {
			mask := random.Uint64() >> (64 - width)
			for n, rest := 0, mask; rest != 0; n, rest = n+1, rest&(rest-1) {
				if got := NthBit(table, mask, n, width); got != bits.TrailingZeros64(rest) {
					t.Fatalf("bit %d of %b is not at %d", n, mask, got)
				}
			}
		}
	}
}

func TestLinesAgreeWithTryingEveryOne(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for range 3000 {
		columns, rows := 1+random.IntN(9), 1+random.IntN(9)
		cells := make([]int32, columns*rows)
		for i := range cells {
			cells[i] = random.Int32N(2)
		}
		through := make([]int, len(cells))
		for start := range cells {
			for _, way := range [][2]int{{1, 0}, {0, 1}, {1, 1}, {-1, 1}} {
				var line []int
				for x, y := start%columns, start/columns; x >= 0 && x < columns && y < rows && cells[y*columns+x] == cells[start]; x, y = x+way[0], y+way[1] {
					line = append(line, y*columns+x)
				}
				for _, i := range line {
					through[i] = max(through[i], len(line))
				}
			}
		}
		longest := 0
		for i, want := range through {
			if longest = max(longest, want*int(cells[i])); Line(cells, columns, i+1) != want {
				t.Fatalf("%v in %d columns: the line through %d has %d cells", cells, columns, i+1, want)
			}
		}
		if longest > 0 && !HasLine(cells, columns, 1, longest) || HasLine(cells, columns, 1, longest+1) {
			t.Fatalf("%v in %d columns: the longest line has %d cells", cells, columns, longest)
		}
	}
}

func TestSearchesAndSortsAgreeWithTheStandardLibrary(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for n := range 200 {
		cells, inserted, count := make([]int32, n), make([]int64, n), 0
		for i := range cells {
			cells[i] = random.Int32N(60)
			count = Insert(inserted, count, int64(cells[i]))
		}
		others := slices.DeleteFunc(slices.Clone(cells), func(cell int32) bool { return cell == 7 })
		if Find(cells, 7) != slices.Index(cells, 7) || Count(cells, 7) != n-len(others) {
			t.Errorf("searching %v", cells)
		}
		want := slices.Sorted(slices.Values(cells))
		if SortCells(cells); !slices.Equal(cells, want) {
			t.Errorf("sorted: %v", cells)
		}
		if !slices.EqualFunc(inserted[:count], slices.Compact(want), func(a int64, b int32) bool { return a == int64(b) }) {
			t.Errorf("inserted: %v", inserted[:count])
		}
	}
}
