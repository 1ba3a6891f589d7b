package table

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/turnrun/turnrun/internal/bots"
	"github.com/turnrun/turnrun/interpreter"
)

// state is all that a client learns of a match. Nothing in it changes once it is made.
type state struct {
	Type     string     `json:"type"`
	Version  int        `json:"version"`
	Steps    *int       `json:"steps,omitempty"`
	Role     string     `json:"role"`
	Mine     []int      `json:"mine"`
	Viewer   int        `json:"viewer"`
	Handover int        `json:"handover,omitempty"`
	Game     gameInfo   `json:"game"`
	Seats    []seatInfo `json:"seats"`

	View    json.RawMessage       `json:"-"`
	Scene   json.RawMessage       `json:"-"`
	Asked   []int                 `json:"asked"`
	Sealed  bool                  `json:"sealed,omitempty"`
	Prompt  *prompt               `json:"prompt,omitempty"`
	Admin   *prompt               `json:"admin,omitempty"`
	CanUndo bool                  `json:"can_undo,omitempty"`
	Element *interpreter.Position `json:"element,omitempty"`

	Log        logInfo         `json:"log"`
	Statistics []statisticInfo `json:"statistics,omitempty"`
	Result     *resultInfo     `json:"result,omitempty"`
	Fault      string          `json:"fault,omitempty"`

	pacing
	Cabinet *cabinetPicture `json:"cabinet,omitempty"`
	Source  *sourceInfo     `json:"source,omitempty"`
	Links   *links          `json:"links,omitempty"`
	Setup   *setup          `json:"setup,omitempty"`
	Next    string          `json:"next,omitempty"`
}

// encode writes an answer or message. A state's view and scene are most of it and are JSON already,
// so they are put in as they are: the encoder would check them again for every client.
func encode(value any) ([]byte, error) {
	data, err := json.Marshal(value)
	s, isState := value.(*state)
	if err != nil || !isState {
		return data, err
	}
	parts := [][]byte{data[:len(data)-1]}
	if s.View != nil {
		parts = append(parts, []byte(`,"view":`), s.View)
	}
	if s.Scene != nil {
		parts = append(parts, []byte(`,"scene":`), s.Scene)
	}
	return slices.Concat(append(parts, []byte("}"))...), nil
}

type seatInfo struct {
	Seat   int    `json:"seat"`
	Name   string `json:"name"`
	Label  string `json:"label,omitempty"`
	Kind   string `json:"kind"`
	Person bool   `json:"person,omitempty"`
	Invite bool   `json:"invite,omitempty"`
}

type logInfo struct {
	From    int               `json:"from"`
	Entries []json.RawMessage `json:"entries"`
}

type statisticInfo struct {
	Name    string            `json:"name"`
	Columns []string          `json:"columns"`
	Quiet   bool              `json:"quiet,omitempty"`
	From    int               `json:"from"`
	Rows    []json.RawMessage `json:"rows"`
}

type resultInfo struct {
	Scores  []float64 `json:"scores"`
	Places  []int     `json:"places"`
	Winners []int     `json:"winners"`
}

type sourceInfo struct {
	Revision int       `json:"revision"`
	Changed  bool      `json:"changed,omitempty"`
	Findings []finding `json:"findings,omitempty"`
}

// viewer returns the seat whose knowledge the visitor gets, or 0.
func (v *visitor) viewer() int {
	switch {
	case v.chosen != 0:
		return v.chosen
	case len(v.mine) == 1:
		return v.mine[0]
	case len(v.mine) == 0 || v.game.HasSecrets():
		return 0
	}
	return cmp.Or(v.firstAsked(), v.lastMover(), v.mine[0])
}

// isAsked passes over a formality, which the server sees to.
func (v *visitor) isAsked(seat int) bool {
	d, asked := v.now.session.Match().Decision(seat)
	return asked && !v.isFormality(d)
}

func (m *match) isFormality(d interpreter.Decision) bool {
	return m.card.Setup.Seats[d.Seat()-1].Kind == bots.Human && d.Formality()
}

func (v *visitor) firstAsked() int {
	if i := slices.IndexFunc(v.mine, v.isAsked); i >= 0 {
		return v.mine[i]
	}
	return 0
}

func (v *visitor) lastMover() int {
	if seat := v.now.session.LastMover(); slices.Contains(v.mine, seat) {
		return seat
	}
	return 0
}

func (v *visitor) state() (any, error) { return v.present(), nil }

