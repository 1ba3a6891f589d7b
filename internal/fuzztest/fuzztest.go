// Package fuzztest gives each fuzz target a quick run that is the same every time. Go's own
// mutations cannot be seeded, and without -fuzz it tries nothing but the examples.
package fuzztest

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// Adder returns a function like f.Add that also adds so many mutants of each example.
func Adder(f *testing.F, mutants int) func(args ...any) {
	random := rand.New(rand.NewPCG(1, 1))
	return func(args ...any) {
		f.Add(args...)
		for range mutants {
			mutant := slices.Clone(args)
			for range 1 + random.IntN(3) {
				i := random.IntN(len(mutant))
				mutant[i] = mutate(random, mutant[i])
			}
			f.Add(mutant...)
		}
	}
}

func mutate(random *rand.Rand, value any) any {
	switch v := value.(type) {
	case string:
		return string(edit(random, []byte(v)))
	case []byte:
		return edit(random, v)
	case int8:
		return int8(random.Uint32())
	case uint8:
		return uint8(random.Uint32())
	}
	return value
}

// edit replaces a short stretch with nothing, any byte, or another stretch of the same data.
func edit(random *rand.Rand, data []byte) []byte {
	stretch := func() (from, to int) {
		from = random.IntN(len(data) + 1)
		return from, min(from+random.IntN(1+random.IntN(16)), len(data))
	}
	from, to := stretch()
	start, end := stretch()
	inserts := [][]byte{nil, {byte(random.Uint32())}, data[start:end]}
	return slices.Concat(data[:from], inserts[random.IntN(len(inserts))], data[to:])
}
