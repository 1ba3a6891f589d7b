//go:build unix

package table

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/turnrun/turnrun/internal/table/tabletest"
)

// These benchmarks do one job at two sizes, and report the processor's time, in which no wait for the disk counts.

func atTwoSizes(b *testing.B, usual int, prepare func(b *testing.B, size int)) {
	for _, size := range []int{usual, 10 * usual} {
		b.Run(fmt.Sprint(size), func(b *testing.B) { prepare(b, size) })
	}
}

func measure(b *testing.B, name string, job func()) {
	used := func() time.Duration {
		var usage syscall.Rusage
		_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	b.Run(name, func(b *testing.B) {
		before := used()
		for b.Loop() {
			job()
		}
		b.ReportMetric((used()-before).Seconds()*1000/float64(b.N), "cpu-ms/op")
	})
}

// call leaves the answer unread, so that only the server's work counts.
func (r *rig) call(method, path, body string) {
	request := httptest.NewRequest(method, "http://localhost/api/"+path, strings.NewReader(body))
	request.Header.Set("Content-Type", "application/json")
	response := httptest.NewRecorder()
	if r.server.ServeHTTP(response, request); response.Code != http.StatusOK {
		panic(response.Body.String())
	}
}

func (r *rig) callMove(token string, version int) {
	r.call("POST", "matches/"+token+"/move", fmt.Sprintf(`{"version": %d, "text": "1"}`, version))
}

func BenchmarkGrowthWithMoves(b *testing.B) {
	atTwoSizes(b, 20_000, func(b *testing.B, version int) {
		r := open(b, direct)
		token := r.create(setupOf("count", "human", "human")).Host
		const lap = `{"event":"move","seat":1,"action":"add","args":[1]}` + "\n" + `{"event":"move","seat":2,"action":"add","args":[1]}` + "\n"
		path := r.server.folder.file(token[:idLength], recordFile)
		write(b, path, read(b, path)+strings.Repeat(lap, version/2))
		move := func() {
			r.callMove(token, version)
			version++
		}
		move()
		measure(b, "move", move)
		measure(b, "state", func() { r.call("GET", "matches/"+token, "") })
		step := version
		replay := func() { r.call("GET", fmt.Sprint("matches/", token, "/replay?step=", step), "") }
		replay()
		measure(b, "replay-back", func() { step--; replay() })
		measure(b, "replay-on", func() { step = min(step+1, version); replay() })
		measure(b, "restart", func() { r.restart(); r.call("GET", "matches/"+token, "") })
	})
}

func BenchmarkGrowthWithState(b *testing.B) {
	atTwoSizes(b, 1_000, func(b *testing.B, cells int) {
		r := open(b, direct)
		token, version := r.create(with(setupOf("crowd", "human"), "options", object{"cells": fmt.Sprint(cells)})).Host, 0
		measure(b, "move", func() { r.callMove(token, version); version++ })
	})
}

// audience connects, and returns a function that waits until every connection has read a version.
func (r *rig) audience(tokens []string) func(version int) {
	var sockets []tabletest.Socket
	for _, token := range tokens {
		sockets = append(sockets, r.connect(r.Link(token)))
	}
	return func(version int) {
		for _, socket := range sockets {
			for wanted, data := fmt.Sprintf(`"version":%d,`, version), []byte(nil); !strings.Contains(string(data), wanted); {
				var err error
				if _, data, err = socket.Read(r.t.Context()); err != nil {
					panic(err)
				}
			}
		}
	}
}

// A lap is a sealed move of every seat, each of which has a connection that keeps up.
func BenchmarkGrowthWithSeats(b *testing.B) {
	atTwoSizes(b, 12, func(b *testing.B, seats int) {
		r := open(b)
		tokens := r.create(setupOf("crowd", slices.Repeat([]string{"guest"}, seats)...)).Tokens
		for _, token := range tokens {
			go discard(r.connect(r.Link(token)))
		}
		versions := make([]int, seats)
		measure(b, "lap", func() {
			for seat, token := range tokens {
				r.callMove(token, versions[seat])
				time.Sleep(2 * leastRest)
			}
			// The last move is public, and the others count only for their own seats.
			for seat := range versions {
				versions[seat] += min(2, seats-seat)
			}
		})
	})
}

func discard(socket tabletest.Socket) {
	for {
		_, message, err := socket.Reader(context.Background())
		if err != nil {
			return
		}
		_, _ = io.Copy(io.Discard, message)
	}
}

func BenchmarkGrowthWithSpectators(b *testing.B) {
	atTwoSizes(b, 10, func(b *testing.B, spectators int) {
		r := open(b)
		made, version := r.create(setupOf("count", "human", "human")), 0
		reach := r.audience(slices.Repeat([]string{made.Spectator}, spectators))
		measure(b, "move", func() {
			r.callMove(made.Host, version)
			version++
			reach(version)
		})
	})
}

func BenchmarkGrowthWithStoredMatches(b *testing.B) {
	atTwoSizes(b, 900, func(b *testing.B, stored int) {
		r := open(b, direct, func(r *rig) { r.config.Games = nil })
		for i := range stored {
			write(b, r.server.folder.file(fmt.Sprint(i), cardFile), "{}")
			write(b, r.server.folder.file(fmt.Sprint(i), recordFile), "{}")
		}
		measure(b, "start", r.restart)
		r.call("GET", "games", "")
		measure(b, "lobby", func() { r.call("GET", "games", "") })
		measure(b, "create", func() { r.create(setupOf("pig", "human", "human")) })
	})
}
