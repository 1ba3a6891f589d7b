package compiler

import (
	"slices"

	"github.com/turnrun/turnrun/actions/internal/sandbox"
	"github.com/turnrun/turnrun/internal/native"
	lua "github.com/yuin/gopher-lua"
)

// Routine is an operation that changes nothing, and whose results depend only on its arguments.
type Routine struct {
	// Key is equal for routines that do the same.
	Key any
	// Call appends the results, and reports their cost and whether there was no error. It may be
	// given any sandbox that has the script loaded.
	Call func(vm *sandbox.VM, args, results []lua.LValue) (_ []lua.LValue, cost int, ok bool)
	// Results has the types that the results can have.
	Results []Type
	// Quick routines are tabulated for more arguments.
	Quick bool
}

func (r Routine) hostCall() *hostCall { return &hostCall{call: r.Call, results: r.Results, pure: true} }

// Conversion returns a quick routine of one result, which is an error where convert gives a Go nil.
func Conversion(key any, result Type, convert func(args []lua.LValue) lua.LValue) Routine {
	return Routine{key, func(_ *sandbox.VM, args, results []lua.LValue) ([]lua.LValue, int, bool) {
		v := convert(args)
		return append(results, v), 0, v != nil
	}, []Type{result}, true}
}

// Limits on tabulating, past which a routine is called at run time.
const (
	mostEntries      = 1 << 16
	mostCalls        = 1 << 10
	mostQuickCalls   = 1 << 15
	mostCombinations = 8 // of the parts of the arguments' types
	mostData         = 8 << 20
)

// Pure writes a call of a routine: a look-up if its arguments have few values, else a call of the host.
func (c *Unit) Pure(r Routine, args ...Value) List {
	args = slices.Clone(args)
	for i := range args {
		args[i] = c.narrowed(args[i])
	}
	switch {
	case !c.Live():
		return List{}
	case !c.fewValues(r, args):
		return c.callHost(r.hostCall(), ListOf(args...))
	}
	i := slices.IndexFunc(args, func(v Value) bool { return len(v.typ) > 1 })
	if i < 0 {
		return c.lookUp(c.tabulation(r, args), args)
	}
	m := c.NewJoin()
	c.split(args[i], func(v Value, _ part) {
		args[i] = v
		m.AddList(c.Pure(r, args...))
	})
	return m.Done()
}

func (c *Unit) fewValues(r Routine, args []Value) bool {
	entries, calls, combinations := 1.0, 1.0, 1
	for _, v := range args {
		var span, count float64
		for _, p := range v.typ {
			n, finite := p.count()
			if !finite {
				return false
			}
			span, count = span+float64(p.hi-p.lo+1), count+float64(n)
		}
		entries, calls, combinations = entries*span, calls*count, min(combinations*len(v.typ), mostCombinations+1)
	}
	return entries <= mostEntries && combinations <= mostCombinations && (calls <= mostCalls || r.Quick && calls <= mostQuickCalls) &&
		(entries == 1 || c.program.Memory.Size() < mostData)
}

// tabulation has a routine's results for every combination of arguments.
type tabulation struct {
	// first and last are the entries between which all that are not errors lie.
	first, last int64
	results     []column
	count       column
	cost        int
	fails       bool
}

// column is one result, for each entry. If data has no length, it is start + slope × the entry's number.
type column struct {
	typ          Type
	data         native.Slice
	start, slope int64
}

type tabulationKey struct {
	routine any
	domain  string
}

func (c *Unit) tabulation(r Routine, args []Value) *tabulation {
	var domain []byte
	entries := int64(1)
	for _, v := range args {
		p := v.typ[0]
		domain, entries = p.appendTo(domain), entries*(p.hi-p.lo+1)
	}
	key := tabulationKey{r.Key, string(domain)}
	t := c.program.tabulations[key]
	if t == nil {
		t = c.evaluate(r, args, entries)
		c.program.tabulations[key] = t
	}
	return t
}

func (c *Unit) evaluate(r Routine, args []Value, entries int64) *tabulation {
	t := &tabulation{first: entries, last: -1}
	// A Go nil marks an entry that is an error, or that the arguments cannot make.
	counts, columns := make([]lua.LValue, entries), [][]lua.LValue{make([]lua.LValue, entries)}
	var failures []int64
	var results []lua.LValue
	values := make([]lua.LValue, len(args))
	var each func(i int, entry int64)
	each = func(i int, entry int64) {
		if i < len(args) {
			p := args[i].typ[0]
			n, _ := p.count()
			for j := range n {
				values[i] = c.program.decode(c.program.vm, p.code(j), nil)
				each(i+1, entry*(p.hi-p.lo+1)+p.code(j)-p.lo)
			}
			return
		}
		var cost int
		var ok bool
		results, cost, ok = r.Call(c.program.vm, values, results[:0])
		if c.program.work += cost / 16; !ok || len(results) > mostValues {
			failures = append(failures, entry)
		} else {
			t.first, t.last, t.cost, counts[entry] = min(t.first, entry), entry, max(t.cost, cost), sandbox.Int(len(results))
			for j, v := range results {
				if j == len(columns) {
					columns = append(columns, make([]lua.LValue, entries))
				}
				columns[j][entry] = v
			}
		}
		c.work(0)
	}
	if each(0, 0); t.last < 0 {
		return t
	}
	t.fails = slices.ContainsFunc(failures, func(entry int64) bool { return t.first < entry && entry < t.last })
	for j, values := range columns {
		for entry, v := range values {
			if v == nil && counts[entry] != nil {
				values[entry] = lua.LNil
			}
		}
		t.results = append(t.results, c.column(values[t.first:t.last+1], j == 0 && t.fails))
	}
	t.count = c.column(counts[t.first:t.last+1], false)
	return t
}

func (c *Unit) column(values []lua.LValue, marksFailures bool) column {
	codes, t := c.encode(values)
	col := column{typ: t, start: codes[0]}
	if last := len(codes) - 1; last > 0 {
		col.slope = (codes[last] - codes[0]) / int64(last)
	}
	for i, code := range codes {
		if marksFailures || values[i] != nil && code != col.start+col.slope*int64(i) {
			col.data = native.Constants(c.program.Memory, codes)
			break
		}
	}
	return col
}

func (c *Unit) lookUp(t *tabulation, args []Value) (l List) {
	entry := native.Int(0)
	for _, v := range args {
		p := v.typ[0]
		entry = c.Do(native.Add, c.Do(native.Mul, entry, native.Int(p.hi-p.lo+1)), v.code.Plus(-p.lo))
	}
	if c.Require(native.Between(entry, t.first, t.last)); !c.Live() {
		return l
	}
	c.Spend(t.cost)
	read := func(col column, mayFail bool) Value {
		if col.data.Len == native.Int(0) {
			return c.typed(c.Do(native.Mul, entry.Plus(-t.first), native.Int(col.slope)).Plus(col.start), col.typ)
		}
		code := c.Load(col.data, entry.Plus(-t.first))
		if mayFail {
			c.Require(native.Differ(code, native.Int(failedCode)))
		}
		return c.typed(code, col.typ)
	}
	for i, col := range t.results {
		l.Values = append(l.Values, read(col, i == 0 && t.fails))
	}
	l.Count = read(t.count, false).code
	return l
}
