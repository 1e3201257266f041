package schema

import (
	"fmt"
	"image/color"
	"reflect"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/ecs/geom"
)

// Document is a table as it is typed, in order. It is what TOML and Lua have in common.
type Document []Entry

// Entry is one key of a [Document].
//
// Value is a bool, a float64, a string, a Document, a []Document, or a []any that lists such values.
// Any other value is a reference that is passed on as it is, such as the id of an entity.
type Entry struct {
	Key   string
	Value any
}

// Get returns the value of a key, or nil.
func (d Document) Get(key string) any {
	if i := slices.IndexFunc(d, func(e Entry) bool { return e.Key == key }); i >= 0 {
		return d[i].Value
	}
	return nil
}

// Spell lets a field hold keys that are decoded later.
func (d Document) Spell() any { return d }

// Encoder turns described values into documents. The zero value gives every key as it is.
type Encoder struct {
	// Name, if set, gives what to type for a value of a field that has Names, or nil to leave it out.
	// It is called for each text of a list. It is never called with a zero value.
	Name func(f *Field, value any) any
	// ForFile leaves out the keys that exist only in play, and keeps numbers within their ranges.
	ForFile bool
}

// Encode returns the keys of a struct, or of a pointer to one. With a base of the same type, such as its
// [Default], it leaves out those that decoding over the base would give anyway.
func (e Encoder) Encode(value, base any) Document {
	v, b := reflect.Indirect(reflect.ValueOf(value)), reflect.Indirect(reflect.ValueOf(base))
	s, err := Of(v.Type())
	if err != nil {
		panic(err)
	}
	return e.table(s, v, b)
}

// table encodes a value. The base is invalid if there is none.
func (e Encoder) table(s *Struct, value, base reflect.Value) Document {
	document := Document{}
	value = s.Open(value)
	if base.IsValid() {
		base = s.Open(base)
	}
	for _, f := range s.Fields {
		var was reflect.Value
		if base.IsValid() {
			was = base.Field(f.Index)
		}
		if !f.Play || !e.ForFile {
			document = append(document, e.field(f, value.Field(f.Index), was)...)
		}
	}
	return document
}

func (e Encoder) field(f *Field, value, base reflect.Value) Document {
	sparse := base.IsValid()
	// An inline struct is looked into even if it has not changed, as it may hold a required key.
	if sparse && (!f.Inline || f.Optional) && (!f.Required || value.IsZero() && f.Lengths() == nil) && reflect.DeepEqual(value.Interface(), base.Interface()) {
		return nil
	}
	if f.Optional {
		if value.IsNil() {
			return nil
		}
		value, base = value.Elem(), reflect.Value{}
		if sparse && f.Kind == Table && !f.Inline {
			base = f.Struct.New()
		}
	}
	key, typed := f.Key, e.value(f, value, base)
	if inner, isTable := typed.(Document); f.Inline || isTable && len(inner) == 0 && sparse && !f.Optional {
		return inner
	}
	if text, isText := typed.(string); isText && f.Like != "" && text != "" && !strings.Contains(text, ":") {
		key = f.Like
	}
	if f.Like != "" && sparse && value.IsZero() {
		key, typed = f.Like, "" // it clears the name that the base has
	}
	if typed == nil {
		return nil
	}
	return Document{{key, typed}}
}

func (e Encoder) value(f *Field, value, base reflect.Value) any {
	switch f.Kind {
	case Bool:
		return value.Bool() != f.Inverse
	case Choice:
		if word := f.Choice(value); word != "" {
			return word
		}
		return nil
	case Colour:
		c, _ := value.Interface().(color.NRGBA)
		return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
	case Int, Float, Vector, Span, Numbers:
		return e.numbers(f, value)
	case Text, Reference:
		return e.name(f, value)
	case Table:
		return e.table(f.Struct, value, base)
	case Tables:
		if base.IsValid() {
			base = f.Struct.New()
		}
		tables := []Document{}
		for _, item := range value.Seq2() {
			tables = append(tables, e.table(f.Struct, item, base))
		}
		return tables
	case Map:
		return e.entries(f, value, base)
	default:
		return e.list(f, value, base)
	}
}

func (e Encoder) numbers(f *Field, value reflect.Value) any {
	if value.IsZero() && (f.Min > 0 || f.Max < 0) {
		return nil // zero stands for a key that was left out
	}
	typed := []any{}
	for _, number := range f.Numbers(value) {
		if e.ForFile {
			number = geom.Clamp(number, f.Min, f.Max)
		}
		typed = append(typed, number)
	}
	if f.Kind == Int || f.Kind == Float || f.Kind == Span && e.ForFile && typed[0] == typed[1] {
		return typed[0]
	}
	return typed
}

func (e Encoder) name(f *Field, value reflect.Value) any {
	if speller, spells := value.Interface().(Speller); spells {
		return speller.Spell()
	}
	switch {
	case f.Names != "" && value.IsZero():
		return nil
	case f.Names != "" && e.Name != nil:
		return e.Name(f, value.Interface())
	case f.Kind == Text || f.Kind == Texts:
		return value.String()
	}
	return value.Interface()
}

// list encodes Texts or Points.
func (e Encoder) list(f *Field, value, base reflect.Value) any {
	typed := []any{}
	var inherited []string
	if f.Append && base.IsValid() {
		inherited, _ = base.Interface().([]string)
	}
	for _, item := range value.Seq2() {
		if point, isPoint := item.Interface().(geom.Vec2); isPoint {
			typed = append(typed, []any{point.X, point.Y})
		} else if !slices.Contains(inherited, item.String()) {
			if name := e.name(f, item); name != nil {
				typed = append(typed, name)
			}
		}
	}
	if len(typed) == 0 && (base.IsValid() && (f.Append || base.Len() == 0) || !base.IsValid() && e.ForFile && f.Kind == Points) {
		return nil
	}
	return typed
}

func (e Encoder) entries(f *Field, value, base reflect.Value) Document {
	entries := Document{}
	for key, item := range value.Seq2() {
		if base.IsValid() && base.MapIndex(key).IsValid() && reflect.DeepEqual(base.MapIndex(key).Interface(), item.Interface()) {
			continue
		}
		var was reflect.Value
		if base.IsValid() && f.Element.Kind == Texts && !base.MapIndex(key).IsValid() {
			was = reflect.Zero(f.Element.Type) // so that a list whose names are all left out is too
		}
		if typed := e.value(f.Element, item, was); typed != nil {
			entries = append(entries, Entry{key.String(), typed})
		}
	}
	slices.SortFunc(entries, func(a, b Entry) int { return strings.Compare(a.Key, b.Key) })
	return entries
}
