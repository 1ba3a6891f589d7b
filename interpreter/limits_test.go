package interpreter_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/turnrun/turnrun/interpreter"
)

const gameAct = `<action type="a" by="game"/>`

func nest(depth int, open, inside, shut string) string {
	return strings.Repeat(open, depth) + inside + strings.Repeat(shut, depth)
}

func TestLimitsOfASpec(t *testing.T) {
	full := gameAct + strings.Repeat(" ", interpreter.MaxSpecBytes-len(gameAct))
	checkFindings(t, full, sampleRules())
	checkFindings(t, full+" ", sampleRules(), errorAt(1, 1, "limit", "larger than"))

	checkFindings(t, nest(interpreter.MaxNesting-1, "<phase>\n", gameAct, "</phase>"), sampleRules())
	checkFindings(t, nest(interpreter.MaxNesting, "<phase>\n", gameAct, "</phase>"), sampleRules(), errorAt(101, 1, "limit", "100 deep"))

	named := func(length int) string {
		return `<phase name="` + strings.Repeat("я", length) + `">` + gameAct + `</phase>`
	}
	checkFindings(t, named(1000), sampleRules())
	checkFindings(t, named(1001), sampleRules(), errorAt(1, 8, "limit", "1000 characters"))
}

func TestAnErrorAmongDroppedFindingsStillCounts(t *testing.T) {
	game, findings := validate("<game>"+strings.Repeat("<phase/>", 2*interpreter.MaxFindings)+"<choice/></game>", sampleRules())
	equal(t, "refused", game == nil, true)
	equal(t, "findings", len(findings), interpreter.MaxFindings+1)
	wantError(t, findings.Err(), "error: more than 1000 findings")
}

// BenchmarkLargeSpecs checks, prints and starts specs of one long line. The time per byte should
// hardly grow with their size.
func BenchmarkLargeSpecs(b *testing.B) {
	for _, shape := range []struct {
		name, open, item, shut string
		depth                  int
	}{
		{"sequence", "<phase>", `<action type="a#" name="n#"/>`, "</phase>", 1},
		{"choice", "<choice>", `<action type="a#"/>`, "</choice>", 1},
		{"nested choices", `<choice maxOccurs="2" if="seat 1">`, `<action type="a#"/>`, "</choice>", 95},
		{"unknown types", "<phase>", `<action type="a#"/><action type='b#'/>`, "</phase>", 1},
		{"unresolved ends", `<phase name="p">`, `<test ends="e#"/>`, "</phase>", 95},
		{"attributes", "<phase", ` x#=""`, "/>", 1},
		{"stray text", "<phase>", `x<!---->`, "</phase>", 1},
	} {
		for _, size := range []int{interpreter.MaxSpecBytes / 4, interpreter.MaxSpecBytes} {
			var items strings.Builder
			for i := 0; items.Len() < size-5000; i++ {
				items.WriteString(strings.ReplaceAll(shape.item, "#", fmt.Sprint(i)))
			}
			xml := oneTurn(nest(shape.depth, shape.open, items.String(), shape.shut))
			rules := literalRules(xml, 2)
			b.Run(fmt.Sprintf("%s/%d KiB", shape.name, size>>10), func(b *testing.B) {
				b.SetBytes(int64(len(xml)))
				for b.Loop() {
					game, findings := validate(xml, rules)
					if _ = findings.Error(); game != nil {
						must(game.NewMatch(interpreter.Start{}))
					}
				}
			})
		}
	}
}
