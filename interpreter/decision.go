package interpreter

import (
	"iter"
	"sort"
	"strings"
)

// Move is an action with its arguments, or the built-in pass. Moves can be compared with ==.
type Move struct {
	// Action indexes [Rules.Actions].
	Action int32
	Args   Args
}

// Pass returns the built-in pass.
func Pass() Move { return Move{Action: none} }

// ActionName returns the type of the moves that have this [Move.Action], which may be a pass's.
func (g *Game) ActionName(action int32) string {
	if action == none {
		return passWord
	}
	return g.rules.Actions[action].Name
}

// Describe returns a move's type, and its arguments as [Param.Plain] gives them.
func (g *Game) Describe(move Move) (action string, args []any) {
	args = []any{}
	if move == Pass() {
		return passWord, args
	}
	a := &g.rules.Actions[move.Action]
	for i, param := range a.Params {
		args = append(args, param.Plain(move.Args[i]))
	}
	return a.Name, args
}

// Format writes a move as a player would type it.
func (g *Game) Format(move Move) string {
	if move == Pass() {
		return passWord
	}
	a := &g.rules.Actions[move.Action]
	words := []string{a.Name}
	for i, param := range a.Params {
		words = append(words, param.Format(move.Args[i]))
	}
	return strings.Join(words, " ")
}

// Decision is what one seat is being asked. It is valid until the match changes.
type Decision struct {
	match  *Match
	strand *strand
}

// Pending yields the decisions being waited for, in seat order: one, several in a simultaneous
// turn, or none once the match is over.
func (m *Match) Pending() iter.Seq[Decision] {
	return func(yield func(Decision) bool) {
		if m.main.waiting {
			yield(Decision{m, &m.main})
		}
		for i := range m.strands {
			if s := &m.strands[i]; s.waiting && !yield(Decision{m, s}) {
				return
			}
		}
	}
}

// Next returns the first pending decision, or false once the match is over.
func (m *Match) Next() (Decision, bool) {
	for decision := range m.Pending() {
		return decision, true
	}
	return Decision{}, false
}

// Decision returns what a seat is being asked, if anything.
func (m *Match) Decision(seat int) (Decision, bool) {
	s := m.strandOf(seat)
	return Decision{m, s}, s.waiting && s.seat == seat
}

// Seat returns the seat being asked.
func (d Decision) Seat() int { return d.strand.seat }

// Number counts the decisions of the match before this one.
func (d Decision) Number() int { return d.match.decisions }

// View returns the seat's own view.
func (d Decision) View() (View, error) { return d.match.View(Viewer(d.Seat())) }

// Len returns the number of legal moves, with the pass and without admin moves. It is at least 1.
func (d Decision) Len() int { return d.strand.moves }

// At returns legal move number i, from 0: in the spec's order of actions, then by arguments, with
// the pass last.
func (d Decision) At(i int) Move {
	if i < 0 || i >= d.Len() {
		panic("interpreter: move number out of range")
	}
	offers := d.strand.offers
	if n := sort.Search(len(offers), func(n int) bool { return offers[n].end > i }); n < len(offers) {
		return d.move(offers[n], i-offers[n].end+int(offers[n].count))
	}
	return Pass()
}

// CanPass reports whether the built-in pass is legal.
func (d Decision) CanPass() bool { return d.strand.canPass }

// Sealed reports whether the move will stay unseen until a simultaneous turn opens.
func (d Decision) Sealed() bool { return d.strand != &d.match.main }

// Private reports whether the legal moves must be kept from other seats.
func (d Decision) Private() bool { return d.strand.private || d.Sealed() && len(d.strand.sealed) > 0 }

// Where returns the position of the element that asks.
func (d Decision) Where() Position { return d.match.game.code[d.strand.pc].element.at }

// Offer is the legal moves of one action.
type Offer struct {
	Name, Help    string
	Params        []Param
	Admin, Secret bool
	Count         int
	// Unrestricted says that every value of Params is legal.
	Unrestricted bool
	// Move returns move number i, from 0.
	Move func(i int) Move
}

// Offers groups the legal moves by action, admin actions included.
func (d Decision) Offers() []Offer {
	offers := make([]Offer, len(d.strand.offers))
	for i, o := range d.strand.offers {
		_, action := d.action(o)
		offers[i] = Offer{
			Name: action.Name, Help: action.Help, Params: action.Params, Admin: action.Admin, Secret: action.Secret,
			Count: int(o.count), Unrestricted: int64(o.count) == combinations(action.Params),
			Move: func(i int) Move { return d.move(o, i) },
		}
	}
	return offers
}

// Allows reports whether a move is legal. Admin moves are.
func (d Decision) Allows(move Move) bool {
	_, ok := d.find(move)
	return ok
}

func (d Decision) action(o offer) (int32, *Action) {
	index := d.match.game.acts[o.act].action
	return index, &d.match.game.rules.Actions[index]
}

func (d Decision) move(o offer, i int) Move {
	index, action := d.action(o)
	return Move{index, o.at(d.strand, action, i)}
}

// find returns the act that makes a legal move, or none for the pass.
func (d Decision) find(move Move) (int32, bool) {
	for _, o := range d.strand.offers {
		if index, action := d.action(o); index == move.Action {
			return o.act, o.has(d.strand, action, move.Args)
		}
	}
	return none, move == Pass() && d.strand.canPass
}
