package sketch

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
)

// Spread describes some numbers. A quantile is the lowest value with that share of them at or below it.
type Spread struct {
	Count int64   `json:"count"`
	Mean  float64 `json:"mean"`
	// Deviation is the standard deviation of a sample, with one less than Count as its divisor.
	Deviation float64 `json:"deviation"`
	Min       float64 `json:"min"`
	P5        float64 `json:"p5"`
	P25       float64 `json:"p25"`
	Median    float64 `json:"median"`
	P75       float64 `json:"p75"`
	P95       float64 `json:"p95"`
	Max       float64 `json:"max"`
	// Rounded says that the quantiles and the histogram are of values rounded towards zero.
	Rounded bool `json:"rounded"`
	// Whole says that the histogram is of whole numbers.
	Whole     bool  `json:"whole"`
	Histogram []Bin `json:"histogram"`
}

// Bin counts the values that are at least From and less than Below.
type Bin struct {
	From  float64 `json:"from"`
	Below float64 `json:"below"`
	Count int64   `json:"count"`
}

type counted struct {
	value float64
	count int64
}

// Spread describes the values so far.
func (n *Numbers) Spread() Spread {
	n.settle()
	s := Spread{Count: n.Count, Min: n.Min, Max: n.Max, Rounded: n.Dropped > 0, Whole: true, Histogram: []Bin{}}
	if n.Count == 0 {
		return s
	}
	var values []counted
	for bits, count := range n.Counts {
		value := min(max(math.Float64frombits(bits), n.Min), n.Max)
		values, s.Whole = append(values, counted{value, count}), s.Whole && value == math.Trunc(value)
	}
	slices.SortFunc(values, func(a, b counted) int { return cmp.Compare(a.value, b.value) })
	quantile := func(percent int64) float64 {
		rank, i := n.Count/100*percent+(n.Count%100*percent+99)/100, 0
		for ; rank > values[i].count; i++ {
			rank -= values[i].count
		}
		return values[i].value
	}
	s.P5, s.P25, s.Median, s.P75, s.P95 = quantile(5), quantile(25), quantile(50), quantile(75), quantile(95)
	s.Mean, s.Deviation = n.moments()
	s.Histogram = histogram(values, s.Whole)
	return s
}

func (n *Numbers) moments() (mean, deviation float64) {
	count := big.NewInt(n.Count)
	mean, _ = new(big.Rat).SetFrac(&n.Sum, new(big.Int).Lsh(count, fractionBits)).Float64()
	excess := new(big.Int).Mul(count, &n.Squares)
	if excess.Sub(excess, new(big.Int).Mul(&n.Sum, &n.Sum)); n.Count < 2 || excess.Sign() <= 0 {
		return mean, 0
	}
	divisor := new(big.Int).Mul(count, big.NewInt(n.Count-1))
	variance := new(big.Float).SetRat(new(big.Rat).SetFrac(excess, divisor.Lsh(divisor, 2*fractionBits)))
	deviation, _ = variance.Sqrt(variance).Float64()
	return mean, finite(deviation)
}

func finite(x float64) float64 { return min(max(x, -math.MaxFloat64), math.MaxFloat64) }

// histogram sorts ascending values into about twenty bins, 1, 2 or 5 times a power of ten wide.
func histogram(values []counted, whole bool) []Bin {
	const bins, finestRatio, finest = 24, 1e-14, 1e-300
	low, high := values[0].value, values[len(values)-1].value
	narrowest := max(high/bins-low/bins, max(-low, high)*finestRatio, finest)
	if whole {
		narrowest = max(narrowest, 1)
	} else if low == high {
		narrowest = max(math.Abs(low)/1000, finest)
	}
	power := int(math.Floor(math.Log10(narrowest)))
	// Going through decimal text puts a value such as 0.3 exactly on its edge.
	multiple := func(times int64) float64 {
		edge, _ := strconv.ParseFloat(fmt.Sprintf("%de%d", times, power), 64)
		return edge
	}
	steps := []int64{1, 2, 5, 10, 20}
	step := steps[slices.IndexFunc(steps, func(step int64) bool { return multiple(step) >= narrowest })]
	edge := (int64(math.Floor(low/multiple(step))) + 1) * step
	for multiple(edge) > low {
		edge -= step
	}
	var all []Bin
	for ; len(values) > 0; edge += step {
		below := multiple(edge + step)
		bin := Bin{From: finite(multiple(edge)), Below: finite(below)}
		for ; len(values) > 0 && values[0].value < below; values = values[1:] {
			bin.Count += values[0].count
		}
		all = append(all, bin)
	}
	return all
}
