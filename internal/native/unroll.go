package native

import "slices"

// A loop is unrolled if it has few trips and that takes little code.
const (
	mostUnrolledTrips = 64
	mostUnrolledSize  = 420
	// A short loop over constants, such as directions, may take more, as they then fold.
	mostFoldingTrips = 8
	mostFoldingSize  = 1600
	// A loop whose trips turn out to be few only as it is linked may take less.
	mostLateSize = 160
)

// unrolling says whether loops over constants get their extra room.
type unrolling bool

// unrolling gives that room only where the function stays small with it.
func (f *Func) unrolling() unrolling { return unrolling(true).size(f.finished()) <= 2*mostFoldingSize }

// Size returns the number of instructions that f has once its short loops are unrolled.
func (f *Func) Size() int { return f.unrolling().size(f.finished()) }

// size counts the instructions that cost something.
func (u unrolling) size(code []instruction) (size int) {
	for i := 0; i < len(code); i++ {
		switch code[i].op {
		case opLoop:
			end := i + loopLength(code[i:])
			copies, each := u.copies(code[i].x.add, code[i+1:end])
			size, i = size+max(copies, 1)*each, end
		case opAssume, opSpend, opLabel, opGet, opSet, opBase:
		default:
			size++
		}
	}
	return size
}

// unrollsLate takes only innermost loops, as size has counted those within them once.
func (u unrolling) unrollsLate(trips int64, body []instruction) bool {
	return trips <= 0 || trips <= mostUnrolledTrips && int(trips)*u.size(body) <= mostLateSize &&
		!slices.ContainsFunc(body, func(in instruction) bool { return in.op == opLoop })
}

// copies returns how often a loop's body is written out, or 0 if it stays a loop, and the size of one.
func (u unrolling) copies(trips int64, body []instruction) (copies, size int) {
	size, most := u.size(body), mostUnrolledSize
	if bool(u) && trips <= mostFoldingTrips && slices.ContainsFunc(body, func(in instruction) bool { return in.op == opLookUp }) {
		most = mostFoldingSize
	}
	if trips > mostUnrolledTrips || int(trips)*size > most {
		return 0, size
	}
	return int(trips), size
}
