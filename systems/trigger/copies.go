package trigger

import (
	"maps"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// groundedHeight is how near to the terrain, in metres, a spawned copy must be for its zones to stand on that.
const groundedHeight = 1.0

// spawnedCopy is a copy of an assembly that was made in play, and brings triggers.
type spawnedCopy struct {
	ID     ecs.ID         `cbor:"ID"`
	Prefab string         `cbor:"Prefab"`
	At     geom.Transform `cbor:"At"`
	// Name is set once its triggers are in play. A copy may be named only after it is spawned.
	Name string `cbor:"Name"`
}

func (s *Triggers) noteCopy(id ecs.ID) {
	w := s.world
	if prefab := w.Prefab(id); w.Object(id) == nil && prefab != nil && prefab.Parts != nil && len(prefab.Parts.Triggers) > 0 {
		s.copies = append(s.copies, spawnedCopy{ID: id, Prefab: w.PrefabNameOf(id), At: *ecs.Transforms.Get(w, id)})
	}
}

// followCopies takes away the triggers of copies that have gone, once they have finished, and adds those of new ones.
func (s *Triggers) followCopies() {
	s.copies = slices.DeleteFunc(s.copies, func(c spawnedCopy) bool {
		busy := func(t *trigger) bool { return t.owner == c.ID && (t.Running && !t.Loops || t.DueAt != 0) }
		if s.world.Exists(c.ID) || slices.ContainsFunc(s.all, busy) {
			return false
		}
		s.drop(func(t *trigger) bool { return t.owner == c.ID })
		return true
	})
	for i := range s.copies {
		if c := &s.copies[i]; c.Name == "" {
			c.Name = s.world.Name(c.ID)
			s.addCopy(*c)
		}
	}
}

func (s *Triggers) drop(gone func(*trigger) bool) {
	s.all = slices.DeleteFunc(s.all, gone)
	maps.DeleteFunc(s.named, func(_ string, t *trigger) bool { return gone(t) })
}

func (s *Triggers) addCopy(c spawnedCopy) {
	prefab, err := s.world.FindPrefab(c.Prefab)
	if err != nil || prefab.Parts == nil || c.Name == "" || c.ID == ecs.None {
		return // a save may be of other files
	}
	relocation := ecs.Copy{{Name: c.Name, Transform: c.At}}.Relocation(prefab.Parts, 0)
	ground, over := s.world.Level.Terrain.Height(c.At.Position.XY())
	relocation.OnGround = over && math.Abs(c.At.Position.Z-ground) < groundedHeight
	var triggers []asset.Trigger
	for _, given := range prefab.Parts.Triggers {
		triggers = append(triggers, relocation.Trigger(given))
	}
	s.add(triggers, c.ID)
}

// loadCopies runs before the triggers get their saved state.
func (s *Triggers) loadCopies(saved []spawnedCopy) error {
	s.drop(func(t *trigger) bool { return t.owner != ecs.None })
	s.copies = saved
	for _, c := range saved {
		s.addCopy(c)
	}
	return nil
}
