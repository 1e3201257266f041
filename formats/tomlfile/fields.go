package tomlfile

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/cycad-engine/cycad/ecs/schema"
)

// FieldType is the sort of value that a reader wanted of a key.
type FieldType uint8

// The types. A key that was only tested for is [Untyped].
const (
	Untyped FieldType = iota
	Number
	Numbers
	PointList
	Boolean
	String
	Strings
	OneOf
	Colour
	Section
	Sections
)

// Field is a key that a reader asked for.
type Field struct {
	Key  string
	Type FieldType
	// Default is what the reader used, or would have, without the key, as it would be typed but for
	// any quotes. It is empty if the reader gave none.
	Default string
	// Choices are those of a [OneOf].
	Choices []string
	// Tables are those of a [Section] or of [Sections].
	Tables []*Table
	// Declared is the declaration of a key that a [Decoder] read, with its help, unit and range. Otherwise it is nil.
	Declared *schema.Field
	// Names says what a text refers to, as the tag does, and Words lists what may stand in place of such a name.
	Names string
	Words []string
	// Switchable marks a [Section] that also takes true or false, as a component's does. Default is then one of those.
	Switchable bool
	// Help says what a key that is not Declared is for.
	Help string
}

// Describe makes all the document's tables keep what readers ask of them from now on, for [Table.Fields].
// An editor thus builds its forms from the reader itself, and the two cannot drift apart.
func (t *Table) Describe() { t.report.describing = true }

// Fields returns the keys that were asked for since [Table.Describe], in that order.
func (t *Table) Fields() []Field { return t.fields }

// Describing reports whether [Table.Describe] has been called.
func (t *Table) Describing() bool { return t.report.describing }

// Quietly runs a reader that is wanted only for the keys that it describes, and drops its problems.
func (t *Table) Quietly(read func()) {
	t.report.quiet++
	defer func() { t.report.quiet-- }()
	read()
}

// DescribeNames gives [Field.Names] and [Field.Words] to a key that has been asked for without a [Decoder].
func (t *Table) DescribeNames(key, names string, words ...string) {
	for i := range t.fields {
		if f := &t.fields[i]; f.Key == key {
			f.Names, f.Words = names, words
		}
	}
}

// DescribeSwitch marks a table that has been asked for as [Field.Switchable].
func (t *Table) DescribeSwitch(key, help string, on bool) {
	for i := range t.fields {
		if f := &t.fields[i]; f.Key == key {
			f.Switchable, f.Help, f.Default = true, help, strconv.FormatBool(on)
		}
	}
}

// annotate adds its declaration to a key that has been described. Unset is for an optional field that had no value.
func (t *Table) annotate(declared *schema.Field, unset bool) {
	for i := range t.fields {
		if f := &t.fields[i]; f.Key == declared.Key {
			f.Declared, f.Names = declared, cmp.Or(f.Names, declared.Names)
			if unset {
				f.Default = declared.Default
			}
		}
	}
}

// describe notes a key. The first request that has a type stands, unless a later one gives choices.
func (t *Table) describe(f Field) {
	if !t.report.describing {
		return
	}
	switch i := slices.IndexFunc(t.fields, func(known Field) bool { return known.Key == f.Key }); {
	case i < 0:
		t.fields = append(t.fields, f)
	case t.fields[i].Type == Untyped, f.Type == OneOf, t.fields[i].Type == Section && f.Type == Section:
		f.Names, f.Words = t.fields[i].Names, t.fields[i].Words
		t.fields[i] = f
	}
}

func (t *Table) describeNumbers(key string, fallback ...float64) {
	const decimals, unbounded = 1e3, 1e15
	if !t.report.describing {
		return
	}
	f := Field{Key: key, Type: Numbers}
	if len(fallback) == 1 {
		f.Type = Number
	}
	for i, n := range fallback {
		if i > 0 {
			f.Default += ", "
		}
		f.Default += strconv.FormatFloat(math.Round(n*decimals)/decimals, 'f', -1, 64)
		if !(math.Abs(n) < unbounded) {
			f.Default = ""
			break
		}
	}
	t.describe(f)
}

// Named reports whether the table's keys are names of the writer's choosing, so that any may be added.
func (t *Table) Named() bool { return t.listed }

// DescribeAs notes a key that is read by way of another table.
func (t *Table) DescribeAs(f Field) { t.describe(f) }

// describeDefault gives one to a key that has been described.
func (t *Table) describeDefault(key, typed string) {
	if i := slices.IndexFunc(t.fields, func(f Field) bool { return f.Key == key }); i >= 0 {
		t.fields[i].Default = typed
	}
}
