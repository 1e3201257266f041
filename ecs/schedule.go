package ecs

// System is one part of the tick. Any of its functions may be nil.
type System struct {
	Name string
	// Spawned gives a new entity the system's components. It is not called on loading a save.
	Spawned func(ID)
	// Removed runs just before an entity goes, while it still has its components.
	Removed func(ID)
	// Step runs once a tick.
	Step func()
	// Loaded runs after a save has replaced all entities and registered state. It rebuilds
	// whatever the system derives from them; pointers to components from before are stale.
	Loaded func()
}

// betweenTicks stands for the running system while there is none.
const betweenTicks = -1

// Schedule appends systems to the tick. Call it before [World.Populate].
func (w *World) Schedule(systems ...System) { w.systems = append(w.systems, systems...) }

// Step runs one tick.
func (w *World) Step(input Input) {
	w.core.Tick++
	w.Input = input
	for i, system := range w.systems {
		w.running = i
		w.expireEvents(system.Name)
		if system.Step != nil {
			system.Step()
		}
	}
	w.running = betweenTicks
	w.expireEvents("")
}

// sender returns the name of the system that is running.
func (w *World) sender() string {
	if w.running == betweenTicks {
		return ""
	}
	return w.systems[w.running].Name
}

func (w *World) expireEvents(sender string) {
	for _, q := range w.queues {
		q.expire(sender)
	}
}
