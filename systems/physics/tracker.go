package physics

import (
	"math/bits"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/physics/internal/collide"
	"github.com/cycad-engine/cycad/systems/physics/internal/solver2d"
)

// tracker keeps the colliders in step with the components, as those are added, written and removed.
//
// Hooks tell it of each Set and Remove. It finds writes through pointers by polling, and not by Changed hooks, which
// would also fire for every body that physics moves and would copy the transform of everything that is not solid.
type tracker struct {
	world   *ecs.World
	surface *surface
	broad   *broadPhase
	active  *activeSet
	links   *linkSet
	walkers *walkerSet

	// all holds the collider of each walker and of each entity with [ecs.Colliders], in no order.
	// Those with no usable boxes are here too, but not in the broad phase.
	all  []*collider
	byID map[ecs.ID]*collider
	// ids has the id of each of all, side by side for a quick sweep.
	ids []ecs.ID

	suspects, written []ecs.ID // scratch
}

// syncing returns the hooks that make a tracker follow a component.
func syncing[T any](t *tracker) ecs.Hooks[T] {
	sync := func(id ecs.ID, _ *T) { t.sync(id) }
	return ecs.Hooks[T]{Added: sync, Replaced: sync, Removed: sync}
}

// A write through a pointer kept from an earlier tick is found only by looking. A poll checks every collider if there
// are at most fullSweep, and otherwise about sweepSize in turn: ten thousand miss the cache, and take milliseconds.
const fullSweep, sweepSize = 1024, 256

// poll follows writes through pointers, in id order. It checks whatever moves, whatever has had a component
// handed out since the last poll, and a share of the rest in turn.
func (t *tracker) poll() {
	suspects, everything := t.suspects[:0], false
	for _, component := range [...]*ecs.ComponentInfo{ecs.Transforms.Info(), ecs.Bodies.Info(), ecs.Colliders.Info()} {
		var all bool
		suspects, all = component.TakeAccessed(t.world, suspects)
		everything = everything || all
	}
	t.suspects, t.written = suspects, t.written[:0]
	if everything || len(t.all) <= fullSweep {
		t.check(t.all...)
	} else {
		mask := ecs.ID(1)<<bits.Len(uint(len(t.all)/sweepSize)) - 1
		turn := ecs.ID(t.world.Tick()) & mask
		for i, id := range t.ids {
			if id&mask == turn {
				t.check(t.all[i])
			}
		}
		for _, id := range suspects {
			t.check(t.byID[id])
		}
		for _, c := range t.active.awake {
			t.check(c)
		}
		for _, w := range t.walkers.all {
			t.check(w.collider)
		}
	}
	slices.Sort(t.written)
	for _, id := range slices.Compact(t.written) {
		t.sync(id)
	}
}

// check lists those of some colliders, which may be nil, whose components have been written.
func (t *tracker) check(colliders ...*collider) {
	for _, c := range colliders {
		if c != nil && c.written() {
			t.written = append(t.written, c.id)
		}
	}
}

// current returns an entity's collider, or nil, after following whatever has been written to its components.
func (t *tracker) current(id ecs.ID) *collider {
	if c := t.byID[id]; c != nil && c.written() {
		t.sync(id)
	}
	return t.broad.colliders[id]
}

// sync makes, changes or removes an entity's collider, to match its components.
func (t *tracker) sync(id ecs.ID) {
	c, component, body := t.byID[id], ecs.Colliders.Get(t.world, id), ecs.Bodies.Get(t.world, id)
	if body != nil && (c == nil || body != c.body) {
		body.ScaledMass, body.SolverMass = 0, 0 // it may be a copy of another's, and have no boxes to derive its own from
	}
	if c != nil && *c.at != c.seenAt {
		c.repairTransform()
	}
	if c != nil && c.walker != nil {
		if *c.at != c.seenAt {
			t.active.wakeAround(c)
			t.walkers.moved(c.walker)
		}
		return
	}
	switch {
	case component == nil && c != nil:
		t.forget(id)
	case component == nil:
	case c == nil:
		t.create(id, component, body)
	case component != c.component || c.reshaped() || c.at.Scale != c.seenAt.Scale || c.layer != 0 && body != c.body:
		t.rebuild(c, component, body)
	case c.layer == 0 && *c.at != c.seenAt:
		t.rebuild(c, component, body)
	default:
		t.followTransform(c)
		t.followBody(c)
	}
}

