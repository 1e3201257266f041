package sandbox

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/cycad-engine/cycad/mods/sandbox/internal/pattern"
)

// search finds the first match at or after a byte of the subject, and pays for the steps taken.
func (s *State) search(l *lua.LState, subject, wanted string, from int) (pattern.Match, bool) {
	const stepsAFuel = 4
	match, steps, err := pattern.Find(subject, wanted, from, (s.meter.fuel+1)*stepsAFuel)
	s.Charge(l, 1+steps/stepsAFuel, 0)
	if err != nil {
		l.RaiseError("%v", err)
	}
	return match, match.Found
}

// captures returns a match's captures, or the whole match if the pattern has none.
func (s *State) captures(l *lua.LState, subject string, match pattern.Match) []lua.LValue {
	if len(match.Captures) == 0 {
		return []lua.LValue{s.piece(l, subject[match.Start:match.End])}
	}
	values := make([]lua.LValue, len(match.Captures))
	for i, c := range match.Captures {
		if c.End == pattern.Position {
			values[i] = lua.LNumber(c.Start + 1)
		} else {
			values[i] = s.piece(l, subject[c.Start:c.End])
		}
	}
	return values
}

// startOf returns the byte at which the third argument says to begin.
func startOf(l *lua.LState, subject string) int {
	from := optionalWhole(l, 3, 1)
	if from < 0 {
		from += len(subject) + 1
	}
	return min(max(from, 1)-1, len(subject))
}

func (s *State) find(l *lua.LState) int {
	subject, wanted := text(l, 1), text(l, 2)
	from := startOf(l, subject)
	if lua.LVAsBool(l.Get(4)) || !strings.ContainsAny(wanted, "^$*+?.([%-") {
		i := strings.Index(subject[from:], wanted)
		if i < 0 {
			s.Charge(l, (len(subject)-from)/16, 0)
			return push(l, lua.LNil)
		}
		s.Charge(l, (i+len(wanted))/16, 0)
		return push(l, lua.LNumber(from+i+1), lua.LNumber(from+i+len(wanted)))
	}
	match, found := s.search(l, subject, wanted, from)
	if !found {
		return push(l, lua.LNil)
	}
	count := push(l, lua.LNumber(match.Start+1), lua.LNumber(match.End))
	if len(match.Captures) > 0 {
		count += push(l, s.captures(l, subject, match)...)
	}
	return count
}

func (s *State) match(l *lua.LState) int {
	subject := text(l, 1)
	match, found := s.search(l, subject, text(l, 2), startOf(l, subject))
	if found {
		return push(l, s.captures(l, subject, match)...)
	}
	return push(l, lua.LNil)
}

func (s *State) gmatch(l *lua.LState) int {
	subject, wanted := text(l, 1), text(l, 2)
	if strings.HasPrefix(wanted, "^") {
		wanted = "%" + wanted // gmatch takes it literally
	}
	s.Charge(l, 0, len(wanted))
	return push(l, l.NewClosure(s.nextMatch, lua.LString(subject), lua.LString(wanted), lua.LNumber(0)))
}

// nextMatch is the iterator of gmatch. Its state is all in its upvalues, where a save can reach it:
// the subject, the pattern and the byte to go on from.
func (s *State) nextMatch(l *lua.LState) int {
	subject, wanted, from := text(l, lua.UpvalueIndex(1)), text(l, lua.UpvalueIndex(2)), whole(l, lua.UpvalueIndex(3))
	match, found := s.search(l, subject, wanted, max(0, from))
	if !found {
		return 0
	}
	l.Replace(lua.UpvalueIndex(3), lua.LNumber(max(match.End, match.Start+1)))
	return push(l, s.captures(l, subject, match)...)
}

func (s *State) gsub(l *lua.LState) int {
	subject, wanted := text(l, 1), text(l, 2)
	l.CheckTypes(3, lua.LTString, lua.LTNumber, lua.LTTable, lua.LTFunction)
	maxCount := optionalWhole(l, 4, len(subject)+1)
	if strings.HasPrefix(wanted, "^") {
		maxCount = min(maxCount, 1)
	}
	var out strings.Builder
	count, copied := 0, 0
	for from := 0; count < maxCount; count++ {
		match, found := s.search(l, subject, wanted, from)
		if !found {
			break
		}
		s.write(l, &out, subject[copied:match.Start])
		s.replace(l, &out, subject[match.Start:match.End], s.captures(l, subject, match))
		copied, from = match.End, max(match.End, match.Start+1)
	}
	s.write(l, &out, subject[copied:])
	return push(l, lua.LString(out.String()), lua.LNumber(count))
}

// replace writes what gsub's third argument makes of one match.
func (s *State) replace(l *lua.LState, out *strings.Builder, matched string, captures []lua.LValue) {
	var value lua.LValue
	switch with := l.Get(3).(type) {
	case *lua.LTable:
		value = s.index(l, with, captures[0])
	case *lua.LFunction:
		value = callOne(l, with, captures...)
	default:
		s.expand(l, out, text(l, 3), matched, captures)
		return
	}
	if part, ok := asText(value); ok {
		matched = part
	} else if lua.LVAsBool(value) {
		l.RaiseError("invalid replacement value (a %s)", value.Type())
	}
	s.write(l, out, matched)
}

func (s *State) expand(l *lua.LState, out *strings.Builder, template, matched string, captures []lua.LValue) {
	for {
		before, after, _ := strings.Cut(template, "%")
		s.write(l, out, before)
		if after == "" {
			return
		}
		part := after[:1]
		switch digit := int(after[0]) - '0'; {
		case digit == 0:
			part = matched
		case digit > 0 && digit <= min(9, len(captures)):
			part, _ = asText(captures[digit-1])
		case digit > 0 && digit <= 9:
			l.RaiseError("invalid capture index")
		}
		s.write(l, out, part)
		template = after[1:]
	}
}
