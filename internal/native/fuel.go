package native

// Fuel is taken where a function begins or a loop goes round again, for all the code in it, whichever
// way its branches go. A cheap function's caller pays for it, and a loop's first trip, or all of a
// short one, is paid for in advance.

// mostPrepaid is the most that a call or a whole loop may cost to be paid for in advance.
const mostPrepaid = 8000

// gatherFuel moves all that is spent in a function or a loop to its start, where it is in the way
// of no jump. That changes no price, but the code must not be played again.
func (f *Func) gatherFuel() {
	code, starts := append(make([]instruction, 0, len(f.code)), instruction{op: opSpend}), []int{0}
	for _, in := range f.code {
		switch in.op {
		case opSpend:
			code[starts[len(starts)-1]].x.add += in.x.add
		case opLoop:
			code, starts = append(code, in, instruction{op: opSpend}), append(starts, len(code)+1)
		case opAgain:
			code, starts = append(code, in), starts[:len(starts)-1]
		case opAssume:
		default:
			code = append(code, in)
		}
	}
	f.code = code
}

// meter works out what the functions of a module cost.
type meter struct {
	// entry is what a call costs outside its metered loops. A function that recurs or is dear pays itself.
	entry      map[*Func]int64
	paysItself map[*Func]bool
	// trip is what one trip costs, by the end of each loop that is not paid for in advance.
	trip map[*instruction]int64
}

func newMeter() *meter {
	return &meter{map[*Func]int64{}, map[*Func]bool{}, map[*instruction]int64{}}
}

// call returns what a caller pays.
func (m *meter) call(f *Func) int64 {
	const unfinished = -1
	cost, known := m.entry[f]
	if !known {
		m.entry[f] = unfinished
		cost = m.cost(f.finished())
		m.entry[f] = cost
	}
	if m.paysItself[f] = m.paysItself[f] || cost == unfinished || cost > mostPrepaid || f.OnlyHeap; m.paysItself[f] {
		return 0
	}
	return cost
}

func (m *meter) cost(code []instruction) (total int64) {
	const beyondAnyFuel = 1 << 40
	for i := 0; i < len(code); i++ {
		switch in := &code[i]; in.op {
		case opSpend:
			total += in.x.add
		case opCall:
			total += m.call(in.callee)
		case opLoop:
			end := i + loopLength(code[i:])
			trip, trips := 1+m.cost(code[i+1:end]), in.x.add
			switch {
			case code[end].x.add != 0:
				total += 2 * trip // The rest of one trip and the start of the next come between refuellings.
			case trips > 0 && trips < mostPrepaid/trip:
				total += (trips + 1) * trip
			default:
				m.trip[&code[end]] = trip
				total += trip
			}
			i = end
		}
		total = min(total, beyondAnyFuel)
	}
	return total
}

// metered returns f with the instructions that take and set its fuel.
func (m *meter) metered(f *Func, exported bool) *Func {
	m.call(f)
	out := &Func{Params: f.Params, Results: f.Results, regs: f.regs, vars: f.vars, labels: f.labels, code: make([]instruction, 0, len(f.code)+16)}
	take := func(units int64) {
		if units != 0 {
			left := Value{reg(out.regs), -units}
			out.regs++
			out.code = append(out.code,
				instruction{op: opLoad, out: left.reg, x: Int(fuelAt), size: 8},
				instruction{op: opJumpIf, cond: Less(Value{reg: left.reg}, Int(units)), label: bail},
				instruction{op: opStore, x: Int(fuelAt), y: left, size: 8})
		}
	}
	if exported || m.paysItself[f] {
		take(m.entry[f])
	}
	// At a refuelling, this much may have been paid for and not yet run.
	underWay := m.entry[f]
	for i := range f.code {
		underWay += m.trip[&f.code[i]]
	}
	for i, in := range f.code {
		switch in.op {
		case opSpend:
		case opRefuel:
			out.code = append(out.code, instruction{op: opStore, x: Int(fuelAt), y: in.x.Plus(-underWay), size: 8})
		default:
			take(m.trip[&f.code[i]])
			out.code = append(out.code, in)
		}
	}
	return out
}
