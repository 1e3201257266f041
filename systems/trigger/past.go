package trigger

import (
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// firstState returns a trigger's state at tick 0, but for who is inside its zones.
func firstState(t *asset.Trigger) state {
	first, past := state{Flag: t.Set, Watches: make([]watch, len(t.When))}, t.Past
	if past == nil {
		return first
	}
	first.Fired, first.Count, first.Next, first.ReadyAt = past.Fired, past.Count, geom.Clamp(past.Next, 0, len(t.Do)), ticks(past.Cooldown)
	if past.Resume != nil && t.Order >= asset.InTurn {
		first.Running, first.ResumeAt = true, ticks(*past.Resume)
	}
	if past.Due != nil {
		first.DueAt = max(1, ticks(*past.Due))
	}
	for i, condition := range t.When {
		switch w := &first.Watches[i]; condition.(type) {
		case asset.Timer:
			if past.Phase != nil {
				w.On, w.Until = past.On, max(1, ticks(*past.Phase))
			}
		case asset.Code:
			w.Pressed = slices.Clone(past.Pressed)
		}
	}
	return first
}

// start puts into their zones those who have entered them before the level begins.
func (s *Triggers) start() {
	for _, t := range s.all {
		if t.Past == nil {
			continue
		}
		for i, condition := range t.When {
			if visit, ok := condition.(asset.Visit); ok {
				t.Watches[i].Inside = s.among(&visit.Who, t.Past.Inside)
			}
		}
	}
}

// among returns, in order, those of a set who have one of some names. The player's counts for the hand and feet too.
func (s *Triggers) among(who *asset.Who, names []string) (found []subject) {
	for _, name := range names {
		for _, id := range s.world.Named(name) {
			found = append(found, subject{ID: id})
			if id == ecs.PlayerID && who.Hand {
				found = append(found, subject{id, hand})
			}
			if id == ecs.PlayerID && who.Feet {
				found = append(found, subject{id, feet})
			}
		}
	}
	found = slices.DeleteFunc(found, func(sub subject) bool { return !s.is(who, sub) })
	slices.SortFunc(found, compareSubjects)
	return slices.Compact(found)
}
