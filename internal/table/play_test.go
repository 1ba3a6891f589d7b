package table

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/url"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/turnrun/turnrun"
	"github.com/turnrun/turnrun/internal/table/tabletest"
)

func TestEveryGameIsPlayedAndReplayed(t *testing.T) {
	r := open(t)
	var list struct{ Games []gameInfo }
	if err := json.Unmarshal([]byte(r.ok(r.Do("GET", "/api/games", nil)).Raw), &list); err != nil || len(list.Games) != len(r.config.Games)+len(turnrun.BuiltIn()) {
		t.Fatalf("%d games are listed: %v", len(list.Games), err)
	}
	for _, game := range list.Games[len(r.config.Games):] {
		link := r.host(setupOf(game.Name, append([]string{"human"}, slices.Repeat([]string{"random"}, game.Players-1)...)...))
		socket, random, seen := r.connect(link), rand.New(rand.NewPCG(1, 2)), []answer{}
		for version := 0; len(seen) < 4; {
			state := r.await(socket, func(s answer) bool {
				return s.Version >= version && (s.Prompt != nil || s.Result != nil || s.Fault != "")
			})
			if seen = append(seen, state); state.Fault != "" || len(state.Scene) == 0 {
				t.Fatalf("%s has no scene, or a fault: %s", game.Name, state.Fault)
			} else if state.Result != nil {
				break
			}
			version = r.ok(link.Post("/move", link.RandomMove(state, random))).Version
		}
		for _, then := range slices.Backward(seen) {
			got := r.ok(link.Get(fmt.Sprint("/replay?step=", then.Version)))
			if got.Version != then.Version || string(got.View) != string(then.View) || string(got.Scene) != string(then.Scene) || got.Prompt != nil {
				t.Errorf("%s: the replay of version %d is not what was seen then", game.Name, then.Version)
			}
		}
		r.ok(r.Do("DELETE", "/api/matches/"+link.Token, nil))
	}
}

func TestOneScreenPlaysBothSeats(t *testing.T) {
	r := open(t)
	link := r.host(setupOf("tic-tac-toe", "human", "human"))
	state := r.play(link, "a1", "b1")
	if state = r.ok(link.Post("/undo", object{"version": state.Version})); state.Viewer != 2 || state.Prompt.Count != 8 {
		t.Errorf("after the undo seat %d has %d moves", state.Viewer, state.Prompt.Count)
	}
	r.want(422, link.Get("/record"))
	state = r.play(link, "b2", "a2", "c3", "a3")
	if state.Result == nil || !slices.Equal(state.Result.Winners, []int{1}) || !slices.Equal(state.Result.Places, []int{1, 2}) {
		t.Fatalf("a column of X does not win: %s", state.Raw)
	}
	r.want(422, link.Post("/undo", object{"version": state.Version}))
	if lines := strings.Count(r.ok(link.Get("/record")).Raw, "\n"); lines != 8 {
		t.Errorf("a header, six moves and an undo make %d lines", lines)
	}
	r.want(400, link.Get("/replay?step=8"))
}

func TestScreenIsHandedOverWhereThereAreSecrets(t *testing.T) {
	r := open(t)
	link := r.host(setupOf("bulls-and-cows", "human", "human"))
	if state := r.ok(link.Get("")); state.Viewer != 0 || state.Handover != 1 || state.Prompt != nil {
		t.Fatalf("the first state is %s", state.Raw)
	}
	if offer := r.ok(link.Get("?seat=1")).Prompt.Offers[0]; offer.Count != 10*9*8*7 || offer.Moves != nil {
		t.Errorf("%d codes are offered, and %d listed", offer.Count, len(offer.Moves))
	}
	state := r.ok(link.Post("/move?seat=1", object{"version": 0, "action": "secret", "args": []any{"9876"}}))
	if state.Handover != 2 || !strings.Contains(state.Raw, "9876") {
		t.Errorf("seat 1 does not see its code, or is not told to hand over: %s", state.Raw)
	}
	if strings.Contains(r.ok(link.Get("")).Raw+r.ok(link.Get("?seat=2")).Raw, "9876") {
		t.Error("the code is shown to the next person")
	}
}

func TestRefusalsAndQueriesSpeakForTheScript(t *testing.T) {
	r := open(t)
	link := r.host(with(setupOf("madn", "human", "human", "human", "human"), "options", object{"admin": "true"}))
	r.play(link, "skip_determine_beginner")
	// Field 60 is in Blue's goal.
	for _, move := range []object{{"version": 1, "text": "move 0 60"}, {"version": 1, "action": "MOVE", "args": []int{0, 60}}} {
		if got := r.want(422, link.Post("/move", move)); !strings.Contains(got.Error.Message, "another colour's house or goal") {
			t.Errorf("%v gives %s", move, got.Raw)
		}
	}
	if got := r.ok(link.Post("/query", object{"text": "Fields"})); !strings.Contains(string(got.View), "71") {
		t.Errorf("the query gives %s", got.Raw)
	}
	r.want(422, link.Post("/query", object{"text": "feilds"}))
}

