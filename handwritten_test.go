package turnrun_test

import (
	"testing"
	"time"

	"github.com/turnrun/turnrun/internal/bots"
)

// These players are the yardstick for speed: bitboards, with no engine around them. Each plays one
// random game and returns the winning seat, or 0.

var hasLine = func() (table [512]bool) {
	for marks := range table {
		for _, line := range []int{0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124} {
			table[marks] = table[marks] || marks&line == line
		}
	}
	return table
}()

func ticTacToeByHand(random *bots.Stream) int {
	free := [9]uint8{0, 1, 2, 3, 4, 5, 6, 7, 8}
	var marks [2]uint16
	for move := range 9 {
		pick := random.Below(9 - move)
		marks[move&1] |= 1 << free[pick]
		free[pick] = free[8-move]
		if hasLine[marks[move&1]] {
			return 1 + move&1
		}
	}
	return 0
}

func connectFourByHand(random *bots.Stream) int {
	// A column takes seven bits, the top one always clear. next holds each open column's lowest free bit.
	next, open := [7]uint8{0, 7, 14, 21, 28, 35, 42}, 7
	var discs [2]uint64
	for move := range 42 {
		pick := random.Below(open)
		own := discs[move&1] | 1<<next[pick]
		discs[move&1] = own
		if next[pick]++; next[pick]%7 == 6 {
			open--
			next[pick] = next[open]
		}
		up, across, rising, falling := own&(own>>1), own&(own>>7), own&(own>>8), own&(own>>6)
		if up&(up>>2)|across&(across>>14)|rising&(rising>>16)|falling&(falling>>12) != 0 {
			return 1 + move&1
		}
	}
	return 0
}

var byHand = []struct {
	name          string
	play          func(*bots.Stream) int
	firstSeatWins float64
}{
	{"tic-tac-toe", ticTacToeByHand, 737.0 / 1260},
	{"connect-four", connectFourByHand, 0.5557},
}

func TestHandWrittenPlayersPlayTheSameGames(t *testing.T) {
	const games = 200_000
	for _, player := range byHand {
		var random bots.Stream
		var wins [3]int
		for range games {
			wins[player.play(&random)]++
		}
		expectShare(t, player.name, wins[1], games, player.firstSeatWins)
	}
}

// BenchmarkBesideHandWritten alternates short runs of both, so that a noisy machine slows them alike.
// "times-slower" is the hand-written rate over the scripted one.
func BenchmarkBesideHandWritten(b *testing.B) {
	const scriptedGames, handGames = 50_000, 500_000
	for _, player := range byHand {
		b.Run(player.name, func(b *testing.B) {
			game := load(b, player.name, 0)
			var random bots.Stream
			var scripted, hand float64
			for b.Loop() {
				scripted += simulate(b, game, scriptedGames, 1).Seconds
				began := time.Now()
				for range handGames {
					player.play(&random)
				}
				hand += time.Since(began).Seconds()
			}
			scriptedRate, handRate := float64(b.N*scriptedGames)/scripted, float64(b.N*handGames)/hand
			b.ReportMetric(scriptedRate, "scripted-games/s")
			b.ReportMetric(handRate, "hand-games/s")
			b.ReportMetric(handRate/scriptedRate, "times-slower")
		})
	}
}
