package ecs

import (
	"fmt"
	"iter"
	"slices"

	"github.com/yohamta/donburi"
)

// declared attaches each component and event type to a new world. It is filled during
// package initialisation and only read afterwards.
var declared []func(*World)

// componentCount is the number of component types declared.
var componentCount int

// entityTag is the one component that every entity is created with. Donburi miscounts the slots
// of a set of components that is reached both by creating and by adding, so all others are added.
var entityTag = donburi.NewTag()

// Component is a kind of data that an entity can have. It is saved and hashed with the world.
type Component[T any] struct {
	index int
	kind  *donburi.ComponentType[T]
}

// NewComponent declares a component. Call it only to initialise a package-level variable.
// The name identifies it in saves, and T must be plain data as [Register] describes.
func NewComponent[T any](name string) *Component[T] {
	c := &Component[T]{index: componentCount, kind: donburi.NewComponentType[T]()}
	componentCount++
	declared = append(declared, func(w *World) {
		w.columns = append(w.columns, &columnOf[T]{})
		RegisterFunc(w, "component/"+name,
			func() ([]row[T], error) { return c.rows(w), nil },
			func(rows []row[T]) error { return c.restore(w, rows) })
	})
	return c
}

// column is one world's index of a component.
type column interface {
	forget(ID)
	reset()
}

// columnOf lists a component's values in id order, which donburi's own order is not: that follows
// the history of the world, and a loaded world has another. The values live in donburi and never move.
type columnOf[T any] struct {
	ids    []ID
	values []*T
}

func (c *columnOf[T]) forget(id ID) {
	if i, found := slices.BinarySearch(c.ids, id); found {
		c.ids, c.values = slices.Delete(c.ids, i, i+1), slices.Delete(c.values, i, i+1)
	}
}

func (c *columnOf[T]) reset() { c.ids, c.values = nil, nil }

func (c *Component[T]) column(w *World) *columnOf[T] {
	column, _ := w.columns[c.index].(*columnOf[T]) // NewComponent put it there
	return column
}

// Get returns the entity's value, or nil. The pointer holds until the component is removed or a save is loaded.
func (c *Component[T]) Get(w *World, id ID) *T {
	column := c.column(w)
	// Where every entity so far has the component, the id gives the place at once.
	if i := int(id) - 1; i >= 0 && i < len(column.ids) && column.ids[i] == id {
		return column.values[i]
	}
	if i, found := slices.BinarySearch(column.ids, id); found {
		return column.values[i]
	}
	return nil
}

// Set gives the entity a value, or replaces the one it has, and returns where it is kept.
// The entity must exist.
func (c *Component[T]) Set(w *World, id ID, value T) *T {
	column := c.column(w)
	i, found := slices.BinarySearch(column.ids, id)
	if !found {
		entry := w.entry(id)
		entry.AddComponent(c.kind)
		column.ids = slices.Insert(column.ids, i, id)
		column.values = slices.Insert(column.values, i, c.kind.Get(entry))
	}
	*column.values[i] = value
	return column.values[i]
}

// Remove takes the component from the entity, if it has it.
func (c *Component[T]) Remove(w *World, id ID) {
	if c.Get(w, id) != nil {
		c.column(w).forget(id)
		w.entry(id).RemoveComponent(c.kind)
	}
}

// Len returns the number of entities that have the component.
func (c *Component[T]) Len(w *World) int { return len(c.column(w).ids) }

// All yields every entity that has the component, in id order.
// The loop may spawn and remove entities, and set and remove components.
func (c *Component[T]) All(w *World) iter.Seq2[ID, *T] {
	return func(yield func(ID, *T) bool) {
		column := c.column(w)
		for i := 0; i < len(column.ids); {
			id := column.ids[i]
			if !yield(id, column.values[i]) {
				return
			}
			if i < len(column.ids) && column.ids[i] == id {
				i++
			} else {
				i, _ = slices.BinarySearch(column.ids, id+1)
			}
		}
	}
}

// entry returns donburi's record of an entity, which is made with the entity's first component.
func (w *World) entry(id ID) *donburi.Entry {
	handle, ok := w.handles[id]
	if !ok {
		handle = w.entities.Create(entityTag)
		w.handles[id] = handle
	}
	return w.entities.Entry(handle)
}

// row is one entity's component in a save.
type row[T any] struct {
	ID    ID `cbor:"ID"`
	Value T  `cbor:"Value"`
}

func (c *Component[T]) rows(w *World) []row[T] {
	var rows []row[T]
	for id, value := range c.All(w) {
		rows = append(rows, row[T]{id, *value})
	}
	return rows
}

func (c *Component[T]) restore(w *World, rows []row[T]) error {
	previous := None
	for _, r := range rows {
		if r.ID <= previous || r.ID > w.core.LastID {
			return fmt.Errorf("entity %d is out of order or was never created", r.ID)
		}
		c.Set(w, r.ID, r.Value)
		previous = r.ID
	}
	return nil
}
