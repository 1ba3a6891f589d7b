package table

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"slices"

	"github.com/turnrun/turnrun/internal/record"
)

// checkpoint saves playing a long record from its start. It is only a short cut, and fails after an
// upgrade or an undo across it.
type checkpoint struct {
	Snapshot  []byte
	Chronicle json.RawMessage
	// Sum catches damage, and the checkpoint of another match.
	Sum []byte
}

func (c *checkpoint) sum(id string) []byte {
	sum := sha256.Sum256(slices.Concat([]byte(id), c.Snapshot, c.Chronicle))
	return sum[:]
}

// readCheckpoint returns nil if there is no sound one.
func (m *match) readCheckpoint() *checkpoint {
	var saved checkpoint
	if m.server.folder.read(m.id, checkpointFile, &saved) != nil || !bytes.Equal(saved.Sum, saved.sum(m.id)) {
		return nil
	}
	return &saved
}

// jump takes a first moment and its reader to a checkpoint.
func (m moment) jump(saved *checkpoint, reader *record.Reader) error {
	if err := json.Unmarshal(saved.Chronicle, m.chronicle); err != nil {
		return err
	}
	return errors.Join(m.game.run(func() error { return m.session.Jump(saved.Snapshot) }), reader.Skip(m.chronicle.Entries))
}

// keepCheckpoint writes one if that is due.
func (m *match) keepCheckpoint() {
	if m.now.chronicle.Entries-m.checkpointed < m.server.limits.checkpoint {
		return
	}
	m.checkpointed = m.now.chronicle.Entries
	snapshot, snapshotErr := m.now.session.Match().Snapshot()
	told, err := json.Marshal(m.now.chronicle)
	if err = errors.Join(err, snapshotErr, m.now.session.Record.Sync()); err == nil {
		saved := checkpoint{Snapshot: snapshot, Chronicle: told}
		saved.Sum = saved.sum(m.id)
		err = m.server.folder.write(m.id, checkpointFile, saved)
	}
	if err != nil {
		m.server.complain(m.id, err)
	}
}
