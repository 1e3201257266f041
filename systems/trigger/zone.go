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
		if t.DueAt != 0 {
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

func reaches(box geom.Box, zone *asset.Zone) bool {
	if zone.Radius > 0 {
		return zone.Contains(box.Nearest(zone.Box.Centre))
	}
	return zone.Overlaps(box)
}

// weigh returns the true mass of the loose things and walkers whose origins are in a zone.
func (s *Triggers) weigh(c *asset.Weight) (mass float64) {
	for _, sub := range s.within(&asset.Visit{Zone: c.Zone}) {
		if slices.Contains(c.Except, s.world.Name(sub.ID)) {
			continue
		}
		if body := ecs.Bodies.Get(s.world, sub.ID); body != nil {
			mass += body.ScaledMass
		} else if walker := ecs.Walkers.Get(s.world, sub.ID); walker != nil {
			mass += walker.Mass
		}
	}
	return mass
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
