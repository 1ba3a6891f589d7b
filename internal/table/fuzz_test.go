package table

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/turnrun/turnrun/internal/fuzztest"
	"github.com/turnrun/turnrun/internal/table/tabletest"
)

// within returns the rig for one input of a fuzz target, and deletes the matches afterwards.
func (r *rig) within(t *testing.T) *rig {
	r.t = t
	r.log.Reset()
	t.Cleanup(func() {
		r.forget()
		for name := range r.files() {
			_ = os.Remove(filepath.Join(r.config.Data, name))
		}
		r.server.folder.matches.Store(0)
	})
	return r
}

// forget is a restart that keeps the loaded games.
func (r *rig) forget() {
	r.server.mutex.Lock()
	defer r.server.mutex.Unlock()
	for _, m := range r.server.matches {
		r.server.drop(m)
	}
}

func (r *rig) files() map[string]string {
	files := map[string]string{}
	entries, _ := os.ReadDir(r.config.Data)
	for _, entry := range entries {
		files[entry.Name()] = read(r.t, filepath.Join(r.config.Data, entry.Name()))
	}
	return files
}

var errorCodes = map[string]int{"bad-request": 400, "forbidden": 403, "not-found": 404, "stale": 409, "too-large": 413, "refused": 422, "game-error": 422}

// FuzzRequest sends a request to a server with one match, in which a move has been made. M stands for that match's path.
func FuzzRequest(f *testing.F) {
	add := fuzztest.Adder(f, 4)
	matches := []struct {
		setup object
		move  string
	}{
		{with(setupOf("count", "human", "human"), "options", object{"breaks": "4"}), "1"},
		{setupOf("plot", "human", "guest"), "side 2"},
		{setupOf("bulls-and-cows", "human", "human"), "0123"},
		{setupOf("tic-tac-toe", "human", "guest"), "b2"},
		{with(setupOf("madn", "human", "human", "guest", "human"), "options", object{"admin": "true"}), "skip_determine_beginner"},
	}
	for i, seed := range [][2]string{
		{"POST M/move", `{"version": 1, "seat": 2, "action": "add", "args": [3]}`},
		{"POST M/move?seat=1", `{"version": 1, "text": "victim"}`},
		{"GET M/values?seat=2&action=secret&arg=1234", ""},
		{"POST M/undo", `{"version": 1}`},
		{"POST M/admin", `{"version": 1, "text": "dice 6"}`},
		{"POST M/option", `{"name": "goal", "value": "2"}`},
		{"POST M/again", `{"keep_moves": false, "setup": {"game": "pig", "seats": [{"kind": "human", "name": "Ann"}, {"kind": "mcts"}]}}`},
		{"POST M/move", `{"version": 1, "seat": 2, "action": "secret", "args": ["9876"], "pass": false}`},
		{"GET M/replay?step=1&seat=1", ""},
		{"POST M/query", `{"text": "fields"}`},
		{"POST M/pace", `{"pace": 500, "pace_per": "report", "paused": true}`},
		{"POST M/input", `{"device": "a1", "reading": "pressed"}`},
		{"POST /api/matches", `{"game": "count", "seats": [{"kind": "human", "invite": true}, {"kind": "random"}], "options": {"goal": "5"}}`},
		{"GET /api/games/pig?players=3&set=goal=7", ""},
		{"GET M/live", ""}, {"GET M/record", ""}, {"GET M/spec", ""}, {"DELETE M", ""}, {"PUT M", ""}, {"DELETE /api/games", ""}, {"GET /../go.mod", ""},
	} {
		add(uint8(i), uint8(0), seed[0], seed[1])
	}
	shared := open(f, direct)
	f.Fuzz(func(t *testing.T, game, holder uint8, line, body string) {
		method, path, _ := strings.Cut(line, " ")
		if _, err := url.ParseRequestURI("/" + path); err != nil || method == "" || strings.Trim(method, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") != "" {
			return
		}
		r, chosen := shared.within(t), matches[int(game)%len(matches)]
		made := r.create(chosen.setup)
		r.ok(r.Link(made.Host).Post("/move", object{"version": 0, "seat": 1, "text": chosen.move}))
		tokens := append([]string{made.Host, made.Spectator}, made.Tokens...)
		if rest, isMatch := strings.CutPrefix(path, "M"); isMatch {
			path = "/api/matches/" + tokens[int(holder)%len(tokens)] + rest
		}
		request, err := http.NewRequestWithContext(t.Context(), method, "http://localhost/"+strings.TrimPrefix(path, "/"), strings.NewReader(body))
		if err != nil {
			return
		}
		request.Header.Set("Content-Type", "application/json")
		host := r.Link(made.Host)
		before, files, response := host.Get("").Raw, r.files(), httptest.NewRecorder()
		r.server.ServeHTTP(response, request)
		after := host.Get("").Raw

		var got answer
		isJSON := json.Unmarshal(response.Body.Bytes(), &got) == nil && got.Error.Message != ""
		if status := response.Code; status >= 500 || status >= 400 && strings.HasPrefix(path, "/api/") && (!isJSON || errorCodes[got.Error.Code] != status) {
			t.Fatalf("the answer is %d %s", status, response.Body)
		}
		if (response.Code >= 300 || method == "GET") && (after != before || !maps.Equal(files, r.files())) {
			t.Fatalf("the answer is %d %s, but the match has changed", response.Code, response.Body)
		}
		if r.forget(); host.Get("").Raw != after {
			t.Fatalf("the match was\n%s\nbut from the disk it is\n%s", after, host.Get("").Raw)
		}
	})
}

