package bots

import (
	"testing"
	"time"

	"github.com/turnrun/turnrun/internal/search"
)

func TestBudgets(t *testing.T) {
	for typed, want := range map[string]search.Budget{
		"5000": {Simulations: 5000}, "200 ms": {Time: 200 * time.Millisecond}, "1.5s": {Time: 1500 * time.Millisecond},
		"": {}, "0": {}, "-3": {}, "0s": {}, "-1s": {}, "1.5": {}, "11m": {}, "many": {}, "99999999999999999999": {},
	} {
		if got, err := parseBudget(typed); got != want || (err != nil) != (want == search.Budget{}) {
			t.Errorf("%q: got %+v and %v, want %+v", typed, got, err, want)
		}
	}
}
