package playtest

import "math"

// Rate is how often something happened, with Wilson's 95% confidence interval for its chance.
type Rate struct {
	Count int64   `json:"count"`
	Share float64 `json:"share"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
}

func newRate(count, trials int64) Rate {
	if trials <= 0 {
		return Rate{High: 1}
	}
	// The normal distribution has 95% of its weight within z deviations.
	const z = 1.959963984540054
	k, n := float64(count), float64(trials)
	centre, margin := k+z*z/2, z*math.Sqrt(k*(n-k)/n+z*z/4)
	r := Rate{count, k / n, (centre - margin) / (n + z*z), (centre + margin) / (n + z*z)}
	// Rounding must not move an end off 0 or 1.
	if count == 0 {
		r.Low = 0
	}
	if count == trials {
		r.High = 1
	}
	return r
}

func ratio(a, b int64) float64 {
	if b == 0 {
		return 0
	}
	return float64(a) / float64(b)
}
