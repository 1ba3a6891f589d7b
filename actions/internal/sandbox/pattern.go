package sandbox

import "strings"

const (
	maxCaptures     = 32
	maxPatternDepth = 1000

	noMatch = -1
	// In place of a capture's end:
	unfinished = -1
	positional = -2
)

// A matcher runs a Lua pattern by backtracking, and pays for every try.
// gopher-lua's cannot be interrupted. Offsets into the subject are called s,
// and those into the pattern p.
type matcher struct {
	vm               *VM
	subject, pattern string
	anchored         bool
	captures         []struct{ start, end int }
	depth            int
}

func (vm *VM) newMatcher(subject, pattern string) matcher {
	vm.spend(2 * callSteps)
	return matcher{vm: vm, subject: subject, pattern: pattern}
}

func (m *matcher) takeAnchor() { m.pattern, m.anchored = strings.CutPrefix(m.pattern, "^") }

// search finds the first match at or after from.
func (m *matcher) search(from int) (start, end int) {
	for start = from; start <= len(m.subject); start++ {
		m.captures = m.captures[:0]
		if end = m.match(start, 0); end != noMatch || m.anchored {
			return start, end
		}
	}
	return start, noMatch
}

// match returns where the pattern from p ends if it matches at s.
func (m *matcher) match(s, p int) int {
	if m.depth++; m.depth > maxPatternDepth {
		m.vm.fail("pattern too complex")
	}
	for s != noMatch && p < len(m.pattern) {
		m.vm.spend(1)
		s, p = m.item(s, p)
	}
	m.depth--
	return s
}

// item matches the item at p and returns the offsets after it. One that may
// have to be retried matches the whole rest of the pattern.
func (m *matcher) item(s, p int) (int, int) {
	rest, done := m.pattern[p:], len(m.pattern)
	switch {
	case strings.HasPrefix(rest, "()"):
		return m.open(s, p+2, positional), done
	case rest[0] == '(':
		return m.open(s, p+1, unfinished), done
	case rest[0] == ')':
		return m.close(s, p+1), done
	case rest == "$":
		return endIf(s == len(m.subject), s), done
	case strings.HasPrefix(rest, "%b"):
		return m.balanced(s, rest[2:]), p + 4
	case strings.HasPrefix(rest, "%f"):
		return m.frontier(s, p+2)
	case len(rest) > 1 && rest[0] == '%' && isDigit(rest[1]):
		return m.repeated(s, int(rest[1])-'1'), p + 2
	}
	class := m.class(p)
	p += len(class)
	if p < done {
		switch m.pattern[p] {
		case '?':
			return m.longest(s, p+1, class, 0, 1), done
		case '*':
			return m.longest(s, p+1, class, 0, len(m.subject)), done
		case '+':
			return m.longest(s, p+1, class, 1, len(m.subject)), done
		case '-':
			return m.shortest(s, p+1, class), done
		}
	}
	return endIf(m.accepts(class, s), s+1), p
}

func endIf(matched bool, end int) int {
	if matched {
		return end
	}
	return noMatch
}

func (m *matcher) longest(s, p int, class string, least, most int) int {
	count := 0
	for count < most && m.accepts(class, s+count) {
		m.vm.spend(count & 1)
		count++
	}
	for ; count >= least; count-- {
		if end := m.match(s+count, p); end != noMatch {
			return end
		}
	}
	return noMatch
}

func (m *matcher) shortest(s, p int, class string) int {
	for ; ; s++ {
		if end := m.match(s, p); end != noMatch || !m.accepts(class, s) {
			return end
		}
	}
}

func (m *matcher) open(s, p, kind int) int {
	count := len(m.captures)
	if count == maxCaptures {
		m.vm.fail("too many captures")
	}
	m.captures = append(m.captures, struct{ start, end int }{s, kind})
	end := m.match(s, p)
	if end == noMatch {
		m.captures = m.captures[:count]
	}
	return end
}

func (m *matcher) close(s, p int) int {
	i := len(m.captures) - 1
	for i >= 0 && m.captures[i].end != unfinished {
		i--
	}
	if i < 0 {
		m.vm.fail("invalid pattern capture")
	}
	m.captures[i].end = s
	end := m.match(s, p)
	if end == noMatch {
		m.captures[i].end = unfinished
	}
	return end
}

