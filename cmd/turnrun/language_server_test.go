package main

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/textproto"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/turnrun/turnrun"
)

// languageServer makes a new game, and returns its folder and a command for the Lua Language Server.
func languageServer(t *testing.T, args ...string) (string, *exec.Cmd) {
	t.Helper()
	if _, err := exec.LookPath("lua-language-server"); err != nil {
		if os.Getenv("CI") != "" {
			t.Fatal(err)
		}
		t.Skip(err)
	}
	folder, scratch := filepath.Join(t.TempDir(), "dice"), t.TempDir()
	mustRun(t, "new", folder)
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	t.Cleanup(cancel)
	server := exec.CommandContext(ctx, "lua-language-server", append(args, "--logpath="+scratch, "--metapath="+filepath.Join(scratch, "meta"))...)
	server.Dir = folder
	return folder, server
}

func TestLanguageServerFindsOnlyPlantedMistakes(t *testing.T) {
	folder, server := languageServer(t, "--check=.", "--checklevel=Hint", "--check_format=json", "--check_out_path=found.json")
	if err := os.CopyFS(folder, turnrun.BuiltInFiles()); err != nil {
		t.Fatal(err)
	}
	writeFile(t, filepath.Join(folder, "planted.lua"), `local S = state { hand = per_seat(list(3, int())) }
rol(6)
S.hand[1]:ad(1)
roll("six")
os.time()
`)
	out, _ := server.CombinedOutput() // It fails when it finds anything.
	var found map[string][]struct {
		Code  string
		Range struct{ Start struct{ Line int } }
	}
	if err := json.Unmarshal([]byte(readFile(t, filepath.Join(folder, "found.json"))), &found); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	var got []string
	for file, diagnostics := range found {
		_, file, _ = strings.Cut(file, "/dice/")
		for _, d := range diagnostics {
			got = append(got, fmt.Sprintf("%s:%d %s", filepath.Clean(file), d.Range.Start.Line+1, d.Code))
		}
	}
	want := []string{"planted.lua:2 undefined-global", "planted.lua:3 undefined-field", "planted.lua:4 param-type-mismatch", "planted.lua:5 undefined-global"}
	if slices.Sort(got); !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

// lspClient speaks the Language Server Protocol, as an editor does.
type lspClient struct {
	*testing.T
	to       io.Writer
	from     *bufio.Reader
	requests int
}

type object = map[string]any

func (c *lspClient) send(message object) {
	message["jsonrpc"] = "2.0"
	body, err := json.Marshal(message)
	if err == nil {
		_, err = fmt.Fprintf(c.to, "Content-Length: %d\r\n\r\n%s", len(body), body)
	}
	if err != nil {
		c.Fatal(err)
	}
}

// ask returns the result of a request as JSON.
func (c *lspClient) ask(method string, params object) string {
	c.requests++
	c.send(object{"id": c.requests, "method": method, "params": params})
	for {
		header, err := textproto.NewReader(c.from).ReadMIMEHeader()
		if err != nil {
			c.Fatal(err)
		}
		length, _ := strconv.ParseInt(header.Get("Content-Length"), 10, 64)
		body, _ := io.ReadAll(io.LimitReader(c.from, length))
		var message struct {
			ID     int
			Method string
			Result json.RawMessage
		}
		if err := json.Unmarshal(body, &message); err != nil {
			c.Fatal(err)
		}
		if message.Method == "" && message.ID == c.requests {
			return string(message.Result)
		}
	}
}

func TestLanguageServerCompletesAndExplains(t *testing.T) {
	folder, server := languageServer(t)
	to, _ := server.StdinPipe()
	from, _ := server.StdoutPipe()
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	defer server.Wait()         //nolint:errcheck // It has been killed.
	defer server.Process.Kill() //nolint:errcheck // It may have ended already.
	client := &lspClient{T: t, to: to, from: bufio.NewReader(from)}
	root := (&url.URL{Scheme: "file", Path: filepath.ToSlash(folder)}).String()
	client.ask("initialize", object{"rootUri": root, "capabilities": object{}})
	client.send(object{"method": "initialized", "params": object{}})

	const declarations = `local CARD = cards { ranks = { "A" }, suits = { "S" } }
local S = state { pot = int(), hand = per_seat(list(3, private(CARD))), board = grid(3, 3, owner()), town = per_seat(record { gold = int() }) }
`
	// The cursor stands at the bar.
	for i, c := range []struct{ request, line, want string }{
		{"hover", "ro|ll(6)", "A random number from 1"},
		{"hover", "print(S.p|ot)", "S.pot: integer"},
		{"hover", "S.board:has_l|ine(1, 3)", "stand in a straight line"},
		{"hover", `action("a", { app|ly = function() end })`, "Changes the state"},
		{"hover", `e|xpect(1, 1)`, "equal contents"},
		{"completion", "seat_af|", `"label":"seat_after\(`},
		{"completion", "print(S.|)", `"label":"board"`},
		{"completion", "print(S.town[1].|)", `"label":"gold"`},
		{"completion", "S.hand[1]:|", `"label":"draw\(`},
		{"completion", "S.board:|", `"label":"offer_empty\(`},
		{"completion", "CARD:|", `"label":"suit\(`},
		{"completion", `action("a", { | })`, `"label":"why_not`},
		{"completion", `device("a", |)`, `"label":"\\"joystick`},
	} {
		file := fmt.Sprintf("%s/probe%d.lua", root, i)
		client.send(object{"method": "textDocument/didOpen", "params": object{
			"textDocument": object{"uri": file, "languageId": "lua", "version": 1, "text": declarations + strings.Replace(c.line, "|", "", 1)},
		}})
		at := object{"textDocument": object{"uri": file}, "position": object{"line": 2, "character": strings.Index(c.line, "|")}}
		got := client.ask("textDocument/"+c.request, at)
		for strings.Contains(got, "Workspace loading") {
			time.Sleep(50 * time.Millisecond)
			got = client.ask("textDocument/"+c.request, at)
		}
		if !regexp.MustCompile(c.want).MatchString(got) {
			t.Errorf("%s at %s gives %.500s, want %s", c.request, c.line, got, c.want)
		}
	}
}
