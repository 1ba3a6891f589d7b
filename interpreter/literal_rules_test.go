package interpreter_test

import (
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/turnrun/turnrun/interpreter"
)

var usedName = regexp.MustCompile(`(action type|test type|if|unless|by)="([^"]*)"`)

// literalRules binds each name in a spec to what it says, so that a test needs only its XML.
// The state counts the acts so far.
//
//	action "auto…"    is automatic
//	action "admin…"   is the host's
//	action "blocked"  has no legal move
//	test "seat 1 3"   is true for those seats
//	test "acts 4"     is true once there have been that many acts; any other test is false
//	by "seats 3 1"    lists those seats
//	by "rotating"     lists one seat, counting the acts round the table
func literalRules(xml string, players int) *interpreter.Rules {
	rules := &interpreter.Rules{Players: players, State: []int32{0}, View: viewCells}
	bound := map[string]bool{"game": true, "others": true, "from-current": true}
	for _, use := range usedName.FindAllStringSubmatch(xml, -1) {
		switch attribute, name := use[1], use[2]; {
		case bound[name]:
		case attribute == "action type":
			rules.Actions = append(rules.Actions, literalAction(name))
		case attribute == "by":
			rules.Seats = append(rules.Seats, literalSeats(name, players))
		default:
			rules.Tests = append(rules.Tests, literalTest(name))
		}
		bound[use[2]] = true
	}
	return rules
}

func literalAction(name string) interpreter.Action {
	a := action(name)
	a.Auto, a.Admin = strings.HasPrefix(name, "auto"), strings.HasPrefix(name, "admin")
	a.Apply = func(c *interpreter.Context, _ int, _ interpreter.Args) error {
		c.State[0]++
		return nil
	}
	if name == "blocked" {
		a.Moves = func(*interpreter.Context, int) error { return nil }
	}
	return a
}

func literalTest(name string) interpreter.Test {
	numbers := numbersIn(name)
	return test(name, func(c *interpreter.Context, seat int) bool {
		for _, n := range numbers {
			if strings.HasPrefix(name, "seat ") && seat == n || strings.HasPrefix(name, "acts ") && int(c.State[0]) >= n {
				return true
			}
		}
		return false
	})
}

func literalSeats(name string, players int) interpreter.SeatList {
	numbers := numbersIn(name)
	return seatList(name, func(c *interpreter.Context, _ int) []int {
		if name == "rotating" {
			return []int{int(c.State[0])%players + 1}
		}
		return numbers
	})
}

func numbersIn(name string) (numbers []int) {
	for word := range strings.FieldsSeq(name) {
		if n, err := strconv.Atoi(word); err == nil {
			numbers = append(numbers, n)
		}
	}
	return numbers
}

// oneTurn puts steps in a turn that only seat 1 plays.
func oneTurn(steps string) string { return `<round by="seats 1"><turn>` + steps + `</turn></round>` }

// flowCase is a whole match of three seats under literalRules. Its trace has a word for each event:
//
//	1:a    seat 1 makes move a, and may not pass
//	1:a?   it makes that move, but might have passed
//	1:-    it passes
//	(1:a)  the act is automatic
type flowCase struct{ rule, xml, trace string }

// follow makes the trace's decisions, and returns the events up to the first error.
func (f flowCase) follow(t *testing.T) (string, error) {
	t.Helper()
	m, err := newGame(t, f.xml, literalRules(f.xml, 3)).NewMatch(interpreter.Start{})
	if err != nil {
		return "", err
	}
	seen := events(m, interpreter.Public)
	for word := range strings.FieldsSeq(f.trace) {
		if word[0] == '(' {
			continue
		}
		seat := int(word[0] - '0')
		line, canPass := strings.CutSuffix(strings.Replace(word[2:], "-", "pass?", 1), "?")
		if decision, asked := m.Decision(seat); asked && decision.CanPass() != canPass {
			t.Fatalf("after %q, seat %d can pass: %v", seen, seat, !canPass)
		}
		if err := try(m, seat, line); err != nil {
			return seen, err
		}
		seen += " " + events(m, interpreter.Public)
	}
	return strings.Join(strings.Fields(seen), " "), nil
}

func checkFlows(t *testing.T, cases []flowCase) {
	for _, f := range cases {
		t.Run(f.rule, func(t *testing.T) {
			seen, err := f.follow(t)
			if err != nil {
				t.Fatalf("after %q: %v", seen, err)
			}
			equal(t, "events", seen, strings.TrimSpace(strings.ReplaceAll(f.trace, "?", "")+" end[0 0 0]"))
		})
	}
}
