package tomlfile

import (
	"image/color"
	"reflect"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/schema"
)

// Resolver gives meaning to the fields that have Names. Its methods note on the table what is wrong.
type Resolver interface {
	// Name checks one text that is typed under key, and returns its full form.
	Name(t *Table, key string, f *schema.Field, typed string) string
	// Reference reads the value of a [schema.Reference] from key, which is set. It returns a value of the
	// field's type, or nil to leave the field as it is.
	Reference(t *Table, key string, f *schema.Field) any
}

// PlaceChecker is a [Resolver] that knows where the ground is.
type PlaceChecker interface{ CheckPlace(geom.Place) error }

// Decoder reads the structs that package schema describes.
type Decoder struct {
	// Resolver may be nil. Names are then kept as typed, and references are refused.
	Resolver Resolver
	// InPlay admits the keys that exist only in play, and refuses changes to those that are fixed.
	InPlay bool

	resolving bool
}

// Decode reads a table's keys into what pointer points at. A field whose key is not set keeps its value, so start
// from [schema.Default] or from what is to be overridden. Slices, maps and pointers are replaced and never written
// through, so the starting value may share them. Problems are noted on the table.
func (d Decoder) Decode(t *Table, pointer any) {
	value := reflect.ValueOf(pointer).Elem()
	s, err := schema.Of(value.Type())
	if t.Check("", err) {
		d.table(t, s, value)
	}
}

func (d Decoder) table(t *Table, s *schema.Struct, value reflect.Value) {
	typed := s.Open(value)
	for _, f := range s.Fields {
		field := typed.Field(f.Index)
		switch {
		case f.Play && !d.InPlay:
		case f.Fixed && d.InPlay && !d.resolving:
			d.refuseChange(t, f, field)
		default:
			d.field(t, f, field)
		}
	}
	if d.resolving || s.HasForm() && !t.sets(s.Keys) {
		return
	}
	if completer, ok := typed.Addr().Interface().(schema.Completer); ok {
		completer.Complete(t)
	}
	// A conversion there and back could lose the last bits of a value that has not changed.
	if s.HasForm() && (value.IsZero() || !reflect.DeepEqual(typed.Interface(), s.Open(value).Interface())) {
		s.Commit(value, typed)
	}
}

// refuseChange lets a fixed field be given the value that it has, so that what was read can be written back.
func (d Decoder) refuseChange(t *Table, f *schema.Field, field reflect.Value) {
	tried := reflect.New(field.Type()).Elem()
	tried.Set(field)
	d.field(t, f, tried)
	if !reflect.DeepEqual(tried.Interface(), field.Interface()) {
		t.Errorf(f.Key, "cannot be changed in play")
	}
}

func (d Decoder) field(t *Table, f *schema.Field, field reflect.Value) {
	given := t.Uses(f.Keys())
	if f.Required && !given && !d.resolving && field.IsZero() {
		t.Require(f.Key)
	}
	// A table is entered even when it is left out, since its own keys may be required.
	if !given && !t.report.describing && (f.Optional || f.Kind != schema.Table) {
		return
	}
	unset := f.Optional && field.IsNil()
	if !f.Optional {
		d.value(t, f.Key, f, field)
	} else {
		d.optional(t, f, field, given)
	}
	t.annotate(f, unset)
}

// optional reads a pointer. One that is not given is read only so that its keys are described.
func (d Decoder) optional(t *Table, f *schema.Field, field reflect.Value, given bool) {
	value := reflect.New(f.Type)
	if !field.IsNil() {
		value.Elem().Set(field.Elem())
	} else if f.Kind == schema.Table {
		value.Elem().Set(f.Struct.New())
	}
	if given {
		d.value(t, f.Key, f, value.Elem())
		field.Set(value)
		return
	}
	t.Quietly(func() { d.value(t, f.Key, f, value.Elem()) })
}

func (d Decoder) value(t *Table, key string, f *schema.Field, value reflect.Value) {
	switch f.Kind {
	case schema.Bool:
		value.SetBool(t.Bool(key, value.Bool() != f.Inverse) != f.Inverse)
	case schema.Choice:
		if word := t.Choice(key, f.Choice(value), f.Choices...); slices.Contains(f.Choices, word) {
			f.SetChoice(value, word)
		}
	case schema.Colour:
		colour, _ := value.Interface().(color.NRGBA)
		value.Set(reflect.ValueOf(t.Colour(key, colour)))
	case schema.Int, schema.Float, schema.Vector, schema.Span, schema.Numbers:
		if numbers := t.typedNumbers(key, f, f.Numbers(value)); numbers != nil {
			f.SetNumbers(value, numbers)
		}
		if checker, checks := d.Resolver.(PlaceChecker); checks && f.IsPlace() {
			place, _ := value.Interface().(geom.Place)
			t.Check(key, checker.CheckPlace(place))
		}
	case schema.Text:
		d.text(t, key, f, value)
	case schema.Texts:
		d.texts(t, key, f, value)
	case schema.Points:
		if points := t.Points(key); t.Has(key) {
			value.Set(reflect.ValueOf(append([]geom.Vec2{}, points...)))
		}
	case schema.Reference:
		d.reference(t, key, f, value)
	case schema.Table:
		if !f.Inline {
			t = t.Table(key)
		}
		d.table(t, f.Struct, value)
	case schema.Tables:
		d.tables(t, key, f, value)
	case schema.Map:
		d.entries(t.Table(key), f, value)
	}
}

