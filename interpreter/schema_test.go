package interpreter

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/beevik/etree"
)

const schemaPath = "../editor/turnrun.xsd"

func readSchema(t *testing.T) *etree.Document {
	t.Helper()
	schema := etree.NewDocument()
	if err := schema.ReadFromFile(schemaPath); err != nil {
		t.Fatal(err)
	}
	return schema
}

// valuesIn returns the different values of an attribute of the elements at a path, sorted.
func valuesIn(schema *etree.Document, path, attribute string) (values []string) {
	for _, node := range schema.FindElements(path + "[@" + attribute + "]") {
		values = append(values, node.SelectAttrValue(attribute, ""))
	}
	return sortedSet(values)
}

func sortedSet(words []string) []string { return slices.Compact(slices.Sorted(slices.Values(words))) }

func notationNames() (elements, attributes []string) {
	for k, names := range attributesUsed {
		elements, attributes = append(elements, string(k)), append(attributes, names...)
	}
	return sortedSet(elements), sortedSet(attributes)
}

func TestSchemaNamesAndExplainsTheNotation(t *testing.T) {
	schema := readSchema(t)
	elements, attributes := notationNames()
	for _, c := range []struct {
		path, attribute string
		want            []string
	}{
		{"//element", "name", elements},
		{"//attribute", "name", attributes},
		{"//simpleType[@name='order']//enumeration", "value", orders},
		{"//simpleType[@name='seats']//enumeration", "value", reservedSeats},
		{"//simpleType[@name='limit']//enumeration", "value", []string{"unbounded"}},
	} {
		if got := valuesIn(schema, c.path, c.attribute); !slices.Equal(got, sortedSet(c.want)) {
			t.Errorf("%s: the schema has %v, and the validator %v", c.path, got, sortedSet(c.want))
		}
		for _, node := range schema.FindElements(c.path + "[@" + c.attribute + "]") {
			if words := node.FindElement("annotation/documentation"); words == nil || words.Text() == "" {
				t.Errorf("%s %s is not explained", node.Tag, node.SelectAttrValue(c.attribute, ""))
			}
		}
	}
}

// schemaAccepts returns xmllint's verdict on each file.
func schemaAccepts(t *testing.T, paths []string) (verdicts []bool) {
	t.Helper()
	if _, err := exec.LookPath("xmllint"); err != nil {
		if os.Getenv("CI") != "" {
			t.Fatal(err)
		}
		t.Skip(err)
	}
	for batch := range slices.Chunk(paths, 200) {
		// It fails whenever one file does, so the verdicts are read from its words.
		out, _ := exec.Command("xmllint", append([]string{"--noout", "--nonet", "--schema", schemaPath}, batch...)...).CombinedOutput()
		for _, path := range batch {
			valid := strings.Contains(string(out), path+" validates")
			if !valid && !strings.Contains(string(out), path+" fails to validate") {
				t.Fatalf("xmllint gave no verdict on %s:\n%.2000s", path, out)
			}
			verdicts = append(verdicts, valid)
		}
	}
	return verdicts
}

func TestSchemaAcceptsEverySpec(t *testing.T) {
	var paths []string
	for _, pattern := range []string{"../specs/*.xml", "../specs/*/*.xml", "testdata/flows/*.xml", "../internal/scaffold/starter/*.xml"} {
		found, _ := filepath.Glob(pattern)
		if paths = append(paths, found...); len(found) == 0 {
			t.Errorf("nothing matches %s", pattern)
		}
	}
	for i, valid := range schemaAccepts(t, paths) {
		if !valid {
			t.Errorf("the schema refuses %s", paths[i])
		}
	}
}

// probe writes an element with what it needs to be right anywhere that it may stand.
func probe(name string, attributes map[string]string, children string) string {
	all := map[string]string{}
	if slices.Contains(attributesUsed[kind(name)], "type") {
		all["type"] = name
	}
	maps.Copy(all, attributes)
	tag := name
	for _, key := range slices.Sorted(maps.Keys(all)) {
		tag += fmt.Sprintf(" %s=%q", key, all[key])
	}
	if children == "" && name != "test" && all["type"] == "" {
		children = `<action type="inner"/>`
		if name == "game" || name == "round" {
			children = `<test/>`
		}
	}
	return "<" + tag + ">" + children + "</" + name + ">"
}

