package state

import (
	"github.com/turnrun/turnrun/actions/internal/compiler"
	lua "github.com/yuin/gopher-lua"
)

// origin tells the compiler how to judge the uses of a value. It is nil for a number, a boolean or digits.
func (t *Type) origin() *compiler.Origin {
	switch {
	case !t.isScalar():
		return &compiler.Origin{Advice: func(name string) string { return howToIndex(name, t) }}
	case t.kind != kindEnum:
		return nil
	}
	return &compiler.Origin{Names: t.enum.names, Advice: func(field string) string {
		if t.enum.suits != nil && enumMethods[field] != nil {
			return "; ask its type, as in CARD:" + field + "(card)"
		}
		return ""
	}}
}

// originOf is origin for the answer of one of the enumMethods.
func (e *enumeration) originOf(method string) *compiler.Origin {
	origin := &compiler.Origin{Advice: func(string) string { return "" }}
	for _, name := range map[string][]lua.LValue{"suit": e.suits, "rank_name": e.ranks}[method] {
		origin.Names = append(origin.Names, name.String())
	}
	return origin
}