// FuzzSavedFiles replaces some bytes in one of a match's files.
func FuzzSavedFiles(f *testing.F) {
	add := fuzztest.Adder(f, 8)
	endings := []string{cardFile, checkpointFile, recordFile}
	add(uint8(0), `"human"`, uint16(7), `"random"`)
	add(uint8(0), `"human"`, uint16(7), `"cabinet"`)
	add(uint8(0), `"pace":`, uint16(8), `"pace":-1`)
	add(uint8(1), `"Entries":`, uint16(11), `"Entries":5`)
	add(uint8(1), `"Public":`, uint16(10), `"Public":9`)
	add(uint8(2), `"human"`, uint16(7), `"random"`)
	add(uint8(2), `{"event":"undo"`, uint16(0), `{"event":"seats","seats":["human","exec:true"]}`+"\n")
	add(uint8(2), `"args":[3]`, uint16(10), `"args":[4]`)
	shared := open(f, direct, func(r *rig) { r.limits.checkpoint = 4 })
	host := shared.host(setupOf("count", "human", "human"))
	shared.play(host, "1", "2", "1")
	shared.ok(host.Post("/option", object{"name": "goal", "value": "50"}))
	shared.play(host, "3")
	sound := shared.ok(host.Post("/undo", object{"version": 5}))
	shared.forget()
	files, id := shared.files(), host.Token[:idLength]

	f.Fuzz(func(t *testing.T, file uint8, from string, length uint16, replacement string) {
		r, ending := shared.within(t), endings[int(file)%len(endings)]
		damaged := maps.Clone(files)
		whole := damaged[id+ending]
		at := max(strings.Index(whole, from), 0)
		damaged[id+ending] = whole[:at] + replacement + whole[min(at+int(length), len(whole)):]
		for name, content := range damaged {
			write(t, filepath.Join(r.config.Data, name), content)
		}
		got := host.Get("")
		if ending == checkpointFile && got.Raw != sound.Raw {
			t.Fatalf("the state is\n%s\nnot\n%s", got.Raw, sound.Raw)
		}
		if got.Status != http.StatusOK {
			if !maps.Equal(damaged, r.files()) || got.Status != http.StatusNotFound && (got.Status != 500 || !r.log.has(id)) {
				t.Fatalf("the answer is %d %s, and the files are %v", got.Status, got.Raw, r.files())
			}
			return
		}
		if moved := r.try(host, "1"); moved.Status >= 500 {
			t.Fatalf("a move gives %d %s", moved.Status, moved.Raw)
		}
		r.inMemory(host.Token, func(m *match) bool {
			for i, kind := range m.now.session.Kinds() {
				if seat := m.card.Setup.Seats[i]; !strings.HasPrefix(kind, seat.Kind) {
					t.Fatalf("seat %d is played by %s, but shown as %s", i+1, kind, seat.Kind)
				}
			}
			return true
		})
	})
}

// FuzzSocket sends bytes into a live connection, and then ends its half of it.
func FuzzSocket(f *testing.F) {
	add := fuzztest.Adder(f, 2)
	const mask = "\x00\x00\x00\x00"
	for _, frames := range []string{
		"", "\x81\x9b" + mask + `{"version": 0, "text": "1"}`, "\x89\x81" + mask + "p", "\x88\x82" + mask + "\x03\xe8",
		"\x02\x81" + mask + "a\x80\x81" + mask + "b", "\x82\xff\x7f\xff\xff\xff\xff\xff\xff\xff" + mask, "\x81\x01a",
	} {
		add([]byte(frames))
	}
	r := open(f)
	host := r.host(setupOf("count", "human", "human"))
	before := r.ok(host.Get("")).Raw
	f.Fuzz(func(t *testing.T, frames []byte) {
		r.t = t
		conn, err := net.Dial("tcp", strings.TrimPrefix(r.URL, "http://"))
		if err != nil {
			t.Fatal(err)
		}
		defer conn.Close()
		_ = conn.SetDeadline(time.Now().Add(tabletest.Patience))
		fmt.Fprintf(conn, "GET /api/matches/%s/live HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"+
			"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n", host.Token)
		if response, err := http.ReadResponse(bufio.NewReader(conn), nil); err != nil || response.StatusCode != http.StatusSwitchingProtocols {
			t.Fatal(response, err)
		}
		_, _ = conn.Write(frames) // The server may have hung up already.
		_ = conn.(*net.TCPConn).CloseWrite()
		if _, err := io.Copy(io.Discard, conn); os.IsTimeout(err) {
			t.Fatal("the server keeps the connection")
		}
		r.eventually("its place is free again", func() bool { return len(r.server.sockets) == 0 })
		if after := r.ok(host.Get("")).Raw; after != before {
			t.Fatalf("the state is now %s", after)
		}
	})
}
