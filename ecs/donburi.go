package ecs

import (
	"sync"
	"unsafe"

	"github.com/yohamta/donburi"
)

// entityIDs is the one component that every donburi entity is created with. Donburi miscounts the slots
// of a set of components that is reached both by creating and by adding, so all others are added.
var entityIDs = donburi.NewComponentType[ID]().SetName("id")

// newWorldLock guards the counter that donburi shares between worlds.
var newWorldLock sync.Mutex

// Donburi returns the world that stores the components, for donburi's own filters and queries. Values may be read
// and written through it. Add and remove entities and this package's components through this package, so that
// hooks, saves and ids follow. Donburi's order changes across a save, so sort by [IDOf] where order matters.
func (w *World) Donburi() donburi.World {
	w.storage.exposed = true
	return w.storage.world
}

// Entry returns donburi's record of an entity, or nil if it does not exist. Donburi reuses it once the entity has gone.
func (w *World) Entry(id ID) *donburi.Entry {
	w.storage.exposed = true
	return w.storage.entry(id)
}

// IDOf returns the entity that one of donburi's records stands for, or [None] if donburi's user created it.
func IDOf(entry *donburi.Entry) ID {
	if !entry.HasComponent(entityIDs) {
		return None
	}
	return entityIDs.GetValue(entry)
}

// storage is a donburi world, addressed by id.
type storage struct {
	world   donburi.World
	handles map[ID]donburi.Entity
	// room is the number of archetypes that every component's storage can hold.
	room int
	// exposed is set once a program has been given donburi's own objects, through which it may write any value unseen.
	exposed bool
}

func newStorage() *storage {
	const firstRoom = 256 // as donburi allots
	newWorldLock.Lock()
	defer newWorldLock.Unlock()
	return &storage{world: donburi.NewWorld(), handles: map[ID]donburi.Entity{}, room: firstRoom}
}

func (s *storage) entry(id ID) *donburi.Entry {
	handle, exists := s.handles[id]
	if !exists {
		return nil
	}
	return s.world.Entry(handle)
}

// add gives an entity a zero value, creating the entity with its first.
func (s *storage) add(id ID, kind donburi.IComponentType) unsafe.Pointer {
	s.makeRoom()
	entry := s.entry(id)
	if entry == nil {
		s.handles[id] = s.world.Create(entityIDs)
		entry = s.entry(id)
		entityIDs.SetValue(entry, id)
	}
	entry.AddComponent(kind)
	return entry.Component(kind)
}

func (s *storage) remove(id ID, kind donburi.IComponentType) {
	s.makeRoom()
	s.entry(id).RemoveComponent(kind)
}

func (s *storage) destroy(id ID) {
	s.world.Remove(s.handles[id])
	delete(s.handles, id)
}

// makeRoom keeps each component's storage ahead of the number of archetypes. Donburi doubles a storage only
// once for each use, and so panics when a component that has been idle meets a far later archetype.
func (s *storage) makeRoom() {
	const margin = 2 // the archetypes that one change can add
	for ; len(s.world.Archetypes())+margin >= s.room; s.room *= 2 {
		kinds := []donburi.IComponentType{entityIDs}
		for _, c := range components {
			kinds = append(kinds, c.stored)
		}
		for _, kind := range kinds {
			values := s.world.StorageAccessor().Components.Storage(kind)
			touch(values.PushComponent, values.SwapRemove, kind, s.room)
		}
	}
}

// touch adds a value under an archetype that does not yet exist, and removes it. The index types are donburi's private ones.
func touch[A, C ~int](push func(donburi.IComponentType, A), remove func(A, C) unsafe.Pointer, kind donburi.IComponentType, archetype int) {
	push(kind, A(archetype))
	remove(A(archetype), 0)
}
