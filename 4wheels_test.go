package turnrun_test

import (
	"math/bits"
	"slices"
	"strconv"
	"testing"

	"github.com/turnrun/turnrun"
	"github.com/turnrun/turnrun/interpreter"
)

// handRater returns the game's own measure of a hand, which is given as a mask of ranks for each suit.
func handRater(t *testing.T) func(suits [4]int) int {
	sources := load(t, "4wheels", 0).Sources
	sources.Options = nil
	sources.Spec.Text = `<round><turn><action type="rate"/></turn></round>`
	sources.Script = turnrun.File{Name: "rate.lua", Text: `local poker, MASK = require("4wheels.poker"), range(0, 255)
local RANKS_IN = {}
for mask = 0, 255 do
  RANKS_IN[mask + 1] = {}
  for rank = 1, 8 do
    if math.floor(mask / 2 ^ (rank - 1)) % 2 == 1 then table.insert(RANKS_IN[mask + 1], rank) end
  end
end
local S = state { first = MASK, second = MASK }
action("rate", { args = { MASK, MASK }, apply = function(seat, a, b)
  if seat == 1 then S.first, S.second = a, b return end
  local hand = {}
  for suit, mask in ipairs({ S.first, S.second, a, b }) do
    for _, rank in ipairs(RANKS_IN[mask + 1]) do hand[#hand + 1] = poker.CARD[8 * (suit - 1) + rank] end
  end
  say(poker.strength(hand))
end })`}
	game, err := sources.Load(nil)
	if err != nil {
		t.Fatal(err)
	}
	start, err := game.NewMatch(interpreter.Start{})
	if err != nil {
		t.Fatal(err)
	}
	var match interpreter.Match
	return func(suits [4]int) int {
		match.CopyFrom(start)
		for i := range 2 { // Each seat names two suits.
			if err := match.Apply(i+1, interpreter.Move{Args: interpreter.Args{int32(suits[2*i]), int32(suits[2*i+1])}}); err != nil {
				t.Fatal(err)
			}
		}
		strength, _ := strconv.Atoi(match.Events(interpreter.Public)[1].Text)
		return strength
	}
}

// eachHand visits one hand of each set that differ only by a renaming of suits, with the size of the set.
func eachHand(cards int, suits []int, visit func(suits [4]int, alike int)) {
	if len(suits) == 4 {
		alike, repeats := 24, 1
		for i := 1; i < 4; i++ {
			if repeats++; suits[i] != suits[i-1] {
				repeats = 1
			}
			alike /= repeats
		}
		if cards == 0 {
			visit([4]int(suits), alike)
		}
		return
	}
	for mask := range slices.Min(append([]int{255}, suits...)) + 1 {
		if n := bits.OnesCount(uint(mask)); n <= cards && (len(suits) < 3 || n == cards) {
			eachHand(cards-n, append(suits, mask), visit)
		}
	}
}

func TestFourWheelsHandCounts(t *testing.T) {
	t.Parallel()
	rate := handRater(t)
	const topFive = 0b11111000
	royal := rate([4]int{topFive})
	for cards, want := range map[int]struct {
		categories       [9]int // from a high card up
		royals, distinct int
	}{
		5: {[9]int{53_040, 107_520, 24_192, 10_752, 4_080, 208, 1_344, 224, 16}, 4, 840},
		7: {[9]int{31_080, 677_160, 1_421_280, 263_120, 524_960, 59_240, 357_504, 26_208, 5_304}, 1_404, 440},
	} {
		var categories [9]int
		hands := map[int]int{}
		eachHand(cards, nil, func(suits [4]int, alike int) {
			strength := rate(suits)
			categories[strength/10_000_000-1] += alike
			hands[strength] += alike
		})
		if categories != want.categories || hands[royal] != want.royals || len(hands) != want.distinct {
			t.Errorf("%d cards: %v, %d royal flushes, %d strengths; want %v", cards, categories, hands[royal], len(hands), want)
		}
	}
}
