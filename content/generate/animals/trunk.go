package animals

import (
	"fmt"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	trunkRows, trunkColumns = 246, 41
	tailJoints, spineJoints = 8, 3
	fewestNeckJoints        = 3
	maxNeckJoints           = 6
	// pear is how much narrower the trunk is above its middle, and wider below.
	pear = 0.14
)

var sideways = geom.Vec3{X: 1}

// addTrunk makes the tail, body and neck as one tube, and the joints along it.
func (b *builder) addTrunk(h *head) {
	b.spine = sweep(append(b.trunk, h.socket()), sideways, trunkRows)
	b.addBackbone(h)
	tip, end := b.spine[0], b.spine[len(b.spine)-1]
	rings := slices.Concat(dome(tip, -2*tip.deep), b.spine, dome(end, end.wide/4))
	p := b.add(tube(rings, arc(trunkColumns, math.Pi, func(v geom.Vec2) geom.Vec2 {
		return geom.V2(v.X*(1-pear*v.Y), v.Y)
	}), form{half: true, bends: true, vital: true, sides: 2, weight: 1.5}))

	hips, shoulders := b.ringAtY(b.hips).along, b.ringAtY(b.shoulders).along
	p.each(func(row, column int, pt *point) {
		low := geom.Smoothstep(0.7, -0.3, pt.dorsal)
		neck := geom.Smoothstep(geom.Lerp(hips, shoulders, 0.75), shoulders, pt.along)
		pt.shade += (0.1 + 0.24*neck) * (0.3 + 0.7*low) * b.fold(float64(row)/3.2, float64(column)/22)
		ribs := bump((pt.along-geom.Lerp(hips, shoulders, 0.58))/(0.25*(shoulders-hips))) * bump((pt.dorsal-0.1)/0.45)
		pt.shade += 0.07 * ribs * math.Sin((pt.along/(shoulders-hips)-0.08*pt.dorsal)*70)
		if row%3 == 0 {
			pt.shade += 0.13 * geom.Smoothstep(-0.7, -0.9, pt.dorsal) // the belly's bands of scutes
		}
		pt.line = bump((pt.dorsal-0.55)/0.07) * geom.Smoothstep(0.95, 0.8, share(row, p.rows))
		pt.accent = 0.45 * geom.Smoothstep(0.85, 1, share(row, p.rows)) * bump((pt.dorsal+0.55)/0.35)
	})
	for i := len(b.spine) / 4; i < len(b.spine); i += len(b.spine) / 12 {
		b.masses = append(b.masses, sphere{b.spine[i].centre, min(b.spine[i].wide, b.spine[i].deep)})
	}
}

// bump is 1 at 0 and falls smoothly to 0 at ±1.5, much like a bell curve.
func bump(x float64) float64 {
	t := max(0, 1-x*x/2.25)
	return t * t
}

// fold returns the darkness of creases that run along y, about 1 apart in x. Its mean is near 0.
func (b *builder) fold(x, y float64) float64 {
	return bump((b.skin.noise+7).At(x, y)*7) - 0.3
}

func (b *builder) ringAtY(y float64) *ring {
	i := slices.IndexFunc(b.spine, func(r ring) bool { return r.centre.Y >= y })
	if i < 0 {
		i = len(b.spine) - 1
	}
	return &b.spine[i]
}

func (b *builder) ringAlong(along float64) *ring {
	i, _ := slices.BinarySearchFunc(b.spine, along, func(r ring, along float64) int { return int(math.Copysign(1, r.along-along)) })
	return &b.spine[min(i, len(b.spine)-1)]
}

func (b *builder) addBackbone(h *head) {
	hips, shoulders, end := b.ringAtY(b.hips), b.ringAtY(b.shoulders), nearest(b.spine, h.space.Position)
	b.pelvis = b.joint("pelvis", asset.NoJoint, hips.centre)

	var chain []handover
	parent, step := b.pelvis, hips.along/(tailJoints+0.7)
	for i := range tailJoints {
		along := hips.along - step*float64(i+1)
		chain = append(chain, handover{along, step * 0.8, parent})
		parent = b.joint(fmt.Sprint("tail_", i+1), parent, b.ringAlong(along).centre)
	}
	slices.Reverse(chain)
	tailTip := parent

	grow := func(name string, parent int, from, to float64, count, steps int) int {
		step := (to - from) / float64(steps)
		for i := range count {
			along := from + step*float64(i+1)
			parent = b.joint(fmt.Sprint(name, i+1), parent, b.ringAlong(along).centre)
			chain = append(chain, handover{along, step * 0.8, parent})
		}
		return parent
	}
	b.chest = grow("spine_", b.pelvis, hips.along, shoulders.along, spineJoints, spineJoints)
	neck := end.along - shoulders.along
	count := geom.Clamp(int(neck/end.deep/2), fewestNeckJoints, maxNeckJoints)
	b.skull = b.joint("head", grow("neck_", b.chest, shoulders.along, end.along, count, count+1), end.centre)
	reach := neck / float64(count+1) / 2
	bindRings(b.spine, tailTip, append(chain, handover{end.along - reach, reach, b.skull}))
}

// graft makes a part look as if it grew out of the trunk. Within reach of the trunk's surface it
// flares out, and takes on the trunk's normal and colouring, so that no seam shows where they cross.
func (b *builder) graft(p *patch, flare float64, reach func(row int) float64) {
	const search = 6 // rings to either side of the one that was nearest to the point before
	for row := range p.rows {
		i := nearestIndex(b.spine, p.at(row, 0).position)
		for column := range p.columns {
			pt := p.at(row, column)
			first := max(i-search, 0)
			i = first + nearestIndex(b.spine[first:min(i+search, len(b.spine))], pt.position)
			r := &b.spine[i]
			offset := pt.position.Sub(r.centre)
			pt.along = r.along + offset.Dot(r.axis)
			if within := reach(row); within > 0 {
				pt.meet(r, offset, within, flare)
			}
		}
	}
}

func (p *point) meet(r *ring, offset geom.Vec3, reach, flare float64) {
	up := offset.Dot(r.up) / r.deep
	wide := r.wide * (1 - pear*geom.Clamp(up, -1, 1))
	side, ahead := offset.Dot(r.side)/wide, offset.Dot(r.axis)/r.wide
	radii := max(math.Sqrt(side*side+up*up+ahead*ahead), minSize)
	gap := offset.Len() * (1 - 1/radii)
	closeness := geom.Smoothstep(reach, 0, gap)
	normal := r.side.Scale(side/wide).AddScaled(r.up, up/r.deep).AddScaled(r.axis, ahead/r.wide).Normalize()
	p.position = p.position.AddScaled(p.normal.AddScaled(normal, -normal.Dot(p.normal)), flare*reach*closeness*closeness)
	p.normal = p.normal.Lerp(normal, 0.9*closeness*geom.Smoothstep(-0.6, 0, normal.Dot(p.normal))).Normalize()
	p.dorsal = geom.Lerp(p.dorsal, up/radii, closeness)
}
