package plants

import (
	"math"

	"github.com/cycad-engine/cycad/content/generate/paint"
	"github.com/cycad-engine/cycad/content/generate/tube"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// Conifer grows one straight trunk with boughs in a spiral, shortening towards the top.
func (p Plant) Conifer(name string) (*asset.Model, []geom.Box) {
	l := p.layout()
	centre := l.trunk(p.Height, 0.04, 0.55)
	for i := range p.Leaves {
		up := math.Pow((float64(i)+0.5)/float64(p.Leaves), 0.92)
		profile := (0.14 + 0.95*math.Pow(1-up, 0.85)) * (0.7 + 0.3*geom.Smoothstep(0, 0.18, up))
		length, base := p.Spread*profile*l.rng.Between(0.8, 1.25), centre(geom.Lerp(p.Bare, 0.995, up))
		l.sprays = append(l.sprays, spray{
			base: base, heading: float64(i)*goldenAngle + l.rng.About(0.3), roll: l.rng.About(0.3),
			pitch:  geom.Lerp(-0.15, 0.25, up) + 0.9*geom.Smoothstep(0.93, 1, up) + l.rng.About(0.15),
			length: length, width: length * p.Width, droop: p.Droop * l.rng.Between(0.7, 1.3), fold: 0.6,
			heart: base.Sub(geom.Vec3{Z: 0.6 * length}), tint: l.tint(),
		})
	}
	l.details = []detail{
		{sides: 10, stride: 1, ranks: 1, segments: 2, folded: true, share: 1},
		{below: 1.3, sides: 6, stride: 2, ranks: 1, segments: 1, folded: true, share: 0.65},
		{below: 0.72, sides: 4, stride: 3, ranks: 1, segments: 1, share: 0.5},
	}
	l.cardsBelow = 0.42
	return l.finish(name)
}

// Broadleaf grows a short trunk that forks into branches, each ending in a round clump of leaves.
func (p Plant) Broadleaf(name string) (*asset.Model, []geom.Box) {
	const spraysPerClump = 13
	l := p.layout()
	centre := l.trunk(0.75*p.Height, 0.15, 0.6)
	clumps := max(1, p.Leaves/spraysPerClump)
	floor, reach := centre(1).XY().At(p.Height*geom.Lerp(p.Bare, 1, 0.2)), 1.9*p.Spread/math.Sqrt(float64(clumps)+2)
	if p.Radius == 0 {
		floor.Z = 0 // a bush has nothing to hold it off the ground
	}
	for i := range clumps {
		up := (float64(i) + 0.5) / float64(clumps)
		out := geom.Facing(float64(i)*goldenAngle + l.rng.About(0.3)).Scale(math.Sqrt(1-up*up) * (p.Spread - 0.6*reach) * l.rng.Between(0.75, 1.15))
		clump := floor.Add(out.At(up * (p.Height - floor.Z - 0.6*reach) * l.rng.Between(0.85, 1.1)))
		l.branch(centre(min(1, geom.Lerp(0.8*p.Bare, 0.7, up)/0.75)), clump, p.Radius*geom.Lerp(0.42, 0.2, up))
		for j := range spraysPerClump {
			length, heading := reach*l.rng.Between(0.9, 1.25), float64(j)*goldenAngle+float64(i)
			pitch := math.Asin(geom.Lerp(-0.3, 0.9, (float64(j)+0.5)/spraysPerClump))
			l.sprays = append(l.sprays, spray{
				base: clump, heading: heading, pitch: pitch + p.Droop/2, roll: l.rng.About(1), length: length, width: length * p.Width,
				droop: p.Droop, fold: 0.35, heart: clump.Lerp(floor, 0.35).Sub(geom.Vec3{Z: 0.3 * reach}), tint: l.tint(),
			})
		}
	}
	l.details = []detail{
		{sides: 10, stride: 1, ranks: 2, segments: 1, folded: true, share: 1},
		{below: 1, sides: 5, stride: 3, ranks: 2, segments: 1, share: 0.7},
		{below: 0.55, sides: 4, stride: 3, ranks: 1, segments: 1, share: 0.4},
	}
	l.cardsBelow = 0.28
	return l.finish(name)
}

// branch adds a crooked limb that leaves the trunk sideways and turns up.
func (l *layout) branch(from, to geom.Vec3, radius float64) {
	if len(l.limbs) == 0 || from == to {
		return
	}
	const joints = 3
	var rings []tube.Ring
	for i := range joints + 1 {
		share := float64(i) / joints
		crook := geom.V3(l.rng.About(1), l.rng.About(1), l.rng.Between(-1.5, 0)).Scale(0.08 * from.Dist(to) * math.Sin(math.Pi*share))
		rings = append(rings, tube.Ring{Centre: from.Lerp(to, share).Add(crook), Radius: radius * (1 - 0.75*share)})
	}
	l.limbs = append(l.limbs, limb{rings: rings, rank: 1})
}

// Rosette grows a crown of fronds from one point: a fern or, on a trunk, a cycad, tree fern or palm.
// The youngest stand upright. The oldest are level when Bare is 1, and hang the lower the less it is.
func (p Plant) Rosette(name string) (*asset.Model, []geom.Box) {
	const steepest = 1.3 // radians
	l := p.layout()
	crown := l.trunk(p.Height, 0.72, 0.25)(0.98)
	lowest := geom.Lerp(-0.8, 0.6, p.Bare)
	for i := range p.Leaves {
		youth := (float64(i) + 0.5) / float64(p.Leaves)
		length, tint := p.Spread*l.rng.Between(0.85, 1.1)*(1-0.2*youth*youth), l.tint()
		if youth < 0.12 {
			tint = paint.Colour{R: 1, G: 0.74, B: 0.55} // withering
		}
		l.sprays = append(l.sprays, spray{
			base: crown, heading: float64(i)*goldenAngle + l.rng.About(0.25), roll: l.rng.About(0.3),
			pitch: geom.Lerp(lowest, steepest, youth) + l.rng.About(0.1), length: length, width: length * p.Width,
			droop: p.Droop * l.rng.Between(0.8, 1.2), fold: 0.45 * (p.Droop - 1), heart: crown.Sub(geom.Vec3{Z: 0.7 * length}), tint: tint,
		})
	}
	l.details = []detail{
		{sides: 8, stride: 1, ranks: 1, segments: 3, folded: true, share: 1},
		{below: 0.5, sides: 5, stride: 3, ranks: 1, segments: 3, share: 1},
		{below: 0.26, sides: 3, stride: 4, ranks: 1, segments: 2, share: 0.7},
	}
	l.cardsBelow = 0.14
	return l.finish(name)
}

// Tuft makes a patch of grass from leaning cards. They are lit like the ground, so that they blend into it.
func (p Plant) Tuft(name string) (*asset.Model, []geom.Box) {
	surface := &asset.Surface{Name: name, Texture: p.Leaf, Alpha: asset.Cutout, TwoSided: true}
	shape := outlineOf(p.Leaf, 0, p.Leaf.Width).fit(1, nearTrim)
	patch := func(count int) *asset.Mesh {
		l := p.layout()
		mesh := &asset.Mesh{Parts: []asset.Part{{Surface: surface}}}
		for i := range count {
			foot := geom.Facing(float64(i) * goldenAngle).Scale(p.Spread * math.Sqrt(float64(i)/float64(p.Leaves))).At(-0.03 * p.Height)
			turn, height := geom.Orient(l.rng.Angle(), l.rng.About(p.Droop), 0), p.Height*l.rng.Between(0.7, 1.2)
			first, tint := uint32(len(mesh.Positions)), l.tint().Mix(paint.Grey(1), 0.5)
			for _, row := range shape {
				for _, u := range []float64{row.left, row.right} {
					at := foot.Add(turn.Rotate(geom.V3((u-0.5)*p.Width, 0, row.along).Scale(height)))
					addVertex(mesh, at, geom.Vec3{Z: 1}, u, 1-row.along, tint.Scale(0.95+0.05*row.along))
				}
			}
			mesh.Parts[0].Triangles = strip(mesh.Parts[0].Triangles, first, 2, len(shape))
		}
		return mesh
	}
	details := []asset.Detail{{Mesh: patch(p.Leaves)}, {Mesh: patch((p.Leaves + 1) / 2), Below: 0.2}, {Mesh: patch((p.Leaves + 3) / 4), Below: 0.12}}
	return &asset.Model{Name: name, Sway: p.Sway, Details: details}, nil
}
