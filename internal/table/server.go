// Package table is the server of the browser table. docs/http.md defines its API.
//
// A match is a [play.Session] behind a lock, with its record on disk as the only truth: it is
// loaded when a token asks for it and dropped when idle. Requests change it one at a time, one
// goroutine moves its bots and its cabinet's clock, and each connection fetches its own viewer's
// state when told of a change, so that nothing ever waits for a client.
package table

import (
	"context"
	"io"
	"log"
	"net/http"
	"runtime"
	"sync"
	"time"

	"github.com/turnrun/turnrun/internal/table/web"
	"github.com/turnrun/turnrun/internal/text"
)

// Config says what a server offers, and to whom.
type Config struct {
	// Games are specs to offer before the built-in games, and to watch for changes.
	Games []string
	// Data is the folder of the matches.
	Data string
	// Hosts are the names that a request may call the server by, besides localhost and loopback addresses.
	Hosts []string
	// AnyAddress lets a request call the server by any IP address.
	AnyAddress bool
	// Seed, if not nil, is every match's.
	Seed *uint64
	// Log gets faults, findings and what scripts print, from any goroutine.
	Log io.Writer
}

// limits are stated in docs/http.md.
type limits struct {
	stored, loaded, sockets, socketsPerToken, cabinets int
	recordBytes, folderBytes                           int64
	// attention is how long bots play on after a request, and idle how long a match then stays in memory.
	attention, idle time.Duration
	// retry is how long bots wait after a move that could not be saved.
	retry time.Duration
	// write is how long a client may take to accept a message.
	write time.Duration
	// checkpoint is the number of entries between checkpoints.
	checkpoint int
}

func defaultLimits() limits {
	return limits{
		stored: 10_000, loaded: 2_000, sockets: 8_000, socketsPerToken: 100, cabinets: 16,
		recordBytes: 256 << 20, folderBytes: 4 << 30,
		attention: 10 * time.Second, idle: 5 * time.Minute, retry: 2 * time.Second, write: 10 * time.Second,
		checkpoint: 2_000,
	}
}

// Server is an [http.Handler].
type Server struct {
	config  Config
	limits  limits
	log     *log.Logger
	catalog *catalog
	folder  *folder
	routes  *http.ServeMux

	// Each of these holds one item for each in use.
	searches, sockets, cabinets chan struct{}

	life    context.Context
	stop    context.CancelFunc
	workers sync.WaitGroup

	// mutex guards matches, and their users and lastUse. It is never taken under a match's.
	mutex   sync.Mutex
	matches map[string]*match
}

// New returns a server, which must be closed.
func New(config Config) (*Server, error) { return newServer(config, defaultLimits()) }

func newServer(config Config, limits limits) (s *Server, err error) {
	s = &Server{
		config: config, limits: limits, log: log.New(config.Log, "turnrun: ", 0), matches: map[string]*match{},
		// One core is left for requests.
		searches: make(chan struct{}, max(runtime.GOMAXPROCS(0)-1, 1)),
		sockets:  make(chan struct{}, limits.sockets),
		cabinets: make(chan struct{}, limits.cabinets),
	}
	if s.catalog, err = newCatalog(config.Games, config.Log); err != nil {
		return nil, err
	}
	if s.folder, err = openFolder(config.Data, limits); err != nil {
		return nil, err
	}
	s.life, s.stop = context.WithCancel(context.Background())
	s.route()
	s.workers.Go(s.keepHouse)
	return s, nil
}

func (s *Server) route() {
	s.routes = http.NewServeMux()
	s.routes.Handle("GET /", http.FileServerFS(web.Files))
	for pattern, handle := range map[string]handler{
		"GET /api/":                   unknownRequest,
		"/":                           unknownRequest,
		"GET /api/games":              s.listGames,
		"GET /api/games/{name...}":    s.describeGame,
		"POST /api/matches":           s.createMatch,
		"GET /api/matches/{token}":    s.visit(anybody, locked((*visitor).state)),
		"DELETE /api/matches/{token}": s.visit(hostOnly, (*visitor).delete),
	} {
		s.routes.Handle(pattern, s.answer(handle))
	}
	for _, r := range []struct {
		method, path string
		who          audience
		handle       func(*visitor) (any, error)
	}{
		{"GET", "live", anybody, (*visitor).live},
		{"GET", "replay", anybody, (*visitor).replay},
		{"GET", "spec", anybody, locked((*visitor).spec)},
		{"POST", "query", anybody, withBody((*visitor).query)},
		{"POST", "move", playersOnly, changing((*visitor).move)},
		{"GET", "values", playersOnly, locked((*visitor).values)},
		{"POST", "undo", playersOnly, changing((*visitor).undo)},
		{"POST", "input", playersOnly, (*visitor).input},
		{"POST", "admin", hostOnly, changing((*visitor).admin)},
		{"POST", "option", hostOnly, changing((*visitor).setOption)},
		{"POST", "pace", hostOnly, changing((*visitor).setPace)},
		{"POST", "again", hostOnly, (*visitor).again},
		{"GET", "record", hostOnly, (*visitor).download},
	} {
		s.routes.Handle(r.method+" /api/matches/{token}/"+r.path, s.answer(s.visit(r.who, r.handle)))
	}
}

// Close ends the connections and the bots, and closes every record.
func (s *Server) Close() error {
	s.mutex.Lock()
	s.stop()
	matches := s.matches
	s.matches = nil
	s.mutex.Unlock()
	for _, m := range matches {
		m.retire()
	}
	s.workers.Wait()
	return nil
}

func (s *Server) keepHouse() {
	const interval = 400 * time.Millisecond
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	for {
		select {
		case <-s.life.Done():
			return
		case <-ticker.C:
			s.dropIdle()
			s.folder.recount()
			s.reloadGames()
		}
	}
}

func (s *Server) reloadGames() {
	if !s.catalog.refresh() {
		return
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, m := range s.matches {
		m.watchers.tell()
	}
}

func (s *Server) complain(id string, err error) {
	s.log.Print(text.Printable("match " + id + ": " + err.Error()))
}

// reserve takes a place in one of the server's pools, if one is free.
func reserve(pool chan struct{}) bool {
	select {
	case pool <- struct{}{}:
		return true
	default:
		return false
	}
}
