// Package pattern matches the string patterns of Lua 5.1 in a bounded number of steps.
package pattern

import (
	"errors"
	"slices"
	"strings"
)

// Position is the End of a capture that was typed as (), and unclosed that of one still being matched.
const Position, unclosed = -1, -2

const maxCaptures, maxDepth = 32, 200

// Span is a run of bytes.
type Span struct{ Start, End int }

// Match is the result of a search.
type Match struct {
	Found bool
	Span
	Captures []Span
}

// Find returns the first match that starts at or after a byte, and the steps that it took.
// Once they pass the budget it gives up, with no match.
func Find(subject, pattern string, from, budget int) (match Match, steps int, err error) {
	pattern, anchored := strings.CutPrefix(pattern, "^")
	m := matcher{subject: subject, budget: budget}
	for start := from; start <= len(subject) && !m.stopped(); start++ {
		end, ok := m.match(start, pattern, 0)
		if ok {
			if slices.ContainsFunc(m.captures, func(c Span) bool { return c.End == unclosed }) {
				return Match{}, m.steps, errors.New("unfinished capture")
			}
			return Match{true, Span{start, end}, m.captures}, m.steps, nil
		}
		if anchored {
			break
		}
	}
	return Match{}, m.steps, m.err
}

type matcher struct {
	subject       string
	captures      []Span
	steps, budget int
	err           error
}

func (m *matcher) stopped() bool { return m.err != nil || m.steps > m.budget }

func (m *matcher) fail(reason string) (end int, ok bool) {
	m.err = errors.New(reason)
	return 0, false
}

// match returns where the rest of a pattern ends if it is matched from a byte.
func (m *matcher) match(at int, rest string, depth int) (end int, ok bool) {
	if depth > maxDepth {
		return m.fail("pattern too complex")
	}
	for ok = true; ok && !m.stopped(); {
		m.steps++
		switch {
		case rest == "":
			return at, true
		case rest == "$":
			return at, at == len(m.subject)
		case rest[0] == '(':
			return m.open(at, rest[1:], depth)
		case rest[0] == ')':
			return m.close(at, rest[1:], depth)
		case len(rest) > 1 && rest[0] == '%' && strings.IndexByte("bf0123456789", rest[1]) >= 0:
			at, rest, ok = m.special(at, rest)
		default:
			var class string
			class, rest = m.class(rest)
			if rest != "" && strings.IndexByte("?*+-", rest[0]) >= 0 {
				return m.repeated(at, class, rest[0], rest[1:], depth)
			}
			at, ok = at+1, m.accepts(class, at)
		}
	}
	return 0, false
}

func (m *matcher) open(at int, rest string, depth int) (end int, ok bool) {
	if len(m.captures) == maxCaptures {
		return m.fail("too many captures")
	}
	capture := Span{at, unclosed}
	if after, empty := strings.CutPrefix(rest, ")"); empty {
		capture.End, rest = Position, after
	}
	m.captures = append(m.captures, capture)
	end, ok = m.match(at, rest, depth+1)
	if !ok {
		m.captures = m.captures[:len(m.captures)-1]
	}
	return end, ok
}

func (m *matcher) close(at int, rest string, depth int) (end int, ok bool) {
	for i, capture := range slices.Backward(m.captures) {
		if capture.End == unclosed {
			m.captures[i].End = at
			end, ok = m.match(at, rest, depth+1)
			if !ok {
				m.captures[i].End = unclosed
			}
			return end, ok
		}
	}
	return m.fail("invalid pattern capture")
}

// special matches %bxy, %f[set] or a capture's number.
func (m *matcher) special(at int, item string) (end int, rest string, ok bool) {
	switch item[1] {
	case 'b':
		if len(item) < 4 {
			m.fail("unbalanced pattern")
			return 0, "", false
		}
		end, ok = m.balanced(at, item[2], item[3])
		return end, item[4:], ok
	case 'f':
		if !strings.HasPrefix(item[2:], "[") {
			m.fail("missing '[' after '%f' in pattern")
			return 0, "", false
		}
		set, rest := m.class(item[2:])
		return at, rest, m.err == nil && !inClass(set, m.byteAt(at-1)) && inClass(set, m.byteAt(at))
	}
	i := int(item[1]) - '1'
	if i < 0 || i >= len(m.captures) || m.captures[i].End < 0 {
		m.fail("invalid capture index")
		return 0, "", false
	}
	again := m.subject[m.captures[i].Start:m.captures[i].End]
	m.steps += len(again) / 16
	return at + len(again), item[2:], strings.HasPrefix(m.subject[at:], again)
}

