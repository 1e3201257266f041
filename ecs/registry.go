package ecs

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/yohamta/donburi"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/schema"
)

// components lists those declared in Go. It is filled during package initialisation and only read afterwards.
var components []*ComponentInfo

// ComponentInfo is a component of any type, for code that serves them all: readers, writers, the editor and Lua.
type ComponentInfo struct {
	Name, Help string
	// GoType is that of a value, and Schema describes its keys. Without keys, only Go and saves know the component.
	GoType reflect.Type
	Schema *schema.Struct
	// Flat puts its keys at the top of a prefab's file, in place of a table named after it.
	Flat bool
	// Switch, if set, is the flat key that says whether a thing has the component. SwitchedOn is its default.
	Switch     string
	SwitchedOn bool
	// PlayOnly is set if files cannot give it.
	PlayOnly bool
	// Needs and Excludes, if set, are components that a prefab must have, or must lack, for its file to give this one.
	Needs, Excludes *ComponentInfo

	index  int // in components, or modComponent
	stored donburi.IComponentType
	// derive gives the original value of a component that is made from another.
	derive func(*World, ID) any
	// place adds what one of the level's objects says to the value from its prefab. Either may be nil.
	place  func(object *asset.Object, value any) any
	fields []storedField
	// onlyIfUsed leaves the component out of a save that has no row of it.
	onlyIfUsed bool
}

// modComponent is the index of a component that a mod declares. Those differ from world to world.
const modComponent = -1

// AnyComponent is a [Component] of any type, or a [ComponentInfo].
type AnyComponent interface{ Info() *ComponentInfo }

// Info returns the component without its type.
func (c *ComponentInfo) Info() *ComponentInfo { return c }

// Option is a choice made in declaring a component.
type Option func(*ComponentInfo)

// Help gives the line that the reference and the editor show for the component.
func Help(text string) Option { return func(c *ComponentInfo) { c.Help = text } }

// PlayOnly lets Lua get and set the component's keys, and keeps them out of files.
func PlayOnly() Option { return func(c *ComponentInfo) { c.PlayOnly = true } }

// Flat puts the component's keys at the top of a prefab's file, in place of a table named after it.
func Flat() Option { return func(c *ComponentInfo) { c.Flat = true } }

// Switch is [Flat], with a key that says whether a thing has the component.
func Switch(key string, on bool) Option {
	return func(c *ComponentInfo) { c.Flat, c.Switch, c.SwitchedOn = true, key, on }
}

// Needs lets only the file of a prefab that has another component give this one.
func Needs(other AnyComponent) Option { return func(c *ComponentInfo) { c.Needs = other.Info() } }

// Excludes keeps the file of a prefab that has another component from giving this one.
func Excludes(other AnyComponent) Option { return func(c *ComponentInfo) { c.Excludes = other.Info() } }

// DerivedFrom declares state that starts as a function of another component, as health starts from vitals.
// A system adds it, with [Component.Original]. A save then holds only the fields that play has changed.
func DerivedFrom[S, T any](source *Component[S], start func(*S) T) Option {
	return derivedFrom(source, func(_ *World, _ ID, from *S) T { return start(from) })
}

// derivedFrom is [DerivedFrom] for state that also goes by components that are loaded before all others.
func derivedFrom[S, T any](source *Component[S], start func(*World, ID, *S) T) Option {
	return func(c *ComponentInfo) {
		c.PlayOnly, c.derive = true, func(w *World, id ID) any {
			if from := source.Get(w, id); from != nil {
				return new(start(w, id, from))
			}
			return nil
		}
	}
}

// savedOnlyIfUsed keeps the component out of the saves, and so the hashes, of worlds that do not use it.
func savedOnlyIfUsed() Option { return func(c *ComponentInfo) { c.onlyIfUsed = true } }

// placed lets a level's object add to what its prefab gives. Change must not write through the pointer that it gets.
func placed[T any](change func(*asset.Object, *T) *T) Option {
	return func(c *ComponentInfo) {
		c.place = func(object *asset.Object, value any) any {
			typed, _ := value.(*T)
			if changed := change(object, typed); changed != nil {
				return changed
			}
			return nil
		}
	}
}

