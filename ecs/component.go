package ecs

import (
	"fmt"
	"iter"
	"reflect"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/cycad-engine/cycad/ecs/asset"
)

// Component is a kind of data that an entity can have. It is saved and hashed with the world. Those of its fields
// that have keys, as package schema describes, can also be typed in files, shown in the editor and used from Lua.
type Component[T any] struct {
	*ComponentInfo
	kind *donburi.ComponentType[T]
}

// NewComponent declares a component. Call it only to initialise a package-level variable.
// The name identifies it in saves, files and Lua, and T must be plain data as [Register] describes.
func NewComponent[T any](name string, options ...Option) *Component[T] {
	info, err := DescribeComponent(name, reflect.TypeFor[T](), options...)
	if err != nil {
		panic(err)
	}
	if slices.ContainsFunc(components, func(other *ComponentInfo) bool { return other.Name == name }) {
		panic(fmt.Sprintf("ecs: the component %q is declared twice", name))
	}
	c := &Component[T]{info, donburi.NewComponentType[T]().SetName(name)}
	info.index, info.stored = len(components), c.kind
	components = append(components, info)
	return c
}

// Type returns the component as donburi knows it, for queries on [World.Donburi].
func (c *Component[T]) Type() *donburi.ComponentType[T] { return c.kind }

// Get returns the entity's value, or nil. The pointer holds until the component is removed or a save is loaded.
func (c *Component[T]) Get(w *World, id ID) *T {
	column := w.columns[c.index]
	kept := column.find(id)
	if column.accessed.on && kept != nil {
		column.noteAccess(id)
	}
	return (*T)(kept)
}

// Read returns a copy of the entity's value, and whether it has one. Unlike Get, it gives no system cause to look for a write.
func (c *Component[T]) Read(w *World, id ID) (value T, has bool) {
	if kept := (*T)(w.columns[c.index].find(id)); kept != nil {
		return *kept, true
	}
	return value, false
}

// Set gives the entity a value, or replaces the one it has, and returns where it is kept.
// It refuses an entity that does not exist, and returns nil.
func (c *Component[T]) Set(w *World, id ID, value T) *T {
	if !w.Exists(id) {
		return nil
	}
	column := w.columns[c.index]
	kept := (*T)(column.attach(id))
	*kept = value
	column.notify(id)
	if column.accessed.on && column.find(id) != nil {
		column.noteAccess(id)
	}
	return kept
}

// All yields every entity that has the component, in id order.
// The loop may spawn and remove entities, and set and remove components.
func (c *Component[T]) All(w *World) iter.Seq2[ID, *T] {
	return func(yield func(ID, *T) bool) {
		column := w.columns[c.index]
		column.accessed.all = true
		for i := 0; i < len(column.ids); {
			id := column.ids[i]
			if !yield(id, (*T)(column.values[i])) {
				return
			}
			i = after(column.ids, i, id)
		}
	}
}

// after returns the index of the first id above one that was at index i, before the list perhaps changed.
func after(ids []ID, i int, id ID) int {
	if i < len(ids) && ids[i] == id {
		return i + 1
	}
	next, _ := slices.BinarySearch(ids, id+1)
	return next
}

// With returns a value of the component, for a prefab's bundle or for [World.Create].
func (c *Component[T]) With(value T) asset.Component {
	return asset.Component{Name: c.Name, Value: &value}
}

// In returns the value that a prefab gives its entities, or nil. The prefab may be nil. Do not change the value
// once a world has the prefab.
func (c *Component[T]) In(prefab *asset.Prefab) *T {
	value, _ := bundleOf(prefab).Get(c.Name).(*T)
	return value
}

// Original returns a copy of the value that the files, as they now are, give the entity, or nil if they give none.
func (c *Component[T]) Original(w *World, id ID) *T {
	value, _ := w.original(c.ComponentInfo, id).(*T)
	if value == nil {
		return nil
	}
	return deepCopy(value)
}
