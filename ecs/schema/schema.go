// Package schema describes a plain struct from its tags, so that one declaration serves TOML, the editor's
// forms, Lua and the reference pages.
//
//	type Lamp struct {
//		Range float64 `key:"range" unit:"metres" default:"8" range:"0,100" help:"How far it shines."`
//		Cone  float64 `key:"cone" unit:"degrees" range:"0,180" help:"Its width. Zero shines all round."`
//	}
//
// Only fields with a key are described. The tags are:
//
//	key      the key, then any of these options, after commas:
//	           required  it must be given, unless the field already has a value
//	           inline    the keys of a struct stand among its owner's (leave the key empty)
//	           inverse   the key holds the opposite of a boolean, or 1 less a number
//	           append    a list adds to what the field has, in place of replacing it
//	           fixed     it cannot be changed in play
//	           play      it exists only in play, and files cannot give it
//	help     one line
//	unit     of the number as typed; one that begins with "degrees" is kept in radians
//	default  as typed, with commas between the members of a list
//	range    the least and greatest number, as typed
//	choices  the words for a string, a bool or an integer's values 0, 1 and so on; word=N gives another value
//	names    what a text refers to, such as "sound" or "thing"; whoever decodes it checks that
//	like     a second key, whose text is taken as it is when the first is not given
//
// A pointer is optional, a struct is a table, a slice of structs is a list of tables, and a map with
// string keys is a table whose keys are names. An embedded struct is inline. A type that is typed
// otherwise than it is kept has a [Form].
package schema

import (
	"fmt"
	"image/color"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// Limit bounds a number that states no range.
	Limit = 1_000_000_000
	// Reach bounds the coordinates of a vector that states no range, in metres.
	Reach = 100_000
	// maxDegrees bounds an angle that states no range.
	maxDegrees = 36_000
)

// Kind is the sort of value that a key takes.
type Kind uint8

// The kinds, each with the Go type that gives it.
const (
	Bool      Kind = iota // bool
	Int                   // any integer
	Float                 // float64 or float32
	Text                  // string
	Choice                // a string, bool or integer with choices
	Colour                // color.NRGBA
	Vector                // geom.Vec2, geom.Vec3 or geom.Place
	Span                  // [2]float64, typed as [from, to] or as one number for both
	Numbers               // []float64
	Texts                 // []string
	Points                // []geom.Vec2
	Reference             // any other type with names, such as a model or an entity
	Table                 // a struct, or a type with a Form
	Tables                // a slice of those
	Map                   // map[string]T
)

// Field is one key.
type Field struct {
	Key, Help, Unit, Default, Names, Like string
	Kind                                  Kind
	// Min and Max bound each number, as typed.
	Min, Max float64
	// Choices are the words of a [Choice], and Values the integer of each.
	Choices []string
	Values  []int64
	// The options of the key tag. Optional is set for a pointer.
	Required, Inline, Inverse, Append, Fixed, Play, Optional bool
	// Index is the field's place in its struct, and Type its type, less the pointer of an optional one.
	Index int
	Type  reflect.Type
	// Struct describes a [Table] or each of [Tables], and Element each value of a [Map].
	Struct  *Struct
	Element *Field
}

// Struct is the description of a type that is typed as a table.
type Struct struct {
	Type   reflect.Type
	Fields []*Field
	// Keys lists every key, those of inline fields included.
	Keys []string
	form *form
}

// Keys is the table that a value was read from.
type Keys interface {
	Has(key string) bool
	Uses(keys []string) bool
	Errorf(key, format string, args ...any)
}

// Completer is a struct with rules that span its keys. Complete runs after they have been read.
type Completer interface{ Complete(given Keys) }

// Speller is a [Reference] with a notation of its own, such as a test. Spell returns the value of an [Entry].
// Whoever resolves it reads its key, set or not, and so tells an editor what the key takes.
type Speller interface{ Spell() any }

