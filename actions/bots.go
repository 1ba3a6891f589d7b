package actions

import (
	"math"
	"slices"
	"strings"

	"github.com/turnrun/turnrun/actions/internal/sandbox"
	"github.com/turnrun/turnrun/actions/internal/state"
	"github.com/turnrun/turnrun/internal/bots"
	"github.com/turnrun/turnrun/internal/text"
	"github.com/turnrun/turnrun/interpreter"
	lua "github.com/yuin/gopher-lua"
)

func (m *machine) declareBot(l *lua.LState) int {
	table := m.table("bot", l.Get(2), "choose", "default")
	bot := interpreter.Bot{Name: m.entry("bot", l).Name, Default: m.flag(table, "default")}
	if slices.Contains(bots.BuiltIn(), text.Key(bot.Name)) {
		m.fail("%q is built in, and cannot name a script's bot", bot.Name)
	}
	m.claim("bot", bot.Name, bot.Name)
	if bot.Default && slices.ContainsFunc(m.described.Bots, func(b interpreter.Bot) bool { return b.Default }) {
		m.fail("bot %q is a second default", bot.Name)
	}
	m.bots, m.described.Bots = append(m.bots, m.needHook("choose", table.RawGetString("choose"))), append(m.described.Bots, bot)
	return 0
}

func (m *machine) botCalls() map[string]lua.LGFunction {
	return map[string]lua.LGFunction{
		"legal_moves": m.legalMoves,
		"random": func(l *lua.LState) int {
			if m.random == nil {
				m.fail("random is for a bot's choose; the rules get their chance from roll(n)")
			}
			l.Push(sandbox.Int(1 + m.random(m.NeedWhole("the argument of random", l.Get(1), 1, math.MaxInt32))))
			return 1
		},
	}
}

var luaPass lua.LValue = lua.LString("pass")

// legalMoves returns an iterator over the moves, each as its type and arguments.
func (m *machine) legalMoves(l *lua.LState) int {
	if m.choosing == nil {
		m.fail("legal_moves can only be used in a bot's choose")
	}
	m.vm.Charge(1, 200)
	decision, next := *m.choosing, 0
	l.Push(l.NewFunction(func(l *lua.LState) int {
		if next == decision.Len() {
			return 0
		}
		move := decision.At(next)
		if next++; move == interpreter.Pass() {
			l.Push(luaPass)
			return 1
		}
		action := m.actions[move.Action]
		l.Push(action.luaName)
		for i, t := range action.args {
			l.Push(t.ToLua(move.Args[i]))
		}
		return 1 + len(action.args)
	}))
	return 1
}

func botHook(i int) func(*interpreter.Context, interpreter.Decision, func(int) int) (interpreter.Move, error) {
	return func(c *interpreter.Context, d interpreter.Decision, random func(int) int) (interpreter.Move, error) {
		m := running(c)
		m.choosing, m.random = &d, random
		m.vm.L.Push(m.bots[i])
		m.vm.L.Push(sandbox.Int(d.Seat()))
		fault := m.vm.Call(1, 1+interpreter.MaxArgs)
		if m.choosing, m.random = nil, nil; fault != nil {
			return interpreter.Move{}, m.scriptError(fault)
		}
		defer m.vm.L.Pop(1 + interpreter.MaxArgs)
		return m.chosenMove(m.bots[i], d)
	}
}

// chosenMove reads a bot's results from the top of the stack.
func (m *machine) chosenMove(bot *lua.LFunction, d interpreter.Decision) (interpreter.Move, error) {
	l := m.vm.L
	first := l.GetTop() - interpreter.MaxArgs
	name := l.Get(first)
	if name == luaPass && d.CanPass() {
		return interpreter.Pass(), nil
	}
	index, known := m.actionIndex[name.String()]
	if !known && name == luaPass {
		return interpreter.Move{}, m.resultError(bot, "the bot cannot pass here, as the step is not optional")
	} else if !known {
		return interpreter.Move{}, m.resultError(bot, "choose must return a move's type and then its arguments, not %s", state.Quote(name))
	}
	move, words := interpreter.Move{Action: int32(index)}, []string{name.String()}
	for i, t := range m.actions[index].args {
		var ok bool
		if move.Args[i], ok = t.FromLua(l.Get(first + 1 + i)); !ok {
			return move, m.resultError(bot, "argument %d of the bot's %s %s", i+1, state.Quote(name), t.Refusal(l.Get(first+1+i)))
		}
		words = append(words, m.described.Actions[index].Params[i].Format(move.Args[i]))
	}
	if !d.Allows(move) {
		return move, m.resultError(bot, "the bot's %q is not among its legal moves", strings.Join(words, " "))
	}
	return move, nil
}
