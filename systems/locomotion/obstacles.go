package locomotion

import (
	"cmp"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/physics"
)

const (
	// lookAround is the ticks from one search for anything within a creature's reach to the next.
	lookAround = 12
	// skinGap is the room kept between the skin and an obstacle, in hip heights, up to maxSkinGap metres.
	skinGap, maxSkinGap = 0.02, 0.03
	// contactSlack is how much further than it has moved a patch looks for obstacles, in hip heights.
	contactSlack = 0.15
	// eyeRoom is how near any head or tail comes to the player's eye, and waistRoom to the spine, in metres.
	eyeRoom, waistRoom = 0.26, 0.15
)

// contact keeps one patch on one side of a plane: its centre, dotted with the normal, is to be at least the offset.
// Both are in the model's space.
type contact struct {
	patch  *patch
	limb   *limb
	normal geom.Vec3
	offset float64
	// obstacle is what it is with. A firm one stops the creature walking.
	obstacle ecs.ID
	firm     bool
}

// lookAbout notes whether there is anything that the creature could touch before it next looks.
func (c *creature) lookAbout() {
	speed := max(c.walker.Velocity.Len(), c.build.RunSpeed*c.paceScale)
	region := geom.Bounds{Min: c.at.Position, Max: c.at.Position}.Grow(c.body.span*c.at.Scale + speed*lookAround*dt)
	c.Yield.Hemmed = !c.vicinity.IsClear(region)
}

// findContacts lists the planes that the skin must stay behind. Each lies between an obstacle and where a patch
// was in the last tick, so that no lunge is quick enough to pass through a fence.
func (c *creature) findContacts(k skeleton, last []geom.Transform) {
	c.contacts = c.contacts[:0]
	for i := range c.body.hideOf() {
		group := &c.body.hide[i]
		region := geom.NoBounds()
		for _, j := range group.joints {
			region = region.Include(c.toWorld(k.places[j])).Include(c.was.Apply(last[j].Position))
		}
		region = region.Grow(group.reach*c.at.Scale + contactSlack*c.hip)
		// What lies as low as its soles is a floor, which the pose has allowed for.
		region.Min.Z = max(region.Min.Z, c.walker.Feet+c.walker.Step/4)
		solid := c.Yield.Hemmed && len(group.joints) > 0 && c.vicinity.Gather(region, c.id, c.walker.Mass)
		if i == int(asset.Body) {
			c.Yield.Walled = solid && c.vicinity.Top() > c.stepLevel()
		}
		player := len(group.chain) > 0 && c.nearPlayer()
		if solid || player {
			c.findLimbContacts(k, last, group, solid, player)
		}
	}
}

func (c *creature) findLimbContacts(k skeleton, last []geom.Transform, part *limb, solid, player bool) {
	patches, chain := part.patches, part.chain
	crossed, barrier := len(chain), physics.Face{}
	if solid {
		crossed, barrier = c.firstCrossing(last, chain)
	}
	for i := range patches {
		p := &patches[i]
		old := last[p.joint]
		anchor := c.was.Apply(old.Position.Add(old.Rotation.Mul(k.joints[p.joint].Bind.Rotation.Inverse()).Rotate(p.centre)))
		within := p.radius*c.at.Scale + anchor.Dist(c.toWorld(k.centreOf(p))) + contactSlack*c.hip
		c.faces = c.faces[:0]
		if len(chain) > 0 && p.link >= crossed {
			c.faces = append(c.faces, barrier)
		} else if solid {
			c.facesAround(c.was.Apply(last[p.root].Position), anchor, within)
		}
		for _, face := range c.faces {
			// The legs deal with what can be walked on.
			if low := c.treads(face); len(chain) > 0 || !low {
				c.addContact(k, p, part, face, face.Fixed && !low)
			}
		}
		if player {
			if face := c.player.faceTowards(anchor, c.at.Position); face.Point.Dist(anchor) < within {
				c.addContact(k, p, part, face, false)
			}
		}
	}
}

