package diagram

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/turnrun/turnrun/internal/text"
)

var mermaidShapes = map[shape]struct{ class, open, close string }{
	frame:     {"frame", "[", "]"},
	terminus:  {"terminus", "([", "])"},
	move:      {"move", "(", ")"},
	automatic: {"automatic", "[", "]"},
	choice:    {"choice", "[/", `\]`},
	question:  {"question", "{{", "}}"},
	loop:      {"loop", "([", "])"},
}

// mermaidLabel writes all but letters, digits and a few marks as entities, since Mermaid reads HTML,
// Markdown, formulas and icons' names in a label.
func mermaidLabel(lines ...string) string {
	var out strings.Builder
	for i, line := range lines {
		if i > 0 {
			out.WriteString("<br>")
		}
		for _, r := range text.Printable(line) {
			if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(" ,?“”", r) {
				out.WriteRune(r)
			} else {
				fmt.Fprintf(&out, "#%d;", r)
			}
		}
	}
	// Even in quotes, "direction LR" would be taken for a statement.
	return `"` + strings.ReplaceAll(out.String(), "direction ", "direction#32;") + `"`
}

// Mermaid writes the chart as a Mermaid flowchart.
func (c *Chart) Mermaid() string {
	var out strings.Builder
	out.WriteString("flowchart TD\n")
	members := map[shape][]string{}
	writeMermaid(&out, c.root.inside, "  ", members)
	for _, a := range c.arrows {
		switch {
		case a.back:
			fmt.Fprintf(&out, "  %s -.-> %s\n", a.from.id, a.to.id)
		case a.label != "":
			fmt.Fprintf(&out, "  %s -->|%s| %s\n", a.from.id, mermaidLabel(a.label), a.to.id)
		default:
			fmt.Fprintf(&out, "  %s --> %s\n", a.from.id, a.to.id)
		}
	}
	for _, shape := range slices.Sorted(maps.Keys(members)) {
		class := mermaidShapes[shape].class
		if shape == frame {
			fmt.Fprintf(&out, "  classDef %s fill:none,stroke:%s\n", class, lineInk)
		} else {
			fmt.Fprintf(&out, "  classDef %s fill:%s,stroke:%s,color:%s\n", class, fills[shape], lineInk, ink)
		}
		fmt.Fprintf(&out, "  class %s %s\n", strings.Join(members[shape], ","), class)
	}
	return out.String()
}

func writeMermaid(out *strings.Builder, nodes []*node, indent string, members map[shape][]string) {
	for _, n := range nodes {
		members[n.shape] = append(members[n.shape], n.id)
		brackets := mermaidShapes[n.shape]
		box := n.id + brackets.open + mermaidLabel(n.lines...) + brackets.close + "\n"
		if n.shape != frame {
			out.WriteString(indent + box)
			continue
		}
		out.WriteString(indent + "subgraph " + box)
		writeMermaid(out, n.inside, indent+"  ", members)
		out.WriteString(indent + "end\n")
	}
}

// FitsMermaid reports whether Mermaid draws the chart under its default maxEdges and maxTextSize.
func (c *Chart) FitsMermaid() bool { return len(c.arrows) <= 500 && len([]rune(c.Mermaid())) <= 50_000 }
