package turnrun_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/turnrun/turnrun/internal/playtest"
	"github.com/turnrun/turnrun/interpreter"
)

var rithmomachiaSlow = flag.Bool("rithmomachia-slow", false, "check the figures of rithmomachia that take minutes")

func needRithmomachiaSlow(t *testing.T) {
	t.Helper()
	if !*rithmomachiaSlow {
		t.Skip("needs -rithmomachia-slow")
	}
}

func TestRithmomachiaPerft(t *testing.T) {
	game := load(t, "rithmomachia", 0)
	for i, want := range []uint64{71, 4_921, 357_243, 25_466_741} {
		t.Run(fmt.Sprint(i+1), func(t *testing.T) {
			if i+1 == 4 {
				needRithmomachiaSlow(t)
			}
			if got, err := playtest.Perft(game.Game, i+1, 1); err != nil || got != want {
				t.Errorf("got %d, %v; want %d", got, err, want)
			}
		})
	}
}

func TestRithmomachiaCapturingSequences(t *testing.T) {
	game := load(t, "rithmomachia", 0)
	for i, want := range []int{12, 291, 54_178} {
		t.Run(fmt.Sprint(i+1), func(t *testing.T) {
			if i+1 == 3 {
				needRithmomachiaSlow(t)
			}
			start, err := game.NewMatch(interpreter.Start{})
			if err != nil {
				t.Fatal(err)
			}
			if got := countRithmoCaptures(t, start, i+1); got != want {
				t.Errorf("%d sequences end in a capture, want %d", got, want)
			}
		})
	}
}

func countRithmoCaptures(t *testing.T, parent *interpreter.Match, depth int) (count int) {
	d, _ := parent.Next()
	var match interpreter.Match
	for i := range d.Len() {
		match.CopyFrom(parent)
		if err := match.Apply(d.Seat(), d.At(i)); err != nil {
			t.Fatal(err)
		}
		if depth > 1 {
			count += countRithmoCaptures(t, &match, depth-1)
		} else if len(recordedRithmoAttacks(t, &match)) > 0 {
			count++
		}
	}
	return count
}

// recordedRithmoAttacks returns the last column of the last step's row in the statistic, split and sorted.
func recordedRithmoAttacks(t *testing.T, match *interpreter.Match) []string {
	for _, event := range match.Events(interpreter.Public) {
		if event.Kind != interpreter.EventStatistic {
			continue
		}
		if written := event.Args[len(event.Args)-1].(string); written != "" {
			return slices.Sorted(strings.SplitSeq(written, "; "))
		}
		return nil
	}
	t.Fatal("the turn was not recorded")
	return nil
}

func TestRithmomachiaExplainsRefusals(t *testing.T) {
	match, err := load(t, "rithmomachia", 0).NewMatch(interpreter.Start{})
	if err != nil {
		t.Fatal(err)
	}
	d, _ := match.Next()
	for typed, reason := range map[string]string{
		"a1 b2":   "you have no piece on a1",
		"c6 b7":   "you have no piece on c6",
		"c11 d12": "only to an empty cell",
		"c11 c10": "the circle 8 on c11 cannot reach c10",
	} {
		if _, err := d.Parse(typed); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("%s: got %v, want %q", typed, err, reason)
		}
	}
}

// The script looks for attacks only around the move. Here every move of whole matches is compared with
// a model that lists all attacks before and after it.
func TestRithmomachiaAgreesWithPlainModel(t *testing.T) {
	games := 4
	if *rithmomachiaSlow {
		games = 100
	}
	game, seen := load(t, "rithmomachia", 0), map[string]int{}
	for seed := range uint64(games) {
		compareRithmoMatch(t, game.Game, seed, seen)
	}
	t.Log(seen)
	if *rithmomachiaSlow && len(seen) != 8 {
		t.Errorf("not all eight kinds of attack came up: %v", seen)
	}
}