// present returns the state of the live match.
func (v *visitor) present() *state {
	viewer := v.viewer()
	s := v.frame(viewer)
	v.describe(s, v.now)
	if v.isAsked(viewer) {
		d, _ := v.now.session.Match().Decision(viewer)
		s.Prompt = describePrompt(v.game.Game, d, false)
		if v.card.Setup.Seats[viewer-1].Kind == bots.Cabinet {
			s.Prompt.Triggers = describeTriggers(v.game.Game, d)
		}
	} else if v.game.HasSecrets() {
		s.Handover = v.firstAsked()
	}
	if d, ok := v.adminDecision(); ok {
		s.Admin = describePrompt(v.game.Game, d, true)
	}
	_, refusal := v.undoSeat()
	s.CanUndo = refusal == nil
	s.Asked, s.Fault = v.awaited(), cmp.Or(v.describeHalt(), s.Fault)
	s.Cabinet, s.Next, s.Source = cmp.Or(v.cabinetPicture(), s.Cabinet), v.nextToken(), v.source()
	if v.role == roleHost {
		s.Links, s.Setup = &v.links, new(v.card.Setup)
	}
	return s
}

func (v *visitor) describeHalt() string {
	switch p := asProblem(v.halted); {
	case v.halted == nil:
		return ""
	case isGameFault(v.halted):
		return v.describeFault(v.halted)
	case p != nil:
		return p.Message
	case mayPass(v.halted):
		return "play waits, as the match cannot be saved" + publicCause(v.halted)
	}
	return "play has stopped" + publicCause(v.halted)
}

// frame returns the part of a state that is the same at every moment.
func (v *visitor) frame(viewer int) *state {
	s := &state{Type: "state", Role: v.role, Mine: v.mine, Viewer: viewer, Game: describeGame(v.card.Setup.Game, v.game), pacing: v.card.Setup.pacing}
	for i, seat := range v.card.Setup.Seats {
		label := v.game.SeatName(i + 1)
		s.Seats = append(s.Seats, seatInfo{i + 1, cmp.Or(seat.Name, label, fmt.Sprint("Seat ", i+1)), label, seat.Kind, seat.isPerson(), seat.Invite})
	}
	return s
}

// describe adds what the state's viewer may know of a moment.
func (v *visitor) describe(s *state, at moment) {
	match, c := at.session.Match(), at.chronicle
	game, p := match.Game(), at.picture(s.Viewer)
	s.Version, s.View, s.Scene, s.Asked = c.version(s.Viewer), p.view, p.scene, v.asked(match)
	s.Cabinet = p.cabinet
	if p.fault != nil {
		s.Fault = v.describeFault(p.fault)
	}
	for d := range match.Pending() {
		// Where in the spec another seat stands may depend on its secrets.
		if s.Sealed = d.Sealed(); d.Seat() == s.Viewer || !v.discreet && !game.HasSecrets() {
			s.Element = new(d.Where())
		}
	}
	for i, option := range s.Game.Options {
		s.Game.Options[i].Value = cmp.Or(c.Options[option.Name], option.Value)
	}
	s.Log.From, s.Log.Entries = c.Logs[s.Viewer].since(v.sent.log[s.Viewer])
	for _, statistic := range game.Statistics() {
		from, rows := c.Rows[statistic.Name].since(v.sent.rows[statistic.Name])
		s.Statistics = append(s.Statistics, statisticInfo{statistic.Name, statistic.Columns, statistic.Quiet, from, rows})
	}
	if match.Over() {
		result := match.Result()
		s.Result = &resultInfo{Scores: slices.Clone(result.Scores), Winners: append([]int{}, result.Winners()...)}
		for seat := range result.Scores {
			s.Result.Places = append(s.Result.Places, result.Place(seat+1))
		}
	}
}

// source returns nil except to the host of a watched game.
func (v *visitor) source() *sourceInfo {
	t := v.server.catalog.lookUp(v.card.Setup.Game)
	if v.role != roleHost || t == nil || !t.watched {
		return nil
	}
	e := t.edition.Load()
	return &sourceInfo{e.revision, e.sources != nil && !sameFiles(e.sources, &v.game.Sources), describeFindings(e.findings)}
}

// nextToken makes a spectator of a person whose seat is no longer theirs.
func (v *visitor) nextToken() string {
	switch next := v.card.Next; {
	case next == nil:
		return ""
	case v.role == roleHost:
		return next.Host
	case v.role == roleSeat && v.mine[0] <= len(next.Seats):
		return cmp.Or(next.Seats[v.mine[0]-1], next.Spectator)
	default:
		return next.Spectator
	}
}
