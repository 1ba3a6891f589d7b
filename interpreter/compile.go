package interpreter

import "slices"

// compiler turns a checked tree into a program.
type compiler struct {
	*binding
	program
	// free is the next unused register; siblings reuse each other's.
	free  register
	scope *scope
	steps map[*element]*compiled
	// holders is that of the next instruction.
	holders []int32
}

// compiled is what other elements need to know of one.
type compiled struct {
	counter register
	// list holds a round's seats.
	list register
	// exits are the instructions that end the element, waiting for their target.
	exits []int32
	// approach is nil unless a choice offers the element.
	approach *approach
	// act indexes program.acts.
	act int32
}

func compile(root *element, b *binding) program {
	c := &compiler{
		binding: b,
		free:    register(len(b.rules.State)),
		steps:   map[*element]*compiled{nil: {counter: none}},
	}
	c.scope = &scope{seat: c.reserve(1)}
	c.step(root)
	c.land(c.steps[nil].exits...)
	c.emit(root, instruction{op: opEnd})
	return c.program
}

func (c *compiler) reserve(n int) register {
	first := c.free
	c.free += register(n)
	c.cells = max(c.cells, int(c.free))
	return first
}

func (c *compiler) here() int32 { return int32(len(c.code)) }

func (c *compiler) emit(e *element, in instruction) int32 {
	in.element, in.scope, in.holders = e, c.scope, c.holders
	switch in.op {
	case opFirst, opSeats, opNextSeat, opFork:
		c.holders = append(slices.Clip(c.holders), c.here())
	}
	c.code = append(c.code, in)
	return c.here() - 1
}

// land points earlier jumps at the next instruction.
func (c *compiler) land(jumps ...int32) {
	for _, jump := range jumps {
		c.code[jump].target = c.here()
	}
}

func (c *compiler) step(e *element) {
	own := &compiled{counter: none}
	c.steps[e] = own
	if e.max == 0 {
		return
	}
	free, holders := c.free, c.holders
	switch round := e.round(); {
	case round == nil && e.kind == kindTurn:
		// The seat stays, but it is now a turn's even if an act made it current.
		around := c.scope
		c.scope = &scope{seat: around.seat, isTurn: true, seated: around.seated, outer: around.outer}
		c.repetitions(e)
		c.scope = around
	case round == nil:
		c.repetitions(e)
	case round.order == orderSimultaneous:
		c.sealedTurn(e, c.steps[round].list)
	default:
		c.land(c.eachSeat(e, c.steps[round].list, func() { c.repetitions(e) }))
	}
	c.free, c.holders = free, holders
}

// repetitions compiles an element's guards, its loop and its body.
func (c *compiler) repetitions(e *element) {
	own := c.steps[e]
	if !e.hasSeats() {
		own.exits = c.emitGuards(e)
	}
	if e.max > 1 {
		own.counter = c.reserve(1)
		c.emit(e, instruction{op: opFirst, counter: own.counter})
	}
	if e.offeredByChoice() {
		own.approach = &approach{e, c.scope, c.guards(e), own.counter, c.steps[e.parent].approach}
	}
	top := c.here()
	c.body(e)
	if e.max > 1 {
		c.emit(e, instruction{op: opRepeat, counter: own.counter, min: e.min, max: e.max, target: top})
	}
	c.land(own.exits...)
}

func (c *compiler) body(e *element) {
	own := c.steps[e]
	switch {
	case e.kind == kindTest:
		c.test(e)
	case e.kind == kindChoice:
		c.choice(e)
	case e.hasSeats():
		c.actOfSeats(e)
	case e.isAct():
		own.exits = append(own.exits, c.act(e))
	case e.kind == kindRound:
		// With no seats only the turns are skipped, and they see to that themselves.
		c.land(c.listSeats(e))
		c.children(e)
	default:
		c.children(e)
	}
}

func (c *compiler) children(e *element) {
	for _, child := range e.children {
		c.step(child)
	}
}

func (c *compiler) guards(e *element) []guard {
	var guards []guard
	if e.ifTest != "" {
		guards = append(guards, guard{e, c.tests.index[e.ifTest], true})
	}
	if e.unlessTest != "" {
		guards = append(guards, guard{e, c.tests.index[e.unlessTest], false})
	}
	return guards
}

