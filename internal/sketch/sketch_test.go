package sketch

import (
	"encoding/json"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
)

var sources = map[string]func(*rand.Rand) float64{
	"dice":      func(r *rand.Rand) float64 { return float64(r.IntN(6) + r.IntN(6) - 5) },
	"tenths":    func(r *rand.Rand) float64 { return float64(r.IntN(20)) / 10 },
	"constant":  func(*rand.Rand) float64 { return -0.1 },
	"lengths":   func(r *rand.Rand) float64 { return math.Floor(r.ExpFloat64() * 5000) },
	"fractions": func(r *rand.Rand) float64 { return r.NormFloat64() },
	"offset":    func(r *rand.Rand) float64 { return 1e15 + float64(r.IntN(100)) },
	"extremes": func(r *rand.Rand) float64 {
		return []float64{-math.MaxFloat64, math.MaxFloat64, 0, math.Copysign(0, -1), 5e-324, 1}[r.IntN(6)]
	},
	"tiny":     func(r *rand.Rand) float64 { return 5e-324 * float64(r.IntN(9)-4) },
	"any size": func(r *rand.Rand) float64 { return math.Ldexp(r.Float64()-0.5, r.IntN(2000)-1000) },
}

func forEachSource(t *testing.T, test func(t *testing.T, values []float64, whole *Numbers)) {
	for name, source := range sources {
		t.Run(name, func(t *testing.T) {
			random, values, whole := rand.New(rand.NewPCG(1, 2)), make([]float64, 6001), &Numbers{}
			for i := range values {
				values[i] = source(random)
				whole.Add(values[i], 1)
			}
			test(t, values, whole)
		})
	}
}

// twoPasses finds the mean, and then the deviation from it, with precision to spare.
func twoPasses(values []float64) (mean, deviation float64) {
	precise := func(x float64) *big.Float { return big.NewFloat(x).SetPrec(2200) }
	centre, squares := precise(0), precise(0)
	for _, v := range values {
		centre.Add(centre, precise(v))
	}
	centre.Quo(centre, precise(float64(len(values))))
	for _, v := range values {
		d := precise(v)
		squares.Add(squares, d.Sub(d, centre).Mul(d, d))
	}
	mean, _ = centre.Float64()
	deviation, _ = squares.Sqrt(squares.Quo(squares, precise(float64(len(values)-1)))).Float64()
	return mean, deviation
}

func TestSpreadAgreesWithTheSortedValues(t *testing.T) {
	forEachSource(t, func(t *testing.T, values []float64, whole *Numbers) {
		got := whole.Spread()
		slices.Sort(values)
		mean, deviation := twoPasses(values)
		if got.Mean != mean || math.Abs(got.Deviation-deviation) > deviation*1e-15 || got.Min != values[0] || got.Max != values[6000] {
			t.Errorf("got %+v, want mean %g and deviation %g", got, mean, deviation)
		}
		if different := len(slices.Compact(slices.Clone(values))); got.Rounded != (different > ExactValues) || len(whole.Counts) > ExactValues {
			t.Errorf("%d different values are kept as %d, rounded %v", different, len(whole.Counts), got.Rounded)
		}
		tolerance := 0.0
		if got.Rounded {
			tolerance = map[bool]float64{false: 0.02, true: 0.75}[got.Max > 1e100]
		}
		for rank, quantile := range map[int]float64{301: got.P5, 1501: got.P25, 3001: got.Median, 4501: got.P75, 5701: got.P95} {
			if want := values[rank-1]; math.Abs(quantile-want) > math.Abs(want)*tolerance {
				t.Errorf("value %d is %g, not %g", rank, want, quantile)
			}
		}
		var binned int64
		for _, bin := range got.Histogram {
			outside := func(v float64) bool { return v < bin.From || v >= bin.Below && bin.Below != math.MaxFloat64 }
			if want := len(slices.DeleteFunc(slices.Clone(values), outside)); !got.Rounded && bin.Count != int64(want) {
				t.Errorf("%+v should hold %d", bin, want)
			}
			binned += bin.Count
		}
		if _, err := json.Marshal(got); err != nil || binned != 6001 || len(got.Histogram) > 26 {
			t.Errorf("%d bins hold %d values; %v", len(got.Histogram), binned, err)
		}
	})
}

func throughJSON[T any](t *testing.T, value *T) *T {
	t.Helper()
	data, err := json.Marshal(value)
	read := new(T)
	if err == nil {
		err = json.Unmarshal(data, read)
	}
	if err != nil {
		t.Fatal(err)
	}
	return read
}

func TestNumbersDoNotDependOnOrderOrSplit(t *testing.T) {
	forEachSource(t, func(t *testing.T, values []float64, whole *Numbers) {
		slices.Sort(values)
		merged := &Numbers{}
		for _, cut := range [][2]int{{5000, 6001}, {0, 0}, {0, 1}, {1, 5000}} {
			part := &Numbers{}
			for _, v := range values[cut[0]:cut[1]] {
				part.Add(v, 1)
			}
			merged.Merge(throughJSON(t, part))
		}
		got, _ := json.Marshal(merged)
		if want, _ := json.Marshal(whole); string(got) != string(want) {
			t.Errorf("merged:\n%+v\nwhole:\n%+v", merged.Spread(), whole.Spread())
		}
	})
}

func TestWords(t *testing.T) {
	for _, different := range []int{3, ExactWords, ExactWords + 1, 20_000} {
		var whole, merged Words
		parts := make([]Words, 3)
		for i := range different + 7 {
			// They differ only past the part that is kept.
			word := strings.Repeat("é", 60) + fmt.Sprint(i)
			if i >= different-1 {
				word = "common\xff"
			}
			whole.Add(word)
			parts[i%3].Add(word)
		}
		for i := range slices.Backward(parts) {
			merged.Merge(throughJSON(t, &parts[i]))
		}
		if len(whole.ByHash) > 2*ExactWords {
			t.Errorf("%d words are kept", len(whole.ByHash))
		}
		got := whole.Variety()
		if !reflect.DeepEqual(got, merged.Variety()) {
			t.Errorf("whole: %+v\nmerged: %+v", got, merged.Variety())
		}
		if different > ExactWords {
			if !got.Estimated || math.Abs(float64(got.Different)/float64(different)-1) > 0.1 {
				t.Errorf("%d different words give %+v", different, got)
			}
		} else if got.Estimated || got.Different != int64(different) || got.Commonest[0] != (Word{"common\uFFFD", 8}) {
			t.Errorf("%d different words give %+v", different, got)
		}
	}
}
