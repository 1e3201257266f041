package schema

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// Union is a tagged union: a set of structs, of which a table chooses one by the word under Key.
// Fill it during package initialisation. Afterwards any number of goroutines may read it.
type Union struct {
	Key      string
	variants []*Variant
	byType   map[reflect.Type][]*Variant
}

// Variant is one member of a [Union].
type Variant struct {
	Name, Help string
	// Example holds keys for the reference to show, as they stand in an inline table of TOML.
	Example string
	*Struct
	preset reflect.Value
}

// WithExample sets the variant's example, such as `target = "crate", seconds = 2`, and returns the variant.
func (v *Variant) WithExample(keys string) *Variant {
	v.Example = keys
	return v
}

// Add declares a variant of the type of preset, which is a struct. Variants may share a type if their
// presets differ: the fields that are set in a preset have no key, and are implied by its name.
// Add panics on a name that is taken or a faulty tag, which are mistakes in the program.
func (u *Union) Add(name, help string, preset any) *Variant {
	v := &Variant{Name: name, Help: help, preset: reflect.ValueOf(preset)}
	if v.preset.Kind() != reflect.Struct {
		panic(fmt.Sprintf("the %s %q must be a struct, not %T", u.Key, name, preset))
	}
	var err error
	v.Struct, err = Of(v.preset.Type())
	switch {
	case err != nil:
		panic(err)
	case u.Named(name) != nil:
		panic(fmt.Sprintf("the %s %q is declared twice", u.Key, name))
	case slices.Contains(v.Keys, u.Key):
		panic(fmt.Sprintf("the %s %q cannot have a key named %[1]q", u.Key, name))
	case slices.ContainsFunc(u.byType[v.Type], func(other *Variant) bool { return reflect.DeepEqual(other.preset.Interface(), preset) }):
		panic(fmt.Sprintf("the %s %q needs a type of its own: %T is taken", u.Key, name, preset))
	}
	if u.byType == nil {
		u.byType = map[reflect.Type][]*Variant{}
	}
	u.variants, u.byType[v.Type] = append(u.variants, v), append(u.byType[v.Type], v)
	return v
}

// Names returns the members' names in alphabetical order.
func (u *Union) Names() (names []string) {
	for _, v := range u.variants {
		names = append(names, v.Name)
	}
	slices.Sort(names)
	return names
}

// Named returns the member with a name, or nil.
func (u *Union) Named(name string) *Variant {
	if i := slices.IndexFunc(u.variants, func(v *Variant) bool { return v.Name == name }); i >= 0 {
		return u.variants[i]
	}
	return nil
}

// Of returns the member that a value is, or nil.
func (u *Union) Of(value any) *Variant {
	candidates := u.byType[reflect.TypeOf(value)]
	for _, v := range candidates {
		if len(candidates) == 1 || v.implies(reflect.ValueOf(value), candidates) {
			return v
		}
	}
	return nil
}

// implies reports whether a value agrees with the preset in each field that any of the siblings presets.
func (v *Variant) implies(value reflect.Value, siblings []*Variant) bool {
	for i := range value.NumField() {
		preset := slices.ContainsFunc(siblings, func(s *Variant) bool { return !s.preset.Field(i).IsZero() })
		if preset && !value.Field(i).Equal(v.preset.Field(i)) {
			return false
		}
	}
	return true
}

// New returns a settable value of the variant, with every default set.
func (v *Variant) New() reflect.Value {
	value := v.Struct.New()
	for i := range value.NumField() {
		if field := v.preset.Field(i); !field.IsZero() {
			value.Field(i).Set(field)
		}
	}
	return value
}

// Markdown returns a section of a reference page for each member, in alphabetical order, under headings of the given depth.
// Members that share their keys share a section. An example is shown as a list under the key listKey;
// with no listKey, there are none.
func (u *Union) Markdown(depth int, listKey string) string {
	var page strings.Builder
	for _, v := range slices.SortedFunc(slices.Values(u.variants), func(a, b *Variant) int { return strings.Compare(a.Name, b.Name) }) {
		siblings := u.byType[v.Type]
		if siblings[0] != v {
			continue
		}
		var names, help, examples []string
		for _, sibling := range siblings {
			names, help = append(names, "`"+sibling.Name+"`"), append(help, "`"+sibling.Name+"`: "+sibling.Help)
			if sibling.Example != "" || len(sibling.Fields) == 0 {
				examples = append(examples, "{ "+strings.TrimSuffix(fmt.Sprintf("%s = %q, %s", u.Key, sibling.Name, sibling.Example), ", ")+" }")
			}
		}
		if len(siblings) == 1 {
			help = []string{v.Help}
		}
		fmt.Fprintf(&page, "\n%s %s\n\n%s\n", strings.Repeat("#", depth), strings.Join(names, ", "), strings.Join(help, "\\\n"))
		if listKey != "" && len(examples) > 0 {
			fmt.Fprintf(&page, "\n```toml\n%s = [%s]\n```\n", listKey, strings.Join(examples, ", "))
		}
		if keys := v.Markdown(); keys != "" {
			page.WriteString("\n" + keys)
		}
	}
	return page.String()
}

// EncodeVariant returns the union's key, then those of the value's keys that are not at their defaults.
func (e Encoder) EncodeVariant(u *Union, value any) (Document, error) {
	v := u.Of(value)
	if v == nil {
		return nil, fmt.Errorf("%T has not been declared as a kind of %q", value, u.Key)
	}
	return append(Document{{u.Key, v.Name}}, e.table(v.Struct, reflect.ValueOf(value), v.New())...), nil
}
