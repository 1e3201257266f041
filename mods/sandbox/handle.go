package sandbox

import (
	"maps"
	"weak"

	lua "github.com/yuin/gopher-lua"
)

// Handle is a number by which the host knows something. Scripts can keep one, compare it and use it
// as a key, but cannot make one.
type Handle uint32

// minHandleSweep is the fewest handles among which it is worth looking for those that no script holds.
const minHandleSweep = 1024

// handleValues gives each handle one Lua value for as long as a script holds that. No script can tell when
// it is made afresh, so a long game need not remember every thing that has ever been spawned.
type handleValues struct {
	byHandle map[Handle]weak.Pointer[lua.LUserData]
	// swept is the number that the last sweep left.
	swept int
}

func (v *handleValues) find(h Handle) *lua.LUserData { return v.byHandle[h].Value() }

func (v *handleValues) add(h Handle, value *lua.LUserData) {
	if v.byHandle == nil {
		v.byHandle = map[Handle]weak.Pointer[lua.LUserData]{}
	}
	if len(v.byHandle) >= max(minHandleSweep, 2*v.swept) {
		maps.DeleteFunc(v.byHandle, func(_ Handle, p weak.Pointer[lua.LUserData]) bool { return p.Value() == nil })
		v.swept = len(v.byHandle)
	}
	v.byHandle[h] = weak.Make(value)
}

// HandleType returns the metatable of all handles, for the host to fill in.
func (s *State) HandleType() *lua.LTable { return s.handleType }

// Wrap returns the one Lua value that stands for a handle.
func (s *State) Wrap(h Handle) *lua.LUserData {
	value := s.handles.find(h)
	if value == nil {
		value = &lua.LUserData{Value: h, Metatable: s.handleType}
		s.handles.add(h, value)
	}
	return value
}

// Rebind makes the value that stands for one handle stand for another.
func (s *State) Rebind(from, to Handle) {
	value := s.handles.find(from)
	if value == nil {
		return
	}
	delete(s.handles.byHandle, from)
	value.Value = to
	if s.handles.find(to) == nil {
		s.handles.add(to, value)
	}
}

// Unwrap returns the handle that a value stands for, if it is one.
func Unwrap(value lua.LValue) (Handle, bool) {
	if data, ok := value.(*lua.LUserData); ok {
		h, ok := data.Value.(Handle)
		return h, ok
	}
	return 0, false
}
