package sketch

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"maps"
	"slices"
	"strings"
)

const (
	// ExactWords is how many different texts a sketch counts one by one.
	ExactWords = 1000
	// keptBytes is as much of a text as is kept for showing. All of it tells it from others.
	keptBytes = 100
	commonest = 10
)

// Words is a sketch of texts. Its zero value is empty.
//
// It keeps the texts with the lowest hashes. While those are all there are, it has every count;
// after that, how closely the hashes lie tells how many different texts there were.
type Words struct {
	Count  int64
	ByHash map[uint64]Word
}

// Word is a text and how often it came.
type Word struct {
	Text  string `json:"text"`
	Count int64  `json:"count"`
}

// Variety describes some texts.
type Variety struct {
	Count     int64 `json:"count"`
	Different int64 `json:"different"`
	// Estimated says that there were too many different texts to count them, or to know the commonest.
	Estimated bool   `json:"estimated"`
	Commonest []Word `json:"commonest"`
}

// Add counts a text once.
func (w *Words) Add(text string) {
	hash := sha256.Sum256([]byte(text))
	if len(text) > keptBytes {
		text = strings.ToValidUTF8(text[:keptBytes], "") + "…"
	}
	w.Count++
	w.count(binary.BigEndian.Uint64(hash[:]), Word{strings.ToValidUTF8(text, "\uFFFD"), 1})
}

func (w *Words) count(hash uint64, word Word) {
	if w.ByHash == nil {
		w.ByHash = map[uint64]Word{}
	}
	word.Count += w.ByHash[hash].Count
	if w.ByHash[hash] = word; len(w.ByHash) > 2*ExactWords {
		w.prune()
	}
}

// prune leaves one text more than ExactWords, which shows that there were more.
func (w *Words) prune() (hashes []uint64) {
	hashes = slices.Sorted(maps.Keys(w.ByHash))
	kept := min(len(hashes), ExactWords+1)
	for _, hash := range hashes[kept:] {
		delete(w.ByHash, hash)
	}
	return hashes[:kept]
}

// Merge adds all the texts of another sketch.
func (w *Words) Merge(other *Words) {
	w.Count += other.Count
	for hash, word := range other.ByHash {
		w.count(hash, word)
	}
	w.prune()
}

// Variety describes the texts so far.
func (w *Words) Variety() Variety {
	hashes := w.prune()
	v := Variety{Count: w.Count, Different: int64(len(hashes)), Estimated: len(hashes) > ExactWords, Commonest: []Word{}}
	if v.Estimated {
		estimate := ExactWords * 0x1p64 / float64(hashes[ExactWords])
		v.Different = max(int64(min(estimate, float64(w.Count))), v.Different)
		return v
	}
	words := slices.SortedFunc(maps.Values(w.ByHash), func(a, b Word) int {
		return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(a.Text, b.Text))
	})
	v.Commonest = append(v.Commonest, words[:min(len(words), commonest)]...)
	return v
}
