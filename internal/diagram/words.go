package diagram

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/turnrun/turnrun/interpreter"
)

func isAct(s *interpreter.Step) bool { return s.Tag == "action" || s.Tag == "counteraction" }

func actShape(s *interpreter.Step) shape {
	switch {
	case s.Tag == "choice":
		return choice
	case isAct(s) && !s.Automatic:
		return move
	}
	return automatic
}

func joinWords(separator string, words ...string) string {
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), separator)
}

// label names the box of an act or choice.
func label(s *interpreter.Step) string { return cmp.Or(s.Type, s.Tag) }

// heading names an element that has one box.
func heading(s *interpreter.Step) string { return cmp.Or(s.Type, joinWords(" ", s.Tag, s.Name)) }

func shortName(s *interpreter.Step) string { return cmp.Or(s.Name, s.Type, "the "+s.Tag) }

// title names a frame.
func title(s *interpreter.Step) string {
	name := s.Tag
	if own := cmp.Or(s.Name, s.Type); own != "" {
		name += " “" + own + "”"
	}
	return joinWords(", ", name, who(s), times(s))
}

func who(s *interpreter.Step) string {
	var words []string
	switch {
	case s.Sealed:
		words = append(words, "all seats at once")
	case s.By != "":
		words = append(words, "by "+s.By)
	}
	if s.Order != "straight" {
		words = append(words, s.Order)
	}
	return joinWords(", ", words...)
}

func times(s *interpreter.Step) string {
	switch {
	case s.Max == 1 && s.Passable:
		return "optional"
	case s.Max == 1:
		return ""
	case s.Max == interpreter.Unbounded:
		return "repeated"
	case s.Min == s.Max || s.Automatic && len(s.Children) == 0:
		return fmt.Sprintf("%d times", s.Max)
	case s.Min <= 1 && !s.Passable:
		return fmt.Sprintf("up to %d times", s.Max)
	}
	return fmt.Sprintf("%d to %d times", s.Min, s.Max)
}

func guards(s *interpreter.Step) string {
	var words []string
	if s.If != "" {
		words = append(words, "if "+s.If)
	}
	if s.Unless != "" {
		words = append(words, "unless "+s.Unless)
	}
	return strings.Join(words, ", ")
}

// Fills are light, and text and lines are set dark, so that a chart reads the same on a dark page.
var fills = map[shape]string{terminus: "#d9f2df", move: "#d6e8ff", automatic: "#ececec", choice: "#e8ddff", question: "#fff1c2", loop: "#ffffff"}

const (
	ink       = "#1f2328"
	lineInk   = "#6e7781"
	frameFill = "#fafbfc"
)
