package play_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/turnrun/turnrun"
	"github.com/turnrun/turnrun/internal/play"
	"github.com/turnrun/turnrun/interpreter"
)

// The test binary is also an agent: `agent MANNER [ARGUMENT]`.
func TestMain(m *testing.M) {
	if len(os.Args) > 2 && os.Args[1] == "agent" {
		beAgent(os.Args[2], strings.Join(os.Args[3:], " "))
		return
	}
	m.Run()
}

func beAgent(manner, argument string) {
	var log *os.File
	if manner == "log" {
		log, _ = os.OpenFile(argument, os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600)
		fmt.Fprintln(log, "started")
	}
	lines := bufio.NewScanner(os.Stdin)
	for lines.Buffer(nil, 1<<26); lines.Scan(); {
		if log != nil {
			fmt.Fprintln(log, lines.Text())
		}
		var message struct {
			Type      string
			ID, Count int
		}
		if json.Unmarshal(lines.Bytes(), &message) != nil {
			os.Exit(9)
		}
		if message.Type != "ask" {
			continue
		}
		switch manner {
		case "crash":
			os.Exit(3)
		case "stall":
			time.Sleep(time.Minute)
		case "flood":
			fmt.Print(strings.Repeat("x", 1<<20))
		case "twice":
			fmt.Printf("{\"id\":%d,\"move\":0}\nagain\n", message.ID)
		case "say":
			fmt.Print(strings.NewReplacer("'", `"`, "ID", strconv.Itoa(message.ID)).Replace(argument), "\r\n")
		default:
			fmt.Printf("{\"id\":%d,\"move\":%d}\n", message.ID, message.Count-1)
		}
	}
}

func goAgent(manner string, argument ...string) string {
	return fmt.Sprintf(`exec:"%s" agent %s "%s"`, os.Args[0], manner, strings.Join(argument, ""))
}

func pythonAgent(t testing.TB) string {
	if exec.Command("python3", "--version").Run() != nil {
		if os.Getenv("CI") != "" {
			t.Fatal("python3 is missing")
		}
		t.Skip("python3 is missing")
	}
	return "exec:python3 ../../examples/agent.py"
}

func load(t testing.TB, name string) *interpreter.Game {
	t.Helper()
	game, err := turnrun.Load(name, turnrun.Settings{})
	if err != nil {
		t.Fatal(err)
	}
	return game.Game
}

// seat fills the seats after the given ones with random bots.
func seat(t testing.TB, game *interpreter.Game, kinds ...string) *play.Session {
	t.Helper()
	for len(kinds) < game.Players() {
		kinds = append(kinds, "random")
	}
	session, err := play.New(game, kinds)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = session.Close() })
	return session
}

func playMatch(session *play.Session, seed uint64, limit int) error {
	if err := session.Start(interpreter.Start{Seed: seed, Quiet: true}); err != nil {
		return err
	}
	return session.Play(limit)
}

// overhear plays with a logging agent in seat 2, and returns all that it was told.
func overhear(t *testing.T, game *interpreter.Game, first string, matches func(session *play.Session) error) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "log")
	session := seat(t, game, first, goAgent("log", path))
	if err := matches(session); err != nil {
		t.Fatal(err)
	}
	_ = session.Close()
	log, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(log)
}

