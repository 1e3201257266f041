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

// hand is a walker's hand as a loose thing, for one tick. It is in no tree, so it must look for
// its contacts before anything else does.
type hand struct {
	thing
	component *ecs.Hand
	kind      asset.Prefab
	motion    ecs.Body
	collider  [1]asset.Collider
	box       [1]collide.Box
}

// addHands puts each hand at the head of the awake list.
func (p *World) addHands() {
	p.hands = slices.Grow(p.hands[:0], ecs.Hands.Len(p.world))
	for id, component := range ecs.Hands.All(p.world) {
		if !validDrive(&component.Drive) || !sane(component.Pose.Position) || !component.Pose.Finite() || !sane(component.Half) {
			continue
		}
		component.Pose.Rotation, component.Pose.Scale = component.Pose.Rotation.Normalize(), 1
		mass := bounded(component.Mass, minMass, maxMass)
		p.hands = append(p.hands, hand{
			component: component,
			motion:    ecs.Body{Velocity: component.Velocity, Spin: component.Spin, Mass: mass, SolverMass: mass},
		})
		h := &p.hands[len(p.hands)-1]
		h.collider[0].Box = geom.Box{Rotation: geom.IdentityQuat(), Half: component.Half}
		if walker := ecs.Walkers.Get(p.world, id); walker != nil {
			h.collider[0].Material = walker.Material
		}
		h.kind.Boxes, h.kind.Friction = h.collider[:], handFriction
		h.thing = thing{
			id: id, layer: ecs.LooseLayer, prefab: &h.kind, at: &component.Pose, body: &h.motion, boxes: h.box[:],
			build: measure(h.collider[:], 1), drive: &component.Drive, isHand: true,
		}
		h.place()
		p.awake = slices.Insert(p.awake, len(p.hands)-1, &h.thing)
	}
}

func (p *World) removeHands() {
	for i := range p.hands {
		h := &p.hands[i]
		h.component.Velocity, h.component.Spin = h.motion.Velocity, h.motion.Spin
	}
	p.awake = slices.Delete(p.awake, 0, len(p.hands))
}