func compareRithmoMatch(t *testing.T, game *interpreter.Game, seed uint64, seen map[string]int) {
	match, err := game.NewMatch(interpreter.Start{})
	if err != nil {
		t.Fatal(err)
	}
	model, random := newRithmoModel(), rand.New(rand.NewPCG(seed, 1))
	for ply, side := 1, 1; ; ply, side = ply+1, 3-side {
		agree := func(what string, got, want any) {
			if fmt.Sprint(got) != fmt.Sprint(want) {
				t.Fatalf("seed %d, ply %d: %s\n got %v\nwant %v", seed, ply, what, got, want)
			}
		}
		d, waiting := match.Next()
		var winners []int
		switch {
		case model.hasProgression(3 - side):
			winners = []int{3 - side}
		case model.hasProgression(side):
			winners = []int{side}
		case ply <= 1000 && len(model.moves(side)) == 0:
			winners = []int{3 - side}
		}
		agree("the match goes on", waiting, winners == nil && ply <= 1000)
		if !waiting {
			agree("winners", match.Result().Winners(), winners)
			return
		}

		var moves [][2]rithmoCell
		for i := range d.Len() {
			args := d.At(i).Args
			moves = append(moves, [2]rithmoCell{rithmoCellNumber(int(args[0])), rithmoCellNumber(int(args[1]))})
		}
		if want := model.moves(side); !slices.Equal(moves, want) {
			agree("moves", moves, want)
		}
		chosen := random.IntN(d.Len())
		if err := match.Apply(side, d.At(chosen)); err != nil {
			t.Fatal(err)
		}
		attacks := model.play(side, moves[chosen][0], moves[chosen][1])
		agree("attacks", recordedRithmoAttacks(t, match), attacks)
		for _, attack := range attacks {
			seen[attack[1:strings.Index(attack, ",")]]++
		}
		if len(attacks) > 0 {
			view, err := match.View(interpreter.Public)
			if err != nil {
				t.Fatal(err)
			}
			for i, item := range view[0].Items {
				agree("the board", item.Text, model.drawn(rithmoCellNumber(i+1)))
			}
		}
	}
}

// The reference is a sample of 1000 matches too, so both samples' errors count.
func TestRithmomachiaOutcomeShares(t *testing.T) {
	needRithmomachiaSlow(t)
	const games = 1000
	game, got := load(t, "rithmomachia", 0), map[string]int{}
	for seed := range uint64(games) {
		match, err := game.NewMatch(interpreter.Start{})
		random := rand.New(rand.NewPCG(seed, 2))
		for err == nil && !match.Over() {
			d, _ := match.Next()
			err = match.Apply(d.Seat(), d.At(random.IntN(d.Len())))
		}
		if err != nil {
			t.Fatal(err)
		}
		stuck := slices.ContainsFunc(match.Events(interpreter.Public), func(e interpreter.Event) bool { return e.Action == "give up" })
		switch winners := match.Result().Winners(); {
		case stuck:
			got["no move"]++
		case len(winners) == 0:
			got["draw"]++
		default:
			got[game.SeatName(winners[0])]++
		}
	}
	t.Log(got)
	for outcome, want := range map[string]float64{"White": 288, "Black": 142, "no move": 15, "draw": 555} {
		if margin := 3 * math.Sqrt(2*want*(1-want/games)); math.Abs(float64(got[outcome])-want) > margin {
			t.Errorf("%s: %d matches, want %.0f ± %.0f", outcome, got[outcome], want, margin)
		}
	}
}

// The model follows the wording of the rules, with no regard for speed.
type (
	rithmoModel [16][8]*rithmoPiece
	rithmoCell  struct{ row, column int }
	rithmoPiece struct {
		side int
		// A plain piece has one layer, and a pyramid one for each remaining tier.
		layers  []rithmoPart
		pyramid bool
	}
	// rithmoPart is what attacks or is attacked: a whole piece (level -1) or a tier.
	rithmoPart struct {
		id, value, level int
		shapes           string
	}
	rithmoAttack struct {
		kind                  string
		first, second, target int
	}
)

var rithmoDirections = []rithmoCell{{-1, 0}, {0, 1}, {1, 0}, {0, -1}, {-1, 1}, {1, 1}, {1, -1}, {-1, -1}}

func rithmoCellNumber(n int) rithmoCell { return rithmoCell{(n - 1) / 8, (n - 1) % 8} }

func (c rithmoCell) step(d rithmoCell, n int) rithmoCell {
	return rithmoCell{c.row + n*d.row, c.column + n*d.column}
}

func (c rithmoCell) onBoard() bool { return c.row >= 0 && c.row < 16 && c.column >= 0 && c.column < 8 }

func newRithmoModel() *rithmoModel {
	var m rithmoModel
	id := 0
	layer := func(word string, level int) rithmoPart {
		part := rithmoPart{id: id, level: level, shapes: word[:1]}
		part.value, _ = strconv.Atoi(word[1:])
		id++
		return part
	}
	for row, line := range []string{
		2:  "s49  s121 .   .   .   .   s225 s361",
		3:  "s28  s66  t36 t30 t56 t64 s120 p190",
		4:  "t16  t12  c9  c25 c49 c81 t90  t100",
		5:  ".    .    c3  c5  c7  c9  .    .",
		10: ".    .    c8  c6  c4  c2  .    .",
		11: "t81  t72  c64 c36 c16 c4  t6   t9",
		12: "s153 p91  t49 t42 t20 t25 s45  s15",
		13: "s289 s169 .   .   .   .   s81  s25",
	} {
		for column, word := range strings.Fields(line) {
			if word != "." {
				m[row][column] = &rithmoPiece{side: 2 - row/8, layers: []rithmoPart{layer(word, -1)}}
			}
		}
	}
	for i, pyramid := range []*rithmoPiece{m[12][1], m[3][7]} {
		pyramid.pyramid, pyramid.layers = true, nil
		for level, word := range strings.Fields([]string{"c1 c4 t9 t16 s25 s36", ". c16 t25 t36 s49 s64"}[i]) {
			if word != "." {
				pyramid.layers = append(pyramid.layers, layer(word, level))
			}
		}
	}
	return &m
}