func TestAgentPlaysEveryGame(t *testing.T) {
	for _, name := range turnrun.BuiltIn() {
		session := seat(t, load(t, name), goAgent("last"))
		if err := playMatch(session, 1, 25); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestPythonAgent(t *testing.T) {
	session := seat(t, load(t, "hearts"), pythonAgent(t))
	for seed := range uint64(2) {
		if err := playMatch(session, seed, math.MaxInt); err != nil || !session.Match().Over() {
			t.Fatalf("the match did not end: %v", err)
		}
	}
}

func TestProtocolIsAsDocumented(t *testing.T) {
	page, err := os.ReadFile("../../docs/agents.md")
	if err != nil {
		t.Fatal(err)
	}
	want := "started\n"
	for line := range strings.Lines(strings.ReplaceAll(string(page), "\r", "")) {
		if read, ok := strings.CutPrefix(line, "< "); ok {
			want += strings.ReplaceAll(regexp.QuoteMeta(read), "…", ".*")
		}
	}
	got := overhear(t, load(t, "kuhn-poker"), "random", func(s *play.Session) error { return playMatch(s, 1, 9) })
	if !regexp.MustCompile(`\A` + want + `\z`).MatchString(got) {
		t.Errorf("the agent read:\n%s\nbut the page has:\n%s", got, want)
	}
}

func TestOneProcessServesManyMatchesAndSeats(t *testing.T) {
	got := overhear(t, load(t, "tic-tac-toe"), "random", func(s *play.Session) (err error) {
		for seed := uint64(0); seed < 6 && err == nil; seed++ {
			if err = playMatch(s, seed, 9); err == nil {
				err = s.Reseat([]string{s.Kinds()[1], s.Kinds()[0]})
			}
		}
		return err
	})
	for part, want := range map[string]int{"started\n": 1, `"players":2,"seat":1`: 3, `"players":2,"seat":2`: 3, `"type":"end"`: 6, `"events":[],`: 3} {
		if n := strings.Count(got, part); n != want {
			t.Errorf("%q comes %d times, not %d, in:\n%s", part, n, want, got)
		}
	}
}

// Up to its first move, seat 2 cannot tell what seat 1 chose, nor the seed.
func TestAgentLearnsNoSecret(t *testing.T) {
	for name, secrets := range map[string][2]string{"bulls-and-cows": {"1234", "5678"}, "rock-paper-scissors": {"rock", "paper"}} {
		var heard [2]string
		for i, secret := range secrets {
			heard[i] = overhear(t, load(t, name), goAgent("say", "{'id':ID,'move':'"+secret+"'}"), func(s *play.Session) error {
				return playMatch(s, uint64(i), 2)
			})
			heard[i], _, _ = strings.Cut(heard[i], `{"type":"end"`)
		}
		if heard[0] != heard[1] || !strings.Contains(heard[0], `"type":"ask"`) {
			t.Errorf("in %s the agent read:\n%.2000s\nand then:\n%.2000s", name, heard[0], heard[1])
		}
	}
}

// wideGame has a million moves, a pass and an admin move at each of its two decisions.
func wideGame(t *testing.T) *interpreter.Game {
	t.Helper()
	spec, _ := interpreter.Parse("wide.xml", []byte(`<round><turn><choice minOccurs="0"><action type="pick"/><action type="cheat"/></choice></turn></round>`))
	game, findings := interpreter.NewGame(spec, &interpreter.Rules{Players: 2, Actions: []interpreter.Action{
		{Name: "pick", Params: []interpreter.Param{interpreter.Range(1, 1_000_000)}},
		{Name: "cheat", Admin: true},
	}})
	if game == nil {
		t.Fatal(findings)
	}
	return game
}

func TestAnswersBeyondTheListedMoves(t *testing.T) {
	for answer, want := range map[string]string{
		`{'action':'pick','args':[1000000]}`: "move pick [1000000]",
		`1000000`:                            "pass  []",
		`'Cheat'`:                            "chose an admin move",
	} {
		session := seat(t, wideGame(t), goAgent("say", "\uFEFF{'id':ID,'move':"+answer+"}"))
		got := fmt.Sprint(playMatch(session, 1, 1))
		for _, e := range session.Match().Events(interpreter.Public) {
			got = fmt.Sprintf("%s %s %v", e.Kind, e.Action, e.Args)
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s gave %q, want %q", answer, got, want)
		}
	}
}

func TestFailingAgents(t *testing.T) {
	game := load(t, "tic-tac-toe")
	for kind, want := range map[string]string{
		goAgent("crash"): "exited too early (exit status 3)",
		strings.Replace(goAgent("stall"), ":", ":50ms:", 1): "did not answer in 50ms",
		goAgent("flood"):                          "wrote a line longer than 65536 bytes",
		goAgent("twice"):                          "it wrote: again",
		goAgent("say", "hello\x1b"):               `it wrote: hello\x1b`,
		goAgent("say", "{'id':ID}"):               `did not answer in the form {"id":1,"move":MOVE}`,
		goAgent("say", "{'id':1,'move':0}"):       "answered question 2 with the id 1",
		goAgent("say", "{'id':ID,'move':9}"):      "its place from 0 to 8",
		goAgent("say", "{'id':ID,'move':-1}"):     "its place from 0 to 8",
		goAgent("say", "{'id':ID,'move':null}"):   "its place from 0 to 8",
		goAgent("say", "{'id':ID,'move':{}}"):     "chose a move that is not legal",
		goAgent("say", "{'id':ID,'move':'b2'}"):   "chose a move that is not legal",
		goAgent("say", "{'id':ID,'move':'quit'}"): "chose a move that is not legal",
	} {
		err := playMatch(seat(t, game, kind), 1, 9)
		if err == nil || !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), "the agent in seat 1") {
			t.Errorf("%s gave %v, want %q", kind, err, want)
		}
	}
}

func TestCloseInterruptsAConcurrentMove(t *testing.T) {
	session := seat(t, load(t, "pig"), goAgent("stall"))
	time.AfterFunc(50*time.Millisecond, func() { _ = session.Close() })
	if err := playMatch(session, 1, 9); err == nil || !strings.Contains(err.Error(), "was stopped") {
		t.Errorf("got %v", err)
	}
}

// BenchmarkAgent has agents make every move, with 9 at most or 5,040 to choose from.
func BenchmarkAgent(b *testing.B) {
	for _, name := range []string{"tic-tac-toe", "bulls-and-cows"} {
		for _, language := range []string{"go", "python"} {
			b.Run(name+"/"+language, func(b *testing.B) {
				kind := goAgent("last")
				if language == "python" {
					kind = pythonAgent(b)
				}
				session, moves := seat(b, load(b, name), kind, kind), 0
				playSome := func() int {
					if err := playMatch(session, 1, 20); err != nil {
						b.Fatal(err)
					}
					return session.Match().Decisions()
				}
				playSome() // The programs start outside the timing.
				for b.Loop() {
					moves += playSome()
				}
				b.ReportMetric(float64(moves)/b.Elapsed().Seconds(), "moves/s")
			})
		}
	}
}
