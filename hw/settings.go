package hw

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/turnrun/turnrun/internal/text"
)

// settings reads a table's values, reporting those that do not fit. Each reader falls back on a
// default, so that one mistake hides no other.
type settings struct {
	*wiringParser
	table *entry
	owner string   // as messages name it
	known []string // the keys asked for so far
}

// get returns nil if the table lacks the key.
func (s *settings) get(key string) *entry {
	if !slices.Contains(s.known, key) {
		s.known = append(s.known, key)
	}
	return s.table.byKey[key]
}

// require is get for a key that must be there.
func (s *settings) require(key, meaning string) *entry {
	e := s.get(key)
	if e == nil {
		s.report(s.table.keyAt, "missing-setting", "%s needs %q: %s", s.owner, key, meaning)
	}
	return e
}

// refuseOthers reports the keys that nothing has asked for.
func (s *settings) refuseOthers() {
	for _, child := range s.table.children {
		if slices.Contains(s.known, child.key) {
			continue
		}
		noun := "setting"
		if child.kind == unstable.Table {
			noun = "section"
		}
		s.report(child.keyAt, "unknown-setting", "%s has no %s %q%s", s.owner, noun, child.key, text.Hint(child.key, "it has", s.known))
	}
}

func (s *settings) refuse(e *entry, wanted string) {
	s.report(e.at, "bad-value", "%q of %s must be %s", e.key, s.owner, wanted)
}

func (s *settings) text(e *entry) string {
	if e == nil {
		return ""
	}
	if e.kind != unstable.String {
		s.refuse(e, "text in double quotes")
		return ""
	}
	return e.text
}

func (s *settings) flag(e *entry) bool {
	if e != nil && e.kind != unstable.Bool {
		s.refuse(e, "true or false, without quotes")
		return false
	}
	return e != nil && e.text == "true"
}

func (s *settings) number(e *entry, least, most, fallback int) int {
	if e == nil {
		return fallback
	}
	n, ok := e.integer()
	if !ok || n < least || n > most {
		s.refuse(e, fmt.Sprintf("a whole number from %d to %d", least, most))
		return fallback
	}
	return n
}

func (e *entry) integer() (int, bool) {
	n, err := strconv.ParseInt(e.text, 0, 32)
	return int(n), err == nil && e.kind == unstable.Integer
}

// choose reads one of a few words.
func choose[Word ~string](s *settings, e *entry, fallback Word, words ...Word) Word {
	if e == nil {
		return fallback
	}
	if e.kind == unstable.String && slices.Contains(words, Word(e.text)) {
		return Word(e.text)
	}
	var plain, quoted []string
	for _, word := range words {
		plain, quoted = append(plain, string(word)), append(quoted, strconv.Quote(string(word)))
	}
	last := len(quoted) - 1
	s.refuse(e, strings.Join(quoted[:last], ", ")+" or "+quoted[last]+text.Suggest(e.text, plain))
	return fallback
}

// pin reads a pin's number or name and notes its use. It returns "" for anything else.
func (s *settings) pin(e *entry) string {
	if e == nil {
		return ""
	}
	pin := strings.TrimSpace(e.text)
	if n, ok := e.integer(); ok && n >= 0 {
		pin = strconv.Itoa(n)
	} else if e.kind != unstable.String || pin == "" || strings.ContainsFunc(pin, unicode.IsControl) {
		s.report(e.at, "bad-pin", `a pin of %s must be a number such as 22 or a name such as "A0"`, s.owner)
		return ""
	}
	s.uses = append(s.uses, pinUse{pin, s.owner, e.at})
	return pin
}

// pins reads the list under the key "pins".
func (s *settings) pins(wanted string, fits func(count int) bool) []string {
	e := s.require("pins", wanted)
	if e == nil {
		return nil
	}
	if e.kind != unstable.Array {
		s.refuse(e, wanted+", in square brackets")
		return nil
	}
	var pins []string
	for _, item := range e.children {
		pins = append(pins, s.pin(item))
	}
	if !fits(len(pins)) {
		s.refuse(e, fmt.Sprintf("%s; it has %d", wanted, len(pins)))
		return nil
	}
	return pins
}