// parts returns the whole piece, and then any tiers.
func (p *rithmoPiece) parts() []rithmoPart {
	if !p.pyramid {
		return p.layers
	}
	whole := rithmoPart{id: []int{1: 37, 2: 11}[p.side], level: -1}
	for _, tier := range p.layers {
		whole.value, whole.shapes = whole.value+tier.value, whole.shapes+tier.shapes
	}
	return append([]rithmoPart{whole}, p.layers...)
}

// reaches reports whether a regular move goes n cells in a direction.
func (p rithmoPart) reaches(d rithmoCell, n int) bool {
	if d.row != 0 && d.column != 0 {
		return n == 1 && strings.Contains(p.shapes, "c")
	}
	return n == 2 && strings.Contains(p.shapes, "t") || n == 3 && strings.Contains(p.shapes, "s")
}

func (m *rithmoModel) at(c rithmoCell) *rithmoPiece {
	if !c.onBoard() {
		return nil
	}
	return m[c.row][c.column]
}

func (m *rithmoModel) cellsOf(side int) (cells []rithmoCell) {
	for n := 1; n <= 128; n++ {
		if p := m.at(rithmoCellNumber(n)); p != nil && p.side == side {
			cells = append(cells, rithmoCellNumber(n))
		}
	}
	return cells
}

// obstacle returns the first cell in a direction that is taken or off the board, and its distance.
func (m *rithmoModel) obstacle(from, d rithmoCell) (rithmoCell, int) {
	for n := 1; ; n++ {
		if c := from.step(d, n); !c.onBoard() || m.at(c) != nil {
			return c, n
		}
	}
}

func (m *rithmoModel) regularMoves(from rithmoCell) (cells []rithmoCell) {
	whole := m.at(from).parts()[0]
	for _, d := range rithmoDirections {
		_, blocked := m.obstacle(from, d)
		for n := 1; n < blocked; n++ {
			if whole.reaches(d, n) {
				cells = append(cells, from.step(d, n))
			}
		}
	}
	return cells
}

func (m *rithmoModel) moves(side int) (moves [][2]rithmoCell) {
	for _, from := range m.cellsOf(side) {
		regular, shapes := m.regularMoves(from), m.at(from).parts()[0].shapes
		for n := 1; n <= 128; n++ {
			to := rithmoCellNumber(n)
			area := (to.row - from.row) * (to.column - from.column)
			jump := area*area == 4 && strings.Contains(shapes, "t") || area*area == 9 && strings.Contains(shapes, "s")
			if jump && m.at(to) == nil || slices.Contains(regular, to) {
				moves = append(moves, [2]rithmoCell{from, to})
			}
		}
	}
	return moves
}

func rithmoCombines(a, b, t int) bool {
	low, high := min(a, b), max(a, b)
	return t == high+low || t == high-low || t == high*low || high%low == 0 && t == high/low
}

func rithmoPower(a, b int) bool {
	low, high := min(a, b), max(a, b)
	for power := low * low; low > 1 && power <= high; power *= low {
		if power == high {
			return true
		}
	}
	return false
}

func rithmoProgression(a, b, c int) string {
	u, w := min(a, b, c), max(a, b, c)
	switch v := a + b + c - u - w; {
	case u == v || v == w:
	case w-v == v-u:
		return "PROGRESSION_A"
	case v*v == u*w:
		return "PROGRESSION_G"
	case w*(v-u) == u*(w-v):
		return "PROGRESSION_H"
	}
	return ""
}