// seated puts an element where a seat is current, inside an action that it could answer.
func seated(name, element string) string {
	if name == "game" {
		return element
	}
	return `<round name="outer"><turn><action type="outer">` + element + `</action></turn></round>`
}

// schemaProbes are specs that differ in one element, attribute, nesting or value. Each group tries
// one thing in several ways, and that thing is allowed if any of them is.
func schemaProbes(t *testing.T) (groups [][]string) {
	elements, attributes := notationNames()
	elements, attributes = append(elements, "other"), append(attributes, "other", "xml:lang")
	// Where no seat is current, a step is right only in some forms.
	forms := func(name string) []string {
		return []string{probe(name, nil, ""), probe(name, map[string]string{"by": byGame}, ""), probe(name, nil, "<test/>")}
	}
	for _, name := range elements {
		groups = append(groups, forms(name))
		for _, content := range []string{"", " ", "words"} {
			groups = append(groups, []string{seated(name, "<"+name+">"+content+"</"+name+">")})
		}
		for _, child := range elements {
			var group []string
			for _, form := range forms(child) {
				group = append(group, seated(name, probe(name, nil, form)))
			}
			groups = append(groups, group)
		}
		for _, attribute := range attributes {
			var group []string
			for _, value := range []string{"1", "outer", orderReverse} {
				group = append(group, seated(name, probe(name, map[string]string{attribute: value}, "")))
			}
			groups = append(groups, group)
		}
	}
	return append(groups, valueProbes(t)...)
}

func valueProbes(t *testing.T) (groups [][]string) {
	edges := []string{"", " ", "0", "2", " 2 ", "+2", "02", "-0", "-1", "1.5", "Reverse", " reverse ", "два слова",
		strconv.Itoa(maxOccurs), strconv.Itoa(maxOccurs + 1), strings.Repeat("я", maxValueLength), strings.Repeat("я", maxValueLength+1)}
	// Any word in the reader's source may be one that it has come to accept.
	words := valuesIn(readSchema(t), "//enumeration", "value")
	for _, file := range []string{"build.go", "spec.go"} {
		source, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, literal := range regexp.MustCompile(`"([\w-]+)"`).FindAllStringSubmatch(string(source), -1) {
			words = append(words, literal[1])
		}
	}
	for name, attributes := range attributesUsed {
		for _, attribute := range attributes {
			values := edges
			if name == kindRound {
				values = slices.Concat(edges, sortedSet(words))
			}
			for _, value := range values {
				set := map[string]string{attribute: value}
				switch attribute {
				case "minOccurs":
					set["maxOccurs"] = strconv.Itoa(maxOccurs)
				case "maxOccurs":
					set["minOccurs"] = "0"
				}
				spec := seated(string(name), probe(string(name), set, ""))
				if attribute == "ends" && strings.TrimSpace(value) != "" {
					spec = strings.Replace(spec, `name="outer"`, `name="`+value+`"`, 1)
				}
				groups = append(groups, []string{spec})
			}
		}
	}
	return groups
}

func TestSchemaAgreesWithTheValidator(t *testing.T) {
	groups, folder := schemaProbes(t), t.TempDir()
	var paths []string
	for i, spec := range slices.Concat(groups...) {
		paths = append(paths, filepath.Join(folder, strconv.Itoa(i)+".xml"))
		if err := os.WriteFile(paths[i], []byte(spec), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	verdicts := schemaAccepts(t, paths)
	for _, group := range groups {
		var bySchema, byValidator bool
		for i, spec := range group {
			_, findings := Parse("probe.xml", []byte(spec))
			valid := findings.Err() == nil
			if valid && !verdicts[i] {
				t.Errorf("only the validator accepts %.200s", spec)
			}
			bySchema, byValidator = bySchema || verdicts[i], byValidator || valid
		}
		if verdicts = verdicts[len(group):]; bySchema && !byValidator {
			t.Errorf("only the schema accepts %.200s", group[0])
		}
	}
}
