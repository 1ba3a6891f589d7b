package interpreter

import (
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/beevik/etree"
	"github.com/turnrun/turnrun/internal/text"
)

var (
	stepNames      = []string{"round", "turn", "phase", "choice", "action", "counteraction", "test"}
	orders         = []string{orderStraight, orderReverse, orderSimultaneous}
	attributesUsed = map[kind][]string{
		kindGame:          {"name", "script"},
		kindRound:         {"name", "minOccurs", "maxOccurs", "order", "by", "if", "unless"},
		kindTurn:          {"name", "minOccurs", "maxOccurs", "if", "unless"},
		kindPhase:         {"name", "minOccurs", "maxOccurs", "if", "unless"},
		kindChoice:        {"name", "minOccurs", "maxOccurs", "if", "unless"},
		kindAction:        {"type", "name", "minOccurs", "maxOccurs", "by", "if", "unless"},
		kindCounteraction: {"type", "name", "minOccurs", "maxOccurs", "by", "if", "unless"},
		kindTest:          {"type", "name", "ends", "if", "unless"},
	}
)

// build makes the tree of elements, and reports what is wrong within any one tag.
func (s *Spec) build(doc *document, node *etree.Element, parent *element, findings *Findings) *element {
	tag := doc.tags[node]
	e := &element{kind: kind(node.FullTag()), at: tag.at, parent: parent, number: len(s.elements), min: 1, max: 1}
	if parent != nil {
		e.depth = parent.depth + 1
	}
	s.elements = append(s.elements, e)
	if _, known := attributesUsed[e.kind]; known {
		e.readAttributes(node, tag, findings)
	} else {
		findings.Errorf(e.at, "unknown-element", "unknown element <%s>%s", e.kind, findings.hint(string(e.kind), "the steps are", stepNames))
		e.garbled = true
	}
	for _, child := range node.ChildElements() {
		e.children = append(e.children, s.build(doc, child, e, findings))
	}
	return e
}

func (e *element) readAttributes(node *etree.Element, tag tag, findings *Findings) {
	e.attributes = make(map[string]Position, len(node.Attr))
	for i, attribute := range node.Attr {
		name, at := attribute.FullKey(), tag.attributes[i]
		_, repeated := e.attributes[name]
		e.attributes[name] = at
		switch {
		case name == "xmlns" || attribute.Space == "xmlns" || attribute.Space == "xsi" || attribute.Space == "xml":
			// Editors add these to find a schema.
		case repeated:
			findings.Errorf(at, "xml", "the %s attribute is given twice", name)
		case !slices.Contains(attributesUsed[e.kind], name):
			findings.Errorf(at, "unknown-attribute", "<%s> has no attribute %s%s", e.kind, name, e.attributeHint(name, findings))
			e.garbled = true
		case utf8.RuneCountInString(attribute.Value) > maxValueLength:
			findings.Errorf(at, "limit", "%s is longer than %d characters", name, maxValueLength)
			e.garbled = true
		default:
			e.setAttribute(name, attribute.Value, findings)
		}
	}
	if e.kind == kindCounteraction && e.by == "" {
		e.by = byOthers
	}
	if e.garbled {
		return
	}
	if e.isAct() && e.typeName == "" {
		findings.Errorf(e.at, "missing-type", "<%s> needs a type: the script's name for it", e.kind)
	}
	if e.min > e.max {
		at, written := e.attributes["minOccurs"]
		if !written {
			at = e.where("maxOccurs")
		}
		findings.Errorf(at, "count", "minOccurs (%d) is above maxOccurs (%d); both default to 1", e.min, e.max)
		e.garbled = true
	}
}

func (e *element) attributeHint(name string, findings *Findings) string {
	if name == "by" {
		return "; by belongs on <round>, <action> or <counteraction>"
	}
	return findings.hint(name, "it takes", attributesUsed[e.kind])
}

func (e *element) setAttribute(name, written string, findings *Findings) {
	value, at := text.Name(written), e.where(name)
	if value == "" {
		findings.Errorf(at, "attribute-value", "%s is empty", name)
		e.garbled = true
		return
	}
	switch name {
	case "type":
		e.typeName = value
	case "name":
		e.name = value
	case "script":
		e.script = written
	case "by":
		e.by = value
	case "if":
		e.ifTest = value
	case "unless":
		e.unlessTest = value
	case "ends":
		e.ends = value
	case "order":
		if !slices.Contains(orders, value) {
			findings.Errorf(at, "attribute-value", "unknown order %q%s", value, findings.hint(value, "the orders are", orders))
		}
		e.order = value
	case "minOccurs":
		e.min = e.readCount(name, value, "", findings)
	case "maxOccurs":
		if e.max = unbounded; value != "unbounded" {
			e.max = e.readCount(name, value, ` or "unbounded"`, findings)
		}
	}
}

func (e *element) readCount(name, value, otherwise string, findings *Findings) int32 {
	n, err := strconv.Atoi(value)
	if err != nil || n < 0 || n > maxOccurs {
		findings.Errorf(e.where(name), "count", "%s is %q, but must be a whole number from 0 to %d%s", name, value, maxOccurs, otherwise)
		e.garbled = true
		return 1
	}
	return int32(n)
}
