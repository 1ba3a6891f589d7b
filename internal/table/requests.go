package table

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/turnrun/turnrun/internal/play"
	"github.com/turnrun/turnrun/internal/text"
	"github.com/turnrun/turnrun/interpreter"
)

type versioned struct {
	Version *int `json:"version"`
}

type moveRequest struct {
	versioned
	Seat   int    `json:"seat"`
	Action string `json:"action"`
	Args   []any  `json:"args"`
	Pass   bool   `json:"pass"`
	Text   string `json:"text"`
}

type textRequest struct {
	versioned
	Text string `json:"text"`
}

func (v *visitor) stale(reason string) error {
	fresh, err := encode(v.present())
	if err != nil {
		return err
	}
	p := stale("%s", reason)
	p.fresh = fresh
	return p
}

func (v *visitor) checkVersion(body versioned, viewer int) error {
	switch {
	case body.Version == nil:
		return badRequest("the request needs the version of the state that it answers")
	case *body.Version != v.now.chronicle.version(viewer):
		return v.stale("the match has moved on")
	}
	return nil
}

func (v *visitor) move(body moveRequest) error {
	seat := cmp.Or(body.Seat, v.viewer())
	if seat == 0 {
		return badRequest("this link plays several seats with secrets, so the request must name one")
	} else if !slices.Contains(v.mine, seat) {
		return forbidden("this link does not play seat %d", seat)
	}
	if err := v.checkVersion(body.versioned, seat); err != nil {
		return err
	}
	turn, asked := v.now.session.Turn(seat)
	if !asked {
		return v.stale("this seat is not being asked")
	}
	move, err := body.read(turn.Decision)
	if err != nil {
		return err
	}
	if isAdminMove(turn.Decision, move) && v.role != roleHost {
		return forbidden("admin commands are the host's")
	}
	return v.makeMove(turn, move)
}

func (v *visitor) makeMove(turn play.Turn, move interpreter.Move) error {
	return v.change(true, func() error { return turn.Make(move) })
}

func (r moveRequest) read(d interpreter.Decision) (interpreter.Move, error) {
	switch {
	case r.Pass && r.Action == "" && r.Text == "":
		if !d.CanPass() {
			return interpreter.Move{}, refused("you cannot pass here")
		}
		return interpreter.Pass(), nil
	case !r.Pass && r.Action == "" && r.Args == nil:
		return d.Parse(r.Text)
	case r.Pass || r.Text != "" || r.Action == "":
		return interpreter.Move{}, badRequest("a move has one of action, pass and text")
	}
	args := text.PlainEach(r.Args)
	move, err := d.Lookup(r.Action, args)
	if err != nil {
		// Only a typed move is told why not.
		if _, reason := d.Parse(r.Action + " " + strings.Join(args, " ")); reason != nil {
			err = reason
		}
	}
	return move, err
}

func isAdminMove(d interpreter.Decision, move interpreter.Move) bool {
	return slices.ContainsFunc(d.Offers(), func(o interpreter.Offer) bool { return o.Admin && o.Move(0).Action == move.Action })
}

// adminDecision returns a person's decision at which the visitor may give admin commands. Another
// seat's is out of bounds where there are secrets, which its commands and refusals could betray.
func (v *visitor) adminDecision() (interpreter.Decision, bool) {
	for d := range v.now.session.Match().Pending() {
		if v.role == roleHost && v.card.Setup.Seats[d.Seat()-1].isPerson() && (d.Seat() == v.viewer() || !v.game.Hides()) &&
			slices.ContainsFunc(d.Offers(), func(o interpreter.Offer) bool { return o.Admin }) {
			return d, true
		}
	}
	return interpreter.Decision{}, false
}

func (v *visitor) admin(body textRequest) error {
	if err := v.checkVersion(body.versioned, v.viewer()); err != nil {
		return err
	}
	d, ok := v.adminDecision()
	if !ok {
		return refused("no admin command can be given now")
	}
	move, err := d.Parse(body.Text)
	if err != nil {
		return err
	}
	if !isAdminMove(d, move) {
		return refused("that is a player's move, not an admin command")
	}
	turn, _ := v.now.session.Turn(d.Seat())
	return v.makeMove(turn, move)
}

// undoSeat returns the seat whose move the visitor can take back.
func (v *visitor) undoSeat() (int, error) {
	seat := v.viewer()
	if !v.game.HasSecrets() {
		seat = cmp.Or(v.lastMover(), seat)
	}
	switch d, waiting := v.now.session.Match().Next(); {
	case !waiting:
		return 0, refused("the match is over")
	case d.Sealed():
		// Whether it worked would tell what the others have done.
		return 0, refused("no move can be taken back during a simultaneous turn")
	}
	return seat, v.now.session.CheckUndo(seat)
}

func (v *visitor) undo(body versioned) error {
	if err := v.checkVersion(body, v.viewer()); err != nil {
		return err
	}
	seat, err := v.undoSeat()
	if err != nil {
		return err
	}
	return v.change(true, func() error { return v.now.session.Undo(seat) })
}

func (v *visitor) query(body textRequest) (any, error) {
	var view interpreter.View
	err := v.game.run(func() (err error) {
		view, err = v.now.session.Host().Query(interpreter.Viewer(v.viewer()), body.Text)
		return err
	})
	if errors.Is(err, interpreter.ErrNoQuery) {
		var names []string
		for _, query := range v.game.Queries() {
			names = append(names, query.Name)
		}
		return nil, refused("the game has no such query%s", text.Hint(body.Text, "it has", names))
	}
	return map[string]any{"view": append(interpreter.View{}, view...)}, err
}

func (v *visitor) setOption(body struct{ Name, Value string }) error {
	if v.now.session.Match().Over() {
		return refused("the match is over")
	}
	// The record and the log get the option's own spelling.
	for _, option := range v.game.Options() {
		if value, ok := option.Param.Parse(body.Value); ok && text.Key(option.Name) == text.Key(body.Name) {
			option.Value = value
			body.Name, body.Value = option.Name, describeOption(option).Value
		}
	}
	return v.change(true, func() error { return v.now.session.Host().SetOption(body.Name, body.Value) })
}

func (v *visitor) setPace(body pacing) (err error) {
	changed := v.card
	if changed.Setup.pacing, err = changed.Setup.with(body); err != nil {
		return err
	}
	v.halted = nil // The host may have made room on the disk.
	return v.saveCard(changed)
}
