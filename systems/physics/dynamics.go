package physics

import (
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/physics/internal/rigid"
)

// dynamics steps the rigid bodies: it finds their contacts, solves them in 3D, moves them and puts them to sleep.
type dynamics struct {
	world      *ecs.World
	broad      *broadPhase
	active     *activeSet
	walkers    *walkerSet
	solver     *rigid.Solver
	integrator *integrator
	narrow     *narrowPhase
	joints     *jointSolver
	bones      *boneJoints
	ragdolls   *ragdollSet
	proxies    *proxySet
	hands      *handSet
	movers     *kinematicSet
	spreader   *spreader
	islands    islands
	// neighbours are calm bodies that may be near enough to wake each other, with no contact. They must sleep together.
	neighbours [][2]*collider
	found      []shape // scratch
}

func newDynamics(p *World) *dynamics {
	w, solver := p.world, &rigid.Solver{}
	in := &integrator{world: w, surface: p.surface, broad: p.broad, rays: p.rays, active: p.active, solver: solver}
	narrow := &narrowPhase{world: w, surface: p.surface, active: p.active, integrator: in, solver: solver, materials: newMaterialCache(w)}
	return &dynamics{
		world: w, broad: p.broad, active: p.active, walkers: p.walkers, movers: p.movers, solver: solver, integrator: in, narrow: narrow,
		joints:   &jointSolver{world: w, active: p.active, links: p.links, solver: solver},
		bones:    &boneJoints{solver: solver},
		ragdolls: p.ragdolls,
		proxies:  &proxySet{broad: p.broad, active: p.active, narrow: narrow, solver: solver},
		spreader: &spreader{surface: p.surface, broad: p.broad, rays: p.rays, counts: map[cell]int{}},
		hands:    &handSet{world: w, active: p.active},
	}
}

// step moves the bodies that are awake, and those that they wake.
func (dy *dynamics) step() {
	for id, drive := range ecs.Drives.All(dy.world) {
		if c := dy.broad.colliders[id]; validDrive(drive) && dy.active.movable(c) {
			dy.active.keepAwake(c)
			c.drive = drive
		} else if !dy.ragdolls.drive(id, drive) {
			drive.Force, drive.Torque = geom.Vec3{}, geom.Vec3{}
		}
	}
	dy.active.prune()
	dy.spreader.spread(dy.active.awake)
	dy.hands.add()
	dy.solver.Reset()
	dy.movers.addBodies(dy.solver)
	dy.narrow.points, dy.narrow.manifolds, dy.joints.list, dy.proxies.list = dy.narrow.points[:0], dy.narrow.manifolds[:0], dy.joints.list[:0], dy.proxies.list[:0]
	for _, c := range dy.active.awake {
		dy.integrator.addBody(c)
	}
	// The list grows as things are woken, so a whole stack wakes in the tick that its foot is struck.
	for i := 0; i < len(dy.active.awake); i++ { //nolint:intrange // a range would stop at the first length
		dy.findContacts(dy.active.awake[i])
	}
	dy.joints.addAll()
	dy.narrow.addViscosity()
	dy.bones.addAll(dy.active.awake)
	for _, w := range dy.walkers.moving {
		dy.proxies.addWeight(w)
	}
	dy.solver.Solve(dy.relinearize)
	dy.proxies.applyToWalkers()
	dy.narrow.reportContacts()
	for _, c := range dy.active.awake {
		dy.integrator.applyMotion(c)
	}
	dy.joints.finish()
	dy.bones.finish()
	dy.ragdolls.place(dy.active.awake)
	dy.sleepIslands()
	for _, c := range dy.active.awake {
		c.slot, c.paired, c.calm, c.drive = rigid.Static, false, false, nil
	}
	dy.hands.remove()
}

func (dy *dynamics) relinearize() {
	dy.joints.relinearize()
	dy.bones.relinearize()
}

func validDrive(d *ecs.Drive) bool {
	return d.Frequency > 0 && inRange(d.Grip.Position) && inRange(d.Target.Position) && inRange(d.Velocity) &&
		d.Grip.Rotation.Finite() && d.Target.Rotation.Finite() && inRange(d.Force) && inRange(d.Torque)
}

// findContacts collides an awake body with everything near it that has not already collided with it.
func (dy *dynamics) findContacts(c *collider) {
	c.paired = true
	for _, l := range c.links {
		dy.integrator.wakeInStep(l.partner(c))
	}
	if c.ragdoll != nil {
		for _, bone := range c.ragdoll.bones {
			dy.integrator.wakeInStep(bone)
		}
	}
	dy.narrow.collideTerrain(c)
	dy.broad.query(c.swept, geom.Vec3{}, ecs.Filter{})
	dy.broad.foundColliders = slices.DeleteFunc(dy.broad.foundColliders, func(o *collider) bool {
		return o.paired || !o.swept.Overlaps(c.swept) || c.ignores(o.id) || c.isHand && o.ignores(c.id) || o.follows(c.id) || c.passesBone(o)
	})
	dy.broad.sortFound()
	dy.found = dy.broad.appendScattered(dy.found[:0], c.swept)
	for i := range dy.found {
		for part := range c.boxes {
			own := c.shape(part)
			dy.narrow.collideShapes(&own, &dy.found[i])
		}
	}
	for _, other := range dy.broad.foundColliders {
		if other.walker != nil {
			dy.proxies.collideWalker(c, other.walker)
		} else {
			dy.narrow.collideColliders(c, other)
		}
		if c.calm && other.calm {
			dy.neighbours = append(dy.neighbours, [2]*collider{c, other})
		}
	}
}

// sleepIslands puts to sleep each island whose bodies have all been still for sleepDelay.
func (dy *dynamics) sleepIslands() {
	dy.islands.reset(len(dy.solver.Bodies))
	for i := range dy.narrow.manifolds {
		dy.islands.union(dy.narrow.manifolds[i].a.collider, dy.narrow.manifolds[i].b.collider)
	}
	for _, pair := range dy.neighbours {
		dy.islands.union(pair[0], pair[1])
	}
	dy.neighbours = dy.neighbours[:0]
	for _, j := range dy.joints.list {
		dy.islands.union(j.a, j.b)
	}
	for _, j := range dy.bones.list {
		dy.islands.union(j.bone, j.parent)
	}
	dy.islands.sleep(dy.active.awake)
}