func (c *compiler) emitGuards(e *element) (jumps []int32) {
	for _, g := range c.guards(e) {
		jumps = append(jumps, c.emit(e, instruction{op: opGuard, guard: g}))
	}
	return jumps
}

func (c *compiler) test(e *element) {
	target := c.steps[e.target]
	in := instruction{op: opTest, counter: none, hook: none}
	if e.typeName != "" {
		in.hook = c.tests.index[e.typeName]
	}
	if e.ends == "" && e.target != nil {
		in.counter, in.min = target.counter, e.target.min
	}
	target.exits = append(target.exits, c.emit(e, in))
}

func (c *compiler) listSeats(e *element) (ifEmpty int32) {
	own := c.steps[e]
	own.list = c.reserve(1 + c.rules.Players)
	in := instruction{op: opSeats, list: own.list, hook: none}
	if c.seats.has(e.by) {
		in.hook = c.seats.index[e.by]
	}
	return c.emit(e, in)
}

// eachSeat compiles a loop over a seat list, and returns the jump that leaves it.
func (c *compiler) eachSeat(e *element, list register, body func()) (done int32) {
	seat := c.reserve(2)
	c.emit(e, instruction{op: opFirstSeat, seat: seat})
	next := c.emit(e, instruction{op: opNextSeat, list: list, seat: seat})
	c.withSeat(e, seat, body)
	c.emit(e, instruction{op: opJump, target: next})
	return next
}

func (c *compiler) withSeat(e *element, seat register, body func()) {
	keepsSeat := e.kind == kindTurn && e.round().by == byGame
	c.scope = &scope{seat: seat, isTurn: e.kind == kindTurn, seated: !keepsSeat || c.scope.seated, outer: c.scope}
	body()
	c.scope = c.scope.outer
}

func (c *compiler) sealedTurn(e *element, list register) {
	seat := c.reserve(1)
	fork := c.emit(e, instruction{op: opFork, list: list, seat: seat})
	holders := c.holders
	c.withSeat(e, seat, func() { c.repetitions(e) })
	c.holders = holders
	c.emit(e, instruction{op: opSeal})
	c.land(fork)
}

// act compiles one seat's act and its children, and returns the jump that a pass takes.
func (c *compiler) act(e *element) (pass int32) {
	own := c.steps[e]
	in := instruction{op: opAsk, counter: own.counter, min: e.min}
	if c.automatic(e) {
		in.op = opAct
	}
	own.act = c.addAct(e, c.here()+1)
	in.acts = []int32{own.act}
	pass = c.emit(e, in)
	c.children(e)
	return pass
}

func (c *compiler) addAct(e *element, resume int32) int32 {
	a := act{element: e, scope: c.scope, action: int32(c.actions.index[e.typeName]), approach: c.steps[e].approach, resume: resume}
	if action := c.action(e); action.Moves == nil {
		a.unlisted = int32(combinations(action.Params))
	}
	c.acts = append(c.acts, a)
	return int32(len(c.acts) - 1)
}

// actOfSeats compiles one repetition of an act with `by` seats.
func (c *compiler) actOfSeats(e *element) {
	own := c.steps[e]
	own.exits = append(own.exits, c.listSeats(e))
	optional := e.passable() && !c.automatic(e)
	ifOptional := instruction{op: opOptional, counter: own.counter, min: e.min}
	var completed []int32
	c.land(c.eachSeat(e, own.list, func() {
		skips := append(c.emitGuards(e), c.act(e))
		if optional {
			completed = append(completed, c.emit(e, ifOptional))
		}
		c.land(skips...)
	}))
	if optional {
		own.exits = append(own.exits, c.emit(e, ifOptional)) // Everybody passed.
	}
	c.land(completed...)
}

func (c *compiler) choice(e *element) {
	own := c.steps[e]
	ask := c.emit(e, instruction{op: opAsk, counter: own.counter, min: e.min})
	own.exits = append(own.exits, ask)
	var done []int32
	for _, child := range e.children {
		c.step(child)
		done = append(done, c.emit(child, instruction{op: opJump}))
	}
	c.land(done...)
	c.code[ask].acts = c.appendOpenings(nil, e)
}

// appendOpenings adds the acts that an element may begin with.
func (c *compiler) appendOpenings(acts []int32, e *element) []int32 {
	if e.isAct() {
		return append(acts, c.steps[e].act)
	}
	for _, lead := range e.leads() {
		acts = c.appendOpenings(acts, lead)
	}
	return acts
}
