package physics

import (
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/physics/internal/collide"
	"github.com/cycad-engine/cycad/systems/physics/internal/rigid"
)

const (
	// boneFriction is the Coulomb coefficient of hide.
	boneFriction = 0.8
	// A joint is only as stiff as its lighter bone is hard to turn. So a bone gains, about every axis, its own mean inertia
	// again, or inertiaShare of its parent's if that is more, up to maxInertiaGain times its own.
	inertiaShare, maxInertiaGain = 0.3, 12.0
	// minLevelHeading is the least level part of the first bone's forward axis from which the entity takes its heading.
	minLevelHeading = 0.3
)

// ragdoll is the colliders of one [ecs.Ragdoll]. They share its entity's id, and are known only to the BVH of loose things.
type ragdoll struct {
	*ecs.Ragdoll
	id    ecs.ID
	at    *geom.Transform
	bones []*collider
	// holder is the walker or leader that it passes through in this tick.
	holder ecs.ID
	// carry pulls its first bone to where [World.Follow] has asked, for one tick.
	carry *ecs.Drive
}

// ragdollSet keeps the colliders of bones in step with the components.
type ragdollSet struct {
	world   *ecs.World
	surface *surface
	broad   *broadPhase
	active  *activeSet
	byID    map[ecs.ID]*ragdoll
	hulls   map[*ecs.BoneShape]part
}

func newRagdollSet(p *World) *ragdollSet {
	return &ragdollSet{world: p.world, surface: p.surface, broad: p.broad, active: p.active, byID: map[ecs.ID]*ragdoll{}, hulls: map[*ecs.BoneShape]part{}}
}

func (rs *ragdollSet) observer() ecs.Observer {
	sync := func(id ecs.ID, _ *ecs.Ragdoll) { rs.current(id) }
	return ecs.Ragdolls.Observe(ecs.Hooks[ecs.Ragdoll]{Added: sync, Replaced: sync, Removed: sync})
}

func (rs *ragdollSet) poll() {
	for id := range ecs.Ragdolls.All(rs.world) {
		rs.current(id)
	}
}

// current returns an entity's ragdoll, or nil, after following whatever has been written to its components.
func (rs *ragdollSet) current(id ecs.ID) *ragdoll {
	r, component := rs.byID[id], ecs.Ragdolls.Get(rs.world, id)
	if r != nil && !r.madeFrom(component) {
		rs.forget(id)
		r = nil
	}
	if r == nil && isJointed(component) {
		r = rs.create(id, component)
	}
	if r == nil {
		return nil
	}
	if *r.at != r.Placed {
		rs.followTransform(r)
	}
	if solid := !nonSolids.Has(rs.world, id); solid != r.bones[0].inBroadPhase {
		rs.setSolid(r, solid)
	}
	return r
}

// isJointed reports whether a ragdoll, which may be nil, has a shape for each bone, and each a parent before it.
func isJointed(r *ecs.Ragdoll) bool {
	if r == nil || len(r.Bones) == 0 || len(r.Bones) > ecs.MaxBones || len(r.Shapes) != len(r.Bones) {
		return false
	}
	for i := 1; i < len(r.Shapes); i++ {
		if parent := r.Shapes[i].Parent; parent < 0 || parent >= i {
			return false
		}
	}
	return true
}

func (r *ragdoll) madeFrom(component *ecs.Ragdoll) bool {
	return component == r.Ragdoll && len(r.Bones) == len(r.bones) && len(r.Shapes) == len(r.bones) && r.bones[0].at == &r.Bones[0].Pose
}

// create makes the colliders of a ragdoll. Those of one from a save disturb nothing.
func (rs *ragdollSet) create(id ecs.ID, component *ecs.Ragdoll) *ragdoll {
	r := &ragdoll{Ragdoll: component, id: id, at: ecs.Transforms.Get(rs.world, id)}
	geometry := asset.Shape{Boxes: make([]asset.Collider, len(r.Bones)), Friction: boneFriction}
	if walker := ecs.Walkers.Get(rs.world, id); walker != nil {
		geometry.Material = walker.Material
	}
	for i := range r.Bones {
		c := &collider{
			source: source{at: &r.Bones[i].Pose, body: &r.Bones[i].Body, seenAt: *r.at, geometry: geometry},
			id:     id, layer: ecs.LooseLayer, parts: []part{rs.hullOf(&r.Shapes[i])}, boxes: make([]collide.Box, 1), ragdoll: r, bone: i,
		}
		c.repairTransform()
		c.weighBone()
		c.updateBoxes()
		if !nonSolids.Has(rs.world, id) {
			rs.broad.insert(c)
		}
		if !c.body.Asleep {
			rs.active.add(c)
		}
		r.bones = append(r.bones, c)
	}
	if r.Placed.Scale == 0 {
		r.excuseOverlaps()
		rs.disturb(r)
		r.Placed = *r.at
	}
	rs.byID[id] = r
	return r
}

