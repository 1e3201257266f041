package props

import (
	"cmp"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/schema"
)

const (
	// maxThrow and maxStagger are the most speed, in metres a second, that a blast gives to a thing and to a walker.
	maxThrow, maxStagger = 14.0, 5.0
	// loft is how much a blast's push is turned upwards, so that things fly and do not just skid.
	loft = 0.5
	// groundClearance is the height, in metres, of a blast or the start of a mark's line that is placed with two numbers.
	groundClearance = 0.3
	// blastRange is how far animals hear a blast, and scorchShare the size of its mark, as multiples of its radius.
	blastRange, scorchShare = 50.0, 0.2
	// smokeSeconds is how long anything shows of a blast, and maxFireballs how many show at once.
	smokeSeconds, maxFireballs = 4, 16
)

func (p *Props) explode(call *ecs.ActionCall, a asset.Explode) error {
	if a.Blast == (asset.Blast{}) {
		a.Blast = schema.Default[asset.Blast]()
	}
	if a.Position != nil {
		p.blast(p.resolve(*a.Position), a.Blast, ecs.None)
	}
	for _, id := range call.Things(a.Things...) {
		blast := a.Blast
		if own := ecs.Explosives.Get(p.world, id); own != nil {
			blast = own.Blast
		}
		if p.world.Exists(id) {
			p.blowUp(id, blast, ecs.None)
		}
	}
	return nil
}

func (p *Props) resolve(place geom.Place) geom.Vec3 {
	point := p.world.Level.Terrain.Resolve(place)
	if place.OnGround {
		point.Z += groundClearance
	}
	return point
}

// blowUp makes a blast in the middle of a thing, and destroys it. The player and creatures only take the harm.
func (p *Props) blowUp(id ecs.ID, blast asset.Blast, culprit ecs.ID) {
	w, middle := p.world, geom.Vec3{}
	if bounds := ecs.Colliders.Get(w, id).Bounds(); !bounds.Empty() {
		middle = bounds.Centre()
	}
	middle = ecs.Transforms.Get(w, id).Apply(middle)
	if id == ecs.PlayerID || ecs.Creatures.Has(w, id) {
		p.blast(middle, blast, culprit)
		return
	}
	p.physics.SetSolid(id, false) // so that it is no cover
	p.blast(middle, blast, culprit)
	if how := ecs.Breakables.Get(w, id); how != nil {
		p.shatter(id, *how, geom.Vec3{Z: maxThrow * loft / 2}, maxThrow/2)
	}
	w.Remove(id)
}

// blast pushes and harms all that is in reach and not behind cover.
func (p *Props) blast(centre geom.Vec3, blast asset.Blast, culprit ecs.ID) {
	w := p.world
	solids := p.physics.OverlapSphere(nil, centre, blast.Radius, ecs.Filter{})
	solids = slices.DeleteFunc(solids, func(s ecs.Solid) bool {
		return s.Layer == ecs.FixedLayer && !p.fragile(s.ID) && !ecs.Healths.Has(w, s.ID)
	})
	// Each thing is judged by its nearest part.
	slices.SortStableFunc(solids, func(a, b ecs.Solid) int {
		return cmp.Or(cmp.Compare(a.ID, b.ID), cmp.Compare(a.Box.Nearest(centre).Dist(centre), b.Box.Nearest(centre).Dist(centre)))
	})
	for _, solid := range slices.CompactFunc(solids, func(a, b ecs.Solid) bool { return a.ID == b.ID }) {
		nearest := solid.Box.Nearest(centre)
		strength := (1 - nearest.Dist(centre)/blast.Radius) * p.exposure(centre, solid)
		if !(strength > 0) {
			continue
		}
		away := solid.Box.Centre.Sub(centre).Normalize()
		ecs.Harms.Send(w, ecs.Harm{Victim: solid.ID, Attacker: culprit, Cause: ecs.ByExplosion, Points: blast.Damage * strength, Point: nearest, Direction: away})
		p.wear(solid.ID, blast.Damage*strength, away.Scale(strength*maxThrow/2), culprit)
		p.throw(solid, nearest, away, blast.Push*strength)
	}
	explosion := ecs.Explosion{Point: centre, Radius: blast.Radius, Tick: w.Tick()}
	p.state.Fireballs = append(p.state.Fireballs, explosion)
	p.state.Fireballs = slices.Delete(p.state.Fireballs, 0, max(0, len(p.state.Fireballs)-maxFireballs))
	p.markAlong(asset.ScorchMark, centre, geom.Vec3{Z: -blast.Radius / 3}, scorchShare*blast.Radius, ecs.LooseLayer)
	ecs.Explosions.Send(w, explosion)
	ecs.Noises.Send(w, ecs.Noise{Kind: "shot", Source: culprit, Position: centre, Range: blastRange * blast.Radius})
}

// exposure returns the share of a solid that a point has a clear line to.
func (p *Props) exposure(from geom.Vec3, solid ecs.Solid) float64 {
	const inset = 0.8 // keeps the points that are tried off the floor
	corners, open := solid.Box.Corners(), 0.0
	for _, corner := range corners {
		if !p.covered(from, solid.Box.Centre.Lerp(corner, inset), solid.ID) {
			open++
		}
	}
	return open / float64(len(corners))
}

// covered reports whether the terrain, a fixed thing or a stout loose one is in the way of a blast at a thing.
func (p *Props) covered(from, to geom.Vec3, target ecs.ID) bool {
	const minCoverMass = 20 // kilograms: a door is cover, and a chair is not
	filter := ecs.Filter{Skip: ecs.WalkerLayer, Ignore: [3]ecs.ID{target}, Through: asset.PassesBullets | asset.PassesPiercing}
	hit, met := p.physics.Ray(from, to, filter)
	if !met || hit.Layer != ecs.LooseLayer {
		return met
	}
	if body := ecs.Bodies.Get(p.world, hit.ID); body != nil && body.ScaledMass >= minCoverMass && !p.fragile(hit.ID) {
		return true
	}
	filter.Skip |= ecs.LooseLayer
	_, met = p.physics.Ray(from, to, filter)
	return met
}

// throw pushes a thing by an impulse for each square metre of it that faces the blast.
func (p *Props) throw(solid ecs.Solid, nearest, away geom.Vec3, pressure float64) {
	const leverage = 0.3 // how far from its middle, towards the blast, it is struck
	limit := 0.0
	if walker := ecs.Walkers.Get(p.world, solid.ID); walker != nil {
		limit = maxStagger * walker.Mass
	} else if body := ecs.Bodies.Get(p.world, solid.ID); body != nil {
		limit = maxThrow * body.SolverMass
	}
	h, facing := solid.Box.Half, solid.Box.Rotation.Inverse().Rotate(away).Abs()
	area := 4 * facing.Dot(geom.V3(h.Y*h.Z, h.X*h.Z, h.X*h.Y))
	if limit > 0 {
		impulse := away.Add(geom.Vec3{Z: loft}).Normalize().Scale(min(limit, pressure*area))
		p.physics.Impulse(solid.ID, solid.Box.Centre.Lerp(nearest, leverage), impulse)
	}
}
