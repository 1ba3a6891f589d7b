package table

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"sync"
	"time"

	"github.com/coder/websocket"
)

const (
	// pingInterval is how soon a connection that has silently died stops counting as a watcher.
	pingInterval = 30 * time.Second
	frameTime    = time.Second / 30
	// restFactor is how many times as long as a state took to make, a connection waits before the next.
	restFactor = 3
	leastRest  = 20 * time.Millisecond
)

// watchers are a match's connections. Telling them never waits.
type watchers struct {
	mutex sync.Mutex
	// tokens holds each connection's, by its signal.
	tokens map[chan struct{}]string
}

// add returns nil if the token has its fill of connections.
func (w *watchers) add(token string, most int) chan struct{} {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	for _, other := range w.tokens {
		if other == token {
			most--
		}
	}
	if most <= 0 {
		return nil
	}
	if w.tokens == nil {
		w.tokens = map[chan struct{}]string{}
	}
	changed := make(chan struct{}, 1)
	changed <- struct{}{}
	w.tokens[changed] = token
	return changed
}

func (w *watchers) remove(changed chan struct{}) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	delete(w.tokens, changed)
}

func (w *watchers) any() bool {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return len(w.tokens) > 0
}

func (w *watchers) tell() {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	for changed := range w.tokens {
		reserve(changed)
	}
}

// progress says how far a connection has read the log, by viewer, and the statistics.
type progress struct {
	log  map[int]int
	rows map[string]int
}

func progressOf(s *state) progress {
	p := progress{map[int]int{s.Viewer: s.Log.From + len(s.Log.Entries)}, map[string]int{}}
	for _, statistic := range s.Statistics {
		p.rows[statistic.Name] = statistic.From + len(statistic.Rows)
	}
	return p
}

// connection sends one visitor's states.
type connection struct {
	*visitor
	socket *websocket.Conn
	// last holds the digest of the last message of each type.
	last  map[string][sha256.Size]byte
	undos int
}

func (v *visitor) live() (any, error) {
	s := v.server
	if !reserve(s.sockets) {
		return nil, full("the server has %d connections, which is its limit", s.limits.sockets)
	}
	defer func() { <-s.sockets }()
	changed := v.watchers.add(v.token, s.limits.socketsPerToken)
	if changed == nil {
		return nil, full("this link has %d connections, which is its limit", s.limits.socketsPerToken)
	}
	defer v.watchers.remove(changed)
	socket, err := websocket.Accept(v.w, v.r, nil)
	if err != nil {
		return nil, nil //nolint:nilerr // Accept has answered.
	}
	defer socket.CloseNow() //nolint:errcheck // Nobody is left to tell.
	c := &connection{visitor: v, socket: socket, last: map[string][sha256.Size]byte{}}
	c.follow(socket.CloseRead(s.life), changed)
	return nil, nil
}

func (c *connection) follow(ctx context.Context, changed <-chan struct{}) {
	pings := time.NewTicker(pingInterval)
	defer pings.Stop()
	var frames <-chan time.Time
	if c.hasCabinet {
		ticker := time.NewTicker(frameTime)
		defer ticker.Stop()
		frames = ticker.C
	}
	for err := error(nil); err == nil; {
		select {
		case <-ctx.Done():
			return
		case <-changed:
			err = c.sendState(ctx)
		case <-frames:
			err = c.sendCabinet(ctx)
		case <-pings.C:
			err = c.inTime(ctx, c.socket.Ping)
		}
	}
}

func (c *connection) inTime(ctx context.Context, write func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, c.server.limits.write)
	defer cancel()
	return write(ctx)
}

func (c *connection) sendState(ctx context.Context) error {
	var s *state
	var took time.Duration
	if _, err := c.lock(func() (any, error) {
		began := time.Now()
		if undos := c.now.chronicle.Undos; undos != c.undos {
			c.undos, c.sent.rows = undos, nil
		}
		s = c.present()
		took = time.Since(began)
		return nil, nil
	}); err != nil {
		return errors.Join(err, c.socket.Close(websocket.StatusGoingAway, c.server.explain(err).Code))
	}
	c.sent = progressOf(s)
	// The rest of a state follows from these, or is sent on its own.
	gist := []any{s.Version, s.Viewer, s.Asked, s.Fault, s.pacing, s.Source, s.Next}
	if sent, err := c.send(ctx, s.Type, gist, s); !sent {
		return err
	}
	time.Sleep(max(restFactor*took, leastRest))
	return nil
}

func (c *connection) sendCabinet(ctx context.Context) error {
	c.mutex.Lock()
	picture := c.cabinetPicture()
	c.mutex.Unlock()
	if picture == nil {
		return nil
	}
	_, err := c.send(ctx, picture.Type, picture, picture)
	return err
}

// send leaves out a message with the same gist as the last, as even that it came would betray a sealed move.
func (c *connection) send(ctx context.Context, kind string, gist, message any) (sent bool, err error) {
	data, err := json.Marshal(gist)
	digest := sha256.Sum256(data)
	if err != nil || digest == c.last[kind] {
		return false, err
	}
	c.last[kind] = digest
	if data, err = encode(message); err == nil {
		err = c.inTime(ctx, func(ctx context.Context) error { return c.socket.Write(ctx, websocket.MessageText, data) })
	}
	return err == nil, err
}
