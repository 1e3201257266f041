package sandbox

import (
	"math"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

func (s *State) openString() {
	// each makes a function that changes a copy of a string's bytes.
	each := func(change func([]byte)) lua.LGFunction {
		return func(l *lua.LState) int {
			data := []byte(text(l, 1))
			s.Charge(l, len(data)/16, len(data))
			change(data)
			return push(l, lua.LString(data))
		}
	}
	shift := func(from, to byte) lua.LGFunction {
		return each(func(data []byte) {
			for i, c := range data {
				if c-from < 26 {
					data[i] = c - from + to
				}
			}
		})
	}
	functions := s.open("string", library{
		"byte": s.bytesOf, "char": s.char, "format": s.format, "rep": s.repeat, "sub": s.sub,
		"find": s.find, "match": s.match, "gmatch": s.gmatch, "gfind": s.gmatch, "gsub": s.gsub,
		"lower": shift('A', 'a'), "upper": shift('a', 'A'), "reverse": each(slices.Reverse[[]byte]),
		"len": func(l *lua.LState) int { return push(l, lua.LNumber(len(text(l, 1)))) },
	})
	meta := s.L.NewTable()
	meta.RawSetString("__index", functions)
	meta.RawSetString("__metatable", lua.LFalse)
	s.addArithmetic(meta)
	s.L.SetMetatable(lua.LString(""), meta)
}

// text returns an argument that must be a string or a number.
func text(l *lua.LState, n int) string {
	value, ok := asText(l.Get(n))
	if !ok {
		l.TypeError(n, lua.LTString)
	}
	return value
}

func optionalText(l *lua.LState, n int) string {
	if l.Get(n) == lua.LNil {
		return ""
	}
	return text(l, n)
}

// reserve pays for a string before it is made.
func (s *State) reserve(l *lua.LState, length int) {
	if length > MaxString {
		l.RaiseError("a string may hold at most %d KB", MaxString>>10)
	}
	s.Charge(l, length/bytesAFuel, length)
}

// write adds to a string that is being built, within the limits.
func (s *State) write(l *lua.LState, to *strings.Builder, part string) {
	if to.Len()+len(part) > MaxString {
		s.reserve(l, to.Len()+len(part))
	}
	s.Charge(l, 1+len(part)/bytesAFuel, 2*len(part))
	to.WriteString(part)
}

// piece returns a copy of part of a string, so that keeping it does not keep the whole.
func (s *State) piece(l *lua.LState, part string) lua.LString {
	s.reserve(l, len(part))
	return lua.LString(strings.Clone(part))
}

// between returns the part of a string from one Lua position to another.
func between(of string, first, last int) string {
	if first < 0 {
		first += len(of) + 1
	}
	if last < 0 {
		last += len(of) + 1
	}
	first, last = max(first, 1), min(last, len(of))
	if first > last {
		return ""
	}
	return of[first-1 : last]
}

func (s *State) sub(l *lua.LState) int {
	return push(l, s.piece(l, between(text(l, 1), whole(l, 2), optionalWhole(l, 3, -1))))
}

func (s *State) bytesOf(l *lua.LState) int {
	first := optionalWhole(l, 2, 1)
	part := between(text(l, 1), first, optionalWhole(l, 3, first))
	if len(part) > maxResults {
		l.RaiseError("string slice too long")
	}
	s.Charge(l, len(part), 0)
	for i := range len(part) {
		l.Push(lua.LNumber(part[i]))
	}
	return len(part)
}

func (s *State) char(l *lua.LState) int {
	data := make([]byte, l.GetTop())
	s.Charge(l, len(data), len(data))
	for i := range data {
		code := whole(l, i+1)
		if code < 0 || code > math.MaxUint8 {
			l.ArgError(i+1, "invalid value")
		}
		data[i] = byte(code)
	}
	return push(l, lua.LString(data))
}

func (s *State) repeat(l *lua.LState) int {
	part, count := text(l, 1), max(0, min(whole(l, 2), MaxString+1))
	s.reserve(l, len(part)*count)
	return push(l, lua.LString(strings.Repeat(part, count)))
}
