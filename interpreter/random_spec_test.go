package interpreter_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
)

const unbounded = math.MaxInt32

// node is an element of a generated spec. The reference player walks these, so that it shares not
// even the parser with the interpreter.
type node struct {
	kind, typ, name string
	order, by       string
	when, unless    string
	ends            string
	min, max        int
	parent          *node
	children        []*node
	line            int
}

// target returns what a test ends, or nil for the game.
func (n *node) target() *node {
	for outer := n.parent; outer != nil; outer = outer.parent {
		if n.ends != "" && outer.name == n.ends || n.ends == "" && outer.max > 1 && outer.max > outer.min {
			return outer
		}
	}
	return nil
}

func (n *node) within(outer *node) bool {
	return n != nil && (n == outer || n.parent.within(outer))
}

func (n *node) hasTest() bool {
	return n.kind == "test" || slices.ContainsFunc(n.children, (*node).hasTest)
}

// write appends the node's XML, one tag to a line, and notes the line.
func (n *node) write(lines []string, indent string) []string {
	count := func(n int) string {
		return map[bool]string{true: "unbounded", false: fmt.Sprint(n)}[n == unbounded]
	}
	tag := indent + "<" + n.kind
	for _, attribute := range [][3]string{
		{"type", n.typ}, {"name", n.name}, {"order", n.order}, {"by", n.by}, {"if", n.when}, {"unless", n.unless},
		{"ends", n.ends}, {"minOccurs", count(n.min), "1"}, {"maxOccurs", count(n.max), "1"},
	} {
		if name, value, byDefault := attribute[0], attribute[1], attribute[2]; value != byDefault {
			tag += fmt.Sprintf(" %s=%q", name, value)
		}
	}
	n.line = len(lines) + 1
	if len(n.children) == 0 {
		return append(lines, tag+"/>")
	}
	lines = append(lines, tag+">")
	for _, child := range n.children {
		lines = child.write(lines, indent+"  ")
	}
	return append(lines, indent+"</"+n.kind+">")
}

// place is what the notation's rules need to know about where a step stands.
type place struct {
	parent *node
	depth  int
	seated bool
	// lap is the round that a turn here would belong to.
	lap *node
	// sealed is the simultaneous turn around the place.
	sealed *node
	// offered holds the types of the choice that offers the next step, if one does.
	offered map[string]bool
}

type specMaker struct {
	*rand.Rand
	names int
}

// randomSpec returns a spec that the notation allows, as a tree and as XML.
func randomSpec(random *rand.Rand) (*node, string) {
	maker := &specMaker{Rand: random}
	root := maker.step(pick(random, "game", "round", "round", "round", "phase", "action"), place{})
	return root, strings.Join(root.write(nil, ""), "\n")
}

func pick[T any](random *rand.Rand, items ...T) T { return items[random.IntN(len(items))] }

func (m *specMaker) oneIn(n int) bool { return m.IntN(n) == 0 }

func (m *specMaker) kindFor(at place) string {
	if at.offered != nil {
		if at.depth > 4 {
			return "action"
		}
		return pick(m.Rand, "action", "action", "action", "action", "phase", "turn", "choice")
	}
	kinds := []string{"action", "action", "test"}
	if at.depth > 4 {
		return pick(m.Rand, kinds...)
	}
	kinds = append(kinds, "phase")
	if at.lap != nil {
		kinds = append(kinds, "turn", "turn", "turn", "turn", "turn")
	}
	if at.seated {
		kinds = append(kinds, "turn", "choice", "choice")
	}
	if at.sealed == nil {
		kinds = append(kinds, "round")
		if strings.HasSuffix(at.parent.kind, "action") {
			kinds = append(kinds, "counteraction", "counteraction", "counteraction")
		}
	}
	return pick(m.Rand, kinds...)
}

