package extract

import (
	"cmp"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// A level of Trespasser does not say what belongs together: a hut is a mesh that nothing touches, among hidden boxes.
// These rules find that out from shapes, places, links and triggers. They never go by a name.

const (
	// slack is how far, in metres, what belongs to a thing may lie outside it. It grows by slackShare of the thing's size.
	slack, slackShare = 0.3, 0.02
	// contact is the gap, in metres, within which two things touch.
	contact = 0.15
	// enclosed is the share of a hidden box that must lie within a thing.
	enclosed = 0.6
	// supportShare is the most that the size of a support can be of that of what it bears.
	supportShare = 1.0 / 3
	// none is the owner of an object that belongs to no other.
	none = -1
)

// site is a level whose objects are being gathered.
type site struct {
	level  *asset.Level
	things []thing
	// copies lists the objects of each prefab that stand in the level. Others are parked beyond its terrain.
	copies map[*asset.Prefab][]int
	// named lists what each trigger names, by its own name.
	named map[string][]string
}

// thing is what the rules know of an object.
type thing struct {
	*asset.Object
	role role
	// box is round its model, its boxes or its occluders, and reach that with the slack.
	box, reach geom.Box
	bounds     geom.Bounds // round the reach
	size       float64     // the diagonal of its box
	// worked is set if a link or a trigger names it.
	worked bool
	// owner is the object that it belongs to, and members are those that belong to it.
	owner   int
	members []int
}

type role uint8

const (
	bystander role = iota // a creature, a marker, or what is parked
	visible
	hiddenBox
	occluder
)

// survey finds what each object of a level belongs to.
func survey(level *asset.Level) *site {
	s := &site{level: level, copies: map[*asset.Prefab][]int{}, named: map[string][]string{}}
	for _, t := range level.Triggers {
		s.named[t.Name] = namesIn(t)
	}
	worked := s.workedNames()
	for i := range level.Objects {
		t := newThing(&level.Objects[i], level.Terrain)
		t.worked = worked[t.Name]
		s.things = append(s.things, t)
		if t.role != bystander {
			s.copies[t.Prefab] = append(s.copies[t.Prefab], i)
		}
	}
	for i, t := range s.things {
		if t.role == hiddenBox && !t.worked {
			s.adopt(s.bestFit(t), i)
		}
	}
	s.gatherParts()
	return s
}

func newThing(o *asset.Object, terrain *asset.Terrain) thing {
	t, model, bounds := thing{Object: o, owner: none}, ecs.ModelOf(o.Prefab), geom.NoBounds()
	switch _, stands := terrain.Height(o.Transform.Position.XY()); {
	case !stands && terrain != nil, ecs.Creatures.In(o.Prefab) != nil:
	case drawn(model) && !o.Hidden:
		t.role, bounds = visible, model.Bounds()
	case len(ecs.BoxesOf(o.Prefab)) > 0:
		t.role, bounds = hiddenBox, ecs.Colliders.In(o.Prefab).Bounds()
	case model != nil && len(model.Occluders) > 0:
		t.role = occluder
		for _, corner := range slices.Concat(model.Occluders...) {
			bounds = bounds.Include(corner)
		}
	}
	if bounds.Empty() {
		t.role, t.bounds = bystander, bounds
		return t
	}
	t.box = bounds.Box().Transformed(o.Transform)
	t.size = 2 * t.box.Half.Len()
	t.reach = grown(t.box, slack+slackShare*t.size)
	t.bounds = t.reach.Bounds()
	return t
}

func grown(box geom.Box, by float64) geom.Box {
	box.Half = box.Half.Add(geom.V3(by, by, by))
	return box
}

func (t *thing) loose() bool { return ecs.Bodies.In(t.Prefab) != nil }

func (s *site) workedNames() map[string]bool {
	level, worked := s.level, map[string]bool{}
	for _, names := range s.named {
		for _, name := range names {
			worked[name] = true
		}
	}
	for _, l := range level.Links {
		worked[level.Objects[l.Object].Name] = true
		if l.Other != asset.ToWorld {
			worked[level.Objects[l.Other].Name] = true
		}
	}
	for _, a := range level.Attachments {
		worked[a.Object], worked[a.To] = true, true
	}
	return worked
}

// namesIn returns the things and the other triggers that a trigger names, but for the player.
func namesIn(t asset.Trigger) (names []string) {
	asset.Relocation{Frame: geom.Identity(), Rename: func(name string) string {
		if name != "" && name != t.Name && name != asset.PlayerName {
			names = append(names, name)
		}
		return name
	}}.Trigger(t)
	return names
}

func (s *site) adopt(owner, member int) {
	if owner != none {
		s.things[member].owner, s.things[owner].members = owner, append(s.things[owner].members, member)
	}
}

// bestFit returns the drawn thing that a hidden box or an occluder lies in, and whose surface it follows most closely.
func (s *site) bestFit(t thing) int {
	points, half := samples(t.box), t.box.Half
	best, least := none, 2*slack+min(half.X, half.Y, half.Z)
	for i := range s.things {
		host := &s.things[i]
		if host.role != visible || host.loose() != t.loose() || !host.bounds.Overlaps(t.bounds) || !host.encloses(points) {
			continue
		}
		mean := 0.0
		for _, p := range points {
			mean += host.distanceTo(p) / float64(len(points))
		}
		if mean < least {
			best, least = i, mean
		}
	}
	return best
}

// gatherParts gives an owner to each occluder, and to each thing that is a fitting or a support of another, or is linked to it.
func (s *site) gatherParts() {
	owners, built := slices.Repeat([]int{none}, len(s.things)), []int{}
	for i, t := range s.things {
		if t.role == visible && (t.worked || len(t.members) > 0) {
			built = append(built, i)
		}
	}
	slices.SortStableFunc(built, func(a, b int) int { return cmp.Compare(s.things[a].size, s.things[b].size) })
	for i, t := range s.things {
		switch {
		case t.role == occluder:
			owners[i] = s.bestFit(t)
		case t.role == visible && !t.loose(), t.role == hiddenBox && t.owner == none && t.worked:
			owners[i] = s.firstHost(built, t, func(host *thing) bool { return host.hasFitting(t) })
		}
	}
	s.findSupports(owners)
	// What also stands alone, as a crate does, is contents and no part.
	alone := map[*asset.Prefab]bool{}
	for i, t := range s.things {
		alone[t.Prefab] = alone[t.Prefab] || t.role == visible && owners[i] == none
	}
	for i, t := range s.things {
		if alone[t.Prefab] {
			owners[i] = none
		}
	}
	s.findLinked(owners, built)
	for i, owner := range owners {
		if s.things[i].owner == none {
			s.adopt(owner, i)
		}
	}
}

// mayOwn keeps any prefab from being a part of itself, however distantly: its first copy must be the larger.
func (s *site) mayOwn(host *thing, part thing) bool {
	first := func(t *thing) float64 { return s.things[s.copies[t.Prefab][0]].size }
	return host.role == visible && part.role != bystander && part.size < host.size && first(&part) < first(host)
}

func (s *site) firstHost(hosts []int, part thing, holds func(*thing) bool) int {
	for _, i := range hosts {
		if host := &s.things[i]; host.bounds.Overlaps(part.bounds) && s.mayOwn(host, part) && holds(host) {
			return i
		}
	}
	return none
}

// hasFitting reports whether a part touches a thing, and either lies within it or leans with it, as on a fallen tower.
func (t *thing) hasFitting(part thing) bool {
	const alike, leaning = 0.9999, 0.98 // cosines
	up := func(t *thing) geom.Vec3 { return t.Transform.Rotation.Rotate(geom.Vec3{Z: 1}) }
	return (t.reach.Contains(part.box.Centre) || up(t).Z < leaning && up(t).Dot(up(&part)) > alike) && t.touches(part)
}

func (t *thing) touches(part thing) bool {
	points := samples(part.box)
	if part.role == visible {
		const most = 200 // vertices that are tried
		vertices := ecs.ModelOf(part.Prefab).Details[0].Mesh.Positions
		for i := 0; i < len(vertices); i += 1 + len(vertices)/most {
			points = append(points, part.Transform.Apply(vertices[i].F64()))
		}
	}
	return slices.ContainsFunc(points, func(p geom.Vec3) bool { return t.distanceTo(p) <= contact })
}

// findSupports gives each loose thing the small things that it rests on, and those that they rest on.
func (s *site) findSupports(owners []int) {
	for load := range s.things {
		host := &s.things[load]
		if host.role != visible || !host.loose() {
			continue
		}
		seen := map[int]bool{}
		for borne := []*thing{host}; len(borne) > 0; borne = borne[1:] {
			above := borne[0]
			for i := range s.things {
				t := &s.things[i]
				if t.role != visible || t.size > supportShare*host.size || !t.bounds.Overlaps(above.bounds) || seen[i] || owners[i] != none && owners[i] != load {
					continue
				}
				if t.box.Centre.Z < above.box.Bounds().Min.Z+contact && grown(t.box, contact).Overlaps(above.box) && s.mayOwn(host, *t) {
					owners[i], seen[i], borne = load, true, append(borne, t)
				}
			}
		}
	}
}

// findLinked gives the smaller of two linked things to the larger. One that turns or slides on the world goes to what is at its pivot.
func (s *site) findLinked(owners, built []int) {
	join := func(a, b int) {
		if s.mayOwn(&s.things[a], s.things[b]) {
			owners[b] = a
		} else if s.mayOwn(&s.things[b], s.things[a]) {
			owners[a] = b
		}
	}
	for _, l := range s.level.Links {
		if l.Other != asset.ToWorld {
			join(l.Object, l.Other)
		} else if l.Kind != asset.Weld {
			owners[l.Object] = s.firstHost(built, s.things[l.Object], func(host *thing) bool { return !host.loose() && host.distanceTo(l.Pivot) <= slack })
		}
	}
	index := func(name string) int {
		return slices.IndexFunc(s.things, func(t thing) bool { return t.Name == name })
	}
	for _, a := range s.level.Attachments {
		if follower, leader := index(a.Object), index(a.To); follower >= 0 && leader >= 0 {
			join(follower, leader)
		}
	}
}
