package playtest

import (
	"math"
	"math/bits"
	"slices"

	"github.com/turnrun/turnrun/internal/parallel"
	"github.com/turnrun/turnrun/interpreter"
)

// ending is all that a tally takes from a match: its rotation, its length, whether it finished, and
// for each seat the bits of its score and then its moves by action.
type ending []int64

const atRotations, atLength, atFinished, atSeats = 0, 1, 2, 3

// seat takes an index from 0, and the number of kinds of move.
func (e ending) seat(i, kinds int) (score float64, moves []int64) {
	part := e[atSeats+i*(1+kinds):][:1+kinds]
	return math.Float64frombits(uint64(part[0])), part[1:]
}

// repeats stands before a tally. Short games, in which the cost of counting would show, end in few
// different ways; so it counts how often each recent ending comes, and tallies them in bulk.
type repeats struct {
	tally    *Tally
	seatings [][]int
	latest   ending
	// slots is a hash table without probing. Each has a count, and then an ending.
	slots []int64
	shift uint
}

func newRepeats(tally *Tally, lineup lineup) *repeats {
	const mostWords = 1 << 14
	size := atSeats + len(tally.Seats)*(1+len(tally.Actions))
	power := bits.Len(uint(mostWords / 2 / (1 + size)))
	r := &repeats{tally: tally, latest: parallel.Apart[int64](size), slots: parallel.Apart[int64]((1 + size) << power), shift: uint(64 - power)}
	for rotations := range lineup.period {
		r.seatings = append(r.seatings, lineup.seating(rotations))
	}
	return r
}

func (r *repeats) add(outcome *interpreter.Outcome, usage *interpreter.Usage, rotations int) {
	const goldenRatio = 0x9e3779b97f4a7c15
	e, scores := r.latest, outcome.Scores
	e[atRotations], e[atLength], e[atFinished] = int64(rotations), int64(outcome.Decisions), int64(len(scores))
	hash, at := uint64(outcome.Decisions)<<8+uint64(rotations), atSeats
	for i := range len(r.tally.Seats) {
		var score uint64
		if i < len(scores) {
			score = math.Float64bits(scores[i])
		}
		e[at], at, hash = int64(score), at+1, hash*goldenRatio+bits.RotateLeft64(score, 24)
		for _, uses := range usage.Moves(i + 1) {
			e[at], at, hash = uses, at+1, hash*9+uint64(uses)
		}
	}
	slot := r.slots[int(hash*goldenRatio>>r.shift)*(1+len(e)):][:1+len(e)]
	if !slices.Equal(ending(slot[1:]), e) {
		r.empty(slot)
		copy(slot[1:], e)
	}
	slot[0]++
}

func (r *repeats) empty(slot []int64) {
	if e := ending(slot[1:]); slot[0] > 0 {
		r.tally.add(e, r.seatings[e[atRotations]], slot[0])
		slot[0] = 0
	}
}

// flush brings the tally up to date.
func (r *repeats) flush() {
	for slot := range slices.Chunk(r.slots, 1+len(r.latest)) {
		r.empty(slot)
	}
}
