package interpreter

import "fmt"

// notationCheck finds the faults of a tree that show without any rules.
type notationCheck struct {
	*Findings
	names map[string]*element
}

func checkNotation(spec *Spec, findings *Findings) {
	c := notationCheck{findings, map[string]*element{}}
	for _, e := range spec.elements {
		c.uniqueName(e)
	}
	c.walk(spec.root, false, nil)
	checkEndings(spec, c.names, findings)
}

func (c notationCheck) uniqueName(e *element) {
	if first, taken := c.names[e.name]; taken {
		c.Errorf(e.where("name"), "duplicate-name", "the name %q is already used on line %d", e.name, first.at.Line)
	} else if e.name != "" {
		c.names[e.name] = e
	}
}

// walk visits e knowing whether a seat is current, and which simultaneous turn it is inside.
func (c notationCheck) walk(e *element, seated bool, sealed *element) {
	c.placement(e)
	c.counts(e)
	if !seated && !e.garbled {
		seated = c.needsSeat(e)
	}
	if sealed != nil {
		c.insideSealedTurn(e, sealed)
	}
	if e.kind == kindChoice && !e.offeredByChoice() {
		c.offers(e, map[string]*element{}, false)
	}
	if round := e.round(); round != nil && round.by != byGame || e.hasSeats() || e.garbled && e.kind != kindGame {
		seated = true
	}
	if sealed == nil && e.isSealedTurn() {
		sealed = e
	}
	for _, child := range e.children {
		c.walk(child, seated, sealed)
	}
}

func (c notationCheck) placement(e *element) {
	switch {
	case e.kind == kindGame && e.parent != nil:
		c.Errorf(e.at, "misplaced", "<game> can only be the root")
	case e.parent != nil && e.parent.kind == kindTest && e.parent.children[0] == e:
		c.Errorf(e.at, "misplaced", "a <test> cannot have children; to run steps on a condition, put them in <phase if=\"…\">")
	case e.kind == kindCounteraction && (e.parent == nil || !e.parent.isAct() && !e.parent.garbled):
		c.Errorf(e.at, "misplaced", "a <counteraction> must stand directly inside the action or counteraction that it answers")
		e.garbled = true
	case e.order == orderSimultaneous && e.by == byGame:
		c.Errorf(e.where("by"), "simultaneous", `a simultaneous round needs seats, but by="game" asks nobody`)
		e.garbled = true
	}
	if len(e.children) > 0 || e.isAct() || e.kind == kindTest || e.garbled {
		return
	}
	if e.kind == kindChoice {
		c.Errorf(e.at, "choice", "this <choice> has nothing to choose from")
	} else if !e.offeredByChoice() {
		c.Warnf(e.at, "empty", "%s has no steps", e)
	}
}

func (c notationCheck) counts(e *element) {
	if e.min == 0 && e.max > 0 && !e.passable() {
		c.Warnf(e.where("minOccurs"), "not-optional", `minOccurs="0" does not make %s optional, as nobody is asked; skip it with if or unless`, e)
	}
}

// needsSeat reports an element that cannot stand where no seat is current.
func (c notationCheck) needsSeat(e *element) bool {
	switch {
	case e.by == byOthers || e.by == byFromCurrent:
		c.Errorf(e.where("by"), "no-seat", "%s is by %q, which counts from the current seat, but %s", e, e.by, whyNoSeat(e))
	case e.kind == kindAction && e.by == "":
		c.Errorf(e.at, "no-seat", `nobody can make %s, as %s, or add by="game"`, e, whyNoSeat(e))
	case e.kind == kindChoice:
		c.Errorf(e.at, "no-seat", "nobody can make this <choice>, as %s", whyNoSeat(e))
	case e.kind == kindTurn && e.round() == nil:
		c.Errorf(e.at, "misplaced", "this <turn> belongs to no round and no seat; put it in a <round>")
	default:
		return false
	}
	return true
}

func whyNoSeat(e *element) string {
	for outer := e.parent; outer != nil; outer = outer.parent {
		if round := outer.round(); round != nil {
			return fmt.Sprintf(`the round on line %d is by="game"; give that round seats`, round.at.Line)
		}
	}
	return "it is no seat's turn here; put it in a round's <turn>"
}

func (c notationCheck) insideSealedTurn(e, turn *element) {
	const reason = "cannot stand inside the simultaneous turn on line %d, which each seat plays alone"
	switch {
	case e.kind == kindRound || e.kind == kindCounteraction:
		c.Errorf(e.at, "simultaneous", "<%s> "+reason, e.kind, turn.at.Line)
	case e.hasSeats():
		c.Errorf(e.where("by"), "simultaneous", "by=%q "+reason, e.by, turn.at.Line)
	}
}

// offers checks what a choice offers through e. certain holds the actions that are on offer
// whenever e is, and canPass says that the built-in pass may be.
func (c notationCheck) offers(e *element, certain map[string]*element, canPass bool) {
	canPass = canPass || e.passable()
	for _, lead := range e.leads() {
		if lead.guarded() {
			// Only play can show whether it clashes with anything outside itself.
			c.offer(lead, map[string]*element{}, false)
		} else {
			c.offer(lead, certain, canPass)
		}
	}
}

func (c notationCheck) offer(e *element, certain map[string]*element, canPass bool) {
	if e.min == 0 && (e.passable() || e.max == 0) {
		c.Errorf(e.where("minOccurs"), "choice", `what a choice offers must be mandatory; to let the seat pass, put minOccurs="0" on the outermost <choice>`)
	}
	switch first := certain[e.typeName]; {
	case len(e.leads()) > 0:
		c.offers(e, certain, canPass)
	case e.garbled || e.kind == kindCounteraction || e.kind == kindChoice || e.kind == kindGame:
		// These have findings of their own.
	case e.kind != kindAction:
		c.Errorf(e.at, "choice", "each child of a <choice> must begin with an action, not with %s", e)
	case e.by != "":
		c.Errorf(e.where("by"), "choice", `the seat that chooses makes this action, so it cannot have by=%q`, e.by)
	case e.typeName == "":
	case first != nil:
		c.Errorf(e.at, "choice", `this choice already offers %q on line %d; give them different types, or an if="…" each`, e.typeName, first.at.Line)
	case e.typeName == passWord && (canPass || e.passable()):
		c.Errorf(e.where("type"), "pass", "%s", passClash)
	default:
		certain[e.typeName] = e
	}
}

const passClash = `an action called "pass" cannot be on offer beside the built-in pass of an optional step; rename it, or make the step mandatory`
