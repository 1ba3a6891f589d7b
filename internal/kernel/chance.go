package kernel

import "math/bits"

const goldenGamma = 0x9e3779b97f4a7c15

// Mix returns the next number of a [Stream].
func Mix(stream uint64) uint64 {
	z := stream + goldenGamma
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// Branch returns stream number n of those that derive from a random number.
func Branch(random uint64, n int) uint64 { return Mix(random + uint64(n)*goldenGamma) }

// Scale turns 64 random bits into a number from 0 to n-1. Its bias is below n/2^64.
func Scale(random uint64, n int) int {
	scaled, _ := bits.Mul64(random, uint64(n))
	return int(scaled)
}

// Advance takes one step of the generator of a match's chance, which is math/rand/v2's PCG.
func Advance(high, low uint64) (newHigh, newLow, random uint64) {
	carried, product := bits.Mul64(low, 4865540595714422341)
	sum, carry := bits.Add64(product, 1442695040888963407, 0)
	upper := carried + high*4865540595714422341 + low*2549297995355413924 + 6364136223846793005 + carry
	mixed := (upper ^ upper>>32) * 0xda942042e4dd58b5
	return upper, sum, (mixed ^ mixed>>48) * (sum | 1)
}

// Seed returns that generator's state. Streams begin alike for seeds that are alike, so the seed
// is first spread over all of it.
func Seed(seed uint64) (high, low uint64) {
	spreadHigh, spreadLow, first := Advance(seed, 0)
	_, _, second := Advance(spreadHigh, spreadLow)
	return first, second
}

// Shuffle puts n items in random order. draw gives a number from 1 to sides.
func Shuffle(n int, draw func(sides int) int, swap func(i, j int)) {
	for left := n; left > 1; left-- {
		swap(left-1, draw(left)-1)
	}
}
