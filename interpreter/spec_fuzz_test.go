package interpreter_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/turnrun/turnrun/internal/diagram"
	"github.com/turnrun/turnrun/internal/fuzztest"
	"github.com/turnrun/turnrun/internal/text"
	"github.com/turnrun/turnrun/interpreter"
)

// FuzzSpec takes any bytes as far as they go: to findings, or to a chart and a match.
func FuzzSpec(f *testing.F) {
	add := fuzztest.Adder(f, 10)
	for _, folder := range []string{"findings", "flows"} {
		for _, xml := range testdata(folder) {
			add(xml)
		}
	}
	for seed := range uint64(20) {
		_, xml := randomSpec(rand.New(rand.NewPCG(seed, 3)))
		add(xml)
	}
	add(declaring("koi8-r"))
	add("\xff\xfe<\x00t\x00e\x00s\x00t\x00/\x00>\x00")
	add(`<!DOCTYPE game [<!-- ' -->]><game xmlns:x='y'><![CDATA[ ]]><?x?></game>`)
	add(`<action by = 'game' type="&#x202e;&lt;&quot;\"/>`)
	manual := string(must(os.ReadFile("../docs/notation.md")))
	f.Fuzz(func(t *testing.T, xml string) {
		spec, findings := interpreter.Parse("spec.xml", []byte(xml))
		checkPlaces(t, findings, manual)
		if spec.Text() != "" {
			// A record keeps the text, and parses that again.
			again, same := interpreter.Parse("spec.xml", []byte(spec.Text()))
			equal(t, "the text's own text", again.Text(), spec.Text())
			equal(t, "the text's findings", summary(same), summary(findings))
		}
		game, misfits := interpreter.NewGame(spec, sampleRules())
		checkPlaces(t, misfits, manual)
		equal(t, "refused", game == nil, append(misfits, findings...).Err() != nil)

		flow := spec.Outline(nil)
		if equal(t, "has no outline", flow == nil, findings.Err() != nil); flow == nil {
			return
		}
		checkChart(t, diagram.New(flow))
		if game, misfits = interpreter.NewGame(spec, rulesFor(flow)); game != nil {
			playAlike(t, game, 1, 8)
		} else if slices.ContainsFunc(misfits, func(f interpreter.Finding) bool { return f.Rule != "pass" && f.Rule != "limit" }) {
			t.Fatalf("rules with all of its names are refused:\n%v", misfits)
		}
	})
}

func summary(findings interpreter.Findings) (lines []string) {
	for _, f := range findings {
		lines = append(lines, fmt.Sprint(f.Line, f.Message))
	}
	return lines
}

func checkPlaces(t *testing.T, findings interpreter.Findings, manual string) {
	for _, f := range findings {
		if f.File != "spec.xml" || f.Line < 1 || f.Column < 1 || f.Column > utf8.RuneCountInString(f.Source)+1 {
			t.Fatalf("no such place: %v", f)
		}
		if !strings.Contains(manual, "`"+f.Rule+"`") {
			t.Fatalf("the manual lacks the rule of %v", f)
		}
	}
	equal(t, "printable findings", findings.Error(), text.Printable(findings.Error()))
}

var (
	dotLabel = regexp.MustCompile(`"(?:[^"\\\n]|\\[\\"n])*"`)
	dotLine  = regexp.MustCompile(`^ *(?:(n\d+) \[label=_, [\w=_, ]+\]|(n\d+) -> (n\d+)(?: \[[\w=_, ]+\])?|subgraph cluster_n\d+ \{|label=_|\})$`)
)

// checkChart has every name stay within its label, and every arrow join two boxes.
func checkChart(t *testing.T, chart *diagram.Chart) {
	const heading = 4
	boxes := map[string]bool{"": true}
	for _, line := range strings.Split(dotLabel.ReplaceAllString(strings.TrimSpace(chart.DOT()), "_"), "\n")[heading:] {
		parts := dotLine.FindStringSubmatch(line)
		if parts == nil || !boxes[parts[2]] || !boxes[parts[3]] {
			t.Fatalf("%q in:\n%s", line, chart.DOT())
		}
		boxes[parts[1]] = true
	}
	for line := range strings.Lines(chart.Mermaid()) {
		if quotes := strings.Count(line, `"`); quotes != 0 && quotes != 2 || strings.Contains(strings.ReplaceAll(line, "<br>", ""), "<") {
			t.Fatalf("%q in:\n%s", line, chart.Mermaid())
		}
	}
}

// rulesFor gives the hashed rules every name that a flow uses.
func rulesFor(flow *interpreter.Step) *interpreter.Rules {
	rules, known := hashedRules(3, 0), map[string]bool{}
	rules.Actions, rules.Tests, rules.Seats = nil, nil, nil
	isNew := func(sort, name string) bool {
		defer func() { known[sort+name] = true }()
		return name != "" && !known[sort+name]
	}
	for steps := []*interpreter.Step{flow}; len(steps) > 0; steps = append(steps[1:], steps[0].Children...) {
		s := steps[0]
		tests := []string{s.If, s.Unless}
		if s.Tag == "test" {
			tests = append(tests, s.Type)
		} else if isNew("action", s.Type) {
			rules.Actions = append(rules.Actions, hashedAction{name: s.Type, listed: len(s.Type)%2 == 0}.bind())
		}
		for _, name := range tests {
			if isNew("test", name) {
				rules.Tests = append(rules.Tests, test(name, func(c *interpreter.Context, seat int) bool { return history(c.State[0]).mix(name, seat)%3 == 0 }))
			}
		}
		if !slices.Contains([]string{"game", "others", "from-current"}, s.By) && isNew("seats", s.By) {
			rules.Seats = append(rules.Seats, seatList(s.By, func(c *interpreter.Context, seat int) []int { return history(c.State[0]).seats(s.By, seat, 3) }))
		}
	}
	return rules
}
