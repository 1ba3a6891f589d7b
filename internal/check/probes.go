package check

import (
	"errors"
	"fmt"
	"hash/fnv"
	"slices"

	"github.com/turnrun/turnrun/internal/kernel"
	"github.com/turnrun/turnrun/interpreter"
)

// probe looks for one kind of fault in a position. Its chance follows from the position and the
// match's seed, so that a replay finds the same.
type probe struct {
	look func(s *subject, p *position, chance kernel.Stream) *Fault
	// atEnd probes are too slow for any but a trail's last position.
	atEnd bool
}

var (
	scriptBots = &probe{look: lookAtBots}
	answers    = &probe{look: lookAtAnswers}
	samples    = &probe{look: lookAtSample}
	// thorough suit every position of a small game, but only some of a long match.
	thorough = []*probe{{look: lookAtViews}, scriptBots, {look: lookForLeaks}, {look: lookAtCopies}, {look: lookAtHost}}
)

// examine returns the first fault that some probes find.
func (s *subject) examine(p *position, probes ...*probe) *Fault {
	chance := p.chance()
	for _, probe := range probes {
		if fault := probe.look(s, p, chance); fault != nil {
			fault.finder = probe
			return fault
		}
	}
	return nil
}

func (p *position) chance() kernel.Stream {
	hash := fnv.New64a()
	hash.Write(p.AppendKey(nil))
	return kernel.Stream(p.seed ^ hash.Sum64())
}

// mostSeats is how many seats a probe looks through the eyes of, at one position.
const mostSeats = 4

// someSeats returns the seat that is asked, and as many others as a probe has time for.
func (p *position) someSeats(chance kernel.Stream) (seats []int) {
	if d, waiting := p.Next(); waiting {
		seats = append(seats, d.Seat())
	}
	players := p.Game().Players()
	for next := chance.Below(players); len(seats) < min(players, mostSeats); next++ {
		if seat := next%players + 1; !slices.Contains(seats, seat) {
			seats = append(seats, seat)
		}
	}
	return seats
}

func lookAtViews(s *subject, p *position, chance kernel.Stream) *Fault {
	seats := append(p.someSeats(chance), int(interpreter.Public), int(interpreter.Everything))
	// Drawing is most of a heavy game's cost, and one position's drawings differ little.
	if s.ease() == 1 && p.Decisions() > 0 && !p.Over() {
		seats = []int{seats[0], seats[1+chance.Below(len(seats)-1)]}
	}
	reported := slices.ContainsFunc(p.Events(interpreter.Public), func(e interpreter.Event) bool {
		return e.Kind == interpreter.EventStatistic && !e.Quiet
	})
	for _, seat := range seats {
		viewer := interpreter.Viewer(seat)
		_, err := p.View(viewer)
		if err == nil && reported {
			_, err = p.ReportedView(viewer)
		}
		if err != nil {
			return faultOf(err).while("as drawn for %s", viewerName(viewer))
		}
		if viewer != interpreter.Everything && p.Game().HasLook() {
			if _, err := p.Scene(viewer); err != nil {
				return faultOf(err).while("as drawn in the browser for %s", viewerName(viewer))
			}
		}
	}
	_, err := p.Outputs()
	return faultOf(err)
}

func viewerName(viewer interpreter.Viewer) string {
	switch viewer {
	case interpreter.Public:
		return "onlookers"
	case interpreter.Everything:
		return "--view all"
	}
	return fmt.Sprintf("seat %d", viewer)
}

func lookAtAnswers(_ *subject, p *position, chance kernel.Stream) *Fault {
	d, waiting := p.Next()
	if !waiting {
		return nil
	}
	for _, q := range questions(p.Game(), d, chance) {
		if _, err := q.ask(p.Match, d.Seat()); errors.As(err, new(*interpreter.Error)) {
			return faultOf(err).while("when seat %d types: %s", d.Seat(), q.line)
		}
	}
	return nil
}

func lookAtBots(s *subject, p *position, chance kernel.Stream) *Fault {
	if d, waiting := p.Next(); waiting {
		for _, bot := range s.bots {
			if _, fault := askBot(d, bot, chance); fault != nil {
				return fault
			}
		}
	}
	return nil
}

func askBot(d interpreter.Decision, bot interpreter.Bot, chance kernel.Stream) (interpreter.Move, *Fault) {
	move, err := d.AskBot(bot, chance.Below)
	return move, faultOf(err).while("when bot %q moves for seat %d", bot.Name, d.Seat())
}
