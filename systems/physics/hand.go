package physics

import (
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/physics/internal/collide"
)

// handFriction is the Coulomb coefficient of skin.
const handFriction = 0.5

// hand is a walker's hand as a rigid body, for one tick. It is not in the broad phase, so it must find
// its contacts before any other body does.
type hand struct {
	collider
	component *ecs.Hand
	motion    ecs.Body
	parts     [1]asset.Collider
	cuboid    [1]part
	box       [1]collide.Box
}

// handSet makes a rigid body of each [ecs.Hand] for the length of a step.
type handSet struct {
	world  *ecs.World
	active *activeSet
	list   []hand
}

// add puts each hand at the head of the awake list.
func (hs *handSet) add() {
	hs.list = slices.Grow(hs.list[:0], ecs.Hands.Len(hs.world))
	for id, component := range ecs.Hands.All(hs.world) {
		if !validDrive(&component.Drive) || !inRange(component.Pose.Position) || !component.Pose.Finite() || !inRange(component.Half) {
			continue
		}
		component.Pose.Rotation, component.Pose.Scale = component.Pose.Rotation.Normalize(), 1
		mass := geom.ClampFinite(component.Mass, minMass, maxMass)
		hs.list = append(hs.list, hand{
			component: component,
			motion:    ecs.Body{Velocity: component.Velocity, Spin: component.Spin, ScaledMass: mass, SolverMass: mass},
		})
		h := &hs.list[len(hs.list)-1]
		h.parts[0].Box = geom.Box{Rotation: geom.IdentityQuat(), Half: component.Half}
		h.cuboid[0].box = h.parts[0].Box
		if walker := ecs.Walkers.Get(hs.world, id); walker != nil {
			h.parts[0].Material = walker.Material
		}
		h.collider = collider{
			source: source{at: &component.Pose, body: &h.motion, geometry: asset.Shape{Boxes: h.parts[:], Friction: handFriction}},
			id:     id, layer: ecs.LooseLayer, parts: h.cuboid[:], boxes: h.box[:],
			massProperties: computeMassProperties(h.cuboid[:], 1), drive: &component.Drive, isHand: true,
		}
		h.updateBoxes()
		hs.active.awake = slices.Insert(hs.active.awake, len(hs.list)-1, &h.collider)
	}
}

func (hs *handSet) remove() {
	for i := range hs.list {
		h := &hs.list[i]
		h.component.Velocity, h.component.Spin = h.motion.Velocity, h.motion.Spin
	}
	hs.active.awake = slices.Delete(hs.active.awake, 0, len(hs.list))
}