func (rs *ragdollSet) hullOf(shape *ecs.BoneShape) part {
	hull, known := rs.hulls[shape]
	if !known {
		hull = part{box: geom.Box{Centre: shape.Pivot, Rotation: geom.IdentityQuat()}}
		if form := collide.NewHull(shape.Hull); form != nil {
			hull = part{form.Frame, form}
		}
		rs.hulls[shape] = hull
	}
	return hull
}

func (c *collider) weighBone() {
	c.massProperties = computeMassProperties(c.parts, c.at.Scale)
	c.deriveMass()
	gain := (c.inertia.X.X + c.inertia.Y.Y + c.inertia.Z.Z) / 3
	if c.bone > 0 {
		parent := c.ragdoll.bones[c.ragdoll.Shapes[c.bone].Parent]
		gain = geom.Clamp(inertiaShare*parent.inertia.X.X*parent.body.SolverMass/c.body.SolverMass, gain, maxInertiaGain*gain)
	}
	c.inertia.X.X, c.inertia.Y.Y, c.inertia.Z.Z = c.inertia.X.X+gain, c.inertia.Y.Y+gain, c.inertia.Z.Z+gain
	c.inverseInertia, _ = c.inertia.Inverse()
}

// excuseOverlaps lets each bone pass through its parent, and through those that it starts in, which its joints could not part it from.
func (r *ragdoll) excuseOverlaps() {
	for i, a := range r.bones {
		for j, b := range r.bones[:i] {
			if j == r.Shapes[i].Parent || a.bounds.Overlaps(b.bounds) && collide.Separation(&a.boxes[0], &b.boxes[0]) < 0 {
				r.Bones[i].Passes |= 1 << j
				r.Bones[j].Passes |= 1 << i
			}
		}
	}
}

// passesBone reports whether two colliders are bones of one ragdoll that do not collide.
func (c *collider) passesBone(other *collider) bool {
	return c.ragdoll != nil && c.ragdoll == other.ragdoll && c.ragdoll.Bones[c.bone].Passes&(1<<other.bone) != 0
}

// disturb wakes a ragdoll and what touches it, and notes which bones are in water.
func (rs *ragdollSet) disturb(r *ragdoll) {
	for _, c := range r.bones {
		c.body.Wet = rs.surface.isWet(c)
		rs.active.keepAwake(c)
		rs.active.wakeAround(c)
	}
}

func (rs *ragdollSet) wake(r *ragdoll) {
	for _, c := range r.bones {
		rs.active.keepAwake(c)
	}
}

// followTransform moves, turns about Z and scales all bones as the entity's transform has been. They keep their velocities.
func (rs *ragdollSet) followTransform(r *ragdoll) {
	entity := source{at: r.at, seenAt: r.Placed}
	entity.repairTransform()
	r.at.Rotation = geom.Yaw(r.at.Rotation.Heading())
	change := r.at.Mul(r.Placed.Inverse())
	rs.disturb(r)
	for _, c := range r.bones {
		*c.at = change.Mul(*c.at)
		c.at.Scale = r.at.Scale
		c.repairTransform()
		c.weighBone()
		rs.broad.refit(c)
	}
	rs.disturb(r)
	r.Placed = *r.at
}

func (rs *ragdollSet) setSolid(r *ragdoll, solid bool) {
	rs.disturb(r)
	for _, c := range r.bones {
		c.sleep()
		if solid {
			rs.broad.insert(c)
		} else {
			rs.broad.remove(c)
		}
	}
	rs.disturb(r)
}

// forget removes an entity's bones, and wakes what lay on them.
func (rs *ragdollSet) forget(id ecs.ID) {
	r := rs.byID[id]
	if r == nil {
		return
	}
	for _, c := range r.bones {
		rs.active.wakeAround(c)
		rs.broad.remove(c)
	}
	delete(rs.byID, id)
}

// load makes the bones of whatever ragdolls have their shapes. The rest follow as they are given them.
func (rs *ragdollSet) load() {
	clear(rs.byID)
	rs.poll()
}

