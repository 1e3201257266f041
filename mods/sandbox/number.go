package sandbox

import (
	"errors"
	"math"
	"regexp"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// smallIntegers holds the commonest lengths and indices, since making a value of a number allocates.
var smallIntegers = func() (values [1024]lua.LValue) {
	for i := range values {
		values[i] = lua.LNumber(i)
	}
	return values
}()

func integer(i int) lua.LValue {
	if i >= 0 && i < len(smallIntegers) {
		return smallIntegers[i]
	}
	return lua.LNumber(i)
}

// formatNumber writes a number as Lua 5.1 does.
func formatNumber(n lua.LNumber) string {
	switch f := float64(n); {
	case math.IsNaN(f):
		return "nan"
	case math.IsInf(f, 1):
		return "inf"
	case math.IsInf(f, -1):
		return "-inf"
	default:
		return strconv.FormatFloat(f, 'g', 14, 64)
	}
}

// asText returns a string, or a number as one.
func asText(value lua.LValue) (string, bool) {
	switch v := value.(type) {
	case lua.LString:
		return string(v), true
	case lua.LNumber:
		return formatNumber(v), true
	}
	return "", false
}

// whiteSpace is what C's isspace accepts.
const whiteSpace = " \t\n\v\f\r"

var hexWithoutExponent = regexp.MustCompile(`^[-+]?0[xX][^pP]*$`)

// parseNumber reads a number as Lua 5.1 does, which is as C's strtod.
func parseNumber(text string) (lua.LNumber, bool) {
	text = strings.Trim(text, whiteSpace)
	if strings.Contains(text, "_") { // Go allows it between digits
		return 0, false
	}
	if strings.ContainsAny(text, "xX") && hexWithoutExponent.MatchString(text) {
		text += "p0"
	}
	f, err := strconv.ParseFloat(text, 64)
	return lua.LNumber(f), err == nil || errors.Is(err, strconv.ErrRange)
}

// parseInteger reads digits in a base other than 10, as C's strtoul does.
func parseInteger(text string, base int) (lua.LNumber, bool) {
	digits, negative := strings.CutPrefix(strings.ToLower(strings.Trim(text, whiteSpace)), "-")
	if !negative {
		digits = strings.TrimPrefix(digits, "+")
	}
	if base == 16 {
		digits = strings.TrimPrefix(digits, "0x")
	}
	n, err := strconv.ParseUint(digits, base, 64)
	if negative && err == nil {
		n = -n
	}
	return lua.LNumber(n), err == nil || errors.Is(err, strconv.ErrRange)
}

// asNumber returns a number, or a string that holds one as a number.
func asNumber(value lua.LValue) (lua.LNumber, bool) {
	switch v := value.(type) {
	case lua.LNumber:
		return v, true
	case lua.LString:
		return parseNumber(string(v))
	}
	return 0, false
}

// number returns an argument that must be a number, or a string that holds one.
func number(l *lua.LState, n int) float64 {
	value, ok := asNumber(l.Get(n))
	if !ok {
		l.TypeError(n, lua.LTNumber)
	}
	return float64(value)
}

// whole returns an argument as an integer of a size that is safe to add up.
func whole(l *lua.LState, n int) int {
	const limit = 1 << 40
	if f := number(l, n); !math.IsNaN(f) {
		return int(max(-limit, min(limit, f)))
	}
	return 0
}

func optionalWhole(l *lua.LState, n, fallback int) int {
	if l.Get(n) == lua.LNil {
		return fallback
	}
	return whole(l, n)
}

func (s *State) tonumber(l *lua.LState) int {
	value, base := l.CheckAny(1), optionalWhole(l, 2, 10)
	if base < 2 || base > 36 {
		l.ArgError(2, "base out of range")
	}
	digits, _ := value.(lua.LString)
	s.Charge(l, len(digits)/4, 0)
	n, ok := asNumber(value)
	if base != 10 {
		n, ok = parseInteger(text(l, 1), base)
	}
	if !ok {
		return push(l, lua.LNil)
	}
	return push(l, n)
}
