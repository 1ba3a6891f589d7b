package turnrun_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/turnrun/turnrun"
	"github.com/turnrun/turnrun/interpreter"
)

// madnPosition holds the field of each colour's pieces. Its methods state the rules a second time,
// by walking from field to field where the script adds up progress.
type madnPosition [4][4]int

const madnOffBoard = -1

func madnHouse(colour int) int { return 40 + 4*colour }
func madnGoal(colour int) int  { return 56 + 4*colour }
func madnInHouse(field int) bool {
	return field >= madnHouse(0) && field < madnGoal(0)
}

func madnNextField(colour, field int) int {
	switch {
	case field == (10*colour+39)%40:
		return madnGoal(colour)
	case field < 40:
		return (field + 1) % 40
	case field < madnGoal(colour)+3:
		return field + 1
	}
	return madnOffBoard
}

func (p *madnPosition) pieceOn(field int) (colour, id int, found bool) {
	for colour := range p {
		if id := slices.Index(p[colour][:], field); id >= 0 {
			return colour, id, true
		}
	}
	return 0, 0, false
}

func (p *madnPosition) destination(colour, id, die int) (field int, allowed bool) {
	own, field := p[colour][:], p[colour][id]
	if madnInHouse(field) {
		return 10 * colour, die == 6 && !slices.Contains(own, 10*colour)
	}
	for range die {
		field = madnNextField(colour, field)
		if field == madnOffBoard || field >= madnGoal(0) && slices.Contains(own, field) {
			return 0, false
		}
	}
	return field, !slices.Contains(own, field)
}

// choices returns the pieces that may move, and the duty that picks them.
func (p *madnPosition) choices(colour, die int) (ids []int, duty string) {
	groups := map[string][]int{}
	for id, from := range p[colour] {
		to, allowed := p.destination(colour, id, die)
		_, _, captures := p.pieceOn(to)
		for group, belongs := range map[string]bool{
			"enter":   madnInHouse(from),
			"clear":   from == 10*colour && slices.ContainsFunc(p[colour][:], madnInHouse),
			"capture": captures,
			"move":    true,
		} {
			if allowed && belongs {
				groups[group] = append(groups[group], id)
			}
		}
	}
	for _, duty := range []string{"enter", "clear", "capture", "move"} {
		if len(groups[duty]) > 0 {
			return groups[duty], duty
		}
	}
	return nil, "none"
}

func (p *madnPosition) move(colour, id, field int) {
	if victim, victimID, found := p.pieceOn(field); found {
		free := madnHouse(victim)
		for slices.Contains(p[victim][:], free) {
			free++
		}
		p[victim][victimID] = free
	}
	p[colour][id] = field
}

// madnTable plays a match through typed commands, and keeps a position of its own beside it.
type madnTable struct {
	*testing.T
	match    *interpreter.Match
	position madnPosition
}

func newMadnTable(t *testing.T, game *turnrun.Game) *madnTable {
	match, err := game.NewMatch(interpreter.Start{Quiet: true})
	if err != nil {
		t.Fatal(err)
	}
	table := &madnTable{T: t, match: match}
	for piece := range 16 {
		table.position[piece/4][piece%4] = madnHouse(0) + piece
	}
	table.enter("skip_determine_beginner")
	return table
}

func (t *madnTable) enter(format string, args ...any) {
	d, _ := t.match.Next()
	move, err := d.Parse(fmt.Sprintf(format, args...))
	if err == nil {
		err = t.match.Apply(d.Seat(), move)
	}
	if err != nil {
		t.Fatalf("%q in %v: %v", fmt.Sprintf(format, args...), t.position, err)
	}
}

// scatter puts a piece on a random field, most often near the start and the goal, where the rules meet.
func (t *madnTable) scatter(colour int, random *rand.Rand) {
	id, start := random.IntN(4), 10*colour
	fields := []int{
		random.IntN(40), start, (start + 34 + random.IntN(13)) % 40,
		madnHouse(colour) + random.IntN(4), madnGoal(colour) + random.IntN(4),
	}
	if field := fields[random.IntN(len(fields))]; !slices.Contains(t.position[colour][:], field) {
		t.enter("Move %d  %d", id, field)
		t.position.move(colour, id, field)
	}
}

