package table

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func write(t testing.TB, path, content string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

func read(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestStateSurvivesARestart(t *testing.T) {
	r := open(t, func(r *rig) { r.limits.checkpoint = 3 })
	token := r.create(setupOf("count", "human", "human")).Host
	file := func(ending string) string { return r.server.folder.file(token[:idLength], ending) }
	check := func(after string, harm func()) {
		t.Helper()
		before := r.ok(r.Link(token).Get("")).Raw
		r.stop()
		harm()
		r.start()
		if got := r.ok(r.Link(token).Get("")).Raw; got != before {
			t.Fatalf("after %s the state is\n%s\nnot\n%s", after, got, before)
		}
	}
	r.ok(r.Link(token).Post("/pace", object{"pace": 7}))
	r.play(r.Link(token), "1", "2", "3")
	r.ok(r.Link(token).Post("/undo", object{"version": 3}))
	check("an undo across the checkpoint", func() {})
	r.ok(r.Link(token).Post("/option", object{"name": "goal", "value": "50"}))
	r.play(r.Link(token), "3", "1", "1")
	check("a torn line", func() { write(t, file(recordFile), read(t, file(recordFile))+`{"event":"mo`) })
	r.play(r.Link(token), "1")
	// Only a checkpoint can get past an early move that is not legal.
	whole := read(t, file(recordFile))
	harmRecord := func() { write(t, file(recordFile), strings.Replace(whole, `"args":[2]`, `"args":[9]`, 1)) }
	check("a jump", harmRecord)
	check("damage to the checkpoint", func() {
		write(t, file(recordFile), whole)
		write(t, file(checkpointFile), "{}")
	})

	r.stop()
	harmRecord()
	r.start()
	r.ok(r.Link(token).Get("")) // The last load has made a new checkpoint.
	r.stop()
	write(t, file(checkpointFile), "{}")
	r.start()
	if got := r.want(500, r.Link(token).Get("")); strings.Contains(got.Raw, r.config.Data) || !r.log.has(recordFile+":3:") {
		t.Errorf("a damaged record gives %s", got.Raw)
	}
	r.ok(r.Do("DELETE", "/api/matches/"+token, nil))
	if files, _ := os.ReadDir(r.config.Data); len(files) > 0 {
		t.Errorf("%v are left", files)
	}
}

func TestMoveThatCannotBeSavedIsNotMade(t *testing.T) {
	r := open(t)
	link := r.host(setupOf("count", "human", "human"))
	r.play(link, "1")
	r.inMemory(link.Token, func(m *match) bool { return m.now.session.Record.Close() == nil })
	r.want(500, r.try(link, "2"))
	if state := r.play(link, "3"); state.Version != 2 || state.Statistics[0].Rows[1][0] != 4.0 {
		t.Errorf("the state is %s", state.Raw)
	}
}

func TestSeatsAreTakenBackAfterPlayElsewhere(t *testing.T) {
	r := open(t, direct)
	token := r.create(setupOf("count", "human", "random")).Host
	path := r.server.folder.file(token[:idLength], recordFile)
	write(t, path, read(t, path)+`{"event":"seats","seats":["random","human"]}`+"\n")
	r.play(r.Link(token), "1")
	r.eventually("the bot answers", func() bool {
		state := r.ok(r.Link(token).Get(""))
		return state.Prompt != nil || state.Fault != ""
	})
	if state := r.ok(r.Link(token).Get("")); state.Fault != "" || len(state.Log.Entries) != 2 {
		t.Errorf("the state is %s", state.Raw)
	}
}

func TestDeletingFilesMakesRoom(t *testing.T) {
	r := open(t, direct, func(r *rig) { r.limits.stored = 1 })
	setup := setupOf("count", "human", "human")
	token := r.create(setup).Host
	r.want(503, r.Create(setup))
	if err := os.Remove(r.server.folder.file(token[:idLength], cardFile)); err != nil {
		t.Fatal(err)
	}
	r.eventually("a match can be started", func() bool { return r.Create(setup).Host != "" })
}

func TestSavedFilesReloadTheGameButNotItsMatches(t *testing.T) {
	spec, script := filepath.Join(t.TempDir(), "mine.xml"), read(t, "testdata/count.lua")
	saveScript := func(content string) { write(t, strings.TrimSuffix(spec, "xml")+"lua", content) }
	flow := read(t, "testdata/count.xml")
	write(t, spec, flow)
	saveScript(script)
	r := open(t, func(r *rig) { r.config.Games = []string{spec} })
	setup := setupOf("mine", "human", "human")
	link := r.host(setup)
	socket := r.connect(link)
	r.play(link, "1", "2")
	r.want(422, link.Post("/again", object{"keep_moves": true}))

	write(t, spec, strings.Replace(flow, `"add"`, `"ad"`, 1))
	r.await(socket, func(s answer) bool {
		return len(s.Source.Findings) > 0 && s.Source.Findings[0].Line == 3 && strings.Contains(s.Source.Findings[0].Source, `"ad"`)
	})
	if got := r.want(422, r.Create(setup)); len(got.Error.Findings) == 0 {
		t.Errorf("a broken game gives %s", got.Raw)
	}
	write(t, spec, flow)
	saveScript(strings.Replace(script, "range(1, 3)", "range(1, 2)", 1))
	r.await(socket, func(s answer) bool { return s.Source.Changed && len(s.Source.Findings) == 0 })

	r.restart()
	link = r.Link(link.Token)
	r.play(link, "3", "1")
	next := r.ok(r.Link(r.want(201, link.Post("/again", object{"keep_moves": true})).Host).Get(""))
	if next.Version != 2 || next.Prompt.Count != 2 || next.Source.Changed {
		t.Errorf("under the new rules the match is %s", next.Raw)
	}
}
