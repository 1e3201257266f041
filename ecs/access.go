package ecs

// accessLog lists the entities whose value of one component has been handed out by pointer, and so may have been written.
type accessLog struct {
	on  bool
	all bool // every value has been
	ids []ID
}

// TakeAccessed appends the entities whose value Get has returned since the last call, or reports that any value may
// have been written, as after All, before a save, and ever since [World.Donburi] or [World.Entry] was called.
// It lets a system's Poll skip the rest, so only one system may use it on a component.
// It knows nothing of a pointer that was kept from before the last call.
func (c *ComponentInfo) TakeAccessed(w *World, ids []ID) (accessed []ID, all bool) {
	column := w.column(c)
	log := &column.accessed
	ids, all = append(ids, log.ids...), log.all || !log.on || w.storage.exposed
	for _, id := range log.ids {
		if n := int(id / pageSize); n < len(column.pages) && column.pages[n] != nil {
			column.pages[n].accessed[id%pageSize] = false
		}
	}
	*log = accessLog{on: true, ids: log.ids[:0]}
	return ids, all
}

// noteAccess logs an entity that has the component.
func (c *column) noteAccess(id ID) {
	if id >= maxPagedID {
		c.accessed.all = true
	} else if logged := &c.pages[id/pageSize].accessed[id%pageSize]; !*logged {
		*logged, c.accessed.ids = true, append(c.accessed.ids, id)
	}
}
