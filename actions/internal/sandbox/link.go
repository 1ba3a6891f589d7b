package sandbox

import (
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// A site is what the rewriter tells link about the instructions of one node.
type site struct {
	token       int
	operands    []string   // as error messages call them
	constant    lua.LValue // what a placeholder stands for
	isGlobal    bool       // the constant is a global's name
	isPin       bool       // the % stands for opPin
	itemsBefore int        // of the list that this call or "..." completes
}

// sites extends a source's positions past its last token. gopher-lua copies a
// node's position to its instructions, which is how link finds their site.
type sites struct {
	source    *source
	annotated []*site

	// These are kept for [Function].
	locals   map[string]Local
	literals map[int]*ast.FunctionExpr // by position
	protos   map[*ast.FunctionExpr]*lua.FunctionProto
	bodies   map[*lua.FunctionProto]*ast.FunctionExpr
}

func newSites(src *source) *sites {
	return &sites{
		source: src, locals: map[string]Local{}, literals: map[int]*ast.FunctionExpr{},
		protos: map[*ast.FunctionExpr]*lua.FunctionProto{}, bodies: map[*lua.FunctionProto]*ast.FunctionExpr{},
	}
}

func (s *sites) at(position int) site {
	if i := position - len(s.source.tokens); i >= 0 && i < len(s.annotated) {
		return *s.annotated[i]
	}
	return site{token: min(position, len(s.source.tokens)-1)}
}

// annotate moves node to a position of its own.
func (s *sites) annotate(node ast.PositionHolder) *site {
	own := s.at(node.Line())
	node.SetLine(len(s.source.tokens) + len(s.annotated))
	s.annotated = append(s.annotated, &own)
	return &own
}

// An instruction has the fields of Lua 5.1's, in gopher-lua's order.
type instruction uint32

const (
	maxBx        = 1<<18 - 1 // MaxTokens keeps constants and list items below it
	constantFlag = 1 << 8

	// opAppend is a SETLIST of all values up to the top, after Bx items.
	opAppend = lua.OP_NOP + 1
	// opPin gives the value C as the object B would store it now.
	opPin = lua.OP_NOP + 2
)

func encode(op, a, bx int) instruction { return instruction(op<<26 | a<<18 | bx) }

func (i instruction) op() int { return int(i >> 26) }
func (i instruction) a() int  { return int(i>>18) & 0xff }
func (i instruction) b() int  { return int(i) & 0x1ff }
func (i instruction) c() int  { return int(i>>9) & 0x1ff }
func (i instruction) bx() int { return int(i) & maxBx }

// link finishes a function and those inside it. Its code is laid down twice:
// gopher-lua runs the first copy, where the instructions that the sandbox
// performs are blanked, and the sandbox reads the second.
func (s *sites) link(proto *lua.FunctionProto) *lua.CompileError {
	size := len(proto.Code)
	code, lines := make([]uint32, 2*size), make([]int, size)
	late := map[lua.LValue]int{}
	captures := 0 // words after a CLOSURE that only look like instructions
	proto.DbgCalls = nil
	for pc, word := range proto.Code {
		inst, place := instruction(word), s.at(proto.DbgSourcePositions[pc])
		switch {
		case globalOps.has(inst.op()) && place.constant != nil:
			index, known := late[place.constant]
			if !known {
				index = len(proto.Constants)
				late[place.constant] = index
				proto.Constants = append(proto.Constants, place.constant)
			}
			op := lua.OP_LOADK
			if place.isGlobal {
				op = inst.op()
			}
			inst = encode(op, inst.a(), index)
		case inst.op() == lua.OP_MOD && place.isPin:
			inst = encode(opPin, inst.a(), inst.bx())
		case inst.op() == lua.OP_SETLIST && inst.b() == 0 && place.itemsBefore > 0:
			inst = encode(opAppend, inst.a(), place.itemsBefore)
		}
		code[pc], code[size+pc] = uint32(inst), uint32(inst)
		switch {
		case captures > 0:
			captures--
		case inst.op() == lua.OP_CLOSURE:
			captures = len(proto.FunctionPrototypes[inst.bx()].DbgUpvalues)
		case performedOps.has(inst.op()):
			code[pc] = uint32(encode(lua.OP_NOP, 0, 0))
		}
		if lines[pc] = int(s.source.tokens[place.token].line); place.token == 0 && pc > 0 {
			lines[pc] = lines[pc-1]
		}
		for _, name := range place.operands {
			proto.DbgCalls = append(proto.DbgCalls, lua.DbgCall{Name: name, Pc: pc})
		}
	}
	if len(proto.DbgUpvalues) > math.MaxUint8 {
		return &lua.CompileError{Line: proto.LineDefined, Message: "too many upvalues"}
	}
	proto.Code, proto.DbgSourcePositions = code, lines
	proto.Constants = slices.Clone(proto.Constants)
	proto.IsVarArg &^= lua.VarArgNeedsArg // Lua 5.0's table "arg"
	if body := s.literals[proto.LineDefined]; body != nil {
		s.protos[body], s.bodies[proto] = proto, body
	}
	proto.LineDefined = int(s.source.tokens[s.at(proto.LineDefined).token].line)
	proto.LastLineDefined = lines[size-1]
	for _, inner := range proto.FunctionPrototypes {
		if err := s.link(inner); err != nil {
			return err
		}
	}
	return nil
}
