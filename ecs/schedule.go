package ecs

// System is one part of the tick. Any of its functions may be nil.
type System struct {
	Name string
	// Start runs once the level stands, before the first tick. What it did is in a save, so it does not run again.
	Start func()
	// Observers follow components as they are added, changed and removed: see [Component.Observe].
	Observers []Observer
	// Poll runs whenever the system's Changed hooks would: before it steps, and as a tick or a save begins.
	Poll func()
	// Spawned runs for each new entity, after the system's Added hooks. It is not called on loading a save.
	Spawned func(ID)
	// Removed runs just before an entity goes, while it still has its components. The last system hears first.
	Removed func(ID)
	// Step runs once a tick.
	Step func()
	// Loaded runs after a save has replaced all entities and registered state. It rebuilds whatever the system
	// derives from them, since the files may have changed too. Pointers to components from before are stale.
	Loaded func()
}

// scheduled is a system with its observers bound to a world.
type scheduled struct {
	System
	observers []observer
}

// betweenTicks stands for the running system while there is none.
const betweenTicks = -1

// Schedule appends systems to the tick. Call it before [World.Populate].
func (w *World) Schedule(systems ...System) {
	for _, system := range systems {
		s := scheduled{System: system}
		for _, o := range system.Observers {
			column := w.column(o.component)
			bound := o.bind(column)
			s.observers, column.observers = append(s.observers, bound), append(column.observers, bound)
		}
		w.systems = append(w.systems, s)
	}
}

// Step runs one tick.
func (w *World) Step(input Input) {
	w.pollAll()
	w.core.Tick++
	w.Input = input
	for i := range w.systems {
		system := &w.systems[i]
		w.running = i
		w.expireEvents(system.Name)
		system.poll()
		if system.Step != nil {
			system.Step()
		}
	}
	w.running = betweenTicks
	w.expireEvents("")
}

func (s *scheduled) poll() {
	for _, o := range s.observers {
		o.poll()
	}
	if s.Poll != nil {
		s.Poll()
	}
}

// pollAll runs the Changed hooks that are due. Both a tick and a save begin with it, so that a write is
// followed at the same point with or without a save.
func (w *World) pollAll() {
	for i := range w.systems {
		w.systems[i].poll()
	}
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
