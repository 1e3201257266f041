package ecs

import (
	"reflect"
	"slices"
	"unsafe"
)

const (
	// pageSize is the number of ids in one page of a column's index.
	pageSize = 256
	// maxPagedID bounds the ids that are indexed by page. A later one is found by binary search.
	maxPagedID = 1 << 24
)

// column is one world's index of a component. It lists the values in id order, which donburi's own order is not:
// that follows the history of the world, and a loaded world has another. The values live in donburi and never move.
type column struct {
	world  *World
	info   *ComponentInfo
	ids    []ID
	values []unsafe.Pointer
	pages  []*page
	// essential is set if every entity has the component.
	essential bool
	byField   bool // as the component's method says
	observers []observer
	accessed  accessLog
	matches   []*match // the queries that mention the component
}

type page struct {
	values [pageSize]unsafe.Pointer
	count  int
	// accessed marks the ids that are in the column's log.
	accessed [pageSize]bool
}

// column returns the index of a component. A mod's that this world lacks gets one that is not saved.
func (w *World) column(c *ComponentInfo) *column {
	if c.index != modComponent {
		return w.columns[c.index]
	}
	if known := w.columnsByName[c.Name]; known != nil && known.info.GoType == c.GoType {
		return known
	}
	return &column{world: w, info: c}
}

func (c *column) find(id ID) unsafe.Pointer {
	if n := int(id / pageSize); n < len(c.pages) {
		if p := c.pages[n]; p != nil {
			return p.values[id%pageSize]
		}
	} else if id >= maxPagedID {
		return c.search(id)
	}
	return nil
}

func (c *column) search(id ID) unsafe.Pointer {
	if i, found := slices.BinarySearch(c.ids, id); found {
		return c.values[i]
	}
	return nil
}

// value returns the entity's value, which is settable, or an invalid one.
func (c *column) value(id ID) reflect.Value {
	if kept := c.find(id); kept != nil {
		return reflect.NewAt(c.info.GoType, kept).Elem()
	}
	return reflect.Value{}
}

// put stores a value that then shares nothing but assets with the one given. No hook runs.
func (c *column) put(id ID, value reflect.Value) {
	kept := reflect.NewAt(c.info.GoType, c.attach(id)).Elem()
	kept.Set(value)
	unshare(kept)
}

// attach returns where the entity's value is kept, after adding a zero one if it has none.
func (c *column) attach(id ID) unsafe.Pointer {
	if kept := c.find(id); kept != nil {
		return kept
	}
	var kept unsafe.Pointer
	if c.info.stored == nil {
		kept = reflect.New(c.info.GoType).UnsafePointer()
	} else {
		kept = c.world.storage.add(id, c.info.stored)
	}
	i, _ := slices.BinarySearch(c.ids, id)
	c.ids, c.values = slices.Insert(c.ids, i, id), slices.Insert(c.values, i, kept)
	if n := int(id / pageSize); id < maxPagedID {
		if n >= len(c.pages) {
			c.pages = append(c.pages, make([]*page, n+1-len(c.pages))...)
		}
		if c.pages[n] == nil {
			c.pages[n] = &page{}
		}
		c.pages[n].values[id%pageSize] = kept
		c.pages[n].count++
	}
	c.rematch(id)
	return kept
}

// detach removes a value that the entity has. No hook runs.
func (c *column) detach(id ID) {
	if c.info.stored != nil {
		c.world.storage.remove(id, c.info.stored)
	}
	c.forget(id)
}

// forget drops from the index a value that donburi no longer holds.
func (c *column) forget(id ID) {
	i, _ := slices.BinarySearch(c.ids, id)
	c.ids, c.values = slices.Delete(c.ids, i, i+1), slices.Delete(c.values, i, i+1)
	if n := id / pageSize; id < maxPagedID {
		c.pages[n].values[id%pageSize] = nil
		c.pages[n].count--
		if c.pages[n].count == 0 {
			c.pages[n] = nil
		}
	}
	c.rematch(id)
}

func (c *column) rematch(id ID) {
	for _, m := range c.matches {
		m.update(c.world, id)
	}
}

// notify runs the hooks for whatever has happened to the entity's value since they last saw it.
func (c *column) notify(id ID) {
	for _, o := range c.observers {
		o.notify(id)
	}
}
