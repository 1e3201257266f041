package physics

import (
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// samePlace is how far, in metres, a pivot may move in the files and count as unmoved, and sameDirection is the same
	// for an axis, in radians. Processors differ in a generator's last bits.
	samePlace, sameDirection = 0.005, 0.005
	// A thing within startDistance of its start, in metres, and startAngle, in radians, has only settled there.
	startDistance, startAngle = 0.25, 0.1
)

// levelLink is a link as the level's files gave it. Saves hold these, to tell what play has changed from what has been edited since.
type levelLink struct {
	ID       ecs.LinkID     `cbor:"ID"`
	Ends     linkEnds       `cbor:"Ends"`
	Coupling asset.Coupling `cbor:"Coupling"`
}

// linkEnds is what a level's link is known by from one version of its files to the next.
type linkEnds struct {
	Name string `cbor:"Name"`
	A    ecs.ID `cbor:"A"`
	B    ecs.ID `cbor:"B"`
}

// levelLinks returns a level's links, with the ids that are set aside for them in a new game. The list is never nil.
func levelLinks(level *asset.Level) []levelLink {
	links := make([]levelLink, len(level.Links))
	for i, l := range level.Links {
		links[i] = levelLink{ecs.LinkID(i + 1), linkEnds{l.Name, ecs.ObjectID(l.Object), ecs.None}, l.Coupling}
		if l.Other != asset.ToWorld {
			links[i].Ends.B = ecs.ObjectID(l.Other)
		}
	}
	return links
}

// joinLevel makes the level's links.
func (ls *linkSet) joinLevel() {
	for _, given := range ls.given {
		l, err := ls.join(given.ID, given.Ends.Name, given.Ends.A, given.Ends.B, given.Coupling)
		if err == nil && l.driven() {
			ls.active.keepAwake(l.a)
		}
	}
}

// MigrateLinks brings the links of a save that has just been loaded into line with a level that may have been edited since.
// What play has changed or broken stays so. Created lists, in order, the entities that the save did not have.
func (p *World) MigrateLinks(created []ecs.ID) {
	saved, now := p.links.given, levelLinks(p.world.Level)
	isNew := func(id ecs.ID) bool {
		_, found := slices.BinarySearch(created, id)
		return found
	}
	if saved == nil {
		saved = p.links.assumeUnedited(now, isNew)
	}
	unmatched := map[linkEnds][]levelLink{}
	for _, old := range saved {
		unmatched[old.Ends] = append(unmatched[old.Ends], old)
	}
	kept := map[ecs.LinkID]bool{}
	for i := range now {
		given := &now[i]
		if rivals := unmatched[given.Ends]; len(rivals) > 0 {
			given.ID, kept[rivals[0].ID], unmatched[given.Ends] = rivals[0].ID, true, rivals[1:]
			p.followEdit(rivals[0].Coupling, *given)
			continue
		}
		given.ID = 0
		if isNew(given.Ends.A) || isNew(given.Ends.B) || p.atStart(given.Ends.A) && p.atStart(given.Ends.B) {
			given.ID, _ = p.Join(given.Ends.Name, given.Ends.A, given.Ends.B, given.Coupling) // it fails only if one end was destroyed in play
		}
	}
	for _, old := range saved {
		if !kept[old.ID] {
			p.links.unjoin(old.ID)
		}
	}
	p.links.given = now
}

// assumeUnedited stands in for the list that a save of format 1 lacks: the links between its objects were as they are now.
func (ls *linkSet) assumeUnedited(now []levelLink, isNew func(ecs.ID) bool) (saved []levelLink) {
	held := map[linkEnds][]ecs.LinkID{}
	for _, l := range ls.all {
		ends := linkEnds{l.Name, l.A, l.B}
		held[ends] = append(held[ends], l.ID)
	}
	for _, given := range now {
		if isNew(given.Ends.A) || isNew(given.Ends.B) {
			continue
		}
		given.ID = 0
		if ids := held[given.Ends]; len(ids) > 0 {
			given.ID, held[given.Ends] = ids[0], ids[1:]
		}
		saved = append(saved, given)
	}
	return saved
}

// followEdit gives a link, if it still holds, the values that have been edited since it was made from an old coupling.
// It is hung anew only between things that are still at their starts, since it would tear any other from its place.
func (p *World) followEdit(old asset.Coupling, given levelLink) {
	i, holds := p.links.find(given.ID)
	if !holds || old == given.Coupling {
		return
	}
	l, now := p.links.all[i], given.Coupling
	c := l.Coupling
	followUnlessChanged(&c.Min, old.Min, now.Min)
	followUnlessChanged(&c.Max, old.Max, now.Max)
	followUnlessChanged(&c.Damping, old.Damping, now.Damping)
	followUnlessChanged(&c.Spring, old.Spring, now.Spring)
	followUnlessChanged(&c.Motor.Speed, old.Motor.Speed, now.Motor.Speed)
	followUnlessChanged(&c.Motor.Force, old.Motor.Force, now.Motor.Force)
	followUnlessChanged(&c.BreakForce, old.BreakForce, now.BreakForce)
	followUnlessChanged(&c.Torque, old.Torque, now.Torque)
	followUnlessChanged(&c.Drag, old.Drag, now.Drag)
	followUnlessChanged(&c.Counterweight, old.Counterweight, now.Counterweight)
	followUnlessChanged(&c.Floating, old.Floating, now.Floating)
	if checkCoupling(c) != nil {
		return
	}
	if l.Kind == old.Kind && !hangsAlike(old, now) && p.atStart(l.A) && p.atStart(l.B) {
		c.Kind, c.Pivot, c.Axis, c.Slides, c.Turned = now.Kind, now.Pivot, now.Axis, now.Slides, now.Turned
		p.links.unjoin(l.ID)
		_, _ = p.links.join(l.ID, l.Name, l.A, l.B, c) // it fails only if the thing is no longer loose
	} else if l.Kind == now.Kind { // the numbers of another kind have other units
		l.Coupling = c
		_ = p.Tune(l.ID, c) // to wake or pin it; the coupling has been checked
	}
}

func followUnlessChanged[T comparable](value *T, old, now T) {
	if *value == old {
		*value = now
	}
}

// hangsAlike reports whether two couplings leave the same freedoms at the same place.
func hangsAlike(a, b asset.Coupling) bool {
	return a.Kind == b.Kind && a.Slides == b.Slides && a.Turned == b.Turned &&
		a.Pivot.Dist(b.Pivot) < samePlace && a.Axis.Normalize().Dist(b.Axis.Normalize()) < sameDirection
}

// atStart reports whether one of the level's objects is where the level puts it. The world always is.
func (p *World) atStart(id ecs.ID) bool {
	if id == ecs.None {
		return true
	}
	object, at := p.world.Object(id), ecs.Transforms.Get(p.world, id)
	if object == nil || at == nil || at.Position.Dist(object.Transform.Position) > startDistance {
		return false
	}
	turn := at.Rotation.Mul(object.Transform.Rotation.Inverse())
	return 2*geom.V3(turn.X, turn.Y, turn.Z).Len() < startAngle
}
