package interpreter

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// before is told of each instruction that is about to run.
func (t *Trace) before(s *strand) {
	t.follow(s, func(r *tracer) {
		switch e := r.in.element; r.in.op {
		case opAsk:
			if r.reach(e); e.hasSeats() {
				r.remark(NoteAsk, e)
			}
		case opAct:
			r.reach(e)
			r.admitted = nil
			r.unveil(e)
		case opFirst, opRepeat, opOptional:
			r.reach(e)
		case opGuard, opFirstSeat, opNextSeat:
			// An act stays open from seat to seat, but a turn is entered by each.
			if e.hasSeats() {
				r.reach(e)
			} else {
				r.reach(e.parent)
			}
		case opSeats:
			if e.kind == kindRound {
				r.reach(e)
			} else if !r.isOpen(e) {
				r.reach(e.parent)
			}
		case opTest, opSeal:
			r.reach(e.parent)
		case opFork:
			r.reach(e.parent)
			r.fork(e)
		case opEnd:
			r.reach(nil)
		}
	})
}

// after is told whether an instruction will jump, and whose secrets the latest hook read.
func (t *Trace) after(s *strand, jump bool, secrets int) {
	t.follow(s, func(r *tracer) {
		switch e := r.in.element; r.in.op {
		case opGuard:
			r.hide(e, secrets, r.in.guard.String()+readsSecret)
			if jump {
				r.remark(NoteSkip, e, r.in.guard.verdict(false))
			} else {
				r.admitted = append(r.admitted, r.in.guard)
			}
		case opRepeat:
			r.repeat(e, jump)
		case opTest:
			r.test(e, jump, secrets)
		case opSeats:
			r.seats(e, secrets)
		case opNextSeat:
			if s.cells[r.in.list] == 0 {
				r.remark(NoteSkip, e, noSeatsInRound)
			}
		case opOptional:
			if jump {
				r.optional(e)
			}
		}
	})
}

// decided is told of a seat's act, or of a pass if there is none, before that is performed.
func (t *Trace) decided(s *strand, chosen int32) {
	t.follow(s, func(r *tracer) {
		if e := r.in.element; chosen != none {
			e = t.match.game.acts[chosen].element
			r.reach(e)
			r.unveil(e)
		} else if !e.hasSeats() {
			r.reach(e) // A match that was copied from an untraced one has nothing open.
			r.open[e.depth].ending = "the seat passed"
		}
	})
}

const (
	readsSecret    = " reads a secret"
	noSeatsInRound = "its round has no seats"
)

func (g guard) String() string {
	if g.want {
		return fmt.Sprintf("if=%q", g.element.ifTest)
	}
	return fmt.Sprintf("unless=%q", g.element.unlessTest)
}

func (g guard) verdict(passes bool) string { return fmt.Sprintf("%s is %t", g, passes == g.want) }

func (r *tracer) repeat(e *element, again bool) {
	if !again {
		r.endFrom(e.depth, fmt.Sprintf("maxOccurs=\"%d\" is reached", e.max))
		return
	}
	r.open[e.depth].repetition++
	r.note(NoteRepeat, r.open[e.depth], "")
}

func (r *tracer) test(e *element, ends bool, secrets int) {
	if r.strand.repetition(r.in) < r.in.min {
		r.remark(NoteSkip, e, fmt.Sprintf("not asked until repetition %d of %s", r.in.min, e.target))
		return
	}
	if r.in.hook != none {
		r.hide(e, secrets, "it"+readsSecret)
	}
	if r.remark(NoteTest, e, strconv.FormatBool(ends)); !ends {
		return
	}
	depth := 0
	if e.target != nil {
		depth = e.target.depth
	}
	r.endFrom(depth, fmt.Sprintf("ended by %s on line %d", e, e.at.Line))
}

func (r *tracer) seats(e *element, secrets int) {
	by, seats := fmt.Sprintf("by=%q", e.by), r.strand.seatList(r.in)
	if r.in.hook == none {
		secrets = 0
	}
	r.hide(e, secrets, by+readsSecret)
	switch {
	case len(seats) > 0 || e.kind == kindRound:
		r.reach(e)
		if r.open[e.depth].secrets = secrets; e.by != "" {
			r.remark(NoteSeats, e, by+" lists "+describeSeats(seats))
		}
	case r.isOpen(e):
		r.endFrom(e.depth, by+" lists "+describeSeats(seats))
	default:
		r.remark(NoteSkip, e, by+" lists "+describeSeats(seats))
	}
}

func describeSeats(seats []int32) string {
	numbers := make([]string, len(seats))
	for i, seat := range seats {
		numbers[i] = strconv.Itoa(int(seat))
	}
	switch len(seats) {
	case 0:
		return "no seat"
	case 1:
		return "seat " + numbers[0]
	}
	return "seats " + strings.Join(numbers, ", ")
}

// optional follows an optional repetition of an act with seats, which one seat or none has made.
func (r *tracer) optional(e *element) {
	if last := r.match.game.code[r.strand.pc-1]; last.op == opJump && last.element == e {
		r.endFrom(e.depth, "no seat acted")
	} else {
		r.remark(NoteSeats, e, "this seat has acted, so no later one is asked")
	}
}

func (r *tracer) fork(e *element) {
	seats := slices.Sorted(slices.Values(r.strand.seatList(r.in)))
	if len(seats) == 0 {
		r.remark(NoteSkip, e, noSeatsInRound)
		return
	}
	r.remark(NoteSeats, e, "played unseen by "+describeSeats(seats))
	for _, seat := range seats {
		owner := bothOwners(r.veil, int(seat))
		*r.match.trail.own(int(seat)) = path{slices.Clone(r.open), owner, owner}
	}
}

// listing is what a trace has been told while the moves of a decision are listed.
type listing struct {
	refusals []guard
	secrets  int
}

func (t *Trace) refused(g guard) {
	if t != nil {
		t.listing.refusals = append(t.listing.refusals, g)
	}
}

func (t *Trace) listingRead(secrets int) {
	if t != nil {
		t.listing.secrets = bothOwners(t.listing.secrets, secrets)
	}
}

// listed notes what a decision does not offer. A secret among the moves does not steer the flow, so
// it veils only these notes.
func (t *Trace) listed(s *strand) {
	t.follow(s, func(r *tracer) {
		defer func(veil int) { r.veil, r.listing = veil, listing{} }(r.veil)
		if r.in.element.kind == kindChoice {
			r.hide(r.in.element, r.listing.secrets, "what is on offer depends on a secret")
		} else {
			r.veil = bothOwners(r.veil, r.listing.secrets)
		}
		barred := map[*element]bool{}
		for _, g := range r.listing.refusals {
			if !barred[g.element] {
				r.remark(NoteSkip, g.element, "not on offer, as "+g.verdict(false))
			}
			barred[g.element] = true
		}
		offers := s.offers
		for _, index := range r.in.acts {
			act := &t.match.game.acts[index]
			explained := len(offers) > 0 && offers[0].act == index
			if explained {
				offers = offers[1:]
			}
			for a := act.approach; a.below(r.in.element); a = a.outer {
				explained = explained || barred[a.element]
			}
			if !explained {
				r.remark(NoteSkip, act.element, "not on offer, as it has no legal move")
			}
		}
	})
}
