// Package diagram draws a game's flow as a flowchart, in Mermaid or DOT.
package diagram

import (
	"fmt"
	"slices"

	"github.com/turnrun/turnrun/interpreter"
)

// Chart is a flow as boxes and arrows, in no particular format.
type Chart struct {
	root   node
	arrows []arrow

	// boxes holds the nodes that are no frames, in the order of the flow.
	boxes []*node
	nodes int
	// endings are the arrows of the tests that end each step, or the game under nil.
	endings map[*interpreter.Step][]arrow
}

type shape int

const (
	frame shape = iota // around an element's children
	terminus
	move
	automatic
	choice
	question
	loop
)

type node struct {
	id    string
	shape shape
	lines []string
	// inside is what a frame holds.
	inside []*node
}

// arrow has no head while the step that follows is unknown.
type arrow struct {
	from, to *node
	label    string
	// back marks the return to an earlier box.
	back bool
}

// New charts a flow.
func New(root *interpreter.Step) *Chart {
	c := &Chart{endings: map[*interpreter.Step][]arrow{}}
	start := c.add(&c.root, terminus, nil, "start")
	leaving := c.step(&c.root, root, []arrow{{from: start}}, false)
	c.add(&c.root, terminus, append(leaving, c.endings[nil]...), "game over")
	return c
}

// add makes a node, and points the arriving arrows at it.
func (c *Chart) add(within *node, shape shape, arriving []arrow, lines ...string) *node {
	c.nodes++
	n := &node{id: fmt.Sprint("n", c.nodes), shape: shape, lines: slices.DeleteFunc(lines, func(line string) bool { return line == "" })}
	if within.inside = append(within.inside, n); shape != frame {
		c.boxes = append(c.boxes, n)
	}
	for _, a := range arriving {
		a.to = n
		c.arrows = append(c.arrows, a)
	}
	return n
}

// step charts an element, and returns the arrows that leave it. The guards of one that a choice
// offers stand on the choice's arrow.
func (c *Chart) step(within *node, s *interpreter.Step, arriving []arrow, offered bool) []arrow {
	condition := guards(s)
	if offered {
		arriving[0].label, condition = joinWords(", ", arriving[0].label, condition), ""
	}
	switch {
	case s.Tag == "test":
		return c.test(within, s, arriving, condition)
	case s.Max == 0:
		return []arrow{{from: c.add(within, automatic, arriving, heading(s), "never runs")}}
	case len(s.Children) == 0:
		// A skipped, passed or repeated leaf leads to the same place, so words will do.
		return []arrow{{from: c.add(within, actShape(s), arriving, heading(s), who(s), times(s), condition)}}
	}
	var skipping []arrow
	askGuards := func(in *node) {
		if condition != "" {
			gate := c.add(in, question, arriving, condition)
			arriving, skipping = []arrow{{from: gate, label: "enter"}}, []arrow{{from: gate, label: "skip"}}
		}
	}
	if !s.EachSeat {
		askGuards(within)
	}
	if s.Tag != "game" && (s.Tag != "choice" || s.Name != "" || s.Max > 1) {
		within = c.add(within, frame, nil, title(s))
	}
	first := len(c.boxes)
	if s.EachSeat {
		askGuards(within)
	}
	if isAct(s) && s.EachSeat {
		return c.actOfSeats(within, s, arriving, skipping, first)
	}
	top := len(c.boxes)
	leaving, passing := c.body(within, s, arriving, offered)
	leaving = slices.Concat(c.repeat(within, s, leaving, top), passing, c.endings[s], skipping)
	if s.EachSeat && !s.Sealed {
		leaving = c.loop(within, leaving, first, "next seat", "all have played")
	}
	return leaving
}

// body charts one repetition, and returns the arrows that complete it and those that pass it.
func (c *Chart) body(within *node, s *interpreter.Step, arriving []arrow, offered bool) (leaving, passing []arrow) {
	if s.Tag == "choice" || isAct(s) {
		asks := c.add(within, actShape(s), arriving, label(s))
		if arriving = []arrow{{from: asks}}; s.Passable {
			passing = []arrow{{from: asks, label: "pass"}}
		}
	}
	for i, child := range s.Children {
		if s.Tag == "choice" {
			leaving = append(leaving, c.step(within, child, slices.Clone(arriving), true)...)
		} else {
			leaving = c.step(within, child, arriving, offered && i == 0 && !isAct(s))
			arriving = leaving
		}
	}
	return leaving, passing
}

// actOfSeats charts an act whose seats all act in a mandatory repetition, and at most one in an optional one.
func (c *Chart) actOfSeats(within *node, s *interpreter.Step, arriving, skipping []arrow, first int) []arrow {
	acted, passing := c.body(within, s, arriving, false)
	var leaving []arrow
	switch {
	case !s.Passable:
		acted = c.loop(within, append(acted, skipping...), first, "next seat", "all have acted")
	case s.Min == 0:
		leaving = c.loop(within, append(passing, skipping...), first, "next seat", "all have passed")
	default:
		acted = c.loop(within, slices.Concat(acted, passing, skipping), first, "next seat", "all have acted, or one where it is optional")
		leaving = []arrow{{from: c.boxes[len(c.boxes)-1], label: "all have passed"}}
	}
	return slices.Concat(c.repeat(within, s, acted, first), leaving, c.endings[s])
}

func (c *Chart) repeat(within *node, s *interpreter.Step, arriving []arrow, top int) []arrow {
	switch s.Max {
	case 1:
		return arriving
	case interpreter.Unbounded:
		c.loop(within, arriving, top, "repeat "+shortName(s), "")
		return nil
	}
	return c.loop(within, arriving, top, "repeat "+shortName(s), fmt.Sprintf("after %d", s.Max))
}

// loop leads arrows back to the box numbered top, and returns the way out.
func (c *Chart) loop(within *node, arriving []arrow, top int, again, done string) []arrow {
	if len(arriving) == 0 {
		return nil
	}
	turn := c.add(within, loop, arriving, again)
	c.arrows = append(c.arrows, arrow{from: turn, to: c.boxes[top], back: true})
	return []arrow{{from: turn, label: done}}
}

func (c *Chart) test(within *node, s *interpreter.Step, arriving []arrow, condition string) []arrow {
	ends := "end the game"
	if s.Ends != nil {
		ends = "end " + shortName(s.Ends)
	}
	var from string
	if s.EndsFrom > 1 {
		from = fmt.Sprintf("from repetition %d", s.EndsFrom)
	}
	if s.Type == "" && condition == "" && from == "" {
		c.endings[s.Ends] = append(c.endings[s.Ends], arrow{from: c.add(within, loop, arriving, ends)})
		return nil
	}
	asked := s.Type
	if asked != "" {
		asked += "?"
	}
	test := c.add(within, question, arriving, asked, condition, from)
	c.endings[s.Ends] = append(c.endings[s.Ends], arrow{from: test, label: "yes: " + ends})
	return []arrow{{from: test, label: "no"}}
}
