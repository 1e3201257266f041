package schema

import (
	"encoding/hex"
	"fmt"
	"image/color"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/cycad-engine/cycad/ecs/geom"
)

// Default returns a T with every default set.
func Default[T any]() T {
	var value T
	reflect.ValueOf(&value).Elem().Set(For[T]().New())
	return value
}

// New returns a settable value of the type, with every default set.
func (s *Struct) New() reflect.Value {
	typed := reflect.New(s.Type).Elem()
	if s.form != nil {
		typed = reflect.New(s.form.typed).Elem()
	}
	for _, f := range s.Fields {
		_ = f.setDefault(typed.Field(f.Index)) // describing the field has tried it
	}
	if defaulter, ok := typed.Addr().Interface().(Defaulter); ok {
		defaulter.SetDefaults()
	}
	if s.form == nil {
		return typed
	}
	value := reflect.New(s.Type).Elem()
	s.Commit(value, typed)
	return value
}

func (f *Field) setDefault(field reflect.Value) error {
	if f.Kind == Table && !f.Optional {
		field.Set(f.Struct.New())
	}
	if f.Default == "" || f.Optional { // an optional field's default is only for the reader to know
		return nil
	}
	switch f.Kind {
	case Bool:
		on, err := strconv.ParseBool(f.Default)
		field.SetBool(on != f.Inverse)
		return err
	case Text:
		field.SetString(f.Default)
	case Texts:
		field.Set(reflect.ValueOf(list(f.Default)))
	case Choice:
		if !slices.Contains(f.Choices, f.Default) {
			return fmt.Errorf("the default %q is not among the choices", f.Default)
		}
		f.SetChoice(field, f.Default)
	case Colour:
		rgb, err := hex.DecodeString(strings.TrimPrefix(f.Default, "#"))
		if err != nil || len(rgb) != 3 {
			return fmt.Errorf("the default %q is not a colour", f.Default)
		}
		field.Set(reflect.ValueOf(color.NRGBA{R: rgb[0], G: rgb[1], B: rgb[2], A: 255}))
	case Int, Float, Vector, Span, Numbers:
		numbers, err := parseNumbers(f.Default)
		if lengths := f.Lengths(); err != nil || lengths != nil && !slices.Contains(lengths, len(numbers)) {
			return fmt.Errorf("the default %q does not suit a %v", f.Default, f.Type)
		}
		f.SetNumbers(field, numbers)
	default:
		return fmt.Errorf("a %v can have no default tag", f.Type)
	}
	return nil
}

// InRadians reports whether the field is typed in degrees and kept in radians.
func (f *Field) InRadians() bool { return strings.HasPrefix(f.Unit, "degrees") }

// IsPlace reports whether the field is a [geom.Place].
func (f *Field) IsPlace() bool { return f.Type == reflect.TypeFor[geom.Place]() }

// Lengths returns how many numbers a numeric field may be given, or nil for any count.
func (f *Field) Lengths() []int {
	switch f.Kind {
	case Int, Float:
		return []int{1}
	case Vector:
		if f.IsPlace() {
			return []int{2, 3}
		}
		return []int{f.Type.NumField()}
	case Span:
		return []int{1, 2}
	default:
		return nil
	}
}

// Numbers returns the value of an [Int], [Float], [Vector], [Span] or [Numbers] as it is typed.
func (f *Field) Numbers(value reflect.Value) (numbers []float64) {
	switch {
	case value.CanInt():
		numbers = []float64{float64(value.Int())}
	case value.CanUint():
		numbers = []float64{float64(value.Uint())}
	case value.CanFloat() && f.Inverse:
		numbers = []float64{1 - value.Float()}
	case value.CanFloat():
		numbers = []float64{value.Float()}
	case f.IsPlace():
		place, _ := value.Interface().(geom.Place)
		numbers = []float64{place.X, place.Y}
		if !place.OnGround {
			numbers = append(numbers, place.Z)
		}
	case f.Kind == Vector:
		for _, coordinate := range value.Fields() {
			numbers = append(numbers, coordinate.Float())
		}
	default:
		for _, number := range value.Seq2() {
			numbers = append(numbers, number.Float())
		}
	}
	for i := 0; f.InRadians() && i < len(numbers); i++ {
		numbers[i] = degrees(numbers[i])
	}
	return numbers
}

// degrees returns the shortest number of degrees that gives back the same radians, so that 30 stays 30.
func degrees(radians float64) float64 {
	const figures = 12
	exact := geom.Degrees(radians)
	short, err := strconv.ParseFloat(strconv.FormatFloat(exact, 'g', figures, 64), 64)
	if err == nil && geom.Radians(short) == radians {
		return short
	}
	return exact
}

// SetNumbers is the inverse of [Field.Numbers]. The count must be one of [Field.Lengths].
func (f *Field) SetNumbers(value reflect.Value, typed []float64) {
	numbers := slices.Clone(typed)
	for i := 0; f.InRadians() && i < len(numbers); i++ {
		numbers[i] = geom.Radians(numbers[i])
	}
	switch {
	case value.CanInt():
		value.SetInt(int64(numbers[0]))
	case value.CanUint():
		value.SetUint(uint64(numbers[0]))
	case value.CanFloat() && f.Inverse:
		value.SetFloat(1 - numbers[0])
	case value.CanFloat():
		value.SetFloat(numbers[0])
	case f.IsPlace() && len(numbers) == 2:
		value.Set(reflect.ValueOf(geom.OnGround(numbers[0], numbers[1])))
	case f.IsPlace():
		value.Set(reflect.ValueOf(geom.V3(numbers[0], numbers[1], numbers[2]).Place()))
	case f.Kind == Vector:
		for i, coordinate := range numbers {
			value.Field(i).SetFloat(coordinate)
		}
	case f.Kind == Span:
		value.Set(reflect.ValueOf([2]float64{numbers[0], numbers[len(numbers)-1]}))
	default:
		value.Set(reflect.ValueOf(numbers))
	}
}

// Choice returns the word for the value of a [Choice], or nothing if it has none.
func (f *Field) Choice(value reflect.Value) string {
	var number int64
	switch {
	case value.Kind() == reflect.String:
		return value.String()
	case value.CanInt():
		number = value.Int()
	case value.CanUint():
		number = int64(value.Uint())
	case value.Bool():
		number = 1
	}
	if i := slices.Index(f.Values, number); i >= 0 {
		return f.Choices[i]
	}
	return ""
}

// SetChoice sets a [Choice] to one of its words.
func (f *Field) SetChoice(value reflect.Value, word string) {
	switch number := f.Values[slices.Index(f.Choices, word)]; {
	case value.Kind() == reflect.String:
		value.SetString(word)
	case value.CanInt():
		value.SetInt(number)
	case value.CanUint():
		value.SetUint(uint64(number))
	default:
		value.SetBool(number != 0)
	}
}
