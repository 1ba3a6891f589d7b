package interpreter_test

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/turnrun/turnrun/interpreter"
)

// The reference player is the notation's meaning written as plain recursion, with no thought of
// speed or of stopping halfway. It plays the hashed rules at random and writes down what happened.

// question is one decision, with the answer that was given.
type question struct {
	// moves lists the legal ones, with the pass last.
	moves, adminMoves []interpreter.Move
	answer            interpreter.Move
	// faults is what the answer leads to within the seat's simultaneous turn.
	faults []fault
}

// stage is the start, a decision or a whole simultaneous turn, and all that follows unasked.
type stage struct {
	questions map[int][]*question
	sealed    bool
	events    []string
	// faults holds the errors that the stage may end in: several seats may fail at the same moment.
	faults []fault
}

// fault is an error of the game, at one of the given elements.
type fault struct {
	reason string
	at     []*node
}

func (f fault) String() string { return fmt.Sprintf("%q on line %d", f.reason, f.at[0].line) }

// ending unwinds the recursion up to an element that a test ends.
type ending struct{ target *node }

// tooLong stops a match that may never end.
type tooLong struct{}

// frame is what a step inherits from the elements around it.
type frame struct {
	seat, turnSeat int
	// lap is the round that a turn here belongs to, and lapSeats its seats in this lap.
	lap      *node
	lapSeats []int
	// chosen is the rest of the way down to the action that a choice's seat picked, and its move.
	chosen []*node
	move   interpreter.Move
}

// deed is an act, or a pass if it has no node.
type deed struct {
	node *node
	frame
	automatic bool
}

type referencePlayer struct {
	random     *rand.Rand
	players    int
	state      history
	repetition map[*node]int
	stages     []*stage
	steps      int

	// alone is the simultaneous turn being played by one seat, and deeds is what it has done there.
	alone *stage
	deeds []deed
	// opening is set while sealed deeds are applied.
	opening bool
}

// playReference returns the stages of a random match, or as many as it had the patience for.
func playReference(root *node, players int, start history, random *rand.Rand) []*stage {
	p := &referencePlayer{random: random, players: players, state: start, repetition: map[*node]int{}, stages: []*stage{{}}}
	switch stop := catch(func() { p.step(root, frame{}) }).(type) {
	case tooLong:
		return p.stages[:len(p.stages)-1]
	case []fault:
		p.stage().faults = stop
	default:
		scores := make([]float64, players)
		for i := range scores {
			scores[i] = p.state.score(i + 1)
		}
		p.report(fmt.Sprint("end", scores))
	}
	return p.stages
}

// catch returns what stopped the play, which is nil if nothing did.
func catch(play func()) (stop any) {
	defer func() {
		if stop = recover(); stop != nil {
			if err, isBug := stop.(error); isBug {
				panic(err)
			}
		}
	}()
	play()
	return nil
}

func fail(reason string, at ...*node) { panic([]fault{{reason, at}}) }

func (p *referencePlayer) stage() *stage { return p.stages[len(p.stages)-1] }

func (p *referencePlayer) report(event string) {
	if p.alone == nil {
		p.stage().events = append(p.stage().events, event)
	}
}

func (p *referencePlayer) allows(n *node, seat int) bool {
	return (n.when == "" || p.state.holds(n.when, seat)) && (n.unless == "" || !p.state.holds(n.unless, seat))
}

func (p *referencePlayer) step(n *node, f frame) {
	switch {
	case n.kind == "test":
		target := n.target()
		early := n.ends == "" && target != nil && p.repetition[target] < target.min
		if !early && p.allows(n, f.seat) && (n.typ == "" || p.state.holds(n.typ, f.seat)) {
			panic(ending{target})
		}
	case n.kind == "turn" && f.lap != nil && f.lap.order == "simultaneous":
		p.simultaneous(n, f)
	case n.kind == "turn" && f.lap != nil:
		for _, seat := range f.lapSeats {
			p.step(n, frame{seat: seat})
		}
	case f.chosen != nil || hasSeats(n) || p.allows(n, f.seat):
		stop := catch(func() { p.repeat(n, f) })
		if end, ok := stop.(ending); stop != nil && (!ok || end.target != n) {
			panic(stop)
		}
	}
}

