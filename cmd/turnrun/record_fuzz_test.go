package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/turnrun/turnrun"
	"github.com/turnrun/turnrun/internal/fuzztest"
	"github.com/turnrun/turnrun/internal/record"
)

// fuzzedHeader has a short game in which every kind of line can be played.
func fuzzedHeader() string {
	header, _ := json.Marshal(record.Header{Format: "turnrun match", Version: 1, Seats: []string{"human", "human"}, Game: turnrun.Sources{
		Players: 2,
		Spec: turnrun.File{Name: "g.xml", Text: `<game>
<round><turn><choice minOccurs="0" maxOccurs="2"><action type="add"/><action type="roll"/></choice></turn></round>
<round order="simultaneous"><turn><action type="bid"/></turn></round></game>`},
		Script: turnrun.File{Name: "g.lua", Text: `local bonus = option("bonus", { default = 0, max = 9, live = true })
local S, note = state { sum = int(0), bid = per_seat(private(bool(false))) }, statistic("sums", { "sum" })
action("add", { args = { range(1, 3) }, apply = function(_, n) S.sum = S.sum + n + bonus() note(S.sum) end })
action("roll", { apply = function() S.sum = S.sum + roll(6) end })
action("bid", { args = { bool() }, secret = true, apply = function(seat, bid) S.bid[seat] = bid end })
score(function(seat) return S.bid[seat] and S.sum or 0 end)`},
	}})
	return string(header)
}

// fuzzedLines are picked by number, as changing bytes would rarely lead deep into a match.
var fuzzedLines = []string{
	`{"event":"move","seat":1,"action":"add","args":[2]}`,
	`{"event":"move","seat":1,"action":"roll","draws":[4]}`,
	`{"event":"pass","seat":1}`,
	`{"event":"move","seat":2,"action":"add","args":[3]}`,
	`{"event":"pass","seat":2}`,
	`{"event":"move","seat":2,"action":"bid","args":["yes"]}`,
	`{"event":"move","seat":1,"action":"bid","args":["no"]}`,
	`{"event":"undo","seat":1}`,
	`{"event":"undo","seat":2,"to":2}`,
	`{"event":"force","rolls":[6,9]}`,
	`{"event":"set","option":"bonus","value":"5"}`,
	`{"event":"seats","seats":["random","human"]}`,
	`{"event":"seats","seats":["exec:never-run","mcts:1"]}`,
	"\r",
}

// FuzzRecord gives a record to each command that reads one.
func FuzzRecord(f *testing.F) {
	add := fuzztest.Adder(f, 8)
	header := fuzzedHeader()
	add(header, []byte{0, 7, 10, 9, 1, 11, 2, 13, 3, 4, 5, 6}, "")
	add("\uFEFF"+header, []byte{2, 4, 5, 8}, fuzzedLines[6])
	add(header, []byte{12}, `{"event":"move","seat":1,"action":"add","ar`)
	add(header, []byte{0}, `{"event":"undo","seat":-7}`+"\n")
	add(header, []byte{}, `{"event":"move","seat":1,"action":"roll","draws":[7]}`+"\n")
	add(header, []byte{}, fuzzedLines[2]+"\r"+fuzzedLines[4]+"\r")
	add(header, []byte{2, 4, 5, 6}, fuzzedLines[10])
	add(header[:99], []byte{}, "")
	add(`{"title":"turnrun match"}`, []byte{}, "")
	path := filepath.Join(f.TempDir(), "match.jsonl")
	named := regexp.MustCompile(`^turnrun: ` + regexp.QuoteMeta(path) + `(:\d+: | is empty)`)
	f.Fuzz(func(t *testing.T, first string, picks []byte, last string) {
		content := first + "\n"
		for _, pick := range picks {
			content += fuzzedLines[int(pick)%len(fuzzedLines)] + "\n"
		}
		content += last
		_ = os.Remove(path) // Some file systems flush a file that is written over.
		writeFile(t, path, content)

		replayed, checked := turnrunWith("", "replay", path, "--json"), turnrunWith("", "check", "--replay", path, "--positions", "9")
		refused := replayed.status != exitDone
		for _, o := range []outcome{replayed, turnrunWith("", "replay", path, "--boards", "--trace", "--view", "all"), checked} {
			// Another first line may hold a game with faults of its own, which name their place in the game.
			if first == header && ((o.status != exitDone) != refused || refused && !named.MatchString(o.stderr)) || strings.Contains(o.stderr, "%!w") {
				t.Fatalf("replay --json gives %v\nand this command %v", replayed, o)
			}
		}

		resumed := turnrunWith("/quit\n", "run", "--resume", path, "--json", "--seat", "1=human", "--seat", "2=human")
		after := readFile(t, path)
		if refused && (resumed.status == exitDone || after != content) {
			t.Fatalf("replay gives %v\nbut --resume gives %v\nand leaves %q", replayed, resumed, after)
		}
		if refused || first != header {
			return
		}
		if again := turnrunWith("", "replay", path, "--json"); resumed.status != exitDone || again != replayed {
			t.Fatalf("replay gives %v\nbut after --resume (%v) it gives %v", replayed, resumed, again)
		}
		// Only the start of one line may go.
		if lost := content[strings.LastIndex(content, "\n")+1:]; !strings.HasPrefix(after, content) &&
			(!strings.HasPrefix(after, strings.TrimSuffix(content, lost)) || json.NewDecoder(strings.NewReader(lost)).Decode(new(any)) == nil) {
			t.Fatalf("--resume leaves %q", after)
		}
	})
}
