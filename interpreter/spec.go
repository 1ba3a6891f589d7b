package interpreter

import (
	"fmt"

	"github.com/turnrun/turnrun/internal/kernel"
)

// Limits on a spec.
const (
	MaxSpecBytes = 1 << 20
	MaxNesting   = 100
)

const (
	maxOccurs = 1_000_000
	// maxValueLength bounds an attribute's characters, as many findings may quote one value.
	maxValueLength = 1000
)

// Spec is a parsed flow. It is immutable.
type Spec struct {
	text string
	// root is nil if the XML is malformed.
	root     *element
	elements []*element
	faulty   bool
}

// Parse reads a spec and checks all that can be checked without rules. The name is used in
// positions. The Spec is never nil, but [NewGame] refuses one that had errors.
func Parse(name string, data []byte) (*Spec, Findings) {
	spec := &Spec{}
	var findings Findings
	if doc := readDocument(name, data, &findings); doc != nil {
		spec.text = doc.text
		spec.root = spec.build(doc, doc.root, nil, &findings)
		checkNotation(spec, &findings)
		spec.markTwins()
	}
	spec.faulty = findings.Err() != nil
	findings.Sort()
	return spec, findings
}

func (s *Spec) markTwins() {
	latest := map[string]*element{}
	for _, e := range s.elements {
		if !e.isAct() {
			continue
		}
		if twin := latest[e.typeName]; twin != nil {
			e.twinned, twin.twinned = true, true
		}
		latest[e.typeName] = e
	}
}

// Script returns the root's script attribute, if it has one, and where that stands.
func (s *Spec) Script() (string, Position) {
	if s.root == nil {
		return "", Position{}
	}
	return s.root.script, s.root.where("script")
}

// Text returns the spec's XML as UTF-8, and declared so, whatever encoding it was saved in.
func (s *Spec) Text() string { return s.text }

type kind string

const (
	kindGame          kind = "game"
	kindRound         kind = "round"
	kindTurn          kind = "turn"
	kindPhase         kind = "phase"
	kindChoice        kind = "choice"
	kindAction        kind = "action"
	kindCounteraction kind = "counteraction"
	kindTest          kind = "test"
)

const (
	orderStraight     = "straight"
	orderReverse      = "reverse"
	orderSimultaneous = "simultaneous"

	byGame        = "game"
	byOthers      = "others"
	byFromCurrent = "from-current"

	passWord  = "pass"
	unbounded = kernel.Unbounded
)

// reservedSeats are the values of `by` that need no rules, and that rules may not redefine.
var reservedSeats = []string{byGame, byOthers, byFromCurrent}

// element is one step of the flow.
type element struct {
	kind       kind
	at         Position
	attributes map[string]Position
	parent     *element
	children   []*element
	depth      int
	// number is its place in the document, from 0.
	number int

	typeName, name, script string
	order, by              string
	ifTest, unlessTest     string
	ends                   string
	min, max               int32

	// target is what a test ends; nil is the game.
	target *element
	// twinned says that another act has the same type.
	twinned bool
	// garbled is set where a finding made the element's meaning unsure, to spare follow-up findings.
	garbled bool
}

func (e *element) String() string {
	switch {
	case e.typeName != "":
		return fmt.Sprintf("<%s type=%q>", e.kind, e.typeName)
	case e.name != "":
		return fmt.Sprintf("<%s name=%q>", e.kind, e.name)
	}
	return "<" + string(e.kind) + ">"
}

// where returns the position of an attribute, or of the element if it lacks that attribute.
func (e *element) where(attribute string) Position {
	if at, ok := e.attributes[attribute]; ok {
		return at
	}
	return e.at
}

func (e *element) isAct() bool   { return e.kind == kindAction || e.kind == kindCounteraction }
func (e *element) guarded() bool { return e.ifTest != "" || e.unlessTest != "" }

// hasSeats reports whether the element is an act that names the seats who make it.
func (e *element) hasSeats() bool { return e.isAct() && e.by != "" && e.by != byGame }

// builtInSeats describes a list that needs no rules: so many seats, clockwise from the one after
// relative × the current seat + skipped.
func (e *element) builtInSeats(players int) (relative, skipped, count int) {
	switch e.by {
	case byOthers:
		return 1, 0, players - 1
	case byFromCurrent:
		return 1, -1, players
	case byGame:
		return 0, 0, 1
	}
	return 0, 0, players
}

// passable reports whether some repetition offers the built-in pass, unless the act is automatic.
func (e *element) passable() bool {
	return e.max > e.min && (e.kind == kindChoice || e.isAct() && e.by != byGame)
}

// round returns the round that plays this turn once for each seat, or nil.
func (e *element) round() *element {
	if e.kind != kindTurn {
		return nil
	}
	outer := e.parent
	for outer != nil && outer.kind == kindPhase {
		outer = outer.parent
	}
	if outer == nil || outer.kind != kindRound {
		return nil
	}
	return outer
}

func (e *element) isSealedTurn() bool {
	round := e.round()
	return round != nil && round.order == orderSimultaneous
}

// leads returns the children through which a choice, or a step that it offers, may begin.
func (e *element) leads() []*element {
	switch e.kind {
	case kindChoice:
		return e.children
	case kindPhase, kindTurn:
		return e.children[:min(1, len(e.children))]
	}
	return nil
}

// offeredByChoice reports whether an outer choice asks for this element's first repetition.
func (e *element) offeredByChoice() bool {
	outer := e.parent
	switch {
	case outer == nil:
		return false
	case outer.kind == kindChoice:
		return true
	}
	return (outer.kind == kindPhase || outer.kind == kindTurn) && outer.children[0] == e && outer.offeredByChoice()
}