func (m *specMaker) step(kind string, at place) *node {
	n := &node{kind: kind, parent: at.parent, min: 1, max: 1}
	if m.oneIn(2) || at.parent == nil {
		m.nameIt(n)
	}
	if kind != "game" {
		m.guard(n)
	}
	if kind == "test" {
		m.aim(n, at)
		return n
	}
	if kind != "game" && m.oneIn(2) {
		m.count(n, at)
	}
	inside := place{parent: n, depth: at.depth + 1, seated: at.seated, sealed: at.sealed}
	children := 1 + m.IntN(3)
	switch kind {
	case "round":
		n.by, inside.lap = m.by(at), n
		if n.order = pick(m.Rand, "", "", "straight", "reverse", "simultaneous"); n.by == "game" && n.order == "simultaneous" {
			n.order = ""
		}
	case "phase":
		inside.lap, inside.offered = at.lap, at.offered
	case "turn":
		inside.offered, inside.seated = at.offered, at.seated || at.lap.by != "game"
		if at.lap != nil && at.lap.order == "simultaneous" {
			inside.sealed = n
		}
	case "choice":
		if inside.offered = at.offered; at.offered == nil {
			inside.offered = map[string]bool{}
		}
	case "action", "counteraction":
		m.act(n, at)
		inside.seated = at.seated || n.by != "game"
		children = pick(m.Rand, 0, 0, 0, 1, 1, 2)
	}
	m.fill(n, children, inside)
	return n
}

func (m *specMaker) fill(n *node, children int, inside place) {
	if inside.depth > 6 && strings.HasSuffix(n.kind, "action") {
		children = 0
	}
	for range children {
		n.children = append(n.children, m.step(m.kindFor(inside), inside))
		if n.kind != "choice" {
			inside.offered = nil
		}
	}
	switch {
	case n.max != unbounded:
	case n.kind != "choice" && (!n.hasTest() || m.oneIn(2)):
		n.children = append(n.children, m.step("test", inside))
	case !n.hasTest():
		n.max = n.min + 2
	}
}

func (m *specMaker) nameIt(n *node) {
	if n.name == "" {
		m.names++
		n.name = fmt.Sprint("n", m.names)
	}
}

func (m *specMaker) guard(n *node) {
	if m.oneIn(6) {
		n.when = pick(m.Rand, "often", "often", "half")
	}
	if m.oneIn(8) {
		n.unless = pick(m.Rand, "seldom", "seldom", "half")
	}
}

func (m *specMaker) count(n *node, at place) {
	if n.min = m.IntN(4); at.offered != nil {
		n.min = max(n.min, 1)
	}
	n.max = pick(m.Rand, n.min, n.min+1, n.min+2, unbounded)
}

func (m *specMaker) aim(test *node, at place) {
	test.typ = pick(m.Rand, "", "often", "half", "half", "seldom", "seldom", "seldom")
	if m.oneIn(2) && (at.sealed == nil || test.target().within(at.sealed)) {
		return
	}
	target := at.parent
	for target != at.sealed && target.parent != nil && m.oneIn(2) {
		target = target.parent
	}
	m.nameIt(target)
	test.ends = target.name
}

func (m *specMaker) by(at place) string {
	choices := []string{"", "", "", "", "game", "some", "some", "sloppy"}
	if at.seated {
		choices = append(choices, "others", "from-current")
	}
	return pick(m.Rand, choices...)
}

func (m *specMaker) act(n *node, at place) {
	switch {
	case at.offered != nil:
	case at.sealed != nil:
		n.by = pick(m.Rand, "", "", "", "game")
	case !at.seated:
		n.by = pick(m.Rand, "game", "some")
		if n.kind == "counteraction" && m.oneIn(2) {
			n.by = "sloppy"
		}
	case m.oneIn(2):
		n.by = m.by(at)
	}
	for misfit := true; misfit; {
		action := pick(m.Rand, hashedActions...)
		n.typ = action.name
		misfit = n.by == "game" && (action.arguments > 0 || action.listed) ||
			at.offered != nil && action.auto ||
			action.name == "pass" && n.max > n.min && n.by != "game" ||
			action.name == "admin" && at.offered == nil && !m.oneIn(20) ||
			action.name == "dice" && at.sealed != nil && !m.oneIn(3)
	}
	if at.offered != nil {
		// A clash is only allowed in the notation if a test might prevent it.
		if at.offered[n.typ] || n.typ == "pass" {
			n.when = "seldom"
		}
		at.offered[n.typ] = true
	}
}
