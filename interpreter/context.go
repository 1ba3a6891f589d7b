package interpreter

import (
	"errors"
	"fmt"
	"slices"

	"github.com/turnrun/turnrun/internal/kernel"
)

// Context is a hook's access to the match. It is valid only during that hook.
type Context struct {
	// State is the game's state. Only Apply and Setup may change it.
	State []int32
	// Runtime is what [Rules.NewRuntime] made.
	Runtime Runtime

	match  *Match
	strand *strand
	scope  *scope
	acting bool
	// listing is the action whose moves are being listed, or none.
	listing int32
	// listStart is where that action's moves begin among the strand's.
	listStart int
	// secrets is whose secrets the hook has read: nobody's (0), one seat's, or more (Nobody).
	secrets int
	// viewer is whom the hook works for; the flow's hooks see everything.
	viewer Viewer

	// reporting says that the hook has added to a statistic.
	reporting bool

	replaying bool
	replayed  []int
}

// Nobody is the owner of a secret that no seat may see.
const Nobody = -1

func (c *Context) begin(m *Match) {
	c.match, c.replaying, c.reporting = m, false, false
}

// enter prepares the context for one hook, and returns the current seat.
func (c *Context) enter(s *strand, scope *scope, acting bool) int {
	c.State = s.cells[:len(c.match.game.rules.State)]
	c.strand, c.scope, c.acting, c.listing, c.secrets, c.viewer = s, scope, acting, none, 0, Everything
	return int(s.cells[scope.seat])
}

// Acting reports whether the hook is Apply or Setup, which alone may write, roll and speak.
func (c *Context) Acting() bool { return c.acting }

// Reading runs a part of an Apply without its right to write, roll and speak.
func (c *Context) Reading(part func()) {
	defer func(acting bool) { c.acting = acting }(c.acting)
	c.acting = false
	part()
}

// OuterSeat returns the seat that was current before this one, n times over, or 0. In a
// counteraction OuterSeat(1) is the seat being answered; in a nested round it is the outer turn's.
func (c *Context) OuterSeat(n int) int { return int(c.strand.cells[c.scope.outward(n).seat]) }

// TurnSeat returns the seat of the nearest enclosing turn, or 0.
func (c *Context) TurnSeat() int { return int(c.strand.cells[c.scope.turn().seat]) }

// NoteSecret records that the hook reads what only the owner, a seat or [Nobody], may see.
// [Match.Revealed] and [Decision.Private] rest on it.
func (c *Context) NoteSecret(owner int) { c.secrets = kernel.JoinOwners(c.secrets, owner) }

// Viewer returns whose knowledge a view, query or bot must keep to. Other hooks see [Everything].
func (c *Context) Viewer() Viewer { return c.viewer }

// KnowsSecret reports whether the hook has noted a secret so far, or works on sealed moves.
func (c *Context) KnowsSecret() bool { return c.secrets != 0 || c.strand != &c.match.main }

// Offer adds a legal move, in [Action.Moves], up to 2²⁰ times. Order and repeats do not matter.
func (c *Context) Offer(args Args) error {
	params, err := c.roomFor(1)
	if err != nil {
		return err
	}
	var move Args
	for i := range params {
		if move[i] = args[i]; !params[i].Has(args[i]) {
			return params[i].refuse(args[i])
		}
	}
	c.strand.listed = append(c.strand.listed, move)
	return nil
}

// OfferEach is Offer for each value, where an action has one argument.
func (c *Context) OfferEach(values []int32) error {
	params, err := c.roomFor(len(values))
	if err != nil {
		return err
	} else if len(params) != 1 {
		return errors.New("OfferEach needs an action with one argument")
	}
	first := len(c.strand.listed)
	c.strand.listed = slices.Grow(c.strand.listed, len(values))[:first+len(values)]
	added, param := c.strand.listed[first:], &params[0]
	for i, value := range values {
		if !param.Has(value) {
			return param.refuse(value)
		}
		added[i] = Args{}
		added[i][0] = value
	}
	return nil
}

// roomFor checks that more moves may be offered, and returns their parameters.
func (c *Context) roomFor(moves int) ([]Param, error) {
	if c.listing == none {
		return nil, errors.New("moves can only be offered in an action's moves function")
	}
	if len(c.strand.listed)-c.listStart+moves > maxMoves {
		return nil, fmt.Errorf("more than %d moves are offered", maxMoves)
	}
	return c.match.game.rules.Actions[c.listing].Params, nil
}

func (p Param) refuse(offered int32) error {
	return fmt.Errorf("an offered argument must be %s, not %d", p.Describe(), offered)
}

// Heard reports whether a message would be kept, so that a hook can skip composing it.
func (c *Context) Heard() bool {
	// A sealed act runs again when its turn is opened, and speaks then.
	return c.acting && !c.match.quiet && c.strand == &c.match.main
}

// Say adds a message to the events, for one seat or for the [Public].
func (c *Context) Say(audience Viewer, message string) {
	if c.Heard() {
		c.match.log = append(c.match.log, happening{kind: EventMessage, seat: int(audience), text: message})
	}
}
