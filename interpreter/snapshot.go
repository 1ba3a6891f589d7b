package interpreter

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"slices"
)

// snapshot leaves out empty lists, so that equal positions give equal bytes.
type snapshot struct {
	Generator generator
	Forced    []int `json:",omitempty"`
	Decisions int
	Scores    []float64 `json:",omitempty"`
	Quiet     bool
	// Strands begins with the main one.
	Strands []strandSnapshot
}

type strandSnapshot struct {
	Cells   []int32
	PC      int32
	Seat    int
	Waiting bool
	Sealed  []sealedAct `json:",omitempty"`
}

func (s strandSnapshot) strand() strand {
	return strand{cells: s.Cells, pc: s.PC, seat: s.Seat, waiting: s.Waiting, sealed: s.Sealed}
}

// snapshotVersion goes up when the compiler gives the same spec other registers or instructions.
const snapshotVersion = 2

// Snapshot saves the position, secrets and future chance included, for [Game.Restore]. It suits
// caches and hand-overs between processes of one build; a record of the moves outlasts upgrades.
func (m *Match) Snapshot() ([]byte, error) {
	saved := snapshot{m.generator, m.forced, m.decisions, m.scores, m.quiet, nil}
	for _, s := range append([]strand{m.main}, m.strands...) {
		saved.Strands = append(saved.Strands, strandSnapshot{s.cells, s.pc, s.seat, s.waiting, s.sealed})
	}
	body, err := json.Marshal(saved)
	return append(m.game.checksum(body), body...), err
}

var errBadSnapshot = errors.New("the snapshot is damaged, or belongs to another game or version")

// Restore returns the match that a snapshot of this game saved. A checksum catches damage and
// mix-ups. Of a forgery, only the position in the flow is checked, and not the state.
func (g *Game) Restore(data []byte) (*Match, error) {
	if len(data) < sha256.Size || !bytes.Equal(data[:sha256.Size], g.checksum(data[sha256.Size:])) {
		return nil, errBadSnapshot
	}
	var saved snapshot
	if err := json.Unmarshal(data[sha256.Size:], &saved); err != nil || len(saved.Strands) == 0 || len(saved.Strands) > 1+g.rules.Players {
		return nil, errBadSnapshot
	}
	m := &Match{game: g, quiet: saved.Quiet, generator: saved.Generator, forced: saved.Forced, decisions: saved.Decisions, scores: saved.Scores}
	m.resizeStrands(len(saved.Strands) - 1)
	m.main = saved.Strands[0].strand()
	for i := range m.strands {
		m.strands[i] = saved.Strands[i+1].strand()
	}
	if !m.isSound() {
		return nil, errBadSnapshot
	}
	if err := m.step(nil, nil, func(w *worker) error { return w.relist(m) }); err != nil {
		return nil, err
	}
	return m, nil
}

func (g *Game) checksum(body []byte) []byte {
	sum := sha256.Sum256(slices.Concat([]byte{snapshotVersion}, g.identity[:], body))
	return sum[:]
}
