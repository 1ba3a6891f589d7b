package agent

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/turnrun/turnrun/internal/text"
	"github.com/turnrun/turnrun/interpreter"
)

const (
	protocolVersion = 1
	// mostListed keeps a line to a few megabytes; an action without `moves` may have a billion.
	mostListed = 100_000
)

type startMessage struct {
	Type     string          `json:"type"`
	Protocol int             `json:"protocol"`
	Game     string          `json:"game"`
	About    string          `json:"about"`
	Players  int             `json:"players"`
	Seat     int             `json:"seat"`
	Options  map[string]any  `json:"options"`
	Actions  []actionMessage `json:"actions"`
}

type actionMessage struct {
	Action string   `json:"action"`
	Help   string   `json:"help"`
	Args   []string `json:"args"`
}

// news is what a seat has seen since it was last told, and sees now.
type news struct {
	Seat   int              `json:"seat"`
	Events []any            `json:"events"`
	View   interpreter.View `json:"view"`
}

// askMessage lacks only the moves, which a [moveList] adds.
type askMessage struct {
	Type string `json:"type"`
	ID   int    `json:"id"`
	news
	Count int `json:"count"`
}

type moveMessage struct {
	Action string `json:"action"`
	Args   []any  `json:"args"`
}

type endMessage struct {
	Type string `json:"type"`
	news
	Scores  []float64 `json:"scores"`
	Winners []int     `json:"winners"`
}

func describeStart(game *interpreter.Game, seat int) startMessage {
	start := startMessage{"start", protocolVersion, game.Title(), game.About(), game.Players(), seat, map[string]any{}, []actionMessage{}}
	for _, option := range game.Options() {
		start.Options[option.Name] = option.Param.Plain(option.Value)
	}
	for _, action := range game.Playable() {
		args := []string{}
		for _, param := range action.Params {
			args = append(args, param.Usage())
		}
		if !action.Admin {
			start.Actions = append(start.Actions, actionMessage{action.Name, action.Help, args})
		}
	}
	return start
}

// moveList remembers the JSON of moves, since encoding thousands anew would be most of a decision's time.
type moveList map[interpreter.Move][]byte

// addTo adds the field "moves" to a line that holds a JSON object.
func (l moveList) addTo(line *bytes.Buffer, game *interpreter.Game, d interpreter.Decision) {
	if len(l) > mostListed {
		clear(l)
	}
	line.Truncate(line.Len() - len("}\n"))
	separator := `,"moves":[`
	for i := range min(d.Len(), mostListed) {
		move := d.At(i)
		encoded, known := l[move]
		if !known {
			action, args := game.Describe(move)
			encoded, _ = json.Marshal(moveMessage{action, args}) // Strings and ints cannot fail.
			l[move] = encoded
		}
		line.WriteString(separator)
		line.Write(encoded)
		separator = ","
	}
	line.WriteString("]}\n")
}

const useStderr = "; anything but answers belongs on standard error"

// readAnswer returns the legal move in the answer to question number id.
func readAnswer(line []byte, id int, d interpreter.Decision) (interpreter.Move, error) {
	var answer struct {
		ID   *int
		Move json.RawMessage
	}
	refuse := func(problem string) (interpreter.Move, error) {
		return interpreter.Move{}, &nonsense{problem: problem, line: string(line)}
	}
	switch err := json.Unmarshal(line, &answer); {
	case err != nil || answer.ID == nil || answer.Move == nil:
		return refuse(fmt.Sprintf(`did not answer in the form {"id":%d,"move":MOVE}%s`, id, useStderr))
	case *answer.ID != id:
		return refuse(fmt.Sprintf("answered question %d with the id %d", id, *answer.ID))
	}
	move, err := readMove(answer.Move, d)
	if refusal, ok := errors.AsType[*interpreter.MoveError](err); ok {
		return move, &nonsense{problem: "chose a move that is not legal", reason: refusal.Reason, line: string(line)}
	}
	if err == nil && slices.ContainsFunc(d.Offers(), func(o interpreter.Offer) bool { return o.Admin && o.Move(0).Action == move.Action }) {
		return refuse("chose an admin move, which only people may make")
	}
	return move, err
}

// readMove takes a move's place in the list, the move as it was listed, or the move as a person types it.
func readMove(written json.RawMessage, d interpreter.Decision) (interpreter.Move, error) {
	var place int
	var typed string
	var listed moveMessage
	switch {
	case bytes.Equal(written, []byte("null")):
	case json.Unmarshal(written, &place) == nil:
		if place >= 0 && place < d.Len() {
			return d.At(place), nil
		}
	case json.Unmarshal(written, &typed) == nil:
		return d.Parse(typed)
	case json.Unmarshal(written, &listed) == nil:
		return d.Lookup(listed.Action, text.PlainEach(listed.Args))
	}
	return interpreter.Move{}, &interpreter.MoveError{Reason: fmt.Sprintf("a move is one of those listed, its place from 0 to %d, or its text", d.Len()-1)}
}
