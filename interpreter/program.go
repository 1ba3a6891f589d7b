package interpreter

// A game's flow is compiled to a program for a small machine, whose whole position is a program
// counter and a few registers: repetition counters, seat lists and current seats. Ending an
// element is a jump to the instruction after it.

type opcode uint8

const (
	opJump      opcode = iota // go to target
	opGuard                   // go to target unless the guard lets the step run
	opFirst                   // set the counter to 1
	opRepeat                  // below max, count up and go to target
	opOptional                // go to target if this repetition is past min
	opTest                    // go to target if the counter has reached min and the test is true
	opSeats                   // fill the seat list; if it is empty, go to target
	opFirstSeat               // rewind the cursor
	opNextSeat                // make the list's next seat current, or go to target
	opAct                     // perform an automatic act
	opAsk                     // wait for a decision; a pass goes to target
	opFork                    // start a strand for each listed seat; when all are sealed, go to target
	opSeal                    // end a strand
	opEnd                     // score the match
)

// register indexes a strand's cells, where the registers follow the game's state.
type register int32

// none stands for an absent register, test or seat list.
const none = -1

type instruction struct {
	op      opcode
	element *element
	scope   *scope
	target  int32

	counter  register // none where the element does not repeat
	min, max int32
	list     register // the number of seats, and then the seats
	seat     register // the seat being served, and then its place in the list
	hook     int      // a test or a seat list
	guard    guard
	acts     []int32 // indexes program.acts

	// holders are the instructions whose registers are in use here, outermost first. Other registers
	// are left over from steps that have ended, and are written before they are read again.
	holders []int32
}

// scope is a current seat, linked to the one that was current before.
type scope struct {
	seat   register
	isTurn bool
	// seated says that the seat cannot be 0.
	seated bool
	outer  *scope
}

func (s *scope) outward(n int) *scope {
	for ; n > 0 && s.outer != nil; n-- {
		s = s.outer
	}
	return s
}

func (s *scope) turn() *scope {
	for !s.isTurn && s.outer != nil {
		s = s.outer
	}
	return s
}

// guard is one `if` or `unless`.
type guard struct {
	element *element
	test    int
	want    bool
}

// act is an action or counteraction as one instruction performs or offers it.
type act struct {
	element *element
	scope   *scope
	action  int32
	// unlisted is the number of moves of an action without Moves.
	unlisted int32
	// approach is nil unless a choice offers the act.
	approach *approach
	// resume is the instruction after the act's own decision.
	resume int32
}

// approach is an element on the way from a choice down to an act. A choice enters its children
// midway, so it checks their guards and starts their counters for them.
type approach struct {
	element *element
	scope   *scope
	guards  []guard
	counter register
	outer   *approach
}

// below reports whether the approach lies between the element that asks and the act.
func (a *approach) below(asker *element) bool { return a != nil && a.element != asker }

type program struct {
	code []instruction
	acts []act
	// cells is the length of the state and the registers together.
	cells int
}
