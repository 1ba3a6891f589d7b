package table

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/turnrun/turnrun/internal/table/tabletest"
)

type (
	object = tabletest.Object
	answer = tabletest.Answer
)

var setupOf = tabletest.Setup

type lockedLog struct {
	sync.Mutex
	strings.Builder
}

func (l *lockedLog) Write(data []byte) (int, error) {
	l.Lock()
	defer l.Unlock()
	return l.Builder.Write(data)
}

func (l *lockedLog) has(words string) bool {
	l.Lock()
	defer l.Unlock()
	return strings.Contains(l.String(), words)
}

// rig is a server on loopback, or in memory.
type rig struct {
	tabletest.Client
	t      testing.TB
	config Config
	limits limits
	log    lockedLog
	server *Server
	stop   func()
	// direct spares requests the network, and so allows no live connection.
	direct bool
}

func open(t testing.TB, adjust ...func(*rig)) *rig {
	t.Helper()
	r := &rig{t: t, limits: defaultLimits()}
	r.config = Config{Games: []string{"testdata/plot.xml", "testdata/moles.xml", "testdata/count.xml", "testdata/crowd.xml"}, Data: t.TempDir(), Seed: new(uint64(1)), Log: &r.log}
	for _, change := range adjust {
		change(r)
	}
	r.start()
	t.Cleanup(func() { r.stop() })
	return r
}

func (r *rig) start() {
	r.t.Helper()
	server, err := newServer(r.config, r.limits)
	if err != nil {
		r.t.Fatal(err)
	}
	if r.direct {
		r.server, r.Client = server, tabletest.Client{URL: "http://localhost", HTTP: &http.Client{Transport: r}}
		r.stop = func() { server.Close() }
		return
	}
	listening := httptest.NewServer(server)
	r.server, r.Client = server, tabletest.Client{URL: listening.URL, HTTP: listening.Client()}
	r.stop = func() {
		server.Close()
		listening.Close()
	}
}

func direct(r *rig) { r.direct = true }

// RoundTrip implements [http.RoundTripper].
func (r *rig) RoundTrip(request *http.Request) (*http.Response, error) {
	response := httptest.NewRecorder()
	r.server.ServeHTTP(response, request)
	return response.Result(), nil
}

func (r *rig) restart() {
	r.stop()
	r.start()
}

func (r *rig) want(status int, got answer) answer {
	r.t.Helper()
	if got.Status != status {
		r.t.Fatalf("status %d, want %d: %.1000s", got.Status, status, got.Raw)
	}
	return got
}

func (r *rig) ok(got answer) answer {
	r.t.Helper()
	return r.want(http.StatusOK, got)
}

func (r *rig) create(setup object) answer {
	r.t.Helper()
	return r.want(http.StatusCreated, r.Create(setup))
}

func (r *rig) host(setup object) tabletest.Link {
	r.t.Helper()
	return r.Link(r.create(setup).Host)
}

// try types a move in answer to the present state.
func (r *rig) try(link tabletest.Link, typed string) answer {
	r.t.Helper()
	return link.Post("/move", object{"version": r.ok(link.Get("")).Version, "text": typed})
}

func (r *rig) play(link tabletest.Link, moves ...string) (last answer) {
	r.t.Helper()
	for _, typed := range moves {
		last = r.ok(r.try(link, typed))
	}
	return last
}

func (r *rig) connect(link tabletest.Link) tabletest.Socket {
	r.t.Helper()
	socket, err := link.Connect("")
	if err != nil {
		r.t.Fatal(err)
	}
	r.t.Cleanup(func() { _ = socket.CloseNow() })
	return socket
}

func (r *rig) await(socket tabletest.Socket, wanted func(answer) bool) answer {
	r.t.Helper()
	got, err := socket.Await(wanted)
	if err != nil {
		r.t.Fatal(err)
	}
	return got
}

func (r *rig) eventually(what string, holds func() bool) {
	r.t.Helper()
	for began := time.Now(); !holds(); time.Sleep(2 * time.Millisecond) {
		if time.Since(began) > tabletest.Patience {
			r.t.Fatal("it never came about that " + what)
		}
	}
}

// inMemory looks at a token's match, which is nil if the server has dropped it.
func (r *rig) inMemory(token string, look func(*match) bool) bool {
	r.server.mutex.Lock()
	m := r.server.matches[token[:idLength]]
	r.server.mutex.Unlock()
	if m != nil {
		m.mutex.Lock()
		defer m.mutex.Unlock()
	}
	return look(m)
}

func with(setup object, key string, value any) object {
	setup[key] = value
	return setup
}

func anything(answer) bool { return true }