func hasSeats(n *node) bool {
	return n.by != "game" && (n.kind == "counteraction" || n.kind == "action" && n.by != "")
}

func (p *referencePlayer) repeat(n *node, f frame) {
	for count := 1; count <= n.max; count++ {
		if p.steps++; p.steps > 150 {
			panic(tooLong{})
		}
		p.repetition[n] = count
		if !p.once(n, f, count > n.min) {
			return
		}
		f.chosen = nil
	}
}

// once plays one repetition, and reports whether another may follow.
func (p *referencePlayer) once(n *node, f frame, optional bool) bool {
	switch n.kind {
	case "action", "counteraction":
		return p.act(n, f, optional)
	case "choice":
		if f.chosen == nil && !p.ask(n, &f, optional) {
			return false
		}
		child := f.chosen[0]
		f.chosen, f.lap = f.chosen[1:], nil
		p.step(child, f)
		return true
	case "round":
		f.lap, f.lapSeats = n, p.seats(n, f.seat)
	case "turn":
		f.lap, f.turnSeat = nil, f.seat
	}
	if f.chosen != nil {
		f.chosen = f.chosen[1:]
	}
	for _, child := range n.children {
		p.step(child, f)
		f.chosen = nil
	}
	return true
}

func (p *referencePlayer) seats(n *node, current int) []int {
	clockwise := func(first, count int) (seats []int) {
		for i := range count {
			seats = append(seats, (first-1+i)%p.players+1)
		}
		return seats
	}
	var seats []int
	switch {
	case n.by == "game" || n.by == "" && n.kind == "action":
		seats = []int{current}
	case n.by == "" && n.kind == "round":
		seats = clockwise(1, p.players)
	case n.by == "" || n.by == "others":
		seats = clockwise(current+1, p.players-1)
	case n.by == "from-current":
		seats = clockwise(current, p.players)
	default:
		seats = p.state.seats(n.by, current, p.players)
		for i, seat := range seats {
			if seat < 1 || seat > p.players || slices.Contains(seats[:i], seat) {
				fail("seat", n)
			}
		}
	}
	if n.order == "reverse" {
		slices.Reverse(seats)
	}
	return seats
}

func actionOf(n *node) (int32, hashedAction) {
	i := slices.IndexFunc(hashedActions, func(a hashedAction) bool { return a.name == n.typ })
	return int32(i), hashedActions[i]
}

func (p *referencePlayer) act(n *node, f frame, optional bool) bool {
	index, action := actionOf(n)
	automatic := action.auto || n.by == "game"
	chosen := f.chosen != nil
	seats := p.seats(n, f.seat)
	for _, f.seat = range seats {
		switch {
		case hasSeats(n) && !p.allows(n, f.seat):
			continue
		case automatic:
			f.move = interpreter.Move{Action: index}
		case !chosen && !p.ask(n, &f, optional):
			continue
		}
		p.perform(deed{n, f, automatic})
		for _, child := range n.children {
			p.step(child, frame{seat: f.seat, turnSeat: f.turnSeat})
		}
		if optional && !automatic {
			return true
		}
	}
	return len(seats) > 0 && (automatic || !optional)
}

