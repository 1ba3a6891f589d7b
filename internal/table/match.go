package table

import (
	"errors"
	"io"
	"net/http"
	"os"
	"sync"
	"time"

	"github.com/turnrun/turnrun/internal/bots"
	"github.com/turnrun/turnrun/internal/record"
)

// match is a match that somebody has lately asked for.
type match struct {
	// These never change.
	server     *Server
	id         string
	links      links
	hostSeats  []int
	hasCabinet bool

	// The server's mutex guards these.
	users   int
	lastUse time.Time

	watchers watchers
	replays  replays
	// poke cuts the driver's wait short.
	poke chan struct{}

	// mutex guards the rest.
	mutex sync.Mutex
	card  card
	game  *sharedGame
	// now has no session until the match is loaded.
	now moment
	// size is the record's, and checkpointed the number of its entries that the checkpoint covers.
	size         int64
	checkpointed int
	// halted is why the bots and the cabinet have stopped.
	halted error
	// visited is the time of the last request, and paced that from which the bots' pause counts.
	visited, paced   time.Time
	driving, retired bool
	simulation       *simulation
}

func newMatch(s *Server, id string, c card) *match {
	m := &match{server: s, id: id, card: c, links: c.Links, hostSeats: []int{}, poke: make(chan struct{}, 1)}
	for i, seat := range c.Setup.Seats {
		m.hasCabinet = m.hasCabinet || seat.Kind == bots.Cabinet
		if seat.isPerson() && !seat.Invite {
			m.hostSeats = append(m.hostSeats, i+1)
		}
	}
	return m
}

// load plays the record again, unless the match is in memory.
func (m *match) load() error {
	switch {
	case m.retired:
		return errNoMatch
	case m.now.session != nil:
		return nil
	}
	if saved := m.readCheckpoint(); saved == nil || m.loadFrom(saved) != nil {
		if err := m.loadFrom(nil); err != nil {
			return withheld(m.id, "loaded", err)
		}
	}
	m.keepCheckpoint()
	return nil
}

func (m *match) loadFrom(saved *checkpoint) (err error) {
	reader, writer, err := record.Reopen(m.server.folder.file(m.id, recordFile))
	if err != nil {
		return err
	}
	defer func() {
		if m.now.session == nil {
			err = errors.Join(err, writer.Close())
		}
	}()
	if m.game, err = m.server.catalog.recall(reader.Header.Game); err != nil {
		return err
	}
	if m.game.Players() != len(m.card.Setup.Seats) {
		return errors.New("its record and its links have different numbers of seats")
	}
	kinds, err := m.card.Setup.players(m.game)
	if err != nil {
		return err
	}
	now, err := firstMoment(m.game, reader)
	if m.checkpointed = 0; err == nil && saved != nil {
		err = now.jump(saved, reader)
		m.checkpointed = now.chronicle.Entries
	}
	if err == nil {
		err = m.game.run(func() error { return now.session.Replay(reader) })
	}
	if err == nil {
		err = writer.Continue(reader)
	}
	if err == nil {
		// Meanwhile `run --resume` may have given seats to other players.
		now.session.Record = writer
		err = now.session.Reseat(kinds)
	}
	if err == nil {
		m.size, err = writer.Size()
	}
	if err == nil {
		m.now, m.paced = now, time.Now()
	}
	return err
}

func (m *match) unload() {
	m.closeCabinet()
	if m.now.session != nil {
		if err := m.now.session.Record.Close(); err != nil {
			m.server.complain(m.id, err)
		}
	}
	m.now = moment{}
}

// retire closes the match for good. Its files may be opened again as another.
func (m *match) retire() {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.end()
}

func (m *match) end() {
	m.retired = true
	m.unload()
	m.nudge()
	m.watchers.tell()
}

// change makes one entry. If durable, that has reached the disk before anybody can see it; any entry
// survives the end of the process.
func (m *match) change(durable bool, do func() error) error {
	folder := m.server.folder
	if err := folder.checkRoom(m.size); err != nil {
		return err
	}
	before, reports := m.size, m.now.chronicle.reports
	err := m.game.run(do)
	if asProblem(err) != nil || isGameFault(err) {
		return err
	}
	if err == nil && durable {
		err = m.now.session.Record.Sync()
	}
	if err == nil {
		m.size, err = m.now.session.Record.Size()
	}
	if err != nil {
		// The record may have a part of the entry or all of it, and memory may be ahead of both.
		if os.Truncate(folder.file(m.id, recordFile), before) != nil {
			m.watchers.tell()
		}
		m.unload()
		return err
	}
	folder.bytes.Add(m.size - before)
	m.halted = nil
	m.showOnCabinet()
	reported := m.now.chronicle.reports != reports
	if reported || m.card.Setup.PacePer == pacePerMove {
		m.paced = time.Now()
	}
	if durable || reported || !m.isRushing() {
		m.watchers.tell()
	}
	m.keepCheckpoint()
	m.wake()
	return nil
}

func (m *match) saveCard(c card) error {
	if err := m.server.folder.write(m.id, cardFile, c); err != nil {
		return err
	}
	m.card = c
	m.watchers.tell()
	m.wake()
	return nil
}

func (m *match) readRecord() (*record.Reader, io.Closer, error) {
	file, err := os.Open(m.server.folder.file(m.id, recordFile))
	if err != nil {
		return nil, nil, err
	}
	reader, err := record.NewReader(file.Name(), file)
	if err != nil {
		return nil, nil, errors.Join(err, file.Close())
	}
	return reader, file, nil
}

func (v *visitor) delete() (any, error) {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	if v.retired {
		return nil, errNoMatch
	}
	v.unload()
	if err := v.server.folder.remove(v.id); err != nil {
		return nil, err
	}
	v.end()
	return struct{}{}, nil
}

func (v *visitor) download() (any, error) {
	if _, err := v.lock(func() (any, error) {
		if !v.now.session.Match().Over() {
			return nil, refused("a record holds every secret and the chance to come, so it is given out only after the end")
		}
		return nil, nil
	}); err != nil {
		return nil, err
	}
	v.w.Header().Set("Content-Type", "application/jsonl")
	v.w.Header().Set("Content-Disposition", `attachment; filename="`+v.id+recordFile+`"`)
	http.ServeFile(v.w, v.r, v.server.folder.file(v.id, recordFile))
	return nil, nil
}

func (v *visitor) spec() (any, error) {
	spec := v.game.Sources.Spec
	return map[string]string{"file": spec.Name, "text": spec.Text}, nil
}