func (m *matcher) byteAt(i int) byte {
	if i < 0 || i >= len(m.subject) {
		return 0
	}
	return m.subject[i]
}

func (m *matcher) balanced(at int, opening, closing byte) (end int, ok bool) {
	if at >= len(m.subject) || m.subject[at] != opening {
		return 0, false
	}
	for i, open := at+1, 1; i < len(m.subject); i++ {
		m.steps++
		switch m.subject[i] {
		case closing:
			open--
			if open == 0 {
				return i + 1, true
			}
		case opening:
			open++
		}
	}
	return 0, false
}

// repeated tries each count of a class that its suffix allows, in the order that the suffix prefers.
func (m *matcher) repeated(at int, class string, suffix byte, rest string, depth int) (end int, ok bool) {
	if suffix == '-' {
		for ; ; at++ {
			end, ok = m.match(at, rest, depth+1)
			if ok || !m.accepts(class, at) {
				return end, ok
			}
		}
	}
	count, minCount := 0, 0
	if suffix == '+' {
		minCount = 1
	}
	for (suffix != '?' || count == 0) && m.accepts(class, at+count) {
		count++
	}
	for ; count >= minCount && !ok && !m.stopped(); count-- {
		end, ok = m.match(at+count, rest, depth+1)
	}
	return end, ok
}

// class splits off the first item of a pattern: a byte, a dot, an escape or a set.
func (m *matcher) class(pattern string) (class, rest string) {
	switch pattern[0] {
	case '%':
		if len(pattern) > 1 {
			return pattern[:2], pattern[2:]
		}
		m.fail("malformed pattern (ends with '%')")
	case '[':
		first := 1
		if strings.HasPrefix(pattern, "[^") {
			first++
		}
		for i := first; i < len(pattern); i++ {
			if pattern[i] == '%' {
				i++
			} else if pattern[i] == ']' && i > first {
				m.steps += i / 4
				return pattern[:i+1], pattern[i+1:]
			}
		}
		m.fail("malformed pattern (missing ']')")
	default:
		return pattern[:1], pattern[1:]
	}
	return "", ""
}

func (m *matcher) accepts(class string, at int) bool {
	m.steps += 1 + len(class)/4
	return !m.stopped() && at < len(m.subject) && inClass(class, m.subject[at])
}

func inClass(class string, c byte) bool {
	switch class[0] {
	case '.':
		return true
	case '%':
		return inNamed(class[1], c)
	case '[':
		set, negated := strings.CutPrefix(class[1:len(class)-1], "^")
		return inSet(set, c) != negated
	}
	return class[0] == c
}

func inSet(set string, c byte) (in bool) {
	for set != "" && !in {
		switch {
		case set[0] == '%' && len(set) > 1:
			in, set = inNamed(set[1], c), set[2:]
		case len(set) > 2 && set[1] == '-':
			in, set = set[0] <= c && c <= set[2], set[3:]
		default:
			in, set = set[0] == c, set[1:]
		}
	}
	return in
}

// inNamed reports whether a byte is in the class that a letter after % names. A capital names the opposite.
func inNamed(name, c byte) bool {
	const smallCase = 'a' - 'A'
	letter, digit := (c|smallCase)-'a' < 26, c-'0' < 10
	var in bool
	switch name | smallCase {
	case 'a':
		in = letter
	case 'c':
		in = c < ' ' || c == 0x7f
	case 'd':
		in = digit
	case 'l':
		in = c-'a' < 26
	case 'p':
		in = c > ' ' && c < 0x7f && !letter && !digit
	case 's':
		in = c == ' ' || c-'\t' < 5
	case 'u':
		in = c-'A' < 26
	case 'w':
		in = letter || digit
	case 'x':
		in = digit || (c|smallCase)-'a' < 6
	case 'z':
		in = c == 0
	default:
		return name == c
	}
	return in == (name&smallCase != 0)
}
