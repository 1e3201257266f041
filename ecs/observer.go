package ecs

import (
	"reflect"
	"slices"
	"unsafe"
)

// Hooks follow one component on every entity. Any may be nil. None runs for what a save restores: see [System].Loaded.
type Hooks[T any] struct {
	// Added runs when an entity gains the component. A new entity has all of its bundle by then.
	Added func(id ID, value *T)
	// Changed runs when the value differs from what the hooks last saw: at once on [Component.Set], and for a write
	// through the pointer before the system next steps or the next tick begins. The system's own writes count too.
	// A write inside one of the value's slices or maps is seen only on Set.
	Changed func(id ID, old, now *T)
	// Replaced runs on [Component.Set] of a value that the entity already has. It is for a system that has no Changed
	// hook, because it finds writes through pointers itself, in [System].Poll.
	Replaced func(id ID, now *T)
	// Removed runs after the component has gone, alone or with its entity, and gets its last value.
	Removed func(id ID, last *T)
}

// Observer is a component's hooks, for [System].Observers.
type Observer struct {
	component *ComponentInfo
	bind      func(*column) observer
}

// Observe returns the hooks in the form that a [System] takes.
func (c *Component[T]) Observe(hooks Hooks[T]) Observer {
	return Observer{c.ComponentInfo, func(column *column) observer {
		return &observerOf[T]{Hooks: hooks, column: column, plainBytes: plainBytes(c.GoType)}
	}}
}

// observer remembers what one system has been told of a component.
type observer interface {
	// notify runs the hook that brings the system up to date on one entity, if any does.
	notify(ID)
	// poll notifies for each value that was written through its pointer.
	poll()
	// mute forgets all and runs no hook, until arm takes every value as known.
	mute()
	arm()
}

type observerOf[T any] struct {
	Hooks[T]
	column *column
	muted  bool
	// plainBytes is set if two values are equal exactly when their bytes are.
	plainBytes bool

	ids  []ID
	live []*T
	// With a Changed hook, shadows holds the bytes of each value as last seen, side by side for quick polling.
	// Unless those tell all, copies holds each again, with slices and maps of its own.
	shadows []T
	copies  []*T
	written []ID // scratch
}

func (o *observerOf[T]) notify(id ID) {
	if o.muted {
		return
	}
	value := (*T)(o.column.find(id))
	i, known := slices.BinarySearch(o.ids, id)
	switch {
	case known && value != o.live[i]:
		last := o.live[i]
		o.drop(i)
		if o.Removed != nil {
			o.Removed(id, last)
		}
		if value != nil { // another hook has already put one back
			o.notify(id)
		}
	case known && o.Changed != nil:
		o.compare(i)
	case known && o.Replaced != nil:
		o.Replaced(id, value)
	case !known && value != nil:
		o.insert(i, id, value)
		if o.Added != nil {
			o.Added(id, value)
		}
	}
}

func (o *observerOf[T]) compare(i int) {
	now := o.live[i]
	if o.plainBytes {
		if old := o.shadows[i]; bytesOf(&old) != bytesOf(now) {
			o.shadows[i] = *now
			o.Changed(o.ids[i], &old, now)
		}
		return
	}
	old := o.copies[i]
	o.shadows[i] = *now
	if !same(reflect.ValueOf(old).Elem(), reflect.ValueOf(now).Elem()) {
		o.copies[i] = deepCopy(now)
		o.Changed(o.ids[i], old, now)
	}
}

func deepCopy[T any](value *T) *T {
	copied := *value
	unshare(reflect.ValueOf(&copied).Elem())
	return &copied
}

func bytesOf[T any](value *T) string {
	return unsafe.String((*byte)(unsafe.Pointer(value)), unsafe.Sizeof(*value))
}

func (o *observerOf[T]) insert(i int, id ID, value *T) {
	o.ids, o.live = slices.Insert(o.ids, i, id), slices.Insert(o.live, i, value)
	if o.Changed != nil {
		o.shadows = slices.Insert(o.shadows, i, *value)
	}
	if o.Changed != nil && !o.plainBytes {
		o.copies = slices.Insert(o.copies, i, deepCopy(value))
	}
}

func (o *observerOf[T]) drop(i int) {
	o.ids, o.live = slices.Delete(o.ids, i, i+1), slices.Delete(o.live, i, i+1)
	if o.Changed != nil {
		o.shadows = slices.Delete(o.shadows, i, i+1)
	}
	if o.Changed != nil && !o.plainBytes {
		o.copies = slices.Delete(o.copies, i, i+1)
	}
}

func (o *observerOf[T]) poll() {
	written := o.written[:0]
	o.written = nil // a hook may save the world, and so poll
	for i := range o.shadows {
		if bytesOf(&o.shadows[i]) != bytesOf(o.live[i]) {
			written = append(written, o.ids[i])
		}
	}
	for _, id := range written {
		o.notify(id)
	}
	o.written = written
}

func (o *observerOf[T]) mute() {
	o.muted, o.ids, o.live, o.shadows, o.copies = true, nil, nil, nil, nil
}

func (o *observerOf[T]) arm() {
	o.mute()
	o.muted = false
	for i, id := range o.column.ids {
		o.insert(i, id, (*T)(o.column.values[i]))
	}
}
