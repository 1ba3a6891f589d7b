package search_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/turnrun/turnrun"
	"github.com/turnrun/turnrun/internal/kernel"
	"github.com/turnrun/turnrun/interpreter"
)

func TestSamplesOfEveryGameLookTheSameAndKeepItsInvariants(t *testing.T) {
	for _, name := range turnrun.BuiltIn() {
		t.Run(name, func(t *testing.T) {
			m, chance := begin(builtIn(name), 1), kernel.Stream(1)
			var sample interpreter.Match
			for ; !m.Over() && m.Decisions() < 16; apply(t, m, next(m).At(chance.Below(next(m).Len()))) {
				for seat := 1; seat <= min(m.Game().Players(), 4); seat++ {
					if err := sample.Sample(m, seat, chance.Below); err != nil {
						t.Fatal(err)
					}
					viewer := interpreter.Viewer(seat)
					if err := sample.CheckInvariants(); err != nil || !reflect.DeepEqual(must(sample.View(viewer)), must(m.View(viewer))) {
						t.Fatalf("decision %d: seat %d can tell the sample from the match (%v)", m.Decisions(), seat, err)
					}
				}
			}
		})
	}
}

// The test keeps its own account of seat 1's passed cards and of the suits that seats have failed to follow.
func TestHeartsSamplesKeepWhatASeatHasSeen(t *testing.T) {
	game, chance := builtIn("hearts"), kernel.Stream(1)
	var sample interpreter.Match
	for seed := range 4 {
		m := begin(game, seed)
		var passed, played []string
		var lacks [5]string
		for len(played) < 52 {
			if err := sample.Sample(m, 1, chance.Below); err != nil {
				t.Fatal(err)
			}
			if err := sample.CheckInvariants(); err != nil {
				t.Fatal(err)
			}
			for i, hand := range must(sample.View(interpreter.Everything))[1].Items {
				for _, card := range hand.Items {
					if strings.ContainsAny(card.Text, lacks[i+1]) || len(played) > 0 && slices.Contains(passed, card.Text) && i != 1 {
						t.Fatalf("after %v, seat %d cannot hold %s", played, i+1, card.Text)
					}
				}
			}
			d := next(m)
			move := d.At(chance.Below(d.Len()))
			if action, card, _ := strings.Cut(game.Format(move), " "); action == "play" {
				played = append(played, card)
				if led := played[(len(played)-1)/4*4]; led[len(led)-1] != card[len(card)-1] {
					lacks[d.Seat()] += led[len(led)-1:]
				}
			} else if d.Seat() == 1 {
				passed = append(passed, card)
			}
			apply(t, m, move)
		}
	}
}
