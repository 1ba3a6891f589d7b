package interpreter_test

import (
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/turnrun/turnrun/interpreter"
)

// busySpec has every kind of step that keeps something in a match.
const busySpec = `<round minOccurs="4" maxOccurs="4">
	<action type="dice" by="game"/>
	<turn>
		<choice maxOccurs="3">
			<action type="listed" if="often"><counteraction type="maybe" minOccurs="0"/></action>
			<phase><action type="free"/><action type="auto"/></phase>
		</choice>
	</turn>
	<round order="simultaneous" by="all">
		<turn maxOccurs="3"><action type="free"/><action type="claim" minOccurs="0"/><test type="half"/></turn>
	</round>
</round>`

// scratch is written without a lock, so the race detector notices if goroutines share one.
type scratch struct{ acts int }

func (s *scratch) Begin() { s.acts = 0 }

// busyGame binds busySpec to hooks that neither allocate nor fail.
func busyGame(t testing.TB) *interpreter.Game {
	rules := hashedRules(3, 0)
	rules.Actions = append(rules.Actions, action("claim", interpreter.Range(1, 2)))
	for i := range rules.Actions {
		a := &rules.Actions[i]
		a.Apply = func(c *interpreter.Context, seat int, args interpreter.Args) (err error) {
			c.Runtime.(*scratch).acts++
			die := 0
			if a.Name == "dice" {
				die, err = c.Roll(6)
			}
			c.State[0] = int32(history(c.State[0]).mix(a.Name, seat, int(args[0]), die))
			return err
		}
		if a.Moves != nil || a.Name == "claim" {
			a.Moves = func(c *interpreter.Context, _ int) error {
				_ = c.Offer(interpreter.Args{2, 1})
				return c.Offer(interpreter.Args{1, 2})
			}
		}
	}
	rules.NewRuntime = func() (interpreter.Runtime, error) { return &scratch{}, nil }
	all := []int{3, 1, 2}
	rules.Seats = append(rules.Seats, seatList("all", func(*interpreter.Context, int) []int { return all }))
	return newGame(t, busySpec, rules)
}

func playOut(m *interpreter.Match, random *rand.Rand) {
	for d, asked := m.Next(); asked; d, asked = m.Next() {
		if err := m.Apply(d.Seat(), d.At(random.IntN(d.Len()))); err != nil {
			panic(err)
		}
	}
}

func TestClonesPlayConcurrently(t *testing.T) {
	start := must(busyGame(t).NewMatch(interpreter.Start{}))
	ending := func(seed int) string {
		m := start.Clone()
		playOut(m, rand.New(rand.NewPCG(uint64(seed), 0)))
		return position(m)
	}
	got := make([]string, 64)
	var players sync.WaitGroup
	for seed := range got {
		players.Go(func() { got[seed] = ending(seed) })
	}
	players.Wait()
	for seed := range got {
		equal(t, "ending", got[seed], ending(seed))
	}
}

func TestWarmMatchesAllocateNothing(t *testing.T) {
	for _, quiet := range []bool{true, false} {
		start := interpreter.Start{Quiet: quiet}
		m := must(busyGame(t).NewMatch(start))
		search, source := m.Clone(), rand.NewPCG(0, 0)
		random := rand.New(source)
		// AllocsPerRun rounds down, and also counts other goroutines: so each run plays the same many matches.
		allocations := testing.AllocsPerRun(20, func() {
			source.Seed(1, 1)
			for range 50 {
				if err := m.Restart(start); err != nil {
					t.Fatal(err)
				}
				search.CopyFrom(m)
				playOut(search, random)
				playOut(m, random)
			}
		})
		equal(t, "allocations", allocations, 0)
	}
}
