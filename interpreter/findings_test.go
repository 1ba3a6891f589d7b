package interpreter_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/turnrun/turnrun/interpreter"
)

// marker is a comment that expects a finding on its line: its severity, its rule, the text that its
// column points at, and a part of its message.
var marker = regexp.MustCompile(`<!-- (error|warning) \[(\S+)\] at (\S+): (.*?) -->`)

// sampleRules are what the specs under testdata/findings are checked against.
func sampleRules() *interpreter.Rules {
	return &interpreter.Rules{
		Players: 2,
		Actions: []interpreter.Action{action("a"), action("b"), action("pass"), action("take", interpreter.Range(1, 3)), literalAction("auto")},
		Tests:   []interpreter.Test{literalTest("t"), literalTest("a > b")},
		Seats:   []interpreter.SeatList{literalSeats("s", 2)},
	}
}

// testdata returns the files of a folder by name.
func testdata(folder string) map[string]string {
	files := map[string]string{}
	for _, entry := range must(os.ReadDir(filepath.Join("testdata", folder))) {
		files[entry.Name()] = string(must(os.ReadFile(filepath.Join("testdata", folder, entry.Name()))))
	}
	return files
}

// expectation is a finding whose message is only a part of the real one.
type expectation struct {
	line, column int
	severity     interpreter.Severity
	rule, part   string
}

func errorAt(line, column int, rule, part string) expectation {
	return expectation{line, column, interpreter.SeverityError, rule, part}
}

func markedFindings(xml string) (expected []expectation) {
	for i, line := range strings.Split(xml, "\n") {
		for _, m := range marker.FindAllStringSubmatch(line, -1) {
			before, _, _ := strings.Cut(line, m[3])
			expected = append(expected, expectation{i + 1, utf8.RuneCountInString(before) + 1, interpreter.Severity(m[1]), m[2], m[4]})
		}
	}
	return expected
}

func checkFindings(t *testing.T, xml string, rules *interpreter.Rules, expected ...expectation) {
	t.Helper()
	game, findings := validate(xml, rules)
	if refused := findings.Err() != nil; refused != (game == nil) {
		t.Errorf("there are errors: %v, but a game: %v", refused, game != nil)
	}
	for _, want := range expected {
		i := slices.IndexFunc(findings, func(f interpreter.Finding) bool {
			return want == expectation{f.Line, f.Column, f.Severity, f.Rule, want.part} && strings.Contains(f.Message, want.part)
		})
		if i < 0 {
			t.Errorf("missing: %v", want)
			continue
		}
		t.Log(findings[i])
		findings = slices.Delete(findings, i, i+1)
	}
	for _, extra := range findings {
		t.Errorf("unexpected: %v", extra)
	}
}

func TestMarkedFindings(t *testing.T) {
	for name, xml := range testdata("findings") {
		t.Run(name, func(t *testing.T) { checkFindings(t, xml, sampleRules(), markedFindings(xml)...) })
	}
}

func TestFlowsOfRealGamesHaveNoFindings(t *testing.T) {
	flows := testdata("flows")
	equal(t, "flows", len(flows), 12)
	for name, xml := range flows {
		t.Run(name, func(t *testing.T) { checkFindings(t, xml, literalRules(xml, 4)) })
	}
}

func TestFindingsAboutTheRules(t *testing.T) {
	declared := func(name string) interpreter.Entry {
		return interpreter.Entry{Name: name, At: interpreter.Position{File: "script.lua", Line: 7, Column: 3}}
	}
	withAction := func(a interpreter.Action) func(*interpreter.Rules) {
		return func(r *interpreter.Rules) { r.Actions = append(r.Actions, a) }
	}
	replacingA := func(a interpreter.Action) func(*interpreter.Rules) {
		a.Entry = declared("a")
		return func(r *interpreter.Rules) { r.Actions[0] = a }
	}
	wide := interpreter.Range(-1<<31, 1<<31-1)
	for _, c := range []struct {
		change func(*interpreter.Rules)
		want   expectation
	}{
		{withAction(interpreter.Action{Entry: declared("idle")}), expectation{7, 3, interpreter.SeverityWarning, "unused", `action "idle"`}},
		{withAction(interpreter.Action{Entry: declared(" a ")}), errorAt(7, 3, "script", "declared twice")},
		{withAction(action("a")), errorAt(1, 1, "script", "declared twice")},
		{replacingA(interpreter.Action{Auto: true, Admin: true}), errorAt(7, 3, "automatic", "cannot have")},
		{replacingA(interpreter.Action{Params: make([]interpreter.Param, 7)}), errorAt(7, 3, "limit", "more than 6 arguments")},
		{replacingA(interpreter.Action{Params: []interpreter.Param{wide, wide}}), errorAt(7, 3, "limit", "narrow them")},
		{func(r *interpreter.Rules) { r.Seats = append(r.Seats, interpreter.SeatList{Entry: declared("others")}) }, errorAt(7, 3, "script", "built in")},
		{func(r *interpreter.Rules) { r.Players = 0 }, errorAt(1, 1, "limit", "1 to 128 players")},
		{func(r *interpreter.Rules) { r.Players = interpreter.MaxPlayers + 1 }, errorAt(1, 1, "limit", "1 to 128 players")},
		{func(r *interpreter.Rules) { r.State = make([]int32, interpreter.MaxStateCells+1) }, errorAt(1, 1, "limit", "cells")},
		{func(r *interpreter.Rules) { r.Actions[0].Entry = declared("A") }, errorAt(1, 9, "unknown-type", `did you mean "A"?`)},
	} {
		rules := sampleRules()
		c.change(rules)
		checkFindings(t, `<action type="a" by="s"/>`, rules, c.want)
	}
}

func TestFindingsPrintInOrderWithTheirLines(t *testing.T) {
	_, findings := interpreter.Parse("spec.xml", []byte("<round>\n\t<turn name=\"将棋\" if=\"\"/><phase/>\n</round>"))
	equal(t, "text", findings.Error(), `spec.xml:2:18: error: if is empty [attribute-value]
    2 |     <turn name="将棋" if=""/><phase/>
      |                       ^
spec.xml:2:25: warning: <phase> has no steps [empty]
    2 |     <turn name="将棋" if=""/><phase/>
      |                              ^`)
}

func TestExcerptOfALongLineIsAWindow(t *testing.T) {
	at := interpreter.Position{Line: 1, Column: 501, Source: strings.Repeat("я", 500) + "\x1b" + strings.Repeat("ю", 500)}
	excerpt := func() string {
		_, lines, _ := strings.Cut(interpreter.Findings{{Position: at}}.Error(), "\n")
		return lines + "\n"
	}
	equal(t, "excerpt", excerpt(),
		"    1 | "+strings.Repeat("я", 100)+`\x1b`+strings.Repeat("ю", 99)+"\n      | "+strings.Repeat(" ", 100)+"^\n")
	at = interpreter.Position{Line: 1, Column: 9, Source: "ab"}
	equal(t, "excerpt past the end", excerpt(), "    1 | ab\n      |   ^\n")
}
