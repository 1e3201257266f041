package sandbox

import (
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// Describe formats a value without running any script or showing an address.
func (s *State) Describe(value lua.LValue) string {
	if text, ok := asText(value); ok {
		return text
	}
	switch value.Type() {
	case lua.LTNil, lua.LTBool:
		return value.String()
	default:
		return value.Type().String()
	}
}

// Show formats a value for display, with the contents of its tables to a depth. Name gives the text for a handle.
func (s *State) Show(value lua.LValue, depth int, name func(Handle) string) string {
	const maxKeys = 20
	if h, ok := Unwrap(value); ok {
		return name(h)
	}
	t, ok := value.(*lua.LTable)
	if text, isString := value.(lua.LString); isString {
		return strconv.Quote(string(text[:min(len(text), 200)]))
	} else if !ok || depth == 0 {
		return s.Describe(value)
	}
	var parts []string
	for i, key := range SortedKeys(t) {
		if i == maxKeys {
			parts = append(parts, "...")
			break
		}
		part := s.Show(Get(t, key), depth-1, name)
		if key.Type() == lua.LTString {
			part = key.String() + " = " + part
		} else if key != lua.LNumber(i+1) {
			part = "[" + s.Show(key, 0, name) + "] = " + part
		}
		parts = append(parts, part)
	}
	return "{" + strings.Join(parts, ", ") + "}"
}