// DescribeComponent makes a component whose type is known only as the program runs, such as a mod's.
// A world has those that its catalogue lists: see [ComponentLibrary].
func DescribeComponent(name string, t reflect.Type, options ...Option) (*ComponentInfo, error) {
	described, err := schema.Of(t)
	if err == nil {
		err = checkPlain(t, map[reflect.Type]bool{})
	}
	if err != nil {
		return nil, fmt.Errorf("ecs: component %q: %w", name, err)
	}
	c := &ComponentInfo{Name: name, GoType: t, Schema: described, index: modComponent, fields: storedFields(t)}
	for _, choose := range options {
		choose(c)
	}
	return c, nil
}

// ComponentLibrary is a catalogue whose mods declare components of their own.
type ComponentLibrary interface {
	Components() []*ComponentInfo
}

// Components returns every component that is declared in Go, in order of name.
func Components() []*ComponentInfo {
	return slices.SortedFunc(slices.Values(components), func(a, b *ComponentInfo) int { return strings.Compare(a.Name, b.Name) })
}

// Components returns every component that the world's entities can have, its mods' included, in order of name.
func (w *World) Components() []*ComponentInfo {
	infos := make([]*ComponentInfo, len(w.columns))
	for i, column := range w.columns {
		infos[i] = column.info
	}
	slices.SortFunc(infos, func(a, b *ComponentInfo) int { return strings.Compare(a.Name, b.Name) })
	return infos
}

// Component returns the component with a name, or nil.
func (w *World) Component(name string) *ComponentInfo {
	if column := w.columnsByName[name]; column != nil {
		return column.info
	}
	return nil
}

// Public reports whether Lua and the reference know the component: it has keys, or a line of help.
func (c *ComponentInfo) Public() bool { return len(c.Schema.Keys) > 0 || c.Help != "" }

// InFiles reports whether a prefab or an object can give the component.
func (c *ComponentInfo) InFiles() bool { return c.Public() && !c.PlayOnly }

// New returns a pointer to a value with every default set.
func (c *ComponentInfo) New() any { return c.Schema.New().Addr().Interface() }

// Initial returns a pointer to the value with which the entity would gain the component: a copy of what its files give, or else the defaults.
func (c *ComponentInfo) Initial(w *World, id ID) any {
	value := c.New()
	if original := w.original(c, id); original != nil {
		reflect.ValueOf(value).Elem().Set(reflect.ValueOf(original).Elem())
	}
	return value
}

// Has reports whether the entity has the component.
func (c *ComponentInfo) Has(w *World, id ID) bool { return w.column(c).find(id) != nil }

// Len returns the number of entities that have the component.
func (c *ComponentInfo) Len(w *World) int { return len(w.column(c).ids) }

// IDs returns the entities that have the component, in order. Unlike a [Query], it also serves a mod's component.
func (c *ComponentInfo) IDs(w *World) []ID { return slices.Clone(w.column(c).ids) }

// Value returns a pointer to a copy of the entity's value, or nil. To change the value, pass that to SetValue.
func (c *ComponentInfo) Value(w *World, id ID) any {
	value := w.column(c).value(id)
	if !value.IsValid() {
		return nil
	}
	copied := reflect.New(c.GoType)
	copied.Elem().Set(value)
	return copied.Interface()
}

// SetValue is [Component.Set] for a pointer to a value. It reports whether the entity exists.
func (c *ComponentInfo) SetValue(w *World, id ID, pointer any) bool {
	if !w.Exists(id) {
		return false
	}
	column := w.column(c)
	column.put(id, reflect.ValueOf(pointer).Elem())
	column.notify(id)
	return true
}

// Remove takes the component from the entity, if it has it. Every entity keeps its identity and its transform.
func (c *ComponentInfo) Remove(w *World, id ID) {
	if column := w.column(c); column.find(id) != nil && !column.essential {
		column.detach(id)
		column.notify(id)
	}
}

// Markdown returns the component's section of a reference page.
func (c *ComponentInfo) Markdown() string {
	where := "" // a table of its name, as the page says of all
	switch {
	case c.PlayOnly:
		where = "It exists only in play."
	case c.Switch != "":
		where = fmt.Sprintf("In a file its keys stand at the top, and `%s` (default %t) says whether the thing has it.", c.Switch, c.SwitchedOn)
	case c.Flat:
		where = "In a file its keys stand at the top."
	}
	return strings.TrimSpace(fmt.Sprintf("### %s\n\n%s\n\n%s", c.Name, strings.TrimSpace(c.Help+" "+where), c.Schema.Markdown())) + "\n"
}
