package main

import (
	"bufio"
	"context"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/turnrun/turnrun/internal/table/tabletest"
)

var liveMatches = flag.Int("matches", 1000, "the number of matches in BenchmarkLiveMatches")

// served is `turnrun serve` in a process of its own.
type served struct {
	tabletest.Client
	process *exec.Cmd
}

func startServer(t testing.TB, data string) served {
	t.Helper()
	return startLoggingServer(t, data, os.Stderr)
}

func startLoggingServer(t testing.TB, data string, log io.Writer) served {
	t.Helper()
	process := exec.Command("turnrun", "serve", "--listen", "127.0.0.1:0", "--data", data)
	process.Stderr = log
	out, err := process.StdoutPipe()
	if err == nil {
		err = process.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	s := served{process: process}
	t.Cleanup(s.kill)
	line, _ := bufio.NewReader(out).ReadString('\n')
	s.URL = regexp.MustCompile(`http://[\d.:]+`).FindString(line)
	s.HTTP = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 1000}}
	if s.URL == "" {
		t.Fatalf("the server says %q", line)
	}
	return s
}

func (s served) kill() {
	_ = s.process.Process.Kill()
	_ = s.process.Wait()
}

func TestServeRefusesWrongUsage(t *testing.T) {
	for _, args := range [][]string{{"--listen", "8000"}, {"--listen", "127.0.0.1:0", "missing.xml"}} {
		if got := turnrunWith("", append([]string{"serve", "--data", t.TempDir()}, args...)...); got.status != exitUsage {
			t.Errorf("%v: %v", args, got)
		}
	}
}

func TestServeLosesNoMoveWhenKilled(t *testing.T) {
	data := t.TempDir()
	server := startServer(t, data)
	made, acknowledged := make([]tabletest.Answer, 4), make([]int, 4)
	var playing, warm sync.WaitGroup
	for i := range made {
		made[i] = server.Create(tabletest.Setup("pig", "human", "human"))
		warm.Add(1)
		playing.Go(func() {
			warmed := sync.OnceFunc(warm.Done)
			defer warmed()
			// Holding nothing never ends the match.
			for server.Link(made[i].Host).Post("/move", tabletest.Object{"version": acknowledged[i], "text": "hold"}).Status == http.StatusOK {
				if acknowledged[i]++; acknowledged[i] == 10 {
					warmed()
				}
			}
		})
	}
	warm.Wait()
	server.kill()
	playing.Wait()
	server = startServer(t, data)
	for i, match := range made {
		for _, token := range append(match.Tokens, match.Host, match.Spectator) {
			// The move that was on its way may have been made.
			if got := server.Link(token).Get(""); acknowledged[i] < 10 || got.Version < acknowledged[i] || got.Version > acknowledged[i]+1 {
				t.Errorf("%d moves were acknowledged, but a link gives %.200s", acknowledged[i], got.Raw)
			}
		}
	}
}

// liveMatch is two people, each with a link and a connection that is always being read.
type liveMatch struct {
	links   [2]tabletest.Link
	updates [2]chan update
	states  [2]tabletest.Answer
	delays  []time.Duration
}

type update struct {
	state tabletest.Answer
	read  time.Time
}

func (m *liveMatch) open(server served, game string) error {
	made := server.Create(tabletest.Setup(game, "guest", "guest"))
	if made.Status != http.StatusCreated {
		return fmt.Errorf("%s: %s", game, made.Raw)
	}
	for seat, token := range made.Tokens {
		m.links[seat], m.updates[seat] = server.Link(token), make(chan update, 1)
		socket, err := m.links[seat].Connect("")
		if err != nil {
			return err
		}
		go func() {
			defer close(m.updates[seat])
			for state, err := socket.Next(context.Background()); err == nil; state, err = socket.Next(context.Background()) {
				m.updates[seat] <- update{state, time.Now()}
			}
		}()
		m.states[seat] = (<-m.updates[seat]).state
	}
	return nil
}

// move notes the time from sending a move until both seats have read their update.
func (m *liveMatch) move(random *rand.Rand) error {
	seat := slices.IndexFunc(m.states[:], func(s tabletest.Answer) bool { return s.Prompt != nil })
	if seat < 0 {
		return nil
	}
	move, version := m.links[seat].RandomMove(m.states[seat], random), m.states[seat].Version+1
	began := time.Now()
	if got := m.links[seat].Post("/move", move); got.Status != http.StatusOK {
		return fmt.Errorf("%v: %.200s", move, got.Raw)
	}
	var delay time.Duration
	for reader, updates := range m.updates {
		select {
		case u := <-updates:
			m.states[reader], delay = u.state, max(delay, u.read.Sub(began))
		case <-time.After(tabletest.Patience):
		}
		if m.states[reader].Version != version {
			return fmt.Errorf("seat %d got no update after %v", reader+1, move)
		}
	}
	m.delays = append(m.delays, delay)
	return nil
}

// BenchmarkLiveMatches has every match make ten moves, 2 to 6 seconds apart. Then it kills the
// server, and looks for each move in a new one. Run it with -benchtime 1x.
func BenchmarkLiveMatches(b *testing.B) {
	games := []string{"tic-tac-toe", "connect-four", "pig", "bulls-and-cows", "machi-koro", "rithmomachia", "aloft"}
	data := b.TempDir()
	server := startServer(b, data)
	matches := make([]liveMatch, *liveMatches)
	for i := range matches {
		if err := matches[i].open(server, games[i%len(games)]); err != nil {
			b.Fatal(err)
		}
	}
	var playing sync.WaitGroup
	for i := range matches {
		playing.Go(func() {
			random := rand.New(rand.NewPCG(1, uint64(i)))
			for range 10 {
				time.Sleep(time.Duration(2000+random.IntN(4000)) * time.Millisecond)
				if err := matches[i].move(random); err != nil {
					b.Error(err)
					return
				}
			}
		})
	}
	playing.Wait()
	peak := peakMegabytes(b, server.process.Process.Pid)
	server.kill()
	cpu := server.process.ProcessState.UserTime() + server.process.ProcessState.SystemTime()
	server = startServer(b, data)
	var delays []time.Duration
	lost := 0
	for _, m := range matches {
		delays = append(delays, m.delays...)
		lost += len(m.delays) - server.Link(m.links[0].Token).Get("").Version
	}
	if lost != 0 || peak >= 500 {
		b.Errorf("%d moves were lost, and the server took %.0f MB", lost, peak)
	}
	slices.Sort(delays)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(len(delays)), "moves")
	b.ReportMetric(float64(lost), "lost")
	b.ReportMetric(cpu.Seconds(), "server-cpu-s")
	b.ReportMetric(peak, "peak-MB")
	b.ReportMetric(delays[len(delays)/2].Seconds()*1000, "p50-ms")
	b.ReportMetric(delays[len(delays)*99/100].Seconds()*1000, "p99-ms")
}

func peakMegabytes(b *testing.B, pid int) float64 {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	if err != nil {
		b.Skip("the server's memory can be read only on Linux")
	}
	_, rest, _ := strings.Cut(string(status), "VmHWM:")
	kibibytes, err := strconv.ParseFloat(strings.Fields(rest)[0], 64)
	if err != nil {
		b.Fatal(err)
	}
	return kibibytes * 1024 / 1e6
}
