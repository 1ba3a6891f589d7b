package interpreter

import "github.com/turnrun/turnrun/internal/kernel"

// Usage counts what the matches of one goroutine do; see [Start.Usage] and [Playout.Usage].
type Usage struct {
	// kinds is the number of actions, and one for the pass.
	kinds int
	// These may lie in the memory of compiled code.
	moves, widths, wide, reached []int64
	// counted is how many of the decisions to come are in widths already.
	counted int64
}

// Widths is the number of legal moves below which [Branching] counts decisions separately.
const Widths = 64

// Branching describes how many legal moves the decisions had.
type Branching struct {
	// Decisions counts those with 0, 1, … moves. The last counts all with [Widths] or more.
	Decisions [Widths + 1]int64
	// Moves is the number of legal moves in all decisions together, and Widest in the largest.
	Moves, Widest int64
}

// Reach says how far the flow got with an element. Reaches of several runs combine with max.
type Reach uint8

const (
	arrivedAt Reach = 1 + iota
	// tookEffect is an act that was performed, or a test that ended something.
	tookEffect
)

// NewUsage returns empty counts.
func (g *Game) NewUsage() *Usage {
	moves, widths, wide, reached := usageParts(g, func(n int) []int64 { return make([]int64, n) })
	return &Usage{kinds: len(g.rules.Actions) + 1, moves: moves, widths: widths, wide: wide, reached: reached}
}

func usageParts[T any](g *Game, reserve func(n int) T) (moves, widths, wide, reached T) {
	return reserve(g.rules.Players * (len(g.rules.Actions) + 1)), reserve(Widths + 1), reserve(2), reserve(2 * len(g.elements))
}

// Moves counts a seat's decisions in the latest match: its passes, and then its moves by
// [Move.Action]. It is valid until the next match starts.
func (u *Usage) Moves(seat int) []int64 { return u.moves[(seat-1)*u.kinds:][:u.kinds] }

// Branching describes the decisions of all the matches.
func (u *Usage) Branching() Branching {
	b := Branching{Decisions: [Widths + 1]int64(u.widths), Moves: u.wide[0], Widest: u.wide[1]}
	for width, decisions := range u.widths[:Widths] {
		if b.Moves += int64(width) * decisions; decisions > 0 {
			b.Widest = max(b.Widest, int64(width))
		}
	}
	return b
}

// Reaches returns what all the matches reached, for [Game.Unreached].
func (u *Usage) Reaches() []Reach {
	reaches := make([]Reach, len(u.reached)/2)
	for i, flag := range u.reached {
		if flag != 0 {
			reaches[i/2] = arrivedAt + Reach(i%2)
		}
	}
	return reaches
}

func (u *Usage) decide(seat int, action int32, width int) {
	if u == nil {
		return
	}
	u.Moves(seat)[action+1]++
	if u.counted > 0 {
		u.counted--
	} else {
		kernel.CountDecision(u.widths, u.wide, int64(width))
	}
}

func (e *element) flag(reach Reach) int { return 2*e.number + int(reach-arrivedAt) }

func (u *Usage) mark(e *element, reach Reach) {
	if u != nil {
		u.reached[e.flag(reach)] = 1
	}
}

func (u *Usage) test(e *element, ended bool) {
	if ended {
		u.mark(e, tookEffect)
	} else {
		u.mark(e, arrivedAt)
	}
}

// Gap is an element of the spec that play never got to.
type Gap struct {
	At Position
	// Element is as in `<action type="roll">`.
	Element string
	// NeverTrue marks a test that was reached, but never ended anything.
	NeverTrue bool
}

// Unreached lists the outermost elements in which nothing ever happened, and the tests that were
// never true. It leaves out admin actions, which bots cannot take.
func (g *Game) Unreached(reaches []Reach) []Gap {
	alive, admin := map[*element]bool{nil: true}, map[*element]bool{}
	for _, act := range g.acts {
		admin[act.element] = g.rules.Actions[act.action].Admin
	}
	for i, reach := range reaches {
		for e := g.elements[i]; reach != 0 && !alive[e]; e = e.parent {
			alive[e] = true
		}
	}
	var gaps []Gap
	for i, e := range g.elements {
		if neverTrue := reaches[i] == arrivedAt; neverTrue || !alive[e] && alive[e.parent] && !admin[e] {
			gaps = append(gaps, Gap{e.at, e.String(), neverTrue})
		}
	}
	return gaps
}
