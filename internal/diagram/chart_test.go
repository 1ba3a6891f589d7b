package diagram

import (
	"encoding/xml"
	"html"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/turnrun/turnrun"
	"github.com/turnrun/turnrun/interpreter"
)

func chart(t *testing.T, source string) *Chart {
	t.Helper()
	spec, findings := interpreter.Parse("spec.xml", []byte(source))
	if findings.Err() != nil {
		t.Fatal(findings)
	}
	return New(spec.Outline(nil))
}

func TestArrowsFollowTheNotation(t *testing.T) {
	for source, want := range map[string][]string{
		`<round maxOccurs="3"><turn if="awake"><action type="raid" name="attack">
			<counteraction type="block" minOccurs="0"><test ends="attack"/></counteraction>
			<action type="plunder" by="game"/>
		</action><test type="rich"/></turn></round>`: {
			"start > if awake", "if awake enter> raid", "if awake skip> next seat", "raid > block",
			"block pass> next seat", "next seat > block", "next seat all have passed> plunder", "block > end attack",
			"end attack > rich?", "plunder > rich?", "rich? no> next seat", "rich? yes: end the round> game over",
			"next seat > if awake", "next seat all have played> repeat the round", "repeat the round > if awake", "repeat the round after 3> game over",
		},
		`<round order="simultaneous"><turn><choice minOccurs="0">
			<phase if="p"><action type="a" unless="q"/><action type="b"/></phase><action type="c"/>
		</choice></turn></round>`: {
			"start > choice", "choice if p, unless q> a", "a > b", "choice > c", "b > game over", "c > game over", "choice pass> game over",
		},
	} {
		var got []string
		for _, a := range chart(t, source).arrows {
			got = append(got, a.from.lines[0]+" "+a.label+"> "+a.to.lines[0])
		}
		slices.Sort(got)
		if slices.Sort(want); !slices.Equal(got, want) {
			t.Errorf("%s\n got %q\nwant %q", source, got, want)
		}
	}
}

func TestShippedGamesAreConnected(t *testing.T) {
	for _, name := range turnrun.BuiltIn() {
		flow, _, err := turnrun.Outline(name, turnrun.Settings{})
		if err != nil {
			t.Fatal(err)
		}
		c := New(flow)
		for i, box := range c.boxes {
			reached := i == 0 || slices.ContainsFunc(c.arrows, func(a arrow) bool { return a.to == box && !a.back })
			left := i == len(c.boxes)-1 || slices.ContainsFunc(c.arrows, func(a arrow) bool { return a.from == box })
			if !reached || !left {
				t.Errorf("%s: %q lacks an arrow", name, box.lines)
			}
		}
	}
}

const awkward = `"] --> <b>&amp; #35; \N \n ` + "`*a*` $$x$$ fa:fa-car %%{}%% | direction LR Ход \\"

func awkwardChart(t *testing.T) *Chart {
	return chart(t, `<action by="game" type="`+html.EscapeString(awkward)+`"/>`)
}

func TestNamesStayTextInMermaid(t *testing.T) {
	source := awkwardChart(t).Mermaid()
	label := regexp.MustCompile(`n2\["((?:[\pL\d ]|#\d+;)*)<br>by game"\]\n`).FindStringSubmatch(source)
	if label == nil || strings.Contains(source, "direction LR") || html.UnescapeString(strings.ReplaceAll(label[1], "#", "&#")) != awkward {
		t.Errorf("the name is not plain text in:\n%s", source)
	}
}

func TestNamesStayTextInGraphviz(t *testing.T) {
	if _, err := exec.LookPath("dot"); err != nil && os.Getenv("CI") == "" {
		t.Skip("Graphviz is missing")
	}
	dot := exec.Command("dot", "-Tsvg")
	dot.Stdin = strings.NewReader(awkwardChart(t).DOT())
	svg, err := dot.Output()
	var picture struct {
		Texts []string `xml:"g>g>text"`
	}
	if err == nil {
		err = xml.Unmarshal(svg, &picture)
	}
	if err != nil || !slices.Contains(picture.Texts, awkward) {
		t.Errorf("Graphviz drew %q, %v", picture.Texts, err)
	}
}
