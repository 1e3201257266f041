package script

import (
	"fmt"
	"math"
	"reflect"
	"regexp"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// listBytes is the memory of an empty Lua list, and listSlotBytes that of each value in it.
const listBytes, listSlotBytes = 200, 24

var idType, pointType = reflect.TypeFor[ecs.ID](), reflect.TypeFor[geom.Vec3]()

// parameter is one argument or result of a declared function, or one argument of a declared event.
type parameter struct {
	name string
	// typed is its entry in the reference, such as "count?: integer".
	typed string
	// field is its index in the struct, or wholeValue.
	field    int
	min, max float64
	degrees  bool
}

// wholeValue is the field of a result that is not in a struct.
const wholeValue = -1

var wordStart = regexp.MustCompile(`([a-z0-9])([A-Z])`)

// fieldsOf describes a struct's exported fields. Describe gives the entry of one in the reference, or gives nothing if its type cannot cross.
func fieldsOf(t reflect.Type, describe func(name string, t reflect.Type) string) ([]parameter, error) {
	var list []parameter
	for field := range t.Fields() {
		if !field.IsExported() {
			continue
		}
		p := parameter{name: field.Tag.Get("key"), field: field.Index[0], min: -largestNumber, max: largestNumber, degrees: field.Tag.Get("unit") == "degrees"}
		if p.name == "" {
			p.name = strings.ToLower(wordStart.ReplaceAllString(field.Name, "${1}_$2"))
		}
		if bounds, bounded := field.Tag.Lookup("range"); bounded {
			if _, err := fmt.Sscanf(bounds, "%g,%g", &p.min, &p.max); err != nil {
				return nil, fmt.Errorf(`the range of %s must be two numbers, such as "0,10"`, field.Name)
			}
		}
		p.typed = describe(p.name, field.Type)
		if p.typed == "" {
			return nil, fmt.Errorf("%s is a %v, which cannot pass between Go and Lua", field.Name, field.Type)
		}
		list = append(list, p)
	}
	return list, nil
}

// scalarType returns the Lua type of a Go type that is one plain Lua value, or nothing.
func scalarType(t reflect.Type) string {
	switch zero := reflect.Zero(t); {
	case t == idType:
		return thingType
	case t.Kind() == reflect.Bool:
		return "boolean"
	case t.Kind() == reflect.String:
		return "string"
	case zero.CanFloat():
		return "number"
	case zero.CanInt() || zero.CanUint():
		return "integer"
	}
	return ""
}

func parametersOf(t reflect.Type) ([]parameter, error) {
	if t.Kind() != reflect.Struct || t == pointType {
		return nil, fmt.Errorf("its arguments must be a struct with a field for each, not a %v", t)
	}
	return fieldsOf(t, func(name string, t reflect.Type) string {
		if t.Kind() == reflect.Pointer {
			name, t = name+"?", t.Elem()
		}
		if t == pointType {
			return name + ": Place"
		}
		if kind := scalarType(t); kind != "" {
			return name + ": " + kind
		}
		return ""
	})
}

func resultsOf(t reflect.Type) ([]parameter, error) {
	describe := func(name string, t reflect.Type) string {
		suffix := ""
		switch {
		case t == pointType:
			return "x: number, y: number, z: number"
		case t == idType:
			suffix = "?"
		case t.Kind() == reflect.Pointer:
			suffix, t = "?", t.Elem()
		case t.Kind() == reflect.Slice:
			suffix, t = "[]", t.Elem()
		}
		if kind := scalarType(t); kind != "" {
			return name + ": " + kind + suffix
		}
		return ""
	}
	if t.Kind() == reflect.Struct && t != pointType {
		return fieldsOf(t, describe)
	}
	if typed := describe("value", t); typed != "" {
		return []parameter{{typed: typed, field: wholeValue}}, nil
	}
	return nil, fmt.Errorf("a %v cannot pass from Go to Lua", t)
}

func signature(list []parameter) string {
	parts := make([]string, len(list))
	for i, p := range list {
		parts[i] = p.typed
	}
	return strings.Join(parts, ", ")
}

// readArguments fills a struct from the call's arguments.
func (c *call) readArguments(parameters []parameter, into reflect.Value) {
	for _, p := range parameters {
		field := into.Field(p.field)
		if field.Kind() == reflect.Pointer {
			if c.absent() {
				continue
			}
			field.Set(reflect.New(field.Type().Elem()))
			field = field.Elem()
		}
		c.readArgument(p, field)
	}
	if c.peek() != lua.LNil {
		c.fail("argument %d is one too many: it takes (%s)", c.read+1, signature(parameters))
	}
}

func (c *call) readArgument(p parameter, into reflect.Value) {
	switch {
	case into.Type() == idType:
		into.SetUint(uint64(c.thing()))
	case into.Type() == pointType:
		into.Set(reflect.ValueOf(c.place().at))
	case into.Kind() == reflect.String:
		into.SetString(c.textUpTo(longestText))
	case into.Kind() == reflect.Bool:
		value, ok := c.take().(lua.LBool)
		if !ok {
			c.expected("true or false")
		}
		into.SetBool(bool(value))
	default:
		c.readNumber(p, into)
	}
}

func (c *call) readNumber(p parameter, into reflect.Value) {
	n := c.number()
	if n < p.min || n > p.max {
		c.expected(fmt.Sprintf("from %g to %g", p.min, p.max))
	}
	switch {
	case into.CanFloat() && p.degrees:
		into.SetFloat(geom.Radians(n))
	case into.CanFloat():
		into.SetFloat(n)
	case n != math.Trunc(n):
		c.expected("a whole number")
	case into.CanInt() && !into.OverflowInt(int64(n)):
		into.SetInt(int64(n))
	case into.CanUint() && n >= 0 && !into.OverflowUint(uint64(n)):
		into.SetUint(uint64(n))
	default:
		c.expected("a whole number that fits a " + into.Kind().String())
	}
}

// luaValues converts a function's results or an event's message, and estimates the memory that they take.
func (p *program) luaValues(list []parameter, from reflect.Value) (values []lua.LValue, bytes int) {
	for _, item := range list {
		value := from
		if item.field != wholeValue {
			value = from.Field(item.field)
		}
		if point, isPoint := reflect.TypeAssert[geom.Vec3](value); isPoint {
			values = append(values, lua.LNumber(point.X), lua.LNumber(point.Y), lua.LNumber(point.Z))
		} else {
			values = append(values, p.luaValue(item, value, &bytes))
		}
	}
	return values, bytes
}

func (p *program) luaValue(item parameter, value reflect.Value, bytes *int) lua.LValue {
	switch {
	case value.Kind() == reflect.Pointer && value.IsNil():
		return lua.LNil
	case value.Kind() == reflect.Pointer:
		return p.luaValue(item, value.Elem(), bytes)
	case value.Kind() == reflect.Slice:
		*bytes += listBytes + value.Len()*listSlotBytes
		list := p.box.L.CreateTable(value.Len(), 0)
		for _, element := range value.Seq2() {
			list.Append(p.luaValue(item, element, bytes))
		}
		return list
	case value.Type() == idType:
		return p.handle(ecs.ID(value.Uint()))
	case value.Kind() == reflect.Bool:
		return lua.LBool(value.Bool())
	case value.Kind() == reflect.String:
		*bytes += value.Len()
		return lua.LString(value.String())
	case value.CanInt():
		return lua.LNumber(value.Int())
	case value.CanUint():
		return lua.LNumber(value.Uint())
	case item.degrees:
		return lua.LNumber(geom.Degrees(value.Float()))
	}
	return lua.LNumber(value.Float())
}
