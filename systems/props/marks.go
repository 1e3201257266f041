package props

import (
	"cmp"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render"
)

const (
	// maxMarks is how many there are at once. The oldest go first.
	maxMarks = 256
	// markKey is added to a mark's number to give its key in a scene.
	markKey = 3 << 32
	// markLift is how far a mark stands off its surface, in metres, and markRange how many of its radii away it shows.
	markLift, markRange = 0.004, 800.0
	// markReach is the length of the action's line, and spatterReach how far blood flies, in metres.
	markReach, spatterReach = 10.0, 2.5
	// shrinkTries is how many times a mark is halved in the search for a size that lies flat.
	shrinkTries = 4
)

// markRadii are the usual sizes, in metres.
var markRadii = [...]float64{asset.BulletMark: 0.035, asset.BloodMark: 0.3, asset.ScorchMark: 1}

type mark struct {
	Kind   asset.MarkKind `cbor:"Kind"`
	Number uint32         `cbor:"Number"`
	// Place is in the space of the thing that it is On or, with none, in the world. Its scale is the radius.
	On    ecs.ID         `cbor:"On"`
	Place geom.Transform `cbor:"Place"`
}

func (p *Props) markAction(_ *ecs.ActionCall, a asset.Mark) error {
	way := cmp.Or(a.Direction.Normalize(), geom.Vec3{Z: -1})
	p.markAlong(a.Kind, p.resolve(a.Position), way.Scale(markReach), a.Radius, 0)
	return nil
}

// markHits leaves holes where this tick's bullets struck, and blood behind or below the wounded.
func (p *Props) markHits() {
	const probe = 0.02 // metres each side of the surface
	w := p.world
	for _, hit := range ecs.BulletHits.Read(w) {
		if !ecs.Walkers.Has(w, hit.Target) && !ecs.Creatures.Has(w, hit.Target) {
			p.markAlong(asset.BulletMark, hit.Point.AddScaled(hit.Normal, probe), hit.Normal.Scale(-2*probe), 0, 0)
		}
	}
	for _, hurt := range ecs.Hurts.Read(w) {
		pierced := hurt.Cause == ecs.ByBullet && hurt.Sedation == 0 || hurt.Cause == ecs.ByAttack
		if !pierced || !ecs.Walkers.Has(w, hurt.Victim) && !ecs.Creatures.Has(w, hurt.Victim) {
			continue
		}
		if !p.markAlong(asset.BloodMark, hurt.Point, hurt.Direction.Scale(spatterReach), 0, ecs.LooseLayer) {
			p.markAlong(asset.BloodMark, hurt.Point, hurt.Direction.XY().At(-2).Scale(spatterReach), 0, ecs.LooseLayer)
		}
	}
}

// markAlong marks the first surface on a line, and reports whether there is one. A radius of zero is the usual.
func (p *Props) markAlong(kind asset.MarkKind, from, travel geom.Vec3, radius float64, skip ecs.Layers) bool {
	filter := ecs.Filter{Skip: skip | ecs.WalkerLayer, Through: asset.PassesBullets}
	hit, found := p.physics.Ray(from, from.Add(travel), filter)
	if !found || ecs.Ragdolls.Has(p.world, hit.ID) {
		return false
	}
	chance := dice(uint64(p.state.Marked), 0)
	radius = cmp.Or(radius, markRadii[int(kind)%len(markRadii)]*geom.Lerp(0.75, 1.25, chance.Float64()))
	if marking := ecs.Marks.Get(p.world, hit.ID); marking != nil {
		radius *= marking.Scale
	}
	turn := geom.Between(geom.Vec3{Z: 1}, hit.Normal).Mul(geom.Yaw(2 * math.Pi * chance.Float64()))
	place := geom.Transform{Position: hit.Point.AddScaled(hit.Normal, markLift*(1+radius*(4+chance.Float64()))), Rotation: turn, Scale: radius}
	for try := 0; try < shrinkTries && radius > 0; try++ {
		if p.liesFlat(place, filter) {
			p.addMark(kind, hit.ID, place)
			break
		}
		place.Scale /= 2
	}
	return true
}

// liesFlat reports whether there is a surface close under the rim of a mark, so that it overhangs no edge.
func (p *Props) liesFlat(place geom.Transform, filter ecs.Filter) bool {
	const slack = 0.15 // of its radius
	for _, rim := range []geom.Vec3{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}} {
		point, step := place.Apply(rim.Scale(1-slack)), place.Rotation.Rotate(geom.Vec3{Z: slack*place.Scale + 3*markLift})
		if _, found := p.physics.Ray(point.Add(step), point.Sub(step), filter); !found {
			return false
		}
	}
	return true
}

func (p *Props) addMark(kind asset.MarkKind, on ecs.ID, place geom.Transform) {
	if at := ecs.Transforms.Get(p.world, on); at != nil {
		place = at.Inverse().Mul(place)
	}
	p.state.Marked++
	p.state.Marks = append(p.state.Marks, mark{kind, p.state.Marked, on, place})
	p.state.Marks = slices.Delete(p.state.Marks, 0, max(0, len(p.state.Marks)-maxMarks))
}

func (p *Props) showMarks(scene *render.Scene) {
	for _, m := range p.state.Marks {
		place := m.Place
		if m.On != ecs.None {
			look := ecs.Appearances.Get(p.world, m.On)
			if look != nil && look.Hidden || !ecs.Drawings.Has(p.world, m.On) && !pieces.Has(p.world, m.On) {
				continue
			}
			place = ecs.Transforms.Get(p.world, m.On).Mul(place)
		}
		scene.Things = append(scene.Things, render.Thing{
			Key: markKey + uint64(m.Number), Model: markModels()[int(m.Kind)%len(markRadii)], Transform: place,
			Drawing: asset.Drawing{NoShadow: true, Range: markRange * place.Scale},
		})
	}
}
