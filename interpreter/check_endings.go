package interpreter

import (
	"cmp"
	"fmt"
)

// endingCheck resolves what each test ends, and finds flows that never end or never arrive.
type endingCheck struct {
	*Findings
	names map[string]*element
	// ended holds the targets of the tests that have been reached so far.
	ended map[*element]bool
}

func checkEndings(spec *Spec, names map[string]*element, findings *Findings) {
	c := endingCheck{findings, names, map[*element]bool{}}
	c.resolve(spec.root, nil)
	// An error leaves the flow unsure, and so would any claim about what it reaches.
	if findings.Err() == nil {
		c.completes(spec.root)
	}
}

const (
	noTest     = MaxNesting + 1
	depthOfAll = -1
)

// resolve sets the target of each test within e, and returns the depth of the outermost target.
func (c endingCheck) resolve(e, sealed *element) int {
	outermost := noTest
	if e.kind == kindTest {
		outermost = c.resolveTest(e, sealed)
	} else if attributesUsed[e.kind] == nil {
		outermost = depthOfAll // It may be a misspelt test.
	}
	if e.isSealedTurn() {
		sealed = e
	}
	for _, child := range e.children {
		outermost = min(outermost, c.resolve(child, sealed))
	}
	switch {
	case e.max != unbounded:
	case outermost == noTest:
		c.Errorf(e.where("maxOccurs"), "unbounded", "%s is unbounded, but has no <test> inside to end it; add one, or give it a number as maxOccurs", e)
	case outermost > e.depth:
		advice := `name it, and give a test ends="that name"`
		if e.name != "" {
			advice = fmt.Sprintf("give a test ends=%q", e.name)
		}
		c.Warnf(e.where("maxOccurs"), "endless", "%s is unbounded, but its tests all end something inside it; %s", e, advice)
		c.ended[e] = true // What follows it needs no warning of its own.
	}
	return outermost
}

func (c endingCheck) resolveTest(test, sealed *element) int {
	var passedOver *element
	var ancestors []string
	unsure, nameLost := test.garbled, false
	for outer := test.parent; outer != nil; outer = outer.parent {
		unsure, nameLost = unsure || outer.garbled, nameLost || outer.garbled && outer.name == ""
		if test.ends != "" && outer.name == test.ends || test.ends == "" && outer.max > 1 && outer.max > outer.min {
			test.target = outer
			break
		}
		if outer.max > 1 && passedOver == nil {
			passedOver = outer
		}
		if outer.name != "" {
			ancestors = append(ancestors, outer.name)
		}
	}
	switch {
	case test.ends != "" && test.target == nil:
		if test.garbled = true; !nameLost {
			c.unresolved(test, ancestors)
		}
	case test.ends == "" && unsure:
	case sealed != nil && (test.target == nil || test.target.depth < sealed.depth):
		c.Errorf(test.at, "simultaneous", "%s ends something outside the simultaneous turn on line %d; move it after that turn", test, sealed.at.Line)
	case test.ends != "":
	case test.target == nil:
		c.Warnf(test.at, "test-reach", "%s ends the whole game, as nothing around it repeats a varying number of times; say what it ends with ends=\"…\"", test)
	case passedOver != nil:
		c.Warnf(test.at, "test-reach", "%s ends the %s on line %d, not the repeated %s on line %d, whose count is fixed; say what it ends with ends=\"…\"",
			test, test.target.kind, test.target.at.Line, passedOver.kind, passedOver.at.Line)
	}
	if test.target == nil || test.garbled {
		return depthOfAll
	}
	return test.target.depth
}

func (c endingCheck) unresolved(test *element, ancestors []string) {
	if named := c.names[test.ends]; named != nil {
		c.Errorf(test.where("ends"), "unresolved-ends", "a test can only end an element around it, and %q on line %d is not", test.ends, named.at.Line)
		return
	}
	hint := cmp.Or(c.hint(test.ends, "the names around it are", ancestors), `; give the element a name="…"`)
	c.Errorf(test.where("ends"), "unresolved-ends", "no element around this test is named %q%s", test.ends, hint)
}

// completes reports whether the flow can go on to what follows e.
func (c endingCheck) completes(e *element) bool {
	if e.kind == kindTest {
		c.ended[e.target] = true
		waits := e.ends == "" && e.target != nil && e.target.min > 1
		return e.typeName != "" || e.guarded() || waits
	}
	if e.max == 0 {
		c.Warnf(e.where("maxOccurs"), "unreachable", "%s never runs, as its maxOccurs is 0", e)
		return true
	}
	body := c.bodyCompletes(e)
	round := e.round()
	skippable := e.guarded() || e.passable() && e.min == 0 || e.hasSeats() || round != nil && round.by != ""
	return skippable || c.ended[e] || body && (e.max != unbounded || e.passable())
}

func (c endingCheck) bodyCompletes(e *element) bool {
	some := false
	for i, child := range e.children {
		done := c.completes(child)
		some = some || done
		if done || e.kind == kindChoice {
			continue
		}
		if i+1 < len(e.children) {
			next := e.children[i+1]
			c.Warnf(next.at, "unreachable", "%s is never reached, as the flow never gets past the %s on line %d", next, child.kind, child.at.Line)
		}
		return false
	}
	return some || e.kind != kindChoice
}
