package interpreter_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/turnrun/turnrun/actions"
	"github.com/turnrun/turnrun/internal/native"
	"github.com/turnrun/turnrun/interpreter"
)

// hashedScript is the hashed rules in Lua, so that they can be compiled.
const hashedScript = `game { players = { min = 1, max = 4 } }
local S = state { history = int(option("start", { default = 0 })) }
local function mix(a, b, c) return ((S.history + a * 7919 + b * 104729 + (c or 0) * 31) % 65521) * 30011 % 65521 end
local function pair() return { range(1, 2), range(1, 2) } end
for i, name in ipairs { "a", "b", "c", "d", "e", "pass", "admin", "free", "listed", "maybe", "auto", "dice" } do
  local listed = name == "listed" or name == "maybe"
  action(name, {
    args = (name == "free" or name == "listed") and pair() or nil, auto = i > 10, admin = name == "admin",
    moves = listed and function(seat)
      for n = 1, mix(i, seat) % 12 do
        if name == "maybe" then offer() else offer(mix(n, seat) % 2 + 1, mix(seat, n) % 2 + 1) end
      end
    end or nil,
    apply = function(seat, x, y)
      if name == "auto" then return end
      S.history = mix(i + (x or 0) * 16 + (y or 0) * 64, seat + 5 * turn_seat(), outer_seat() + (name == "dice" and roll(1000) or 0))
      assert(S.history % 500 ~= 0)
    end,
  })
end
for name, percent in pairs { often = 80, half = 50, seldom = 15 } do test(name, function(seat) return mix(percent, seat) % 100 < percent end) end
for _, name in ipairs { "some", "sloppy" } do
  seats(name, function(seat)
    local list = {}
    for s = 1, players do
      if mix(s, seat, 1) % 4 ~= 0 then table.insert(list, mix(s, seat, 2) % (#list + 1) + 1, s) end
    end
    if name == "sloppy" and mix(0, seat) % 16 == 0 then list[#list + 1] = mix(1, seat) % (players + 2) end
    return list
  end)
end
score(function(seat) return S.history + seat / 2 end)`

func scripted(t *testing.T, xml, script string, settings actions.Settings) *interpreter.Game {
	t.Helper()
	rules, findings, err := actions.Load(actions.Script{Name: "g.lua", Data: []byte(script)}, settings)
	if err != nil || findings.Err() != nil {
		t.Fatal(err, findings)
	}
	return newGame(t, xml, rules)
}

// playouts describes those from the start, and those along a path from each decision of one match.
func playouts(game *interpreter.Game) (seen []string, p *interpreter.Playout, sound []uint64) {
	p = game.NewPlayout()
	for seed := range uint64(8) {
		outcome, err := p.FromStart(seed, int(5*seed*seed))
		if seen = append(seen, fmt.Sprint(outcome, err, p.Usage().Branching())); err == nil {
			seen, sound = append(seen, fmt.Sprintf("%d %d %d", p.Usage().Moves(1), p.Usage().Moves(game.Players()), p.Usage().Reaches())), append(sound, seed)
		}
	}
	m, err := game.NewMatch(interpreter.Start{Seed: 1})
	for n := 0; err == nil && n < 12 && !m.Over(); n++ {
		d, _ := m.Next()
		seen = append(seen, fmt.Sprint(p.Along(m, []int32{int32(d.Len() - 1), 0, 1}[:n%4], uint64(n), 40)))
		err = m.Apply(d.Seat(), d.At(n%d.Len()))
	}
	return seen, p, sound
}

func TestCompiledFlowsAgreeWithTheInterpreter(t *testing.T) {
	if !native.Supported {
		t.Skip("this processor has only the interpreter")
	}
	for seed := range uint64(*specCount / 8) {
		random := rand.New(rand.NewPCG(seed, 0))
		_, xml := randomSpec(random)
		settings := actions.Settings{Players: 1 + random.IntN(4), Options: map[string]string{"start": fmt.Sprint(random.IntN(60000))}, Engine: actions.VM}
		want, _, _ := playouts(scripted(t, xml, hashedScript, settings))
		settings.Engine = actions.Compiled
		got, p, sound := playouts(scripted(t, xml, hashedScript, settings))
		if !slices.Equal(got, want) {
			t.Fatalf("spec number %d, %v:\n%s\ncompiled: %q\n      vm: %q", seed, settings, xml, got, want)
		}
		// A bail allocates, so this shows that the code played these by itself. The runs are many, as
		// after failed steps the rules keep to the VM for a while.
		for _, seed := range sound {
			if n := testing.AllocsPerRun(200, func() { _, _ = p.FromStart(seed, int(5*seed*seed)) }); n > 0 {
				t.Fatalf("%v allocations with seed %d in:\n%s", n, seed, xml)
			}
		}
	}
}

func TestCompiledChoiceAmongThousandsOfMillionsOfMoves(t *testing.T) {
	const script = `game { players = 1 }
		local S = state { n = int(0) }
		for i, name in ipairs { "a", "b", "c" } do action(name, { args = { range(1, 700000000) }, apply = function() S.n = i end }) end
		score(function() return S.n end)`
	scores := func(engine actions.Engine) (all []float64) {
		xml := `<round><turn><choice><action type="a"/><action type="b"/><action type="c"/></choice></turn></round>`
		p := scripted(t, xml, script, actions.Settings{Engine: engine}).NewPlayout()
		for seed := range uint64(30) {
			all = append(all, must(p.FromStart(seed, 9)).Scores[0])
		}
		return all
	}
	equal(t, "scores", scores(actions.Compiled), scores(actions.VM))
}
