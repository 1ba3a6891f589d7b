package interpreter

import (
	"math"
	"slices"
)

// list works out the decision at a strand's position.
func (w *worker) list(m *Match, s *strand) error {
	in := &m.game.code[s.pc]
	s.seat, s.private = int(s.cells[in.scope.seat]), false
	s.offers, s.listed, s.moves = s.offers[:0], s.listed[:0], 0
	s.canPass = s.repetition(in) > in.min
	for _, index := range in.acts {
		act := &m.game.acts[index]
		allowed, err := w.allowed(m, s, act.approach, in.element)
		if err != nil {
			return err
		}
		if !allowed {
			continue
		}
		o, err := w.listMoves(m, s, index)
		if err != nil {
			return err
		}
		w.notePrivate(m, s)
		if o.count == 0 {
			continue
		}
		if err := w.checkClash(m.game, s, act); err != nil {
			return err
		}
		if !m.game.rules.Actions[act.action].Admin {
			if s.moves >= math.MaxInt-int(o.count) {
				return flowError(in.element, "%s offers more moves than a 32-bit processor can number", in.element)
			}
			s.moves += int(o.count)
		}
		o.end, w.offerOf[act.action] = s.moves, int32(len(s.offers))
		s.offers = append(s.offers, o)
	}
	if s.canPass {
		s.moves++
	}
	if m.trace != nil {
		m.trace.listed(s)
	}
	if s.moves == 0 {
		return flowError(in.element, `dead end: seat %d has no legal move in %s; skip the step with if, or make it optional with minOccurs="0"`, s.seat, in.element)
	}
	return nil
}

// relist works out every pending decision again.
func (w *worker) relist(m *Match) error {
	for decision := range m.Pending() {
		if err := w.list(m, decision.strand); err != nil {
			return err
		}
	}
	return nil
}

// allowed checks the guards between the element that asks and an act, outermost first.
func (w *worker) allowed(m *Match, s *strand, a *approach, asker *element) (bool, error) {
	if !a.below(asker) {
		return true, nil
	}
	if allowed, err := w.allowed(m, s, a.outer, asker); !allowed {
		return false, err
	}
	for _, g := range a.guards {
		passes, err := w.passes(m, s, a.scope, g)
		if w.notePrivate(m, s); !passes {
			m.trace.refused(g)
			return false, err
		}
	}
	return true, nil
}

// notePrivate marks a decision whose moves depend on a secret that the last hook read.
func (w *worker) notePrivate(m *Match, s *strand) {
	if secrets := w.context.secrets; secrets != 0 {
		s.private = true
		m.trace.listingRead(secrets)
		m.revealed = m.revealed || secrets != s.seat
	}
}

// listMoves appends an act's moves to s.listed. They are sorted, so that their order betrays
// nothing of the state, and a move offered twice counts once.
func (w *worker) listMoves(m *Match, s *strand, index int32) (offer, error) {
	act := &m.game.acts[index]
	action := &m.game.rules.Actions[act.action]
	if action.Moves == nil {
		w.context.secrets = 0
		return offer{act: index, first: none, count: act.unlisted}, nil
	}
	first := len(s.listed)
	seat := w.context.enter(s, act.scope, false)
	w.context.listing, w.context.listStart = act.action, first
	if err := action.Moves(&w.context, seat); err != nil {
		return offer{}, hookError(act.element, err)
	}
	moves := s.listed[first:]
	if !ascending(moves) {
		slices.SortFunc(moves, compareArgs)
		moves = slices.Compact(moves)
		s.listed = s.listed[:first+len(moves)]
	}
	return offer{act: index, first: int32(first), count: int32(len(moves))}, nil
}

func compareArgs(a, b Args) int { return slices.Compare(a[:], b[:]) }

func ascending(moves []Args) bool {
	for i := 1; i < len(moves); i++ {
		if moves[i-1][0] >= moves[i][0] && compareArgs(moves[i-1], moves[i]) >= 0 {
			return false
		}
	}
	return true
}

// checkClash refuses an act that a player could not tell from one already on offer.
func (w *worker) checkClash(g *Game, s *strand, act *act) error {
	if s.canPass && act.element.typeName == passWord {
		return flowError(act.element, "%s", passClash)
	}
	if i := w.offerOf[act.action]; int(i) < len(s.offers) {
		if other := &g.acts[s.offers[i].act]; other.action == act.action {
			return flowError(act.element, "%q is on offer twice at once, here and on line %d", act.element.typeName, other.element.at.Line)
		}
	}
	return nil
}

func (o offer) has(s *strand, action *Action, args Args) bool {
	if o.first != none {
		listed := s.listed[o.first:][:o.count]
		// Scanning a few is faster than halving them.
		for len(listed) > 32 {
			if half := len(listed) / 2; compareArgs(args, listed[half]) < 0 {
				listed = listed[:half]
			} else {
				listed = listed[half:]
			}
		}
		for i := range listed {
			if listed[i][0] == args[0] && listed[i] == args {
				return true
			}
		}
		return false
	}
	return action.accepts(args)
}

func (a *Action) accepts(args Args) bool {
	for i, arg := range args {
		if i < len(a.Params) && !a.Params[i].Has(arg) || i >= len(a.Params) && arg != 0 {
			return false
		}
	}
	return true
}

func (o offer) at(s *strand, action *Action, i int) (args Args) {
	if o.first != none {
		return s.listed[int(o.first)+i]
	}
	for p := len(action.Params) - 1; p >= 0; p-- {
		size := int(action.Params[p].Size())
		args[p], i = action.Params[p].Min+int32(i%size), i/size
	}
	return args
}
