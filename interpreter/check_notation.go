package interpreter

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
	if e.kind == kindChoice {
		c.choice(e)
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
	case e.parent != nil && e.parent.kind == kindTest:
		c.Errorf(e.at, "misplaced", "a <test> has no children; to run steps on a condition, put them in <phase if=\"…\">")
	case e.kind == kindCounteraction && (e.parent == nil || !e.parent.isAct() && !e.parent.garbled):
		c.Errorf(e.at, "misplaced", "a <counteraction> must stand directly inside the action or counteraction that it answers")
		e.garbled = true
	case e.order == orderSimultaneous && e.by == byGame:
		c.Errorf(e.where("by"), "simultaneous", `a simultaneous round needs seats, but by="game" asks nobody`)
	}
	if len(e.children) > 0 || e.isAct() || e.kind == kindTest || e.garbled {
		return
	}
	if e.kind == kindChoice {
		c.Errorf(e.at, "choice", "this <choice> has nothing to choose from")
	} else {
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
		c.Errorf(e.where("by"), "no-seat", "%s is by %q, which counts from the current seat, but it is no seat's turn here", e, e.by)
	case e.kind == kindAction && e.by == "":
		c.Errorf(e.at, "no-seat", `nobody can make %s, as it is no seat's turn here; put it in a round's <turn>, or add by="game"`, e)
	case e.kind == kindChoice:
		c.Errorf(e.at, "no-seat", "nobody can make this <choice>, as it is no seat's turn here; put it in a round's <turn>")
	case e.kind == kindTurn && e.round() == nil:
		c.Errorf(e.at, "misplaced", "this <turn> belongs to no round and no seat; put it in a <round>")
	default:
		return false
	}
	return true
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

func (c notationCheck) choice(e *element) {
	if e.offeredByChoice() {
		return // The outer choice offers the same actions, and has checked them.
	}
	always := map[string]*element{}
	for _, way := range e.openings() {
		guarded := false
		for _, step := range way {
			guarded = guarded || step.guarded()
			if step.min == 0 && (step.passable() || step.max == 0) {
				c.Errorf(step.where("minOccurs"), "choice", `what a choice offers must be mandatory; put minOccurs="0" on the <choice> to let the seat pass`)
			}
		}
		action := way.action()
		first := always[action.typeName]
		switch {
		case action.garbled || action.kind == kindCounteraction || action.kind == kindChoice:
		case action.kind != kindAction:
			c.Errorf(action.at, "choice", "each child of a <choice> must begin with an action, not with %s", action)
		case action.by != "":
			c.Errorf(action.where("by"), "choice", "what a choice offers is made by the seat that chooses, so it cannot have by")
		case guarded || action.typeName == "":
		case first != nil:
			c.Errorf(action.at, "choice", "this choice already offers %q on line %d; tell them apart by type, or with if", action.typeName, first.at.Line)
		case action.typeName == passWord && e.passable():
			c.Errorf(action.where("type"), "pass", "%s", passClash)
		default:
			always[action.typeName] = action
		}
	}
}

const passClash = `an action called "pass" cannot be on offer beside the built-in pass of an optional step`
