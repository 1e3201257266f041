package sandbox

import lua "github.com/yuin/gopher-lua"

// Handle is a number by which the host knows something. Scripts can keep one, compare it and use it
// as a key, but cannot make one.
type Handle uint32

// HandleType returns the metatable of all handles, for the host to fill in.
func (s *State) HandleType() *lua.LTable { return s.handleType }

// Wrap returns the one Lua value that stands for a handle.
func (s *State) Wrap(h Handle) *lua.LUserData {
	value := s.handles[h]
	if value == nil {
		value = &lua.LUserData{Value: h, Metatable: s.handleType}
		s.handles[h] = value
	}
	return value
}

// Rebind makes the value that stands for one handle stand for another.
func (s *State) Rebind(from, to Handle) {
	value := s.handles[from]
	if value == nil {
		return
	}
	delete(s.handles, from)
	value.Value = to
	if s.handles[to] == nil {
		s.handles[to] = value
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