// stepLevel is the height in the world below which an obstacle is something to walk on to.
func (c *creature) stepLevel() float64 {
	s := c.walker.Segments
	return c.walker.Feet + max(s[asset.Body].Rise, s[asset.Head].Rise, s[asset.Tail].Rise) + c.walker.Step
}

// treads reports whether a face is that of a step, or of a slope that the creature could walk on to.
func (c *creature) treads(face physics.Face) bool {
	return face.Top < c.stepLevel() || face.Normal.Z > math.Sqrt2/2 && face.Point.Z < c.stepLevel()
}

// firstCrossing returns the first link of a chain whose joint was beyond an obstacle, as when a door has been shut on it,
// and the face that it must come back through. If there is none, it returns the length of the chain.
func (c *creature) firstCrossing(last []geom.Transform, chain []link) (int, physics.Face) {
	for i, l := range chain {
		from := last[c.body.joints[l.joint].Parent].Position
		if face, crosses := c.vicinity.Crossing(c.was.Apply(from), c.was.Apply(last[l.joint].Position)); crosses {
			return i, face
		}
	}
	return len(chain), physics.Face{}
}

// facesAround sets faces to those that hem in a point, nearest first. One that is behind a nearer one is left out.
// If the point is cut off from its root, there is only the face in between.
func (c *creature) facesAround(root, point geom.Vec3, within float64) {
	const (
		maxFaces = 4
		flush    = 0.005 // metres
	)
	if face, crosses := c.vicinity.Crossing(root, point); crosses {
		c.faces = append(c.faces, face)
		return
	}
	all := c.vicinity.Nearest(c.faces, point, within)
	slices.SortStableFunc(all, func(a, b physics.Face) int {
		return cmp.Compare(point.Sub(a.Point).Dot(a.Normal), point.Sub(b.Point).Dot(b.Normal))
	})
	c.faces = all[:0]
	for _, face := range all {
		hidden := slices.ContainsFunc(c.faces, func(nearer physics.Face) bool { return face.Point.Sub(nearer.Point).Dot(nearer.Normal) < flush })
		if !hidden && len(c.faces) < maxFaces {
			c.faces = append(c.faces, face)
		}
	}
}

func (c *creature) addContact(k skeleton, p *patch, part *limb, face physics.Face, firm bool) {
	normal := c.toModelDirection(face.Normal)
	room := p.extent(k.turns[p.joint].Inverse().Rotate(normal.Neg())) + min(skinGap*c.hip, maxSkinGap)/c.at.Scale
	c.contacts = append(c.contacts, contact{p, part, normal, c.toModel(face.Point).Dot(normal) + room, face.ID, firm})
}

// footClear returns the nearest place for a foot's joint at which the foot is in nothing that is too tall to step on,
// and on the same side of that as the hip. All is in the world.
func (c *creature) footClear(l *leg, hip, joint geom.Vec3, heading float64) geom.Vec3 {
	c.body.hideOf()
	turn, within := geom.Yaw(heading), l.foot.radius*c.at.Scale+contactSlack*c.hip
	wanted := joint.AddScaled(turn.Rotate(l.foot.centre), c.at.Scale)
	if !c.vicinity.Gather(geom.Bounds{Min: wanted, Max: wanted}.Grow(within).Include(hip), c.id, c.walker.Mass) {
		return joint
	}
	centre := wanted
	for range 2 { // the first may only find the wall in between
		c.faces = c.faces[:0]
		c.facesAround(hip, centre, within)
		for _, face := range c.faces {
			if !c.treads(face) {
				room := l.foot.extent(turn.Inverse().Rotate(face.Normal.Neg())) * c.at.Scale
				centre = centre.AddScaled(face.Normal, max(0, room-centre.Sub(face.Point).Dot(face.Normal)))
			}
		}
	}
	return joint.Add(centre.Sub(wanted))
}
