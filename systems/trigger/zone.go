package trigger

import (
	"cmp"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

func compareSubjects(a, b subject) int {
	return cmp.Or(cmp.Compare(a.ID, b.ID), cmp.Compare(a.Part, b.Part))
}

func (s *Triggers) senseVisit(t *trigger, c *asset.Visit, w *watch) {
	inside := s.within(c)
	if passers := s.passers(c, w); len(passers) > 0 {
		inside = slices.Compact(slices.SortedFunc(slices.Values(append(passers, inside...)), compareSubjects))
	}
	these, but := inside, w.Inside
	switch c.Crossing {
	case asset.Leaves:
		these, but = but, these
	case asset.Stays:
		// As with a test that stays true, staying must not put off a delayed firing.
		but = nil
		if t.DueAt != 0 && !c.Restarts {
			these = nil
		}
	case asset.Enters:
	}
	for _, sub := range these {
		if _, old := slices.BinarySearchFunc(but, sub, compareSubjects); old {
			continue
		}
		w.Crossings++
		if w.Crossings >= c.Every {
			w.Crossings = 0
			s.offer(t, sub.ID)
		}
	}
	w.Inside = append(w.Inside[:0], inside...)
}

// within returns, in order, those whom a visit counts as inside its zone. The list holds until the next call.
func (s *Triggers) within(c *asset.Visit) []subject {
	return slices.DeleteFunc(s.candidates(c, c.Zone.Bounds()), func(sub subject) bool { return !s.isInside(c, sub) })
}

// candidates returns, in order, those whom a visit waits for and who may be in a region. The list holds until the next call.
func (s *Triggers) candidates(c *asset.Visit, region geom.Bounds) []subject {
	who, all := &c.Who, c.Who.Anything()
	found := s.subjects[:0]
	for i, wanted := range [...]bool{whole: who.Player || all, hand: who.Hand, feet: who.Feet} {
		if wanted {
			found = append(found, subject{ecs.PlayerID, part(i)})
		}
	}
	for _, name := range who.Names {
		for _, id := range s.things[name] {
			found = append(found, subject{ID: id})
		}
	}
	if all || who.Creatures || who.Things {
		s.solids = s.physics.Solids(s.solids[:0], region, ecs.Filter{Skip: ecs.TerrainLayer | ecs.FixedLayer})
		for _, solid := range s.solids {
			if sub := (subject{ID: solid.ID}); s.is(who, sub) {
				found = append(found, sub)
			}
		}
	}
	slices.SortFunc(found, compareSubjects)
	s.subjects = slices.Compact(found)
	return s.subjects
}

func (s *Triggers) isInside(c *asset.Visit, sub subject) bool {
	if !s.world.Exists(sub.ID) {
		return false // a world may have no player
	}
	if c.Moved && !s.hasMoved(sub.ID) {
		return false
	}
	if sub.Part != whole {
		box := s.playerPart(sub.Part)
		return c.Zone.Contains(box.Centre) || c.AnyPart && reaches(box, &c.Zone)
	}
	if c.Zone.Contains(ecs.Transforms.Get(s.world, sub.ID).Position) {
		return true
	}
	if !c.AnyPart {
		return false
	}
	s.solids = s.physics.SolidsOf(s.solids[:0], sub.ID)
	return slices.ContainsFunc(s.solids, func(solid ecs.Solid) bool { return reaches(solid.Box, &c.Zone) })
}

// hasMoved reports whether a thing is awake, or is not as the level placed it.
func (s *Triggers) hasMoved(id ecs.ID) bool {
	const tolerance = 1e-6 // metres, or radians
	object, body := s.world.Object(id), ecs.Bodies.Get(s.world, id)
	if object == nil || body != nil && !body.Asleep {
		return true
	}
	now, placed := ecs.Transforms.Get(s.world, id), object.Transform
	return now.Position.Dist(placed.Position) > tolerance || now.Rotation.Normalize().Mul(placed.Rotation.Normalize().Inverse()).Vector().Len() > tolerance
}

func reaches(box geom.Box, zone *asset.Zone) bool {
	if zone.Radius > 0 {
		return zone.Contains(box.Nearest(zone.Box.Centre))
	}
	return zone.Overlaps(box)
}

// weigh returns the true mass of what a weight counts as in its zone.
func (s *Triggers) weigh(c *asset.Weight) (mass float64) {
	var ids []ecs.ID
	if c.AnyPart {
		s.solids = s.physics.Solids(s.solids[:0], c.Zone.Bounds(), ecs.Filter{Skip: ecs.TerrainLayer})
		for _, solid := range s.solids {
			if reaches(solid.Box, &c.Zone) && s.world.Exists(solid.ID) {
				ids = append(ids, solid.ID)
			}
		}
		slices.Sort(ids)
	} else {
		for _, sub := range s.within(&asset.Visit{Zone: c.Zone}) {
			ids = append(ids, sub.ID)
		}
	}
	for _, id := range slices.Compact(ids) {
		if !slices.Contains(c.Except, s.world.Name(id)) {
			mass += s.massOf(id, c.PinnedDensity)
		}
	}
	return mass
}

// massOf returns a thing's true mass. That of a fixed one is what its prefab would give it if it were loose.
func (s *Triggers) massOf(id ecs.ID, pinnedDensity float64) float64 {
	w := s.world
	if walker := ecs.Walkers.Get(w, id); walker != nil {
		return walker.Mass
	}
	shape, scale := ecs.Colliders.Get(w, id), ecs.Transforms.Get(w, id).Scale
	if shape == nil {
		return 0
	}
	cube := scale * scale * scale
	if pinnedDensity > 0 && s.physics.Pinned(id) {
		return pinnedDensity * shape.Volume() * cube
	}
	if body := ecs.Bodies.Get(w, id); body != nil {
		return body.ScaledMass
	}
	if prefab := w.Prefab(id); prefab != nil {
		if body, stated := prefab.Components.Find(ecs.Bodies.Name).Value.(*ecs.Body); stated && body.Mass > 0 {
			return body.Mass * cube
		}
	}
	return asset.DefaultDensity * shape.Volume() * cube
}

// weighed returns the mass in the zones of a trigger's weights. A nil trigger has none.
func (s *Triggers) weighed(t *trigger) (mass float64) {
	if t == nil {
		return 0
	}
	for _, condition := range t.When {
		if c, ok := condition.(asset.Weight); ok {
			mass += s.weigh(&c)
		}
	}
	return mass
}