// Defaulter is a struct with defaults that tags cannot state. SetDefaults runs after the tags' are set.
type Defaulter interface{ SetDefaults() }

var described sync.Map // *Struct by reflect.Type

// For returns the description of T. It panics on a faulty tag, which is a mistake in the program.
func For[T any]() *Struct {
	s, err := Of(reflect.TypeFor[T]())
	if err != nil {
		panic(err)
	}
	return s
}

// Of returns the description of a type. One that is no struct and has no form has no fields.
func Of(t reflect.Type) (*Struct, error) { return describe(t, nil) }

func describe(t reflect.Type, within []reflect.Type) (*Struct, error) {
	if known, ok := described.Load(t); ok {
		s, _ := known.(*Struct)
		return s, nil
	}
	if slices.Contains(within, t) {
		return nil, fmt.Errorf("%v holds itself", t)
	}
	s, typed := &Struct{Type: t, form: formOf(t)}, t
	if s.form != nil {
		typed = s.form.typed
	}
	for i := 0; typed.Kind() == reflect.Struct && i < typed.NumField(); i++ {
		declared := typed.Field(i)
		if !keyed(declared) {
			continue
		}
		f, err := describeField(declared, append(within, t))
		if err != nil {
			return nil, fmt.Errorf("schema: %v.%s: %w", t, declared.Name, err)
		}
		s.Fields, s.Keys = append(s.Fields, f), append(s.Keys, f.Keys()...)
	}
	if sorted := slices.Sorted(slices.Values(s.Keys)); len(slices.Compact(sorted)) != len(s.Keys) {
		return nil, fmt.Errorf("schema: %v uses a key twice", t)
	}
	described.Store(t, s)
	return s, nil
}

// keyed reports whether a field has a key, or is an embedded struct in which one has.
func keyed(field reflect.StructField) bool {
	if _, tagged := field.Tag.Lookup("key"); tagged {
		return true
	}
	return field.Anonymous && field.IsExported() && field.Type.Kind() == reflect.Struct && slices.ContainsFunc(slices.Collect(field.Type.Fields()), keyed)
}

// Keys returns the keys that the field takes in its owner's table.
func (f *Field) Keys() []string {
	switch {
	case f.Inline:
		return f.Struct.Keys
	case f.Like != "":
		return []string{f.Key, f.Like}
	}
	return []string{f.Key}
}

func describeField(declared reflect.StructField, within []reflect.Type) (*Field, error) {
	tag := declared.Tag
	key, rest, _ := strings.Cut(tag.Get("key"), ",")
	f := &Field{
		Key: key, Help: tag.Get("help"), Unit: tag.Get("unit"), Default: tag.Get("default"), Names: tag.Get("names"), Like: tag.Get("like"),
		Index: declared.Index[0], Type: declared.Type, Inline: declared.Anonymous && key == "",
	}
	options := map[string]*bool{"required": &f.Required, "inline": &f.Inline, "inverse": &f.Inverse, "append": &f.Append, "fixed": &f.Fixed, "play": &f.Play}
	for _, option := range list(rest) {
		if options[option] == nil {
			return nil, fmt.Errorf("unknown option %q", option)
		}
		*options[option] = true
	}
	if !declared.IsExported() || f.Key == "" && !f.Inline {
		return nil, fmt.Errorf("a field with the tag %q must be exported and have a key", tag)
	}
	if f.Type.Kind() == reflect.Pointer && (f.Names == "" || f.Type.Elem().Kind() == reflect.String) {
		f.Optional, f.Type = true, f.Type.Elem()
	}
	for _, step := range []func() error{
		func() error { return f.readChoices(tag.Get("choices")) },
		func() error { return f.classify(within) },
		func() error { return f.readRange(tag.Get("range")) },
		func() error { return f.setDefault(reflect.New(declared.Type).Elem()) },
	} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return f, nil
}