func TestValuesNarrowDownToTheLegalMoves(t *testing.T) {
	r := open(t)
	link := r.host(setupOf("rithmomachia", "human", "human"))
	offers := r.ok(link.Get("")).Prompt.Offers
	offer := offers[slices.IndexFunc(offers, func(o tabletest.Offer) bool { return len(o.Params) == 2 })]
	var found [][]any
	query := "/values?action=" + url.QueryEscape(offer.Action)
	for _, first := range r.ok(link.Get(query)).Values {
		for _, second := range r.ok(link.Get(query + "&arg=" + url.QueryEscape(fmt.Sprint(first)))).Values {
			found = append(found, []any{first, second})
		}
	}
	if len(found) < 2 || !reflect.DeepEqual(found, offer.Moves) {
		t.Errorf("the values give %v, but the moves are %v", found, offer.Moves)
	}
}

func TestSearchInStridesFindsEveryPlace(t *testing.T) {
	for end := range 20 {
		for start := range end + 1 {
			for first := start; first <= end; first++ {
				if got := firstSuch(start, end, func(i int) bool { return slices.Repeat([]int{first}, end)[i] <= i }); got != first {
					t.Fatalf("from %d to %d it finds %d, not %d", start, end, got, first)
				}
			}
		}
	}
}

func TestRepeatedMoveIsMadeOnce(t *testing.T) {
	r := open(t)
	link := r.host(setupOf("count", "human", "human"))
	answers := make([]answer, 8)
	var sending sync.WaitGroup
	for i := range answers {
		sending.Go(func() { answers[i] = link.Post("/move", object{"version": 0, "text": "1"}) })
	}
	sending.Wait()
	refusals := slices.DeleteFunc(answers, func(a answer) bool { return a.Status == http.StatusOK })
	for _, a := range refusals {
		if r.want(409, a); len(refusals) != 7 || a.State.Version != 1 || a.State.Prompt == nil {
			t.Fatalf("one of %d refusals is %s", len(refusals), a.Raw)
		}
	}
	if state := r.ok(link.Get("")); state.Version != 1 {
		t.Errorf("%d moves were made", state.Version)
	}
}

func TestSealedMovesAtOnceAreBothAccepted(t *testing.T) {
	r := open(t)
	match := r.create(with(setupOf("rock-paper-scissors", "guest", "guest"), "options", object{"wins": "10"}))
	for range 10 {
		var sending sync.WaitGroup
		versions := []int{r.Link(match.Tokens[0]).Get("").Version, r.Link(match.Tokens[1]).Get("").Version}
		for seat, throw := range []string{"rock", "paper"} {
			sending.Go(func() {
				if got := r.Link(match.Tokens[seat]).Post("/move", object{"version": versions[seat], "text": throw}); got.Status != http.StatusOK {
					t.Errorf("seat %d: %s", seat+1, got.Raw)
				}
			})
		}
		sending.Wait()
	}
	if state := r.ok(r.Link(match.Spectator).Get("")); state.Result == nil || !slices.Equal(state.Result.Winners, []int{2}) {
		t.Errorf("paper has not won ten times: %s", state.Raw)
	}
}

func TestConnectionCatchesUp(t *testing.T) {
	r := open(t)
	match := r.create(setupOf("count", "human", "human"))
	host, socket := r.Link(match.Host), r.connect(r.Link(match.Spectator))
	r.play(host, "1")
	r.await(socket, func(s answer) bool { return s.Version == 1 })
	r.play(host, "2")
	if s := r.await(socket, anything); s.Log.From != 1 || len(s.Log.Entries) != 1 || s.Statistics[0].From != 1 {
		t.Errorf("an update repeats or skips: %s", s.Raw)
	}
	r.ok(host.Post("/undo", object{"version": 2}))
	if s := r.await(socket, anything); s.Statistics[0].From != 0 || fmt.Sprint(s.Statistics[0].Rows) != "[[1]]" {
		t.Errorf("after an undo the rows are %v", s.Statistics)
	}
	_ = socket.CloseNow()
	r.play(host, "3", "3")
	if s := r.await(r.connect(r.Link(match.Spectator)), anything); len(s.Log.Entries) != 5 || fmt.Sprint(s.Statistics[0].Rows) != "[[1] [4] [7]]" {
		t.Errorf("a new connection gets %s", s.Raw)
	}
}

