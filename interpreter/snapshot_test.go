package interpreter_test

import (
	"crypto/sha256"
	"math/rand/v2"
	"regexp"
	"strconv"
	"testing"

	"github.com/turnrun/turnrun/internal/fuzztest"
	"github.com/turnrun/turnrun/interpreter"
)

func TestRestoreRefusesWhatItDidNotSave(t *testing.T) {
	m := newMatch(t, sealedClaims, claimRules())
	saved := must(m.Snapshot())
	equal(t, "position in an equal game", position(must(newGame(t, sealedClaims, claimRules()).Restore(saved))), position(m))

	otherRules := claimRules()
	otherRules.Identity = "version 2"
	for _, other := range []*interpreter.Game{newGame(t, sealedClaims+"\n", claimRules()), newGame(t, sealedClaims, otherRules)} {
		_, err := other.Restore(saved)
		wantError(t, err, "another game")
	}
	for length := range saved {
		_, err := m.Game().Restore(saved[:length])
		wantError(t, err, "damaged")
	}
}

// busyBodies returns the snapshots of one match, without their checksums.
func busyBodies(game *interpreter.Game) (bodies [][]byte) {
	m, random := must(game.NewMatch(interpreter.Start{})), rand.New(rand.NewPCG(1, 0))
	for {
		bodies = append(bodies, must(m.Snapshot())[sha256.Size:])
		if m.Over() {
			return bodies
		}
		if err := m.Apply(next(m).Seat(), next(m).At(random.IntN(next(m).Len()))); err != nil {
			panic(err)
		}
	}
}

// checkForgery reports whether a snapshot is accepted. It must then be saved again and played to its end.
func checkForgery(t *testing.T, game *interpreter.Game, body []byte) bool {
	m, err := game.Restore(game.Forge(body))
	if err != nil {
		wantError(t, err, "damaged")
		return false
	}
	again := must(game.Restore(must(m.Snapshot())))
	equal(t, "position", position(again), position(m))
	equal(t, "key", again.AppendKey(nil), m.AppendKey(nil))
	random := rand.New(rand.NewPCG(1, 0))
	for seat := 1; seat <= game.Players(); seat++ {
		equal(t, "a sample's error", again.Sample(m, seat, random.IntN), nil)
	}
	for d, asked := m.Next(); asked; d, asked = m.Next() {
		if d.Seat() < 1 || d.Seat() > game.Players() {
			t.Fatalf("seat %d is asked after %s", d.Seat(), body)
		}
		equal(t, "a move's error", m.Apply(d.Seat(), d.At(random.IntN(d.Len()))), nil)
	}
	return true
}

var number = regexp.MustCompile(`-?\d+`)

func TestRestoreChecksEveryNumberOfTheFlow(t *testing.T) {
	game, random, verdicts := busyGame(t), rand.New(rand.NewPCG(1, 0)), map[bool]int{}
	for _, body := range busyBodies(game) {
		for _, at := range number.FindAllIndex(body, -1) {
			forged := strconv.AppendInt(body[:at[0]:at[0]], pick[int64](random, -2, -1, 0, 1, 2, 3, 4, 1<<31-1, random.Int64N(40)), 10)
			verdicts[checkForgery(t, game, append(forged, body[at[1]:]...))]++
		}
	}
	if verdicts[true] == 0 || verdicts[false] == 0 {
		t.Errorf("accepted and refused: %v", verdicts)
	}
}

func FuzzRestore(f *testing.F) {
	add := fuzztest.Adder(f, 10)
	game := busyGame(f)
	for _, body := range busyBodies(game) {
		add(body)
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		checkForgery(t, game, body)
		_, err := game.Restore(append(game.Forge(nil), append(body, ' ')...))
		wantError(t, err, "damaged")
	})
}
