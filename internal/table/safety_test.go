package table

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestForeignRequestsAreRefused(t *testing.T) {
	r := open(t, func(r *rig) { r.config.Hosts = []string{"Table.example"} })
	live := "/api/matches/" + r.create(setupOf("pig", "human", "human")).Host + "/live"
	for _, header := range [][]string{
		{"Host", "other.example"}, {"Host", "localhost.other.example"}, {"Host", "192.0.2.1"},
		{"Origin", "http://other.example"}, {"Origin", "null"}, {"Origin", "http://127.0.0.1:1"}, {"Sec-Fetch-Site", "cross-site"},
	} {
		r.want(403, r.Do("GET", "/api/games/pig", nil, header...))
		r.want(403, r.Do("GET", live, nil, header...))
		r.want(403, r.Do("POST", "/api/matches", setupOf("pig", "human", "human"), header...))
	}
	for _, header := range [][]string{{"Host", "localhost:1"}, {"Host", "[::1]:1"}, {"Host", "table.example"}, {"Origin", r.URL}} {
		r.ok(r.Do("GET", "/api/games/pig", nil, header...))
	}
	r.ok(r.Do("GET", "/", nil, "Sec-Fetch-Site", "cross-site"))
	page, err := r.HTTP.Get(r.URL)
	if err != nil {
		t.Fatal(err)
	}
	defer page.Body.Close()
	if policy := page.Header.Get("Content-Security-Policy"); !strings.Contains(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
		t.Errorf("the page's policy is %q", policy)
	}
}

func TestBadSetupsAreRefused(t *testing.T) {
	r := open(t)
	named := func(name string) object {
		return with(setupOf("pig"), "seats", []object{{"kind": "human", "name": name}, {"kind": "random"}})
	}
	for _, c := range []struct {
		status int
		words  string
		body   any
	}{
		{404, "no such game", setupOf("testdata/count.xml", "human", "human")},
		{404, `mean "pig"`, setupOf("pigg", "human", "human")},
		{400, "kind of seat 2", setupOf("pig", "human", "exec:true")},
		{400, "kind of seat 2", setupOf("pig", "human", "mcts:10m")},
		{400, "kind of seat 1", setupOf("pig", "cabinet", "human")},
		{400, "2 to 6", setupOf("pig", "human")},
		{400, "seats", setupOf("pig")},
		{400, "goal", with(setupOf("pig", "human", "human"), "options", object{"goal": "0"})},
		{400, "pace", with(setupOf("pig", "human", "human"), "pace", -1)},
		{400, `"pace"`, with(setupOf("pig", "human", "human"), "pace", "slow")},
		{400, "script", with(setupOf("pig", "human", "human"), "script", "x.lua")},
		{400, "40", named(strings.Repeat("é", 41))},
		{400, "printable", named("a\x1b[2J")},
		{413, "64 KiB", named(strings.Repeat("a", 64<<10))},
		{400, "JSON", ""},
		{400, "JSON", "{} {}"},
	} {
		if got := r.Do("POST", "/api/matches", c.body); got.Status != c.status || !strings.Contains(got.Error.Message, c.words) {
			t.Errorf("%.80v gives %d %s", c.body, got.Status, got.Raw)
		}
	}
	r.want(400, r.Do("POST", "/api/matches", named("Ann"), "Content-Type", "text/plain"))
	if files, _ := os.ReadDir(r.config.Data); len(files) > 0 {
		t.Errorf("refusals have left %v", files)
	}
}

func TestTokensKeepToTheirRoles(t *testing.T) {
	r := open(t)
	made := r.create(setupOf("count", "guest", "guest"))
	for _, token := range []string{made.Spectator, made.Tokens[0]} {
		for _, path := range []string{"/admin", "/option", "/pace", "/again"} {
			r.want(403, r.Link(token).Post(path, object{}))
		}
		r.want(403, r.Do("DELETE", "/api/matches/"+token, nil))
	}
	r.want(403, r.try(r.Link(made.Spectator), "1"))
	r.want(403, r.try(r.Link(made.Host), "1"))
	r.want(409, r.try(r.Link(made.Tokens[1]), "1"))
	r.want(400, r.Link(made.Tokens[0]).Post("/move", object{"text": "1"}))
	for _, wrong := range []string{made.Host[:idLength], made.Host[:idLength] + strings.Repeat("a", 26), strings.Repeat("a", 38)} {
		r.want(404, r.Link(wrong).Get(""))
	}
}

func TestFaultStopsOnlyItsMatch(t *testing.T) {
	r := open(t)
	breaking := func(kind string) object { return with(setupOf("count", kind, kind), "options", object{"breaks": "3"}) }
	state := r.await(r.connect(r.host(breaking("random"))), func(s answer) bool { return s.Fault != "" })
	if !strings.Contains(state.Fault, "count.lua:12: the counter broke") || !r.log.has("the counter broke") {
		t.Errorf("the fault is %q", state.Fault)
	}
	link := r.host(breaking("human"))
	if got := r.try(link, "3"); got.Error.Code != "game-error" {
		t.Errorf("a move into the fault gives %s", got.Raw)
	}
	if state := r.play(link, "2"); state.Version != 1 {
		t.Errorf("the failed move counts: %s", state.Raw)
	}
}

