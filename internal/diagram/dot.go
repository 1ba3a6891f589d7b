package diagram

import (
	"fmt"
	"strings"

	"github.com/turnrun/turnrun/internal/text"
)

var dotShapes = map[shape]string{
	terminus:  `shape=oval, style="filled,bold"`,
	move:      `shape=box, style="filled,rounded"`,
	automatic: `shape=box`,
	choice:    `shape=trapezium`,
	question:  `shape=hexagon`,
	loop:      `shape=oval`,
}

// Graphviz reads escapes and HTML entities in a label.
var dotEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;")

func dotLabel(lines ...string) string {
	escaped := make([]string, len(lines))
	for i, line := range lines {
		escaped[i] = dotEscapes.Replace(text.Printable(line))
	}
	return `"` + strings.Join(escaped, `\n`) + `"`
}

// DOT writes the chart for Graphviz.
func (c *Chart) DOT() string {
	var out strings.Builder
	out.WriteString("digraph flow {\n")
	fmt.Fprintf(&out, "  graph [fontname=Helvetica, fontsize=11, labeljust=l, ranksep=0.3, style=\"filled,rounded\", color=%q, fillcolor=%q]\n", lineInk, frameFill)
	fmt.Fprintf(&out, "  node [fontname=Helvetica, fontsize=12, height=0.35, style=filled, color=%q]\n", lineInk)
	fmt.Fprintf(&out, "  edge [fontname=Helvetica, fontsize=10, arrowsize=0.7, color=%q]\n", lineInk)
	writeDOT(&out, c.root.inside, "  ")
	for _, a := range c.arrows {
		switch {
		case a.back:
			// Drawn in reverse, so that it keeps the loop's first box above its last.
			fmt.Fprintf(&out, "  %s -> %s [dir=back, style=dashed]\n", a.to.id, a.from.id)
		case a.label != "":
			fmt.Fprintf(&out, "  %s -> %s [label=%s]\n", a.from.id, a.to.id, dotLabel(" "+a.label+" "))
		default:
			fmt.Fprintf(&out, "  %s -> %s\n", a.from.id, a.to.id)
		}
	}
	return out.String() + "}\n"
}

func writeDOT(out *strings.Builder, nodes []*node, indent string) {
	for _, n := range nodes {
		if n.shape != frame {
			fmt.Fprintf(out, "%s%s [label=%s, %s, fillcolor=%q]\n", indent, n.id, dotLabel(n.lines...), dotShapes[n.shape], fills[n.shape])
			continue
		}
		fmt.Fprintf(out, "%ssubgraph cluster_%s {\n%[1]s  label=%[3]s\n", indent, n.id, dotLabel(n.lines...))
		writeDOT(out, n.inside, indent+"  ")
		out.WriteString(indent + "}\n")
	}
}