// repeated matches the text of capture i again.
func (m *matcher) repeated(s, i int) int {
	if i < 0 || i >= len(m.captures) || m.captures[i].end == unfinished {
		m.vm.fail("invalid capture index")
	}
	c := m.captures[i]
	if c.end == positional {
		return noMatch
	}
	m.vm.spend((c.end - c.start) / bytesPerStep)
	return endIf(strings.HasPrefix(m.subject[s:], m.subject[c.start:c.end]), s+c.end-c.start)
}

func (m *matcher) balanced(s int, pair string) int {
	if len(pair) < 2 {
		m.vm.fail("unbalanced pattern")
	}
	if s == len(m.subject) || m.subject[s] != pair[0] {
		return noMatch
	}
	for depth, i := 1, s+1; i < len(m.subject); i++ {
		m.vm.spend(i & 1)
		switch m.subject[i] {
		case pair[1]:
			if depth--; depth == 0 {
				return i + 1
			}
		case pair[0]:
			depth++
		}
	}
	return noMatch
}

func (m *matcher) frontier(s, p int) (int, int) {
	if !strings.HasPrefix(m.pattern[p:], "[") {
		m.vm.fail("missing '[' after '%%f' in pattern")
	}
	set := m.class(p)
	var before, after byte
	if s > 0 {
		before = m.subject[s-1]
	}
	if s < len(m.subject) {
		after = m.subject[s]
	}
	return endIf(!m.inSet(set, before) && m.inSet(set, after), s), p + len(set)
}

// class returns the single character class that starts at p.
func (m *matcher) class(p int) string {
	rest := m.pattern[p:]
	switch rest[0] {
	case '%':
		if len(rest) == 1 {
			m.vm.fail("malformed pattern (ends with '%%')")
		}
		return rest[:2]
	case '[':
		first := 1
		if strings.HasPrefix(rest, "[^") {
			first++
		}
		for i := first; i < len(rest); i++ {
			if rest[i] == ']' && i > first {
				m.vm.spend(i / valuesPerStep)
				return rest[:i+1]
			}
			if rest[i] == '%' {
				i++
			}
		}
		m.vm.fail("malformed pattern (missing ']')")
	}
	return rest[:1]
}

func (m *matcher) accepts(class string, s int) bool {
	if s >= len(m.subject) {
		return false
	}
	switch c := m.subject[s]; class[0] {
	case '.':
		return true
	case '%':
		return inEscape(class[1], c)
	case '[':
		return m.inSet(class, c)
	default:
		return class[0] == c
	}
}

// inSet takes a set with its brackets.
func (m *matcher) inSet(set string, c byte) bool {
	m.vm.spend(len(set) / valuesPerStep)
	set, negated := strings.CutPrefix(set[1:len(set)-1], "^")
	for len(set) > 0 {
		found, size := set[0] == c, 1
		if set[0] == '%' && len(set) > 1 {
			found, size = inEscape(set[1], c), 2
		} else if len(set) > 2 && set[1] == '-' {
			found, size = set[0] <= c && c <= set[2], 3
		}
		if found {
			return !negated
		}
		set = set[size:]
	}
	return negated
}

// inEscape reports whether %letter matches c, in C's locale.
func inEscape(letter, c byte) bool {
	const lowerCase = 'a' - 'A'
	isLetter := (c|lowerCase)-'a' < 26
	var found bool
	switch letter | lowerCase {
	case 'a':
		found = isLetter
	case 'c':
		found = c < ' ' || c == 0x7f
	case 'd':
		found = isDigit(c)
	case 'l':
		found = c-'a' < 26
	case 'p':
		found = c > ' ' && c < 0x7f && !isLetter && !isDigit(c)
	case 's':
		found = strings.IndexByte(spaces, c) >= 0
	case 'u':
		found = c-'A' < 26
	case 'w':
		found = isLetter || isDigit(c)
	case 'x':
		found = isDigit(c) || (c|lowerCase)-'a' < 6
	case 'z':
		found = c == 0
	default:
		return letter == c
	}
	return found == (letter&lowerCase != 0)
}

func isDigit(c byte) bool { return c-'0' < 10 }