func TestAdminCommandsAreTheHosts(t *testing.T) {
	r := open(t)
	match := r.create(with(setupOf("madn", "guest", "human", "human", "human"), "options", object{"admin": "true"}))
	host, red := r.Link(match.Host), r.Link(match.Tokens[0])
	if state := r.ok(red.Get("")); state.Admin != nil || len(state.Prompt.Offers) != 1 {
		t.Errorf("a guest is offered more than the roll: %s", state.Raw)
	}
	r.want(403, r.try(red, "dice 6"))
	r.want(403, red.Post("/admin", object{"version": 0, "text": "dice 6"}))
	r.want(403, host.Post("/move", object{"version": 0, "seat": 1, "text": "roll"}))
	for _, wrong := range []string{"", "jump", "dice", "dice 7", "move 0 5", "next_player", "roll"} {
		r.want(422, host.Post("/admin", object{"version": 0, "text": wrong}))
	}
	r.ok(host.Post("/admin", object{"version": 0, "text": "skip_determine_beginner"}))
	if state := r.ok(host.Post("/admin", object{"version": 1, "text": " Dice   6"})); state.Admin != nil {
		t.Error("commands are on offer while a piece is to be chosen")
	}
	if offer := r.ok(red.Get("")).Prompt.Offers[0]; offer.Action != "piece" || offer.Count != 4 {
		t.Errorf("after a six Red is offered %v", offer)
	}
}

func TestHostPacesTheBotsAndSetsLiveOptions(t *testing.T) {
	r := open(t)
	link := r.host(with(setupOf("count", "random", "default"), "paused", true))
	socket := r.connect(link)
	r.await(socket, anything)
	r.want(422, link.Post("/option", object{"name": "goal", "value": "many"}))
	r.want(422, link.Post("/option", object{"name": "breaks", "value": "1"}))
	if state := r.ok(link.Post("/option", object{"name": "GOAL", "value": "20"})); state.Version != 1 || !strings.Contains(state.Raw, `"name":"goal","value":"20"`) {
		t.Errorf("while paused, the option gives %s", state.Raw)
	}
	r.ok(link.Post("/pace", object{"paused": false, "pace": slowestPace}))
	if state := r.ok(link.Post("/pace", object{"pace": 0})); state.Version != 1 {
		t.Errorf("the bots have made %d moves within their pause", state.Version-1)
	}
	if end := r.await(socket, func(s answer) bool { return s.Result != nil }); end.Version < 1+7 || end.Version > 1+20 {
		t.Errorf("counting to 20 in ones to threes took %d steps", end.Version)
	}
}

func TestNextMatchTakesEverybodyAlong(t *testing.T) {
	r := open(t)
	first := r.create(setupOf("pig", "human", "guest", "guest"))
	socket := r.connect(r.Link(first.Tokens[1]))
	second := r.want(201, r.Link(first.Host).Post("/again", object{"setup": setupOf("pig", "human", "guest", "human")}))
	if got := r.await(socket, func(s answer) bool { return s.Next != "" }); got.Next != second.Tokens[1] {
		t.Errorf("seat 2 is sent to %s", got.Next)
	}
	if next := r.Link(first.Tokens[2]).Get("").Next; next != second.Spectator {
		t.Error("a guest is handed a seat that the host has taken")
	}
	if third := r.want(201, r.Link(second.Host).Post("/again", object{})); len(third.Tokens) != 3 {
		t.Errorf("the setup is not kept: %s", third.Raw)
	}
}

func TestCabinetTurnsInputIntoMoves(t *testing.T) {
	r := open(t)
	made := r.create(with(setupOf("cabinet/tic-tac-toe"), "seats", []object{{"kind": "cabinet"}, {"kind": "cabinet", "invite": true}}))
	host, guest := r.Link(made.Host), r.Link(made.Tokens[1])
	socket := r.connect(host)
	r.eventually("the cabinet is listening", func() bool {
		return r.inMemory(made.Host, func(m *match) bool { return m.isCabinetOn() && m.simulation.polled.Remark() == "" })
	})
	r.want(422, guest.Post("/input", object{"device": "a1", "reading": "pressed"}))
	r.want(422, host.Post("/input", object{"device": "X a1", "reading": "pressed"}))
	r.ok(host.Post("/input", object{"device": "b2", "reading": "pressed"}))
	r.ok(host.Post("/input", object{"device": "b2", "reading": "released"}))
	r.await(socket, func(s answer) bool {
		return slices.ContainsFunc(s.Devices, func(d tabletest.Device) bool { return d.Name == "X b2" && d.Lit })
	})
	if state := r.ok(guest.Get("")); state.Version != 1 || fmt.Sprint(state.Log.Entries[0]["args"]) != "[b2]" {
		t.Errorf("the button gives %s", state.Raw)
	}
}