// typedNumbers returns the numbers under key, or nil if there are none, they are wrong, or they are as they were.
func (t *Table) typedNumbers(key string, f *schema.Field, was []float64) (numbers []float64) {
	switch f.Kind {
	case schema.Int:
		numbers = []float64{float64(t.Int(key, int(was[0]), int(f.Min), int(f.Max)))}
	case schema.Float:
		numbers = []float64{t.Float(key, was[0], f.Min, f.Max)}
	case schema.Span:
		span := t.Span(key, [2]float64(was), f.Min, f.Max)
		numbers = span[:]
	default:
		t.describeNumbers(key, was...)
		numbers = t.Floats(key, f.Min, f.Max, f.Lengths()...)
		if numbers == nil && f.Kind == schema.Numbers && t.Has(key) {
			numbers = []float64{}
		}
	}
	if slices.Equal(numbers, was) {
		return nil
	}
	return numbers
}

func (d Decoder) name(t *Table, key string, f *schema.Field, typed string) string {
	if f.Names == "" || d.Resolver == nil {
		return typed
	}
	return d.Resolver.Name(t, key, f, typed)
}

func (d Decoder) text(t *Table, key string, f *schema.Field, value reflect.Value) {
	if f.Like != "" {
		value.SetString(t.String(f.Like, value.String()))
	}
	if f.Names == "" {
		value.SetString(t.String(key, value.String()))
		return
	}
	t.describe(Field{Key: key, Type: String, Default: value.String()})
	switch names := t.names(key); len(names) {
	case 0:
		if t.Has(key) && f.Required && len(t.items(key)) == 0 {
			t.Errorf(key, "must name something")
		}
	case 1:
		value.SetString(d.name(t, key, f, names[0]))
		d.resolved(t, key, value.String())
	default:
		t.Errorf(key, "must be one name, not %d", len(names))
	}
}

// names returns the texts under key. A reference with a Ref method, such as the id of an entity, gives its own.
func (t *Table) names(key string) (names []string) {
	for _, item := range t.Items(key) {
		switch item := item.(type) {
		case string:
			names = append(names, item)
		case interface{ Ref() string }:
			names = append(names, item.Ref())
		default:
			t.Errorf(key, "must be a name")
		}
	}
	return names
}

func (d Decoder) texts(t *Table, key string, f *schema.Field, value reflect.Value) {
	var texts []string
	if f.Append {
		inherited, _ := value.Interface().([]string)
		texts = slices.Clone(inherited)
	}
	if t.Describing() {
		was, _ := value.Interface().([]string)
		t.describe(Field{Key: key, Type: Strings, Default: strings.Join(was, ", ")})
	}
	read := t.names
	if f.Names == "" {
		read = t.Strings
	}
	var full []any
	for _, typed := range read(key) {
		text := d.name(t, key, f, typed)
		full = append(full, text)
		if !f.Append || !slices.Contains(texts, text) {
			texts = append(texts, text)
		}
	}
	if t.Has(key) {
		value.Set(reflect.ValueOf(texts))
		d.resolved(t, key, full)
	}
}

func (d Decoder) reference(t *Table, key string, f *schema.Field, value reflect.Value) {
	speller, spelled := value.Interface().(schema.Speller)
	if spelled && t.Describing() && value.Kind() == reflect.Struct {
		defer t.describeDefault(key, strings.NewReplacer(`"`, "", "[", "", "]", "").Replace(FormatValue(speller.Spell())))
	}
	switch _, isTable := value.Interface().(schema.Document); {
	case isTable && t.Describing() && d.Resolver != nil && !t.Has(key): // only the resolver knows its keys
		t.Quietly(func() { d.Resolver.Reference(t, key, f) })
	case !isTable && !spelled:
		t.describe(Field{Key: key, Type: String})
	}
	if !t.Has(key) && (!spelled || d.Resolver == nil) {
		return
	}
	var found any
	if d.Resolver != nil {
		found = d.Resolver.Reference(t, key, f)
	} else {
		t.Errorf(key, "a %s cannot be given here", f.Names)
	}
	if v := reflect.ValueOf(found); v.IsValid() && v.Type().AssignableTo(f.Type) {
		value.Set(v)
		d.resolved(t, key, found)
	} else if v.IsValid() {
		t.Errorf(key, "its %s is a %v, which its field of %v cannot hold", f.Names, v.Type(), f.Type)
	}
}

func (d Decoder) tables(t *Table, key string, f *schema.Field, value reflect.Value) {
	list := reflect.Zero(f.Type)
	for _, section := range t.Tables(key) {
		item := f.Struct.New()
		d.table(section, f.Struct, item)
		list = reflect.Append(list, item)
	}
	if t.Has(key) {
		value.Set(list)
	}
}

// entries reads a table whose keys are names, over the entries that the map has.
func (d Decoder) entries(t *Table, f *schema.Field, value reflect.Value) {
	if t.Describing() {
		defer d.describeEntries(t, f, reflect.ValueOf(value.Interface()))
	}
	if len(t.Keys()) == 0 {
		return
	}
	merged := reflect.MakeMap(f.Type)
	for key, item := range value.Seq2() {
		merged.SetMapIndex(key, item)
	}
	for _, key := range t.Keys() {
		item := reflect.New(f.Element.Type).Elem()
		if f.Element.Kind == schema.Table {
			item.Set(f.Element.Struct.New())
		}
		d.value(t, key, f.Element, item)
		merged.SetMapIndex(reflect.ValueOf(key), item)
	}
	value.Set(merged)
}

// describeEntries describes the entries that a map had before a table was read over it, with their values as the defaults.
func (d Decoder) describeEntries(t *Table, f *schema.Field, before reflect.Value) {
	read := t.fields
	t.fields = nil
	keys := before.MapKeys()
	slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
	for _, key := range keys {
		item := reflect.New(f.Element.Type).Elem()
		item.Set(before.MapIndex(key))
		t.Quietly(func() { d.value(t, key.String(), f.Element, item) })
	}
	for _, field := range read {
		t.describe(field)
	}
}
