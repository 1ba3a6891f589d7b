// Package tabletest is a client of the browser table for tests and benchmarks. It is written from
// docs/http.md, and shares no code with the server.
package tabletest

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/url"
	"time"

	"github.com/coder/websocket"
)

// Patience is how long a client waits before it takes the server to have hung.
const Patience = time.Minute

// Object is a request's body.
type Object = map[string]any

// Answer holds the fields of any answer or message.
type Answer struct {
	Status int    `json:"-"`
	Raw    string `json:"-"`

	Error struct {
		Code, Message string
		Findings      []Finding
	}
	State *Answer

	// A new match's tokens. Seats is also a state's list of seats, so its tokens are read by Create.
	Host, Spectator string
	Tokens          []string `json:"-"`

	Type, Fault, Next, Remark        string
	Version, Viewer, Handover, Steps int
	Asked                            []int
	View, Scene                      json.RawMessage
	Prompt, Admin                    *Prompt
	CanUndo                          bool `json:"can_undo"`
	Element                          *struct{ Line int }
	Result                           *struct{ Winners, Places []int }
	Log                              struct {
		From    int
		Entries []Object
	}
	Statistics []struct {
		From int
		Rows [][]any
	}
	Source struct {
		Changed  bool
		Findings []Finding
	}
	Devices []Device
	Cabinet struct{ Devices []Device }

	Values []any
}

// Finding is one of the validator's.
type Finding struct {
	Line            int
	Message, Source string
}

// Device is a part of a cabinet's picture.
type Device struct {
	Name, Reading, Text string
	Lit, Moving         bool
	Turned              float64
}

// Prompt is what a seat is asked.
type Prompt struct {
	Count   int
	CanPass bool `json:"can_pass"`
	Offers  []Offer
}

// Offer is the moves of one action.
type Offer struct {
	Action string
	Params []any
	Count  int
	Moves  [][]any
}

// Client talks to one server.
type Client struct {
	URL  string
	HTTP *http.Client
}

// Link is the API of one token.
type Link struct {
	Client
	Token string
}

// Do sends a request. A body that is not a string is sent as JSON. The status is 0 if there is no answer.
func (c Client) Do(method, path string, body any, header ...string) Answer {
	data, isText := body.(string)
	if !isText && body != nil {
		encoded, _ := json.Marshal(body)
		data = string(encoded)
	}
	ctx, cancel := context.WithTimeout(context.Background(), Patience)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, method, c.URL+path, bytes.NewBufferString(data))
	if err != nil {
		return Answer{Raw: err.Error()}
	}
	request.Header.Set("Content-Type", "application/json")
	for i := 0; i < len(header); i += 2 {
		if request.Header.Set(header[i], header[i+1]); header[i] == "Host" {
			request.Host = header[i+1]
		}
	}
	response, err := c.HTTP.Do(request)
	if err != nil {
		return Answer{Raw: err.Error()}
	}
	defer response.Body.Close()
	raw, err := io.ReadAll(response.Body)
	if err != nil {
		return Answer{Raw: err.Error()}
	}
	return read(response.StatusCode, raw)
}

func read(status int, raw []byte) Answer {
	answer := Answer{Status: status, Raw: string(raw)}
	_ = json.Unmarshal(raw, &answer) // The page and records are not JSON.
	if status == http.StatusCreated {
		var created struct{ Seats []string }
		_ = json.Unmarshal(raw, &created)
		answer.Tokens = created.Seats
	}
	return answer
}

// Setup makes one from kinds of player, of which "guest" is an invited person.
func Setup(game string, kinds ...string) Object {
	seats := []Object{}
	for _, kind := range kinds {
		if kind == "guest" {
			seats = append(seats, Object{"kind": "human", "invite": true})
		} else {
			seats = append(seats, Object{"kind": kind})
		}
	}
	return Object{"game": game, "seats": seats, "pace": 0}
}

// Create starts a match.
func (c Client) Create(setup Object) Answer { return c.Do(http.MethodPost, "/api/matches", setup) }

// Link returns a token's API.
func (c Client) Link(token string) Link { return Link{c, token} }

// Get asks for a path below the match's.
func (l Link) Get(path string) Answer { return l.Do(http.MethodGet, "/api/matches/"+l.Token+path, nil) }

// Post sends to a path below the match's.
func (l Link) Post(path string, body any) Answer {
	return l.Do(http.MethodPost, "/api/matches/"+l.Token+path, body)
}

// RandomMove returns the body of a legal move in a state with a prompt.
func (l Link) RandomMove(state Answer, random *rand.Rand) Object {
	move, n := Object{"version": state.Version, "seat": state.Viewer}, random.IntN(state.Prompt.Count)
	for _, offer := range state.Prompt.Offers {
		if n >= offer.Count {
			n -= offer.Count
			continue
		}
		var args []any
		if offer.Moves != nil {
			args = offer.Moves[n]
		}
		query := url.Values{"action": {offer.Action}, "seat": {fmt.Sprint(state.Viewer)}}
		for len(args) < len(offer.Params) {
			values := l.Get("/values?" + query.Encode()).Values
			args = append(args, values[random.IntN(len(values))])
			query.Add("arg", fmt.Sprint(args[len(args)-1]))
		}
		move["action"], move["args"] = offer.Action, args
		return move
	}
	move["pass"] = true
	return move
}

// Socket is a live connection.
type Socket struct{ *websocket.Conn }

// Connect opens one. The query may be empty.
func (l Link) Connect(query string) (Socket, error) {
	ctx, cancel := context.WithTimeout(context.Background(), Patience)
	defer cancel()
	conn, _, err := websocket.Dial(ctx, l.URL+"/api/matches/"+l.Token+"/live"+query, nil)
	if err == nil {
		conn.SetReadLimit(-1)
	}
	return Socket{conn}, err
}

// Next reads a message.
func (s Socket) Next(ctx context.Context) (Answer, error) {
	_, raw, err := s.Read(ctx)
	return read(0, raw), err
}

// Await reads up to the first message that is wanted.
func (s Socket) Await(wanted func(Answer) bool) (Answer, error) {
	ctx, cancel := context.WithTimeout(context.Background(), Patience)
	defer cancel()
	for last := (Answer{}); ; {
		next, err := s.Next(ctx)
		if err != nil {
			return last, fmt.Errorf("%w, after %.2000s", err, last.Raw)
		}
		if last = next; wanted(last) {
			return last, nil
		}
	}
}
