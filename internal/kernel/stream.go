package kernel

// Stream is a SplitMix64 generator. Unlike the standard library's, it costs nothing to start one
// for each decision.
type Stream uint64

// Branch returns stream number n of those that derive from this one.
func (s Stream) Branch(n int) Stream { return Stream(Branch(Mix(uint64(s)), n)) }

// Below returns a number from 0 to n-1.
func (s *Stream) Below(n int) int {
	random := Mix(uint64(*s))
	*s += goldenGamma
	return Scale(random, n)
}