func (t *tracker) track(id ecs.ID) *collider {
	c := &collider{id: id, index: len(t.all)}
	c.at = ecs.Transforms.Get(t.world, id)
	c.seenAt = *c.at
	t.all, t.ids, t.byID[id] = append(t.all, c), append(t.ids, id), c
	return c
}

// build derives a collider's boxes and mass from components, and puts it in the broad phase if it has any boxes.
func (t *tracker) build(c *collider, component *asset.Shape, body *ecs.Body) {
	c.component, c.geometry, c.seenAt = component, *component, *c.at
	c.geometry.Boxes = slices.Clone(component.Boxes)
	c.parts = t.broad.forms.partsOf(component, body != nil)
	c.layer, c.body, c.boxes = 0, nil, make([]collide.Box, len(c.parts))
	if len(c.boxes) == 0 {
		return
	}
	c.updateBoxes()
	if !inRange(c.bounds.Min) || !inRange(c.bounds.Max) {
		return
	}
	c.layer = ecs.FixedLayer
	if body != nil {
		c.layer, c.body, c.massProperties = ecs.LooseLayer, body, computeMassProperties(c.parts, c.at.Scale)
		c.seenFrozen, c.seenAsleep = body.Frozen, body.Asleep
		c.deriveMass()
	}
	t.broad.add(c, !nonSolids.Has(t.world, c.id))
}

// create makes the collider of an entity that had none.
func (t *tracker) create(id ecs.ID, component *asset.Shape, body *ecs.Body) {
	c := t.track(id)
	t.build(c, component, body)
	if c.layer == 0 {
		return
	}
	t.links.adopt(c)
	if body != nil {
		t.release(c, !body.Asleep || isMoving(body))
	} else if t.world.Tick() > 0 { // the level's sleepers stay asleep as it is put together
		t.active.wakeAround(c)
	}
}

// rebuild follows a change of shape or scale, or a body's coming or going.
func (t *tracker) rebuild(c *collider, component *asset.Shape, body *ecs.Body) {
	hadBoxes, oldBody := c.layer != 0, c.body
	t.withdraw(c)
	t.build(c, component, body)
	if c.layer == 0 {
		if hadBoxes {
			t.links.unjoinAll(c.id)
		}
		idle(oldBody)
		return
	}
	t.links.adopt(c)
	t.links.reset(c)
	if body != nil {
		t.release(c, body == oldBody || !body.Asleep || isMoving(body))
	}
	t.active.wakeAround(c)
}

// release starts a body off awake, if that is wanted and it can move, and otherwise at rest.
func (t *tracker) release(c *collider, awake bool) {
	c.limitMotion()
	c.body.Wet = t.surface.isWet(c)
	c.setAsleep(true)
	if awake {
		t.active.keepAwake(c)
	}
	if c.body.Asleep {
		c.sleep()
	}
}

// withdraw takes a collider out of the broad phase, and wakes what lay on it.
func (t *tracker) withdraw(c *collider) {
	t.active.wakeAround(c)
	t.broad.remove(c)
	delete(t.broad.colliders, c.id)
}

// idle stops a body, which may be nil, that has lost its collider. It falls as soon as it has another.
func idle(b *ecs.Body) {
	if b != nil {
		b.Velocity, b.Spin, b.Asleep, b.ScaledMass, b.SolverMass = geom.Vec3{}, geom.Vec3{}, false, 0, 0
	}
}