// attacks lists all of a side's attacks but sieges. A lone attacker's second is -1.
func (m *rithmoModel) attacks(side int) (found []rithmoAttack) {
	type touch struct {
		from             rithmoCell
		attacker, target rithmoPart
	}
	var touches []touch
	add := func(holds bool, kind string, first, second, target int) {
		if holds {
			found = append(found, rithmoAttack{kind, first, second, target})
		}
	}
	for _, from := range m.cellsOf(side) {
		for _, d := range rithmoDirections {
			to, n := m.obstacle(from, d)
			if m.at(to) == nil || m.at(to).side == side {
				continue
			}
			for _, a := range m.at(from).parts() {
				for _, t := range m.at(to).parts() {
					add(n > 2 && rithmoCombines(a.value, n-1, t.value), "ASSAULT", a.id, -1, t.id)
					if a.reaches(d, n) {
						touches = append(touches, touch{from, a, t})
					}
				}
			}
		}
	}
	for _, one := range touches {
		a, t := one.attacker, one.target
		add(a.value == t.value, "MEET", a.id, -1, t.id)
		add(rithmoPower(a.value, t.value), "GALLOWS", a.id, -1, t.id)
		for _, other := range touches {
			if b := other.attacker; other.target == t && other.from != one.from && a.id < b.id {
				add(rithmoCombines(a.value, b.value, t.value), "AMBUSH", a.id, b.id, t.id)
				kind := rithmoProgression(a.value, b.value, t.value)
				add(kind != "", kind, a.id, b.id, t.id)
			}
		}
	}
	return found
}

func (m *rithmoModel) sieges(side int, moved rithmoCell) (found []rithmoAttack) {
	for _, c := range m.cellsOf(3 - side) {
		target := m.at(c).parts()[0]
		for _, d := range rithmoDirections {
			first, n := m.obstacle(c, d)
			onPath := target.reaches(d, n) || target.reaches(d, n+1) || target.reaches(d, n+2)
			if first == moved && onPath && len(m.regularMoves(c)) == 0 {
				found = append(found, rithmoAttack{"SIEGE", m.at(moved).parts()[0].id, -1, target.id})
			}
		}
	}
	return found
}

// play makes a move and its captures, and returns the attacks as the record writes them, sorted.
func (m *rithmoModel) play(side int, from, to rithmoCell) (written []string) {
	before := m.attacks(side)
	m[to.row][to.column], m[from.row][from.column] = m.at(from), nil
	made := slices.DeleteFunc(m.attacks(side), func(a rithmoAttack) bool { return slices.Contains(before, a) })
	made = append(made, m.sieges(side, to)...)
	for _, a := range made {
		attackers := m.write(a.first)
		if a.second >= 0 {
			attackers += ", " + m.write(a.second)
		}
		written = append(written, fmt.Sprintf("(%s, [%s], %s)", a.kind, attackers, m.write(a.target)))
	}
	hit := func(p rithmoPart) bool {
		return slices.ContainsFunc(made, func(a rithmoAttack) bool { return a.target == p.id })
	}
	for _, c := range m.cellsOf(3 - side) {
		p := m.at(c)
		wholeHit := hit(p.parts()[0])
		if p.layers = slices.DeleteFunc(p.layers, hit); wholeHit || len(p.layers) == 0 {
			m[c.row][c.column] = nil
		}
	}
	slices.Sort(written)
	return written
}

func (m *rithmoModel) write(id int) string {
	for _, c := range append(m.cellsOf(1), m.cellsOf(2)...) {
		for _, part := range m.at(c).parts() {
			if part.id == id && part.level < 0 {
				return fmt.Sprintf("(%d,%d)", c.row, c.column)
			} else if part.id == id {
				return fmt.Sprintf("(%d,%d,%d)", c.row, c.column, part.level)
			}
		}
	}
	return "out of play"
}

func (m *rithmoModel) drawn(c rithmoCell) string {
	p := m.at(c)
	if p == nil {
		return ""
	}
	whole, shape := p.parts()[0], 3
	if !p.pyramid {
		shape = strings.Index("cts", whole.shapes)
	}
	return fmt.Sprintf("%c%d", []rune("○△□◇●▲■◆")[4*(p.side-1)+shape], whole.value)
}

func (m *rithmoModel) hasProgression(side int) bool {
	invades := func(c rithmoCell) bool { return m.at(c) != nil && m.at(c).side == side && c.row/8 == side-1 }
	for _, centre := range m.cellsOf(side) {
		for i, d := range rithmoDirections {
			for j, e := range rithmoDirections[:i] {
				one, _ := m.obstacle(centre, d)
				other, _ := m.obstacle(centre, e)
				shaped := i < 4 && j < 4 || d.step(e, 1) == rithmoCell{}
				if shaped && invades(centre) && invades(one) && invades(other) && m.inProgression(one, centre, other) {
					return true
				}
			}
		}
	}
	return false
}

func (m *rithmoModel) inProgression(one, two, three rithmoCell) bool {
	for _, a := range m.at(one).parts() {
		for _, b := range m.at(two).parts() {
			for _, c := range m.at(three).parts() {
				if rithmoProgression(a.value, b.value, c.value) != "" {
					return true
				}
			}
		}
	}
	return false
}
