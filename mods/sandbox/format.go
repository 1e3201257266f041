package sandbox

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

var (
	directiveSyntax = regexp.MustCompile(`^%([-+ #0]{0,5})([1-9]\d?)?(\.\d{0,2})?([cdiouxXeEfgGqs])`)
	quoter          = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", "\\\n", "\r", `\r`, "\x00", `\000`)
)

// directive is one conversion of string.format. It follows C's printf, from which Go's differs in many corners.
type directive struct {
	flags string
	// precision is negative if there is none.
	width, precision int
	verb             byte
}

func (s *State) format(l *lua.LState) int {
	const directiveFuel, longestDirective = 10, 16
	var out strings.Builder
	rest, argument := text(l, 1), 1
	for {
		i := strings.IndexByte(rest, '%')
		if i < 0 {
			s.write(l, &out, rest)
			return push(l, lua.LString(out.String()))
		}
		if strings.HasPrefix(rest[i:], "%%") {
			s.write(l, &out, rest[:i+1])
			rest = rest[i+2:]
			continue
		}
		s.write(l, &out, rest[:i])
		s.Charge(l, directiveFuel, 0)
		parts := directiveSyntax.FindStringSubmatch(rest[i:min(len(rest), i+longestDirective)])
		if parts == nil {
			l.RaiseError("invalid option '%.8s' to 'format'", rest[i:])
			return 0
		}
		d := directive{flags: parts[1], precision: -1, verb: parts[4][0]}
		d.width, _ = strconv.Atoi(parts[2]) // no digits mean 0, here and below
		if parts[3] != "" {
			d.precision, _ = strconv.Atoi(parts[3][1:])
		}
		argument++
		s.write(l, &out, s.convert(l, argument, d))
		rest = rest[i+len(parts[0]):]
	}
}

func (s *State) convert(l *lua.LState, n int, d directive) string {
	switch d.verb {
	case 'q':
		return `"` + quoter.Replace(text(l, n)) + `"`
	case 's':
		value := s.ToString(l, l.CheckAny(n))
		if d.precision >= 0 {
			value = value[:min(len(value), d.precision)]
		}
		return d.pad("", value, false)
	case 'c':
		return d.pad("", string([]byte{byte(whole(l, n))}), false)
	}
	f := number(l, n)
	switch {
	case math.IsNaN(f) || math.IsInf(f, 0):
		word := formatNumber(lua.LNumber(math.Abs(f)))
		return d.pad(d.sign(f < 0), d.inCase(word), false)
	case strings.IndexByte("eEfgG", d.verb) >= 0:
		return d.pad(d.sign(math.Signbit(f)), d.inCase(d.float(math.Abs(f))), true)
	}
	return d.integer(f)
}

func (d directive) has(flag byte) bool { return strings.IndexByte(d.flags, flag) >= 0 }

func (d directive) inCase(text string) string {
	if d.verb < 'a' {
		return strings.ToUpper(text)
	}
	return text
}

func (d directive) sign(negative bool) string {
	switch {
	case negative:
		return "-"
	case d.has('+'):
		return "+"
	case d.has(' '):
		return " "
	}
	return ""
}

// pad fills a value out to the width. Zeros, if they are allowed and asked for, go after the prefix.
func (d directive) pad(prefix, body string, zerosAllowed bool) string {
	missing := max(0, d.width-len(prefix)-len(body))
	switch {
	case d.has('-'):
		return prefix + body + strings.Repeat(" ", missing)
	case d.has('0') && zerosAllowed:
		return prefix + strings.Repeat("0", missing) + body
	}
	return strings.Repeat(" ", missing) + prefix + body
}

func (d directive) integer(f float64) string {
	const largestSigned, largestUnsigned = 1<<63 - 1024, 1<<64 - 2048 // that are also floats
	signed := int64(max(math.MinInt64, min(largestSigned, f)))
	n, base, prefix := uint64(signed), 10, ""
	if f > largestSigned {
		n = uint64(min(f, largestUnsigned))
	}
	switch d.verb {
	case 'd', 'i':
		prefix = d.sign(signed < 0)
		if signed < 0 {
			n = -n
		}
	case 'o':
		base = 8
	case 'x', 'X':
		base = 16
		if d.has('#') && n != 0 {
			prefix = "0x"
		}
	}
	digits := strconv.FormatUint(n, base)
	if n == 0 && d.precision == 0 {
		digits = ""
	}
	digits = strings.Repeat("0", max(0, d.precision-len(digits))) + digits
	if d.verb == 'o' && d.has('#') && !strings.HasPrefix(digits, "0") {
		digits = "0" + digits
	}
	return d.pad(d.inCase(prefix), d.inCase(digits), d.precision < 0)
}

// float writes a finite number that is not negative, in lower case.
func (d directive) float(f float64) string {
	const defaultPrecision = 6
	verb, precision := d.verb|('a'-'A'), d.precision
	if precision < 0 {
		precision = defaultPrecision
	}
	if verb == 'g' {
		precision = max(1, precision)
		if !d.has('#') {
			return strconv.FormatFloat(f, 'g', precision, 64)
		}
		// With #, trailing zeros stay.
		_, tail, _ := strings.Cut(strconv.FormatFloat(f, 'e', precision-1, 64), "e")
		exponent, _ := strconv.Atoi(tail)
		verb, precision = 'e', precision-1
		if exponent >= -4 && exponent <= precision {
			verb, precision = 'f', precision-exponent
		}
	}
	if d.has('#') {
		return fmt.Sprintf("%#.*"+string(verb), precision, f)
	}
	return strconv.FormatFloat(f, verb, precision, 64)
}