// list splits the text of a tag at its commas.
func list(text string) (items []string) {
	for item := range strings.SplitSeq(text, ",") {
		item = strings.TrimSpace(item)
		if item != "" {
			items = append(items, item)
		}
	}
	return items
}

func (f *Field) readChoices(text string) error {
	for i, choice := range list(text) {
		word, number, numbered := strings.Cut(choice, "=")
		value, err := strconv.ParseInt(number, 10, 64)
		if !numbered {
			value = int64(i)
		} else if err != nil {
			return fmt.Errorf("choices: %w", err)
		}
		f.Choices, f.Values = append(f.Choices, word), append(f.Values, value)
	}
	return nil
}

var kindsByType = map[reflect.Type]Kind{
	reflect.TypeFor[color.NRGBA](): Colour, reflect.TypeFor[geom.Vec2](): Vector, reflect.TypeFor[geom.Vec3](): Vector,
	reflect.TypeFor[[2]float64](): Span, reflect.TypeFor[[]float64](): Numbers, reflect.TypeFor[[]string](): Texts,
	reflect.TypeFor[[]geom.Vec2](): Points, reflect.TypeFor[geom.Place](): Vector,
}

func (f *Field) classify(within []reflect.Type) (err error) {
	t, zero := f.Type, reflect.Zero(f.Type)
	isTable := func(t reflect.Type) bool { return t.Kind() == reflect.Struct || formOf(t) != nil }
	kind, known := kindsByType[t]
	switch {
	case f.Choices != nil && (t.Kind() == reflect.String || t.Kind() == reflect.Bool || zero.CanInt() || zero.CanUint()):
		f.Kind = Choice
	case known:
		f.Kind = kind
	case t.Kind() == reflect.String:
		f.Kind = Text
	case t.Kind() == reflect.Map && t.Key() == reflect.TypeFor[string]():
		f.Kind, f.Element = Map, &Field{Type: t.Elem(), Names: f.Names, Unit: f.Unit}
		err = f.Element.classify(within)
	case f.Names != "":
		f.Kind = Reference
	case isTable(t):
		f.Kind = Table
		f.Struct, err = describe(t, within)
	case t.Kind() == reflect.Slice && isTable(t.Elem()):
		f.Kind = Tables
		f.Struct, err = describe(t.Elem(), within)
	case t.Kind() == reflect.Bool:
		f.Kind = Bool
	case zero.CanInt() || zero.CanUint():
		f.Kind = Int
	case zero.CanFloat():
		f.Kind = Float
	default:
		return fmt.Errorf("a %v cannot be typed", t)
	}
	if err == nil && f.Inline && f.Kind != Table {
		return fmt.Errorf("a %v cannot be inline", t)
	}
	return err
}

func (f *Field) readRange(text string) error {
	bound := float64(Limit)
	if f.InRadians() {
		bound = maxDegrees
	} else if f.Kind == Vector || f.Kind == Points {
		bound = Reach
	}
	f.Min, f.Max = -bound, bound
	if text != "" {
		ends, err := parseNumbers(text)
		if err != nil || len(ends) != 2 || ends[0] > ends[1] {
			return fmt.Errorf("the range %q is not two numbers, the lesser first", text)
		}
		f.Min, f.Max = ends[0], ends[1]
	}
	if f.Kind == Int { // keep within what the type holds
		size := float64(uint64(1) << min(f.Type.Bits(), 53))
		if reflect.Zero(f.Type).CanUint() {
			f.Min, f.Max = max(f.Min, 0), min(f.Max, size-1)
		} else {
			f.Min, f.Max = max(f.Min, -size/2), min(f.Max, size/2-1)
		}
	}
	if f.Element != nil {
		return f.Element.readRange(text)
	}
	return nil
}

func parseNumbers(text string) (numbers []float64, err error) {
	for _, item := range list(text) {
		number, err := strconv.ParseFloat(item, 64)
		if err != nil {
			return nil, err
		}
		numbers = append(numbers, number)
	}
	return numbers, nil
}