// drive gives a drive to the bone that it pulls, and reports whether there is one that can move.
func (rs *ragdollSet) drive(id ecs.ID, drive *ecs.Drive) bool {
	r := rs.byID[id]
	if r == nil || !validDrive(drive) || drive.Bone < 0 || drive.Bone >= len(r.bones) || !rs.active.movable(r.bones[drive.Bone]) {
		return false
	}
	rs.wake(r)
	r.bones[drive.Bone].drive, r.holder = drive, drive.Holder
	return true
}

// carry pulls a ragdoll's first bone to a point in the next step, and lets the rest dangle. It reports whether the entity is one.
func (rs *ragdollSet) carry(id, leader ecs.ID, to geom.Vec3) bool {
	const strength = 20 // times its weight
	r := rs.byID[id]
	if r == nil || to.Dist(r.at.Position) > rigid.MaxSpeed*dt {
		return false
	}
	r.carry = &ecs.Drive{
		Grip: geom.Identity(), Target: geom.At(to), Velocity: to.Sub(r.at.Position).Scale(1 / dt),
		Frequency: maxDriveHertz, DampingRatio: 1, MaxForce: strength * ecs.Gravity * r.mass(), Holder: leader,
	}
	return rs.drive(id, r.carry)
}

func (r *ragdoll) mass() (mass float64) {
	for _, c := range r.bones {
		mass += c.body.ScaledMass
	}
	return mass
}

// strike gives an impulse to the bone nearest a point. What would send that flying goes to the whole body.
func (rs *ragdollSet) strike(r *ragdoll, point, impulse geom.Vec3) {
	const maxJolt = 3 // metres a second
	rs.wake(r)
	if !rs.active.movable(r.bones[0]) {
		return
	}
	struck, least := r.bones[0], math.Inf(1)
	for _, c := range r.bones {
		if distance := c.boxes[0].Closest(point).Dist(point); distance < least {
			struck, least = c, distance
		}
	}
	own := impulse.Limit(maxJolt * struck.body.SolverMass)
	twist := struck.worldInverseInertia().Apply(struck.boxes[0].Closest(point).Sub(struck.centreOfMass()).Cross(own))
	struck.body.Velocity, struck.body.Spin = struck.body.Velocity.AddScaled(own, 1/struck.body.SolverMass), struck.body.Spin.Add(twist)
	shared := impulse.Sub(own).Scale(1 / r.mass())
	for _, c := range r.bones {
		c.body.Velocity = c.body.Velocity.Add(shared)
		c.limitMotion()
	}
}

// setVelocity gives all bones the motion of one rigid body, which turns about the entity's origin.
func (rs *ragdollSet) setVelocity(r *ragdoll, velocity, spin geom.Vec3) {
	rs.wake(r)
	for _, c := range r.bones {
		if rs.active.movable(c) {
			c.body.Velocity, c.body.Spin = velocity.Add(spin.Cross(c.centreOfMass().Sub(r.at.Position))), spin
			c.limitMotion()
		}
	}
}

// teleport follows a ragdoll's transform, and stops it unless it has only been nudged, as by whatever carries it.
func (rs *ragdollSet) teleport(id ecs.ID) {
	const nudge = 0.25 // metres
	r := rs.byID[id]
	if r == nil {
		return
	}
	far := r.at.Position.Dist(r.Placed.Position) > nudge
	r = rs.current(id)
	if r != nil && far {
		rs.setVelocity(r, geom.Vec3{}, geom.Vec3{})
	}
}

// place takes the transform of each ragdoll that has moved to its first bone, and ends the tick's holds.
func (rs *ragdollSet) place(awake []*collider) {
	for _, c := range awake {
		r := c.ragdoll
		if r == nil || c.bone != 0 {
			continue
		}
		r.at.Position, r.holder, r.carry = c.at.Position, ecs.None, nil
		if forward := c.at.Rotation.Forward().XY(); forward.Len() > minLevelHeading {
			r.at.Rotation = geom.Yaw(forward.Heading())
		}
		r.Placed = *r.at
	}
}

// collidersOf returns those of an entity that are solid: its one, or its bones.
func (p *World) collidersOf(id ecs.ID) []*collider {
	all := []*collider{p.broad.colliders[id]}
	if r := p.ragdolls.byID[id]; r != nil {
		all = slices.Clone(r.bones)
	}
	return slices.DeleteFunc(all, func(c *collider) bool { return c == nil || !c.inBroadPhase })
}
