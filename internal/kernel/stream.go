package kernel

import "math/bits"

// Stream is a SplitMix64 generator. Unlike the standard library's, it costs nothing to start one
// for each decision.
type Stream uint64

const goldenGamma = 0x9e3779b97f4a7c15

// Branch returns stream number n of those that derive from this one.
func (s Stream) Branch(n int) Stream {
	parent := Stream(s.next()) + Stream(n)*goldenGamma
	return Stream(parent.next())
}

// Below returns a number from 0 to n-1.
func (s *Stream) Below(n int) int {
	scaled, _ := bits.Mul64(s.next(), uint64(n))
	return int(scaled)
}

func (s *Stream) next() uint64 {
	*s += goldenGamma
	z := uint64(*s)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}