func (t *madnTable) offeredPieces() (ids []int) {
	d, _ := t.match.Next()
	if offer := d.Offers()[0]; offer.Name == "piece" {
		for i := range offer.Count {
			ids = append(ids, int(offer.Move(i).Args[0]))
		}
	}
	return ids
}

// checkBoard compares the board as drawn with the position.
func (t *madnTable) checkBoard(numbers interpreter.Value) {
	view, err := t.match.View(interpreter.Public)
	if err != nil {
		t.Fatal(err)
	}
	for cell, drawn := range view[0].Items {
		field, err := strconv.Atoi(numbers.Items[cell].Text)
		colour, _, occupied := t.position.pieceOn(field)
		if occupied = occupied && err == nil; occupied != strings.HasPrefix(drawn.Text, "[") ||
			occupied && (drawn.Text[1] != "RBGY"[colour] || drawn.Seat != colour+1) {
			t.Fatalf("field %q is drawn as %q in %v", numbers.Items[cell].Text, drawn.Text, t.position)
		}
	}
}

func TestMadnChoicesAgreeWithASecondCalculation(t *testing.T) {
	const matches, rollsEach = 30, 200
	var settings turnrun.Settings
	settings.Options = map[string]string{"admin": "true"}
	game, err := turnrun.Load("madn", settings)
	if err != nil {
		t.Fatal(err)
	}
	random, duties := rand.New(rand.NewPCG(21, 1)), map[string]int{}
	for range matches {
		table := newMadnTable(t, game)
		numbers, err := table.match.Ask(interpreter.Public, "fields")
		if err != nil {
			t.Fatal(err)
		}
		for rolls := 0; rolls < rollsEach && !table.match.Over(); rolls++ {
			d, _ := table.match.Next()
			colour, die := d.Seat()-1, 1+random.IntN(6)
			table.scatter(colour, random)
			if d, waiting := table.match.Next(); !waiting || d.Seat()-1 != colour {
				continue // That filled the goal.
			}
			table.enter("DICE %d", die)
			ids, duty := table.position.choices(colour, die)
			if got := table.offeredPieces(); !slices.Equal(got, ids) {
				t.Fatalf("colour %d rolls %d in %v: offered %v, want %v", colour, die, table.position, got, ids)
			}
			if duties[duty]++; len(ids) > 0 {
				id := ids[random.IntN(len(ids))]
				to, _ := table.position.destination(colour, id, die)
				table.enter("%d", id)
				table.position.move(colour, id, to)
			}
			if rolls%5 == 0 {
				table.checkBoard(numbers[0])
			}
		}
	}
	t.Log(duties)
	for _, duty := range []string{"enter", "clear", "capture", "move", "none"} {
		if duties[duty] < 100 {
			t.Errorf("only %d positions test the duty %q", duties[duty], duty)
		}
	}
}

func TestMadnFieldsLieAsOnTheBoard(t *testing.T) {
	want := strings.Fields(`
		44 45  .  . 18 19 20  .  . 48 49
		46 47  .  . 17 64 21  .  . 50 51
		 .  .  .  . 16 65 22  .  .  .  .
		 .  .  .  . 15 66 23  .  .  .  .
		10 11 12 13 14 67 24 25 26 27 28
		 9 60 61 62 63  . 71 70 69 68 29
		 8  7  6  5  4 59 34 33 32 31 30
		 .  .  .  .  3 58 35  .  .  .  .
		 .  .  .  .  2 57 36  .  .  .  .
		40 41  .  .  1 56 37  .  . 52 53
		42 43  .  .  0 39 38  .  . 54 55`)
	match, err := load(t, "madn", 0).NewMatch(interpreter.Start{})
	if err != nil {
		t.Fatal(err)
	}
	view, err := match.Ask(interpreter.Public, "fields")
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, cell := range view[0].Items {
		got = append(got, strings.ReplaceAll(cell.Text, " ", "."))
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}
