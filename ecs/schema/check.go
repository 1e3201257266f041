package schema

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// Visitor is given each field that has a value, with its dotted key. An optional one has lost its pointer.
type Visitor func(key string, f *Field, value reflect.Value) error

// Check tests a value that was made in Go against the declaration, as a decoder tests what is typed. Zero passes
// for any number, since that is how Go leaves one out. Visit, unless nil, makes further tests of each field.
// The error begins with the key.
func (s *Struct) Check(value any, visit Visitor) error {
	return s.check("", reflect.ValueOf(value), visit)
}

func (s *Struct) check(prefix string, value reflect.Value, visit Visitor) error {
	value = s.Open(value)
	for _, f := range s.Fields {
		field := value.Field(f.Index)
		if f.Optional && field.IsNil() {
			continue
		}
		if f.Optional {
			field = field.Elem()
		}
		if err := f.check(prefix+f.Key, field, visit); err != nil {
			return err
		}
	}
	return nil
}

func (f *Field) check(key string, value reflect.Value, visit Visitor) (err error) {
	switch f.Kind {
	case Table:
		if !f.Inline {
			key += "."
		}
		return f.Struct.check(key, value, visit)
	case Tables:
		for i := 0; err == nil && i < value.Len(); i++ {
			err = f.Struct.check(key+".", value.Index(i), visit)
		}
	case Map:
		names := value.MapKeys()
		slices.SortFunc(names, func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
		for i := 0; err == nil && i < len(names); i++ {
			err = f.Element.check(key+"."+names[i].String(), value.MapIndex(names[i]), visit)
		}
	default:
	}
	if err != nil {
		return err
	}
	err = f.checkValue(value)
	if err == nil && visit != nil {
		err = visit(key, f, value)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", key, err)
	}
	return nil
}

func (f *Field) checkValue(value reflect.Value) error {
	switch f.Kind {
	case Text, Texts, Tables:
		if f.Required && value.Len() == 0 {
			return errors.New("must be set")
		}
	case Choice:
		if !value.IsZero() && !slices.Contains(f.Choices, f.Choice(value)) {
			return fmt.Errorf("must be one of %s", strings.Join(f.Choices, ", "))
		}
	case Int, Float, Vector, Span, Numbers:
		for _, n := range f.Numbers(value) {
			if inRange := n >= f.Min && n <= f.Max; !inRange && (f.Optional || !value.IsZero()) {
				return fmt.Errorf("must be from %s to %s, not %g", plain(f.Min), plain(f.Max), n)
			}
		}
	default:
	}
	return nil
}

func plain(number float64) string { return strconv.FormatFloat(number, 'f', -1, 64) }
