package props

import (
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render"
)

const (
	// maxWounds is how many there are at once, and maxOwnWounds how many on one animal. The oldest go first.
	maxWounds, maxOwnWounds = 192, 32
	// maxNewWounds is how many one tick makes. Each costs a pass over a skin.
	maxNewWounds = 12
	// woundKey is added to a wound's number to give its key in a scene.
	woundKey = 3<<32 + 1<<31
	// largestWound is the most that a wound's radius can be, as a share of the animal's hip height.
	largestWound = 0.22
)

// woundKind is what made a wound. Saves store the values.
type woundKind uint8

const (
	shotWound woundKind = iota
	tornWound
	burntWound
	woundKinds
)

// wound is a mark on an animal's hide.
type wound struct {
	Kind   woundKind `cbor:"Kind"`
	Number uint32    `cbor:"Number"`
	On     ecs.ID    `cbor:"On"`
	// Place is on the skin in its bind pose, with Z out of it. Its scale is the radius.
	Place geom.Transform `cbor:"Place"`
}

// woundHits wounds the animals that were shot, bitten, struck or blasted in this tick, and the carcasses that are being eaten.
func (p *Props) woundHits() {
	const (
		shotRadius, pelletRadius, dartRadius, blowRadius, blastRadius = 0.11, 0.06, 0.03, 0.12, 0.6 // metres
		biteRadius                                                    = 0.035                       // metres, times the cube root of the biter's mass
	)
	w := p.world
	p.newWounds, p.hide.of = 0, ecs.None
	jaws := func(id ecs.ID) float64 {
		if walker := ecs.Walkers.Get(w, id); walker != nil {
			return biteRadius * math.Cbrt(walker.Mass)
		}
		return blowRadius
	}
	for _, hit := range ecs.BulletHits.Read(w) {
		radius := shotRadius
		if gun := ecs.Guns.Get(w, hit.Gun); gun != nil && gun.Sedation > gun.Damage {
			radius = dartRadius
		} else if gun != nil && gun.Pellets > 1 {
			radius = pelletRadius
		}
		p.wound(hit.Target, shotWound, hit.Point, hit.Direction, radius)
	}
	for _, hurt := range ecs.Hurts.Read(w) {
		switch {
		case hurt.Points == 0 || hurt.Point == geom.Vec3{}:
		case hurt.Cause == ecs.ByAttack:
			p.wound(hurt.Victim, tornWound, hurt.Point, hurt.Direction, jaws(hurt.Attacker))
		case hurt.Cause == ecs.ByImpact:
			p.wound(hurt.Victim, tornWound, hurt.Point, hurt.Direction, blowRadius)
		case hurt.Cause == ecs.ByExplosion:
			p.wound(hurt.Victim, burntWound, hurt.Point, hurt.Direction, blastRadius)
		}
	}
	for _, call := range ecs.Calls.Read(w) {
		mind := ecs.Minds.Get(w, call.Creature)
		if call.Kind != "chew" || mind == nil || !mind.Carnivore {
			continue
		}
		const reach = 4 // bite radii
		near := p.physics.OverlapSphere(nil, call.Position, reach*jaws(call.Creature), ecs.Filter{Skip: ^ecs.LooseLayer})
		if i := slices.IndexFunc(near, func(s ecs.Solid) bool { return ecs.Ragdolls.Has(w, s.ID) }); i >= 0 {
			p.wound(near[i].ID, tornWound, call.Position, near[i].Box.Centre.Sub(call.Position), jaws(call.Creature))
		}
	}
}

// rigOf returns an animal's rig and its pose, or nil if the entity is no posed animal.
func (p *Props) rigOf(id ecs.ID) (*asset.Rig, []geom.Transform) {
	build, pose := ecs.Builds.Get(p.world, id), ecs.Poses.Get(p.world, id)
	if build == nil || build.Rig == nil || pose == nil || len(pose.Joints) != len(build.Rig.Model.Joints) {
		return nil, nil
	}
	return build.Rig, pose.Joints
}

// wound marks an entity's hide, if it has one, where a line through a point meets it or passes nearest. The radius is in metres.
func (p *Props) wound(id ecs.ID, kind woundKind, point, direction geom.Vec3, radius float64) {
	rig, pose := p.rigOf(id)
	if rig == nil || p.newWounds == maxNewWounds {
		return
	}
	p.newWounds++
	if p.hide.of != id {
		p.hide.pose(id, rig.Model, pose)
	}
	at := *ecs.Transforms.Get(p.world, id)
	spot, normal, found := p.hide.find(at.Unapply(point), at.Rotation.Inverse().Rotate(direction).Normalize())
	if !found {
		return
	}
	p.state.Wounded++
	chance := dice(uint64(p.state.Wounded), 1)
	// The picture's own down is the animal's, so that blood has run the right way.
	down := geom.LookAlong(normal, geom.Vec3{Z: 1}).Mul(geom.AxisAngle(geom.Vec3{X: 1}, -math.Pi/2))
	place := geom.Transform{
		Position: spot, Rotation: down.Mul(geom.Yaw(chance.Float64()*0.6 - 0.3)),
		Scale: min(radius*geom.Lerp(0.8, 1.2, chance.Float64())/at.Scale, largestWound*max(rig.HipHeight, rig.Boxes[asset.Body].Box.Half.Y)),
	}
	p.addWound(wound{kind, p.state.Wounded, id, place})
}

func (p *Props) addWound(fresh wound) {
	own := func(old wound) bool { return old.On == fresh.On }
	count := 0
	for _, old := range p.state.Wounds {
		if own(old) {
			count++
		}
	}
	if count >= maxOwnWounds {
		p.forgetWound(slices.IndexFunc(p.state.Wounds, own))
	} else if len(p.state.Wounds) >= maxWounds {
		p.forgetWound(0)
	}
	p.state.Wounds = append(p.state.Wounds, fresh)
}

func (p *Props) forgetWound(i int) {
	delete(p.decals, p.state.Wounds[i].Number)
	p.state.Wounds = slices.Delete(p.state.Wounds, i, i+1)
}

func (p *Props) forgetWoundsOf(id ecs.ID) {
	for i, old := range slices.Backward(p.state.Wounds) {
		if old.On == id {
			p.forgetWound(i)
		}
	}
}

func (p *Props) showWounds(scene *render.Scene) {
	const showRange = 400 // radii
	for _, shown := range p.state.Wounds[:min(maxWounds, len(p.state.Wounds))] {
		rig, pose := p.rigOf(shown.On)
		look, _ := ecs.Appearances.Read(p.world, shown.On)
		if drawing, _ := ecs.Drawings.Read(p.world, shown.On); rig == nil || look.Hidden || drawing.Model == nil || len(drawing.Model.Joints) != len(pose) {
			continue
		}
		d := p.decals[shown.Number]
		if d == nil || d.body != rig.Model {
			d = newSkinDecal(rig.Model, shown.Place, woundSurfaces()[shown.Kind%woundKinds])
			p.decals[shown.Number] = d
		}
		if at, _ := ecs.Transforms.Read(p.world, shown.On); len(d.corners) > 0 {
			scene.Things = append(scene.Things, render.Thing{
				Key: woundKey + uint64(shown.Number), Model: d.model, Transform: at, Pose: d.follow(pose), Transient: true,
				Drawing: asset.Drawing{NoShadow: true, Range: showRange * shown.Place.Scale * at.Scale},
			})
		}
	}
}
