package table

import (
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// links are a match's tokens.
type links struct {
	Host      string   `json:"host"`
	Spectator string   `json:"spectator"`
	Seats     []string `json:"seats"`
}

// idLength is how much of a token names its match. The rest is 130 bits of chance.
const idLength = 12

func newLinks(id string, seats []seatSetup) links {
	token := func() string { return id + strings.ToLower(rand.Text()) }
	l := links{Host: token(), Spectator: token(), Seats: make([]string, len(seats))}
	for i, seat := range seats {
		if seat.isPerson() {
			l.Seats[i] = token()
		}
	}
	return l
}

// card is what the table knows of a match beyond its record.
type card struct {
	Setup setup  `json:"setup"`
	Links links  `json:"links"`
	Next  *links `json:"next,omitempty"`
}

func (f *folder) readCard(id string) (c card, err error) {
	if err := f.read(id, cardFile, &c); err != nil {
		return c, err
	}
	if err := c.check(); err != nil {
		return c, fmt.Errorf("%s is damaged: %w", f.file(id, cardFile), err)
	}
	return c, nil
}

// check leaves the kinds of player until the game is loaded.
func (c *card) check() error {
	switch {
	case !slices.EqualFunc(c.Setup.Seats, c.Links.Seats, func(seat seatSetup, token string) bool { return seat.isPerson() == (token != "") }):
		return errors.New("its links do not fit its seats")
	case c.Setup.Pace == nil || c.Setup.Paused == nil:
		return errors.New("it has no pace")
	}
	if _, refusal := c.Setup.with(pacing{}); refusal != nil {
		return errors.New(refusal.Error()) // It is not the request's fault.
	}
	return nil
}
