package table

import (
	"crypto/subtle"
	"errors"
	"io/fs"
	"net/http"
	"regexp"
	"slices"
	"time"
)

// The roles that a token can have.
const (
	roleHost      = "host"
	roleSeat      = "seat"
	roleSpectator = "spectator"
)

// audience says whose a request is.
type audience int

const (
	anybody audience = iota
	playersOnly
	hostOnly
)

// visitor is one request at a match, by the holder of a token.
type visitor struct {
	*match
	w http.ResponseWriter
	r *http.Request

	token, role string
	// mine are the seats that the token plays, and chosen is the one that the request names, or 0.
	mine   []int
	chosen int
	// discreet says that there may be secrets which this person must not even glimpse in an error.
	discreet bool
	// sent is what a connection has been told already.
	sent progress
}

var (
	tokenForm  = regexp.MustCompile(`^[a-z2-7]{38}$`)
	errNoMatch = notFound("this link leads to no match on this server")
)

func (s *Server) visit(who audience, handle func(*visitor) (any, error)) handler {
	return func(w http.ResponseWriter, r *http.Request) (any, error) {
		v := &visitor{w: w, r: r, token: r.PathValue("token")}
		if err := s.admit(v); err != nil {
			return nil, err
		}
		defer s.leave(v.match)
		var err error
		switch v.chosen, err = numberIn(r, "seat", len(v.links.Seats)); {
		case err != nil:
			return nil, err
		case who == hostOnly && v.role != roleHost:
			return nil, forbidden("only the host can do that")
		case who == playersOnly && len(v.mine) == 0:
			return nil, forbidden("this link plays no seat")
		case v.chosen != 0 && !slices.Contains(v.mine, v.chosen):
			return nil, forbidden("this link does not play seat %d", v.chosen)
		}
		return handle(v)
	}
}

// admit finds a token's match and role. A wrong token costs at most the reading of a card.
func (s *Server) admit(v *visitor) error {
	if !tokenForm.MatchString(v.token) {
		return errNoMatch
	}
	id := v.token[:idLength]
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.matches == nil {
		return full("the server is stopping")
	}
	m, known := s.matches[id]
	if !known {
		c, err := s.folder.readCard(id)
		if errors.Is(err, fs.ErrNotExist) {
			return errNoMatch
		} else if err != nil {
			return err
		}
		m = newMatch(s, id, c)
	}
	if v.match = m; !v.identify() {
		return errNoMatch
	}
	if !known && len(s.matches) >= s.limits.loaded && !s.dropOldest() {
		return full("the server has %d matches in play, which is its limit", s.limits.loaded)
	}
	s.matches[id] = m
	m.users++
	return nil
}

func (v *visitor) identify() bool {
	is := func(token string) bool { return subtle.ConstantTimeCompare([]byte(token), []byte(v.token)) == 1 }
	switch seat := slices.IndexFunc(v.links.Seats, is) + 1; {
	case seat > 0:
		v.role, v.mine = roleSeat, []int{seat}
	case is(v.links.Host):
		v.role, v.mine = roleHost, v.hostSeats
	case is(v.links.Spectator):
		v.role, v.mine = roleSpectator, []int{}
	}
	return v.role != ""
}

func (s *Server) leave(m *match) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	m.users--
	m.lastUse = time.Now()
}

// dropOldest makes room for a match.
func (s *Server) dropOldest() bool {
	var oldest *match
	for _, m := range s.matches {
		if m.users == 0 && (oldest == nil || m.lastUse.Before(oldest.lastUse)) {
			oldest = m
		}
	}
	if oldest != nil {
		s.drop(oldest)
	}
	return oldest != nil
}

func (s *Server) dropIdle() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, m := range s.matches {
		if m.users == 0 && time.Since(m.lastUse) > s.limits.idle {
			s.drop(m)
		}
	}
}

// drop closes the record before the match can be asked for again. With no users, that takes one move at most.
func (s *Server) drop(m *match) {
	delete(s.matches, m.id)
	m.retire()
}

// lock runs a request's work on the loaded match.
func (v *visitor) lock(work func() (any, error)) (any, error) {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	if err := v.load(); err != nil {
		return nil, err
	}
	v.visited = time.Now()
	v.discreet = v.game.Hides() && (v.role != roleHost || v.card.Setup.hasGuests())
	v.wake()
	answer, err := work()
	if isGameFault(err) {
		v.server.complain(v.id, err)
		err = gameError("%s", v.describeFault(err))
	}
	return answer, err
}

// describeFault holds back even the place of a fault from those to whom it might betray a secret.
func (v *visitor) describeFault(err error) string {
	if v.discreet {
		return "the game has a fault; the server's terminal says more"
	}
	return err.Error()
}

func locked(work func(*visitor) (any, error)) func(*visitor) (any, error) {
	return func(v *visitor) (any, error) { return v.lock(func() (any, error) { return work(v) }) }
}

// withBody reads the body before it takes the lock, so that a slow client holds nothing up.
func withBody[Body any](work func(*visitor, Body) (any, error)) func(*visitor) (any, error) {
	return func(v *visitor) (any, error) {
		var body Body
		if err := readBody(v.w, v.r, &body); err != nil {
			return nil, err
		}
		return v.lock(func() (any, error) { return work(v, body) })
	}
}

// changing is for a request that changes the match, and is answered with the new state.
func changing[Body any](change func(*visitor, Body) error) func(*visitor) (any, error) {
	return withBody(func(v *visitor, body Body) (any, error) {
		if err := change(v, body); err != nil {
			return nil, err
		}
		return v.state()
	})
}
