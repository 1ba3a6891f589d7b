package table

import (
	"context"
	"errors"
	"reflect"
	"strings"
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
	// These are as of the last message, so that none is sent twice.
	lastGist    []any
	lastPicture *cabinetPicture
	undos       int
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
	if !strings.EqualFold(v.r.Header.Get("Upgrade"), "websocket") {
		return nil, badRequest("live updates need a WebSocket")
	}
	socket, err := websocket.Accept(v.w, v.r, nil)
	if err != nil {
		return nil, nil //nolint:nilerr // Accept has answered.
	}
	defer socket.CloseNow() //nolint:errcheck // Nobody is left to tell.
	c := &connection{visitor: v, socket: socket}
	ctx, hangUp := context.WithCancel(s.life)
	defer hangUp()
	// The library's CloseRead would keep the connection's place for 15 seconds after a message.
	go func() {
		defer hangUp()
		if _, _, err := socket.Reader(ctx); err == nil {
			_ = socket.Close(websocket.StatusPolicyViolation, "requests go by HTTP") // The client may have gone.
		}
	}()
	c.follow(ctx, changed)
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
		// Even that a message came would betray a sealed move.
		gist := c.gist()
		if reflect.DeepEqual(gist, c.lastGist) {
			return nil, nil
		}
		began := time.Now()
		if undos := c.now.chronicle.Undos; undos != c.undos {
			c.undos, c.sent.rows = undos, nil
		}
		s, c.lastGist = c.present(), gist
		took = time.Since(began)
		return nil, nil
	}); err != nil {
		return errors.Join(err, c.socket.Close(websocket.StatusGoingAway, c.server.explain(err).Code))
	}
	if s == nil {
		return nil
	}
	c.sent = progressOf(s)
	if err := c.send(ctx, s); err != nil {
		return err
	}
	time.Sleep(max(restFactor*took, leastRest))
	return nil
}

// gist returns what the rest of a state follows from, apart from the cabinet's picture.
func (v *visitor) gist() []any {
	viewer := v.viewer()
	return []any{viewer, v.now.chronicle.version(viewer), v.awaited(), v.describeHalt(), v.card.Setup.pacing, v.source(), v.nextToken()}
}

func (c *connection) sendCabinet(ctx context.Context) error {
	c.mutex.Lock()
	picture := c.cabinetPicture()
	c.mutex.Unlock()
	if picture == nil || reflect.DeepEqual(picture, c.lastPicture) {
		return nil
	}
	c.lastPicture = picture
	return c.send(ctx, picture)
}

func (c *connection) send(ctx context.Context, message any) error {
	data, err := encode(message)
	if err != nil {
		return err
	}
	return c.inTime(ctx, func(ctx context.Context) error { return c.socket.Write(ctx, websocket.MessageText, data) })
}