func TestFaultOfSetupStartsNoMatch(t *testing.T) {
	spec := filepath.Join(t.TempDir(), "moles.xml")
	script, source := strings.TrimSuffix(spec, "xml")+"lua", read(t, "testdata/moles.lua")
	write(t, spec, read(t, "testdata/moles.xml"))
	write(t, script, source)
	r := open(t, func(r *rig) { r.config.Games = []string{spec} })
	setup := setupOf("moles", "human", "guest")
	made := r.create(setup)
	host, guest := r.Link(made.Host), r.Link(made.Tokens[1])
	write(t, script, source+`setup(function() error("no lawn") end)`)
	r.await(r.connect(host), func(s answer) bool { return s.Source.Changed })
	files := r.files()
	for _, got := range []answer{r.Create(setup), host.Post("/again", object{})} {
		if got.Error.Code != "game-error" || !strings.Contains(got.Error.Message, "moles.lua:14: no lawn") {
			t.Errorf("the host is told %s", got.Raw)
		}
	}
	if !maps.Equal(files, r.files()) {
		t.Error("the refusals have changed the folder")
	}
	r.play(host, "side 1")
	if state := r.play(guest, "side 2"); state.Next != "" || strings.Contains(state.Raw, "lawn") {
		t.Errorf("the guest is told %s", state.Raw)
	}
}

func TestLimitsRefuseAndRecover(t *testing.T) {
	r := open(t, func(r *rig) {
		r.limits.stored, r.limits.loaded, r.limits.sockets, r.limits.socketsPerToken = 3, 2, 3, 2
	})
	setup := setupOf("count", "human", "human")
	a, b, c := r.host(setup), r.host(setup), r.host(setup)
	r.want(503, r.Create(setup))
	r.play(c, "1")
	r.connect(a)
	r.connect(a)
	r.want(503, a.Get("/live"))
	socket := r.connect(b)
	r.want(503, b.Get("/live"))
	r.want(503, c.Get(""))
	r.ok(r.Do("DELETE", "/api/matches/"+b.Token, nil))
	if _, err := socket.Await(func(answer) bool { return false }); !strings.Contains(err.Error(), "not-found") {
		t.Errorf("a deleted match's connection ends with %v", err)
	}
	r.eventually("there is room again", func() bool { return c.Get("").Version == 1 })
	r.want(404, b.Get(""))
	r.create(setup)
}

func TestEndlessMatchStopsAtItsLimit(t *testing.T) {
	r := open(t, func(r *rig) { r.limits.recordBytes = 150_000 })
	link := r.host(setupOf("count", "random", "random"))
	r.await(r.connect(link), func(s answer) bool { return strings.Contains(s.Fault, "limit") })
	state := r.ok(link.Get(""))
	if rows := state.Statistics[0]; len(state.Log.Entries) != keptLogEntries || len(rows.Rows) != keptRows || rows.From+keptRows != state.Version {
		t.Errorf("after %d moves, %d entries and %d rows from %d are kept", state.Version, len(state.Log.Entries), len(rows.Rows), rows.From)
	}
	if size := r.server.folder.recordSize(link.Token[:idLength]); size > 150_100 {
		t.Errorf("the record has %d bytes", size)
	}
	for _, step := range []int{state.Version, 1, 1500, 1499, 1484, 1483, 1467, 1400, 1501, 700, 701, 0} {
		if rows := r.ok(link.Get(fmt.Sprint("/replay?step=", step))).Statistics[0]; rows.From+len(rows.Rows) != step {
			t.Errorf("step %d has %d rows", step, rows.From+len(rows.Rows))
		}
	}
}

func TestUnwatchedMatchRestsAndIsDropped(t *testing.T) {
	r := open(t, func(r *rig) { r.limits.attention, r.limits.idle = 0, 0 })
	link := r.host(setupOf("count", "random", "random"))
	socket := r.connect(link)
	seen := r.await(socket, func(s answer) bool { return s.Version > 10 })
	_ = socket.CloseNow()
	r.eventually("the match is dropped", func() bool { return r.inMemory(link.Token, func(m *match) bool { return m == nil }) })
	rested := r.ok(link.Get(""))
	r.eventually("the bots rest", func() bool { return r.inMemory(link.Token, func(m *match) bool { return m == nil || !m.driving }) })
	if again := r.ok(link.Get("")); rested.Version < seen.Version || again.Version != rested.Version || rested.Result != nil {
		t.Errorf("the versions are %d, %d and %d", seen.Version, rested.Version, again.Version)
	}
}

func TestClientThatNeverReadsIsDropped(t *testing.T) {
	folder := t.TempDir()
	write(t, filepath.Join(folder, "loud.xml"), `<round maxOccurs="unbounded"><turn><action type="shout"/><test type="never"/></turn></round>`)
	write(t, filepath.Join(folder, "loud.lua"), `game { players = 1 }
action("shout", { apply = function() for _ = 1, 100 do say(("a"):rep(3000)) end end })
test("never", function() return false end)`)
	r := open(t, func(r *rig) {
		r.config.Games, r.limits.write = []string{filepath.Join(folder, "loud.xml")}, 50*time.Millisecond
	})
	made := r.create(setupOf("loud", "human"))
	r.connect(r.Link(made.Spectator))
	version := 0
	r.eventually("the connection is dropped, while play goes on", func() bool {
		version = r.ok(r.Link(made.Host).Post("/move", object{"version": version, "text": "shout"})).Version
		return len(r.server.sockets) == 0
	})
}