// forget removes an entity's links and collider.
func (t *tracker) forget(id ecs.ID) {
	t.links.unjoinAll(id)
	c := t.byID[id]
	if c == nil {
		return
	}
	t.withdraw(c)
	idle(c.body)
	last := t.all[len(t.all)-1]
	t.all[c.index], t.ids[c.index], last.index = last, last.id, c.index
	t.all, t.ids = slices.Delete(t.all, len(t.all)-1, len(t.all)), t.ids[:len(t.ids)-1]
	delete(t.byID, id)
}

// followTransform moves a collider to where its transform has been put. A body keeps its velocity.
func (t *tracker) followTransform(c *collider) {
	if *c.at == c.seenAt {
		return
	}
	t.active.wakeAround(c)
	t.broad.refit(c)
	if c.body != nil {
		t.release(c, true)
	}
	t.active.wakeAround(c)
}

// followBody follows a write to a body's mass, velocity or flags.
func (t *tracker) followBody(c *collider) {
	if !c.bodyWritten() {
		return
	}
	b, before := c.body, c.seenMass
	c.deriveMass()
	lulled := b.Asleep && !c.seenAsleep
	roused := !b.Asleep || isMoving(b) || b.Frozen != c.seenFrozen || c.seenMass != before
	c.seenFrozen = b.Frozen
	t.release(c, roused && !lulled)
}

// syncWalkers lists the walkers. A new one gives up any other collider for its segments, and a former one gets that back.
func (t *tracker) syncWalkers() {
	ws := t.walkers
	ws.all, ws.moving = ws.all[:0], ws.moving[:0]
	for id, component := range ecs.Walkers.All(t.world) {
		if !walks(component) || ecs.Ragdolls.Has(t.world, id) {
			continue
		}
		c := t.byID[id]
		if c == nil || c.walker == nil {
			at := ecs.Transforms.Get(t.world, id)
			if !at.Finite() || !inRange(at.Position) {
				continue
			}
			if c != nil {
				t.forget(id)
			}
			placed := walkerShape{Boxes: []collide.Box{{Centre: at.Position}}, Hip: geom.ClampFinite(component.Hip, 0, maxWalkerSize)}
			c = t.addWalker(id, walkerShapes.Set(t.world, id, placed))
		}
		c.walker.Walker = component
		ws.all = append(ws.all, c.walker)
	}
	if len(ws.all) == walkerShapes.Len(t.world) {
		return
	}
	for id := range walkerShapes.All(t.world) {
		if !walks(ecs.Walkers.Get(t.world, id)) || ecs.Ragdolls.Has(t.world, id) {
			walkerShapes.Remove(t.world, id)
			t.forget(id)
			t.sync(id)
		}
	}
}

func (t *tracker) addWalker(id ecs.ID, placed *walkerShape) *collider {
	c := t.track(id)
	c.layer, c.boxes = ecs.WalkerLayer, placed.Boxes
	c.walker = &walker{collider: c, placed: placed, chain: solver2d.Static}
	c.updateBounds()
	t.broad.add(c, !nonSolids.Has(t.world, id))
	return c
}

// solids matches the entities that collide by their boxes.
var solids = ecs.NewQuery(ecs.Colliders).Without(walkerShapes)

// load makes every collider from what a save has restored, and disturbs nothing.
func (t *tracker) load() {
	t.all, t.ids = nil, nil
	clear(t.byID)
	for id, placed := range walkerShapes.All(t.world) {
		if len(placed.Boxes) == 0 {
			walkerShapes.Remove(t.world, id)
		} else {
			t.addWalker(id, placed)
		}
	}
	for id := range solids.All(t.world) {
		c := t.track(id)
		t.build(c, ecs.Colliders.Get(t.world, id), ecs.Bodies.Get(t.world, id))
		switch {
		case c.body == nil || c.body.Asleep:
		case t.active.movable(c):
			t.active.add(c)
		default: // its file has frozen it since
			c.sleep()
		}
	}
}
