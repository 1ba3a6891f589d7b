package state

import (
	"fmt"
	"strings"
)

// parameters names the arguments of each container's helper that takes any.
var parameters = map[string][]string{
	"has": {"value"}, "find": {"value"}, "find_all": {"value"}, "count": {"value"}, "fill": {"value"},
	"add": {"value"}, "insert": {"index", "value"}, "deal": {"list", "n"}, "remove": {"value"}, "remove_at": {"index"},
	"cell": {"column", "row"}, "column": {"cell"}, "row": {"cell"}, "name": {"cell"},
	"step": {"cell", "dx", "dy"}, "nearest": {"cell", "dx", "dy"}, "ray": {"cell", "dx", "dy"},
	"neighbours": {"cell", "diagonal"}, "distance": {"from", "to", "diagonal"},
	"line": {"cell"}, "has_line": {"value", "n"}, "drop": {"column", "value"},
}

// instead says how to get what an argument too many was probably for.
var instead = map[string]string{
	"sort": "; :reverse() turns the order round, and table.sort takes a function for a :copy()",
	"draw": "; :deal(list, n) moves several",
	"add":  "; call it once for each item",
}

func signature(helper string) string {
	return fmt.Sprintf(":%s(%s)", helper, strings.Join(parameters[helper], ", "))
}

func tooManyArguments(helper string) string {
	if len(parameters[helper]) == 0 {
		return signature(helper) + " takes no arguments" + instead[helper]
	}
	return signature(helper) + " takes no further argument" + instead[helper]
}

func needsColon(helper string) string {
	return fmt.Sprintf("call %s with a colon, as in S.field%s", helper, signature(helper))
}
