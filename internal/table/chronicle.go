package table

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"

	"github.com/turnrun/turnrun/internal/play"
	"github.com/turnrun/turnrun/internal/record"
	"github.com/turnrun/turnrun/interpreter"
)

// How much of an endless match is kept.
const (
	keptLogEntries = 300
	keptRows       = 2_000
)

// moment is a match at some point, with all that its viewers have been told.
type moment struct {
	game      *sharedGame
	session   *play.Session
	chronicle *chronicle
}

func firstMoment(game *sharedGame, reader *record.Reader) (moment, error) {
	var session *play.Session
	if err := game.run(func() (err error) {
		session, err = play.Open(game.Game, reader)
		return err
	}); err != nil {
		return moment{}, err
	}
	c := &chronicle{Entries: -1, Public: -1, Sealed: map[int]int{}, Logs: map[int]tail{0: {}}, Rows: map[string]tail{}, Options: map[string]string{}}
	for _, seat := range session.Humans() {
		c.Logs[seat] = tail{}
	}
	session.Front = c
	return moment{game, session, c}, session.Show()
}

func (m moment) fork() moment {
	c := *m.chronicle
	c.Sealed, c.Options, c.Logs, c.Rows = maps.Clone(c.Sealed), maps.Clone(c.Options), forkTails(c.Logs), forkTails(c.Rows)
	c.pictures = nil
	session := m.session.Fork()
	session.Front = &c
	return moment{m.game, session, &c}
}

// chronicle is the table's [play.Front]. It keeps what each viewer has been told, apart from the others.
type chronicle struct {
	// Entries counts those of the record, Public the steps that all saw, and Sealed each seat's other ones.
	Entries, Public int
	Sealed          map[int]int
	// Logs are by viewer, and Rows by statistic.
	Logs map[int]tail
	Rows map[string]tail
	// Undos counts them, as each may take rows away.
	Undos int
	// Options are those that the host has set.
	Options map[string]string

	reports int
	// pictures are by viewer, and last until the next step.
	pictures map[int]*picture
}

// version counts the steps that a viewer may know of.
func (c *chronicle) version(viewer int) int { return c.Public + c.Sealed[viewer] }

// Show implements [play.Front].
func (c *chronicle) Show(step play.Step) error {
	c.Entries++
	if step.SealedBy != 0 {
		c.Sealed[step.SealedBy]++
		delete(c.pictures, step.SealedBy)
		return nil
	}
	c.Public++
	clear(c.pictures)
	if step.Notice != nil && step.Notice.Kind == record.Set {
		c.Options[step.Notice.Option] = step.Notice.Value
	}
	if step.Notice != nil && step.Notice.Kind == record.Undo {
		c.Undos++
		for name, rows := range c.Rows {
			c.Rows[name] = rows.until(step.Decisions())
		}
	}
	for viewer, log := range c.Logs {
		for _, entry := range step.Log(interpreter.Viewer(viewer)) {
			if notice, ok := entry.(*record.Entry); ok {
				// The number of decisions that stand would count other seats' sealed ones.
				entry = record.Entry{Kind: notice.Kind, Seat: notice.Seat, Option: notice.Option, Value: notice.Value, Rolls: notice.Rolls}
			}
			log = log.with(entry, step.Decisions(), keptLogEntries)
		}
		c.Logs[viewer] = log
	}
	for _, e := range step.Events(interpreter.Public) {
		if e.Kind == interpreter.EventStatistic {
			c.Rows[e.Text] = c.Rows[e.Text].with(e.Args, step.Decisions(), keptRows)
			if !e.Quiet {
				c.reports++
			}
		}
	}
	return nil
}

// Ask implements [play.Front]. People's moves come as requests instead.
func (*chronicle) Ask(play.Turn) error { return errors.ErrUnsupported }

// Poll implements [play.Front].
func (*chronicle) Poll(play.Host, interpreter.Decision) error { return nil }

// tail is the end of a long list. Copies share its items, which are never overwritten.
type tail struct {
	From  int
	Items []item
}

type item struct {
	// Decision is the number of those that had been made.
	Decision int
	Value    json.RawMessage
}

func (t tail) with(value any, decision, kept int) tail {
	encoded, err := json.Marshal(value)
	if err != nil {
		encoded = []byte("null") // A number that JSON does not have.
	}
	if t.Items = append(t.Items, item{decision, encoded}); len(t.Items) > kept {
		t.From, t.Items = t.From+1, t.Items[1:]
	}
	return t
}

// until leaves out what came after so many decisions.
func (t tail) until(decisions int) tail {
	if later := slices.IndexFunc(t.Items, func(i item) bool { return i.Decision > decisions }); later >= 0 {
		t.Items = slices.Clip(t.Items[:later])
	}
	return t
}

// since returns the values from number n on, and the number of the first.
func (t tail) since(n int) (from int, values []json.RawMessage) {
	skipped := min(max(n-t.From, 0), len(t.Items))
	values = make([]json.RawMessage, len(t.Items)-skipped)
	for i := range values {
		values[i] = t.Items[skipped+i].Value
	}
	return t.From + skipped, values
}

func forkTails[Key comparable](tails map[Key]tail) map[Key]tail {
	forked := make(map[Key]tail, len(tails))
	for key, t := range tails {
		forked[key] = tail{t.From, slices.Clip(t.Items)}
	}
	return forked
}
