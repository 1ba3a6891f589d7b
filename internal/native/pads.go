package native

// padded gives every conditional jump a label of its own, from which a plain jump goes on. wazero
// would do the same where a label has several ways in, but then no longer joins the comparison to
// its branch. Labels where paths meet get x.add set to 1.
func (f *Func) padded() *Func {
	waysIn, live := make([]int, f.labels), true
	waysIn[bail] = 2
	for i := range f.code {
		switch in := &f.code[i]; in.op {
		case opJump, opJumpIf:
			waysIn[in.label]++
			live = in.op == opJumpIf
		case opLabel:
			if live {
				waysIn[in.label]++
			}
			live = true
		case opReturn, opAgain:
			live = false
		}
	}
	pads, code := make([][]Label, f.labels), make([]instruction, 0, 2*len(f.code))
	land := func(l Label) {
		for _, pad := range pads[l] {
			code = append(code, instruction{op: opJump, label: l}, instruction{op: opLabel, label: pad})
		}
	}
	for _, in := range f.code {
		switch {
		case in.op == opJumpIf && waysIn[in.label] > 1:
			pads[in.label] = append(pads[in.label], Label(f.labels))
			in.label, f.labels = Label(f.labels), f.labels+1
		case in.op == opLabel && waysIn[in.label] > 1:
			land(in.label)
			in.x = Int(1)
		}
		code = append(code, in)
	}
	land(bail)
	f.code = code
	return f
}
