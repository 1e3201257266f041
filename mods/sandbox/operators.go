package sandbox

import (
	"math"

	lua "github.com/yuin/gopher-lua"
)

// The helpers are the Go functions that rewritten code calls. They are locals whose names no script can type.
// A swapped helper takes its right operand first.
const (
	concatHelper, lengthHelper        = "(..)", "(#)"
	indexHelper, swappedIndexHelper   = "(index)", "(swapped index)"
	moduloHelper, swappedModuloHelper = "(%)", "(swapped %)"
	storeHelper, boundHelper          = "(store)", "(bound)"
	tableHelper, buildHelper          = "(table)", "(build)"
)

var helperNames = []string{
	concatHelper, lengthHelper, indexHelper, swappedIndexHelper, moduloHelper, swappedModuloHelper,
	storeHelper, boundHelper, tableHelper, buildHelper,
}

// openOperators makes the helpers, in the order of helperNames.
func (s *State) openOperators() {
	for _, function := range []lua.LGFunction{
		s.concat, length, s.binary(s.index, 1, 2), s.binary(s.index, 2, 1), s.binary(modulo, 1, 2), s.binary(modulo, 2, 1),
		s.store, loopBound, s.finishTable, s.buildTable,
	} {
		s.helper(function)
	}
}

// helper makes a function that belongs to the language and is in no library.
func (s *State) helper(function lua.LGFunction) *lua.LFunction {
	f := s.L.NewFunction(function)
	s.helpers = append(s.helpers, f)
	return f
}

// binary makes a helper of an operator that replaces one instruction, given where its operands are among the arguments.
func (s *State) binary(operator func(l *lua.LState, a, b lua.LValue) lua.LValue, left, right int) lua.LGFunction {
	const callInstructions = 2 // which the script did not ask for
	return func(l *lua.LState) int {
		s.meter.fuel += callInstructions
		l.Push(operator(l, l.Get(left), l.Get(right)))
		return 1
	}
}

// callOne calls a function from inside a call, for one result.
func callOne(l *lua.LState, function lua.LValue, arguments ...lua.LValue) lua.LValue {
	l.Push(function)
	for _, argument := range arguments {
		l.Push(argument)
	}
	l.Call(len(arguments), 1)
	result := l.Get(-1)
	l.Pop(1)
	return result
}

// metamethod returns the handler of an operator for two operands, or nil. Those of strings do not count.
func metamethod(l *lua.LState, event string, a, b lua.LValue) lua.LValue {
	for _, operand := range [...]lua.LValue{a, b} {
		if method := l.GetMetaField(operand, event); method != lua.LNil && operand.Type() != lua.LTString {
			return method
		}
	}
	return lua.LNil
}

// concat is the operator .. on all its arguments, from the right.
func (s *State) concat(l *lua.LState) int {
	right := l.Get(-1)
	for i := l.GetTop() - 1; i >= 1; i-- {
		left := l.Get(i)
		a, leftIsText := asText(left)
		b, rightIsText := asText(right)
		if leftIsText && rightIsText {
			s.reserve(l, len(a)+len(b))
			right = lua.LString(a + b)
			continue
		}
		method := metamethod(l, "__concat", left, right)
		if method == lua.LNil {
			if leftIsText {
				left = right
			}
			l.RaiseError("attempt to concatenate a %s value", left.Type())
		}
		right = callOne(l, method, left, right)
	}
	return push(l, right)
}

// length is the operator #, which in Lua 5.1 ignores a table's __len.
func length(l *lua.LState) int {
	switch v := l.Get(1).(type) {
	case lua.LString:
		l.Push(integer(len(v)))
	case *lua.LTable:
		l.Push(integer(Length(v)))
	default:
		l.RaiseError("attempt to get length of a %s value", v.Type())
	}
	return 1
}

// arithmetic applies an operator to numbers, strings that hold numbers, or values that have a metamethod for it.
func arithmetic(l *lua.LState, event string, operator func(x, y float64) float64, a, b lua.LValue) lua.LValue {
	x, leftIsNumber := asNumber(a)
	y, rightIsNumber := asNumber(b)
	if leftIsNumber && rightIsNumber {
		return lua.LNumber(operator(float64(x), float64(y)))
	}
	method := metamethod(l, event, a, b)
	if method == lua.LNil {
		if leftIsNumber {
			a = b
		}
		l.RaiseError("attempt to perform arithmetic on a %s value", a.Type())
	}
	return callOne(l, method, a, b)
}

// modulo is the operator %, by Lua 5.1's formula. The machine's own rounds differently, and gives -0 for -4 % 2.
func modulo(l *lua.LState, a, b lua.LValue) lua.LValue {
	return arithmetic(l, "__mod", func(x, y float64) float64 {
		return x - float64(math.Floor(x/y)*y) // the conversion forbids a fused multiply-add
	}, a, b)
}

// addArithmetic gives the metatable of strings the arithmetic operators, since the machine would read "010" as octal.
func (s *State) addArithmetic(meta *lua.LTable) {
	for _, operator := range []struct {
		event string
		apply func(x, y float64) float64
	}{
		{"__add", func(x, y float64) float64 { return x + y }},
		{"__sub", func(x, y float64) float64 { return x - y }},
		{"__mul", func(x, y float64) float64 { return x * y }},
		{"__div", func(x, y float64) float64 { return x / y }},
		{"__pow", math.Pow},
		{"__unm", func(x, _ float64) float64 { return -x }},
	} {
		meta.RawSetString(operator.event, s.helper(func(l *lua.LState) int {
			return push(l, arithmetic(l, operator.event, operator.apply, l.Get(1), l.Get(-1)))
		}))
	}
}

// loopBound converts a string that bounds a numeric for. The machine refuses whatever is still no number.
func loopBound(l *lua.LState) int {
	if text, isString := l.Get(1).(lua.LString); isString {
		if n, ok := parseNumber(string(text)); ok {
			l.Push(n)
		}
	}
	return 1
}
