package sandbox

import lua "github.com/yuin/gopher-lua"

// censusBytes is how much a state may allocate before its memory is counted again.
const censusBytes = 16 << 20

// censusSteps is the number of instructions after which memory is counted in the middle of a call.
// A closure or a field by name is not charged singly, and takes up to 200 bytes for an instruction.
const censusSteps = 64 * glance

// Hoarding reports whether the state keeps more than [MaxMemory] in its globals and in the values that the
// host holds. Fuel bounds only the rate at which a script allocates, so ask after each call; it counts only now and then.
func (s *State) Hoarding() bool {
	if s.unweighed < censusBytes {
		return false
	}
	s.unweighed = 0
	return s.keepsOver(MaxMemory)
}

// hoardingNow is for the middle of a call, which may use more than it keeps.
func (s *State) hoardingNow() bool { return s.keepsOver(callMemory) }

// collectGarbage is Lua's collectgarbage. Go collects by itself, so only "count" does anything. That gives an estimate
// of what the state keeps and the running call has made, which is the same on every machine and after a save.
func (s *State) collectGarbage(l *lua.LState) int {
	switch option := l.OptString(1, "collect"); option {
	case "count":
		c := s.roots()
		c.liveOnly = true
		c.walk(s, callMemory)
		s.Charge(l, c.bytes/bytesAFuel, 0)
		return push(l, lua.LNumber(c.bytes+s.meter.bytes)/1024)
	case "step":
		return push(l, lua.LTrue)
	case "collect", "stop", "restart", "setpause", "setstepmul":
	default:
		l.ArgError(1, "invalid option '"+option[:min(len(option), 40)]+"'")
	}
	return push(l, lua.LNumber(0))
}

func (s *State) keepsOver(limit int) bool {
	c := s.roots()
	for _, thread := range s.threads[:s.depth] {
		c.locals(thread)
	}
	c.walk(s, limit)
	return c.bytes > limit
}

// roots begins a census with the libraries and what the host holds.
func (s *State) roots() *census {
	c := &census{seen: map[lua.LValue]bool{}}
	c.add(s.L.G.Global)
	for _, library := range s.builtIns.tables {
		c.add(library.table)
	}
	c.add(s.L.GetMetaField(lua.LString(""), "__index"))
	if s.host.Held != nil {
		for value := range s.host.Held {
			c.add(value)
		}
	}
	return c
}

// walk counts all that can be reached, until that passes a limit.
func (c *census) walk(s *State, limit int) {
	for len(c.pending) > 0 && c.bytes <= limit {
		last := len(c.pending) - 1
		value := c.pending[last]
		c.pending = c.pending[:last]
		switch v := value.(type) {
		case *lua.LTable:
			if !c.liveOnly {
				s.compact(v)
			}
			c.table(v)
		case *lua.LFunction:
			c.function(v)
		}
	}
}

type census struct {
	seen    map[lua.LValue]bool
	pending []lua.LValue
	bytes   int
	// liveOnly leaves out the room that a table has kept from its past, which a save does not hold.
	liveOnly bool
}

// add counts a string each time that it is met, as a save would.
func (c *census) add(value lua.LValue) {
	switch v := value.(type) {
	case lua.LString:
		c.bytes += len(v)
	case *lua.LTable, *lua.LFunction:
		if !c.seen[v] {
			c.seen[v], c.pending = true, append(c.pending, v)
		}
	}
}

// locals counts the variables of a thread that is in the middle of a call.
func (c *census) locals(thread *lua.LState) {
	for level := range maxFrames {
		frame, ok := thread.GetStack(level)
		if !ok {
			return
		}
		for n := 1; ; n++ {
			name, value := thread.GetLocal(frame, n)
			if name == "" {
				break
			}
			c.add(value)
		}
	}
}

func (c *census) table(t *lua.LTable) {
	slots, keys := extent(t)
	if c.liveOnly {
		slots, keys = 0, 0
		t.ForEach(func(key, _ lua.LValue) {
			if key.Type() == lua.LTNumber {
				slots++
			} else {
				keys++
			}
		})
	}
	c.bytes += tableBytes + slots*slotBytes + keys*keyBytes
	if slots > 0 && keys > 0 {
		c.bytes += firstKeyBytes
	}
	c.add(t.Metatable)
	t.ForEach(func(key, value lua.LValue) {
		c.add(key)
		c.add(value)
	})
}

func (c *census) function(f *lua.LFunction) {
	const functionBytes, upvalueBytes = 100, 80
	c.bytes += functionBytes + len(f.Upvalues)*upvalueBytes
	for _, upvalue := range f.Upvalues {
		if upvalue == nil {
			continue
		}
		c.add(upvalue.Value())
	}
}

// compact makes a table forget the keys that it once had, which gopher-lua would keep for ever.
func (s *State) compact(t *lua.LTable) {
	_, keys := extent(t)
	t.ForEach(func(key, _ lua.LValue) {
		if n, ok := key.(lua.LNumber); !ok || t.RawGetH(n) != lua.LNil {
			keys--
		}
	})
	if keys <= 0 {
		return
	}
	fresh := s.NewTable()
	fresh.Metatable = t.Metatable
	Reset(fresh, Length(t))
	for _, key := range SortedKeys(t) {
		Set(fresh, key, Get(t, key))
	}
	*t = *fresh
}
