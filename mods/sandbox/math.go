package sandbox

import (
	"math"
	"math/rand/v2"

	lua "github.com/yuin/gopher-lua"
)

func (s *State) openMath() {
	functions := library{
		"random": s.random, "randomseed": s.randomSeed, "modf": splitFraction,
		"ldexp": func(l *lua.LState) int { return push(l, lua.LNumber(math.Ldexp(number(l, 1), whole(l, 2)))) },
		"frexp": func(l *lua.LState) int {
			fraction, exponent := math.Frexp(number(l, 1))
			return push(l, lua.LNumber(fraction), lua.LNumber(exponent))
		},
	}
	for name, f := range map[string]func(float64) float64{
		"abs": math.Abs, "acos": math.Acos, "asin": math.Asin, "atan": math.Atan, "ceil": math.Ceil, "cos": math.Cos,
		"cosh": math.Cosh, "exp": math.Exp, "floor": math.Floor, "log": math.Log, "log10": log10, "sin": math.Sin,
		"sinh": math.Sinh, "sqrt": math.Sqrt, "tan": math.Tan, "tanh": math.Tanh,
		"deg": func(x float64) float64 { return x / (math.Pi / 180) },
		"rad": func(x float64) float64 { return x * (math.Pi / 180) },
	} {
		functions[name] = func(l *lua.LState) int { return push(l, lua.LNumber(f(number(l, 1)))) }
	}
	for name, f := range map[string]func(a, b float64) float64{"atan2": math.Atan2, "fmod": math.Mod, "mod": math.Mod, "pow": math.Pow} {
		functions[name] = func(l *lua.LState) int { return push(l, lua.LNumber(f(number(l, 1), number(l, 2)))) }
	}
	for name, sign := range map[string]float64{"max": 1, "min": -1} {
		functions[name] = func(l *lua.LState) int {
			best, value := 1, number(l, 1)
			for i := 2; i <= l.GetTop(); i++ {
				if other := number(l, i); sign*other > sign*value {
					best, value = i, other
				}
			}
			if l.Get(best).Type() == lua.LTNumber {
				return push(l, l.Get(best)) // saves an allocation
			}
			return push(l, lua.LNumber(value))
		}
	}
	t := s.open("math", functions)
	t.RawSetString("pi", lua.LNumber(math.Pi))
	t.RawSetString("huge", lua.LNumber(math.Inf(1)))
}

// log10 is exact for powers of ten, as C's is. Go's gives just under 15 for 1e15.
func log10(x float64) float64 {
	log := math.Log10(x)
	if nearest := math.Round(log); math.Abs(nearest) < 400 && math.Pow10(int(nearest)) == x {
		return nearest
	}
	return log
}

func splitFraction(l *lua.LState) int {
	x := number(l, 1)
	integral, fraction := math.Modf(x)
	if math.IsInf(x, 0) {
		fraction = math.Copysign(0, x)
	}
	return push(l, lua.LNumber(integral), lua.LNumber(fraction))
}

// randomSeed gives the state a generator of its own, so that a seed neither shows nor disturbs the world's.
func (s *State) randomSeed(l *lua.LState) int {
	const stream = 0x9e3779b97f4a7c15 // any fixed number will do
	s.seeded = rand.NewPCG(math.Float64bits(math.Trunc(number(l, 1))), stream)
	return 0
}

func (s *State) generator() *rand.Rand {
	if s.seeded != nil {
		return rand.New(s.seeded)
	}
	return s.host.Rand()
}

func (s *State) random(l *lua.LState) int {
	var low, high int
	switch l.GetTop() {
	case 0:
		return push(l, lua.LNumber(s.generator().Float64()))
	case 1:
		low, high = 1, whole(l, 1)
	case 2:
		low, high = whole(l, 1), whole(l, 2)
	default:
		l.RaiseError("wrong number of arguments")
	}
	if low > high {
		l.ArgError(l.GetTop(), "interval is empty")
	}
	return push(l, lua.LNumber(low+s.generator().IntN(high-low+1)))
}