func (p *referencePlayer) perform(d deed) {
	if p.alone != nil {
		p.deeds = append(p.deeds, d)
	}
	if d.node == nil {
		p.report(fmt.Sprintf("%d:-", d.seat))
		return
	}
	_, action := actionOf(d.node)
	event := interpreter.Event{Kind: interpreter.EventMove, Seat: d.seat, Action: action.name, Automatic: d.automatic}
	if d.node.by == "game" {
		event.Seat = 0
	}
	for _, value := range d.move.Args[:action.arguments] {
		event.Args = append(event.Args, value)
	}
	p.report(describeEvent(event))
	var err error
	if p.state, err = p.state.after(action.name, d.seat, d.turnSeat, d.move.Args); err != nil {
		fail(err.Error(), d.node)
	}
	if action.name == "dice" && (p.alone != nil || p.opening) {
		fail("chance", d.node)
	}
	p.report(fmt.Sprintf("%q", fmt.Sprint(p.state)))
}

func (p *referencePlayer) legalMoves(n *node, seat int) (moves []interpreter.Move) {
	index, action := actionOf(n)
	for _, args := range p.state.offers(action, seat) {
		moves = append(moves, interpreter.Move{Action: index, Args: args})
	}
	slices.SortFunc(moves, func(a, b interpreter.Move) int { return slices.Compare(a.Args[:], b.Args[:]) })
	return slices.Compact(moves)
}

// ways calls found for each action that n offers, with the elements below n that lead down to it.
func (p *referencePlayer) ways(n *node, seat int, way []*node, found func(action *node, way []*node)) {
	children := n.children
	switch n.kind {
	case "action", "counteraction":
		found(n, way)
		return
	case "phase", "turn":
		children = children[:1]
	}
	for _, child := range children {
		if p.allows(child, seat) {
			p.ways(child, seat, append(slices.Clone(way), child), found)
		}
	}
}

// ask puts an action's or a choice's question, and notes the answer in f. It is false for a pass.
func (p *referencePlayer) ask(n *node, f *frame, optional bool) bool {
	q := &question{}
	wayTo := map[int32][]*node{}
	p.ways(n, f.seat, []*node{}, func(action *node, way []*node) {
		moves := p.legalMoves(action, f.seat)
		switch {
		case len(moves) == 0:
			return
		case wayTo[moves[0].Action] != nil:
			fail("on offer", n, action)
		case action.typ == "pass" && optional:
			fail("on offer", n, action)
		case action.typ == "admin":
			q.adminMoves = moves
		default:
			q.moves = append(q.moves, moves...)
		}
		wayTo[moves[0].Action] = way
	})
	if optional {
		q.moves = append(q.moves, interpreter.Pass())
	}
	if len(q.moves) == 0 {
		fail("no legal move", n)
	}
	q.answer = pick(p.random, slices.Concat(q.moves, q.adminMoves)...)
	if p.alone != nil {
		p.alone.questions[f.seat] = append(p.alone.questions[f.seat], q)
	} else {
		p.stages = append(p.stages, &stage{questions: map[int][]*question{f.seat: {q}}})
	}
	if q.answer == interpreter.Pass() {
		p.perform(deed{frame: *f})
		return false
	}
	f.chosen, f.move = wayTo[q.answer.Action], q.answer
	return true
}

func (p *referencePlayer) simultaneous(turn *node, f frame) {
	together := &stage{questions: map[int][]*question{}, sealed: true}
	began := p.state
	var unasked []fault
	p.alone, p.deeds = together, nil
	for _, seat := range slices.Sorted(slices.Values(f.lapSeats)) {
		switch stop := catch(func() { p.step(turn, frame{seat: seat}) }).(type) {
		case tooLong:
			panic(stop)
		case []fault:
			if asked := together.questions[seat]; len(asked) > 0 {
				asked[len(asked)-1].faults = stop
			} else {
				unasked = append(unasked, stop...)
			}
		}
		p.state = began
	}
	p.alone = nil
	if unasked != nil {
		panic(unasked)
	}
	if len(together.questions) > 0 {
		p.stages = append(p.stages, together)
	}
	p.opening = true
	for _, d := range p.deeds {
		if d.node != nil && !d.automatic && !slices.Contains(p.legalMoves(d.node, d.seat), d.move) {
			fail("no longer legal", d.node)
		}
		p.perform(d)
	}
	p.opening = false
}
