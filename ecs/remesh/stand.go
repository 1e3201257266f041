package remesh

import (
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// What makes a slab a stand, and not part of the figure on it.
const (
	// standThickness is the most that it is thick, as a share of its lesser width.
	standThickness = 0.45
	// standSink is how far feet may be below or above its top, as a share of the figure's height.
	standSink = 0.15
	// standCover is the least of the figure's length that it spans.
	standCover = 0.35
	// standLevel is the least of its rectangle that a level face covers.
	standLevel = 0.4
	// standsTried is how many of the largest shells are looked at.
	standsTried = 4
)

var axisDirections = [...]geom.Vec3{{Z: 1}, {Y: 1}, {X: 1}, {Z: -1}, {Y: -1}, {X: -1}}

// WithoutStand returns a model without the floor, slab or plinth that it is displayed on, whichever axis is up.
// A model that has none is returned as it is.
func WithoutStand(model *asset.Model) *asset.Model {
	if len(model.Details) == 0 {
		return model
	}
	finest := withoutStand(model.Details[0].Mesh)
	if finest == model.Details[0].Mesh {
		return model
	}
	bare := *model
	bare.Details = slices.Clone(model.Details)
	bare.Details[0].Mesh = finest
	for i := 1; i < len(bare.Details); i++ {
		bare.Details[i].Mesh = withoutStand(bare.Details[i].Mesh)
	}
	if bare.Shadow != nil {
		bare.Shadow = withoutStand(bare.Shadow)
	}
	return &bare
}

func withoutStand(mesh *asset.Mesh) *asset.Mesh {
	if mesh.TriangleCount() == 0 {
		return mesh
	}
	shells, count := Shells(mesh, Weld(mesh))
	for _, up := range axisDirections {
		d := newDisplay(mesh, up)
		inStand := d.looseStand(shells, count)
		if inStand == nil {
			inStand = d.fusedStand()
		}
		if inStand != nil && d.isRigid(inStand) {
			return Filter(mesh, func(t asset.Triangle) bool { return !inStand(t[0]) || !inStand(t[1]) || !inStand(t[2]) })
		}
	}
	return mesh
}

// display is a mesh seen with one axis as Z.
type display struct {
	mesh *asset.Mesh
	up   geom.Vec3
	at   []geom.Vec3
}

func newDisplay(mesh *asset.Mesh, up geom.Vec3) display {
	across := geom.V3(up.Z, up.X, up.Y)
	axes := geom.Mat3{X: across, Y: up.Cross(across), Z: up}
	d := display{mesh, up, make([]geom.Vec3, len(mesh.Positions))}
	for i, p := range mesh.Positions {
		d.at[i] = axes.Unapply(p.F64())
	}
	return d
}

// looseStand finds a stand that is a shell of its own. Whatever lies on it and is low, such as stones, goes with it.
func (d display) looseStand(shells []int, count int) func(vertex uint32) bool {
	bounds := slices.Repeat([]geom.Bounds{geom.NoBounds()}, count)
	for i, shell := range shells {
		bounds[shell] = bounds[shell].Include(d.at[i])
	}
	largest := make([]int, count)
	for i := range largest {
		largest[i] = i
	}
	slices.SortStableFunc(largest, byDescending(func(shell int) float64 { return bounds[shell].Size().Len() }))
	top := slices.MinFunc(bounds, byDescending(func(b geom.Bounds) float64 { return b.Max.Z })).Max.Z
	bottom := d.boundsOf(func(int) bool { return true }).Min.Z
	for _, shell := range largest[:min(count, standsTried)] {
		slab := bounds[shell]
		slab.Min.Z = bottom // whatever is under it is part of it, as a seat's legs are
		sink, figure := standSink*(top-slab.Max.Z), geom.NoBounds()
		for _, b := range bounds {
			if b.Max.Z > slab.Max.Z+sink {
				figure = figure.Union(b)
			}
		}
		if !bears(slab, figure) || !d.standsClear(figure) || !d.isGround(func(t asset.Triangle) bool { return shells[t[0]] == shell }, slab, figure) {
			continue
		}
		// Claws and hooves are low too, but they touch a leg.
		feet := d.boundsOf(func(i int) bool { return bounds[shells[i]].Max.Z > slab.Max.Z+sink && d.at[i].Z < slab.Max.Z+2*sink }).Grow(sink)
		if !covers(slab.Grow(2*sink), feet) {
			continue
		}
		return func(i uint32) bool {
			b := bounds[shells[i]]
			return b.Max.Z <= slab.Max.Z || b.Max.Z <= slab.Max.Z+sink && !b.Overlaps(feet)
		}
	}
	return nil
}

// isGround reports whether a shell fills its rectangle, and is level or else wider than the figure every way.
// A frill, a carapace or a slim body may have a box as flat as a stand's, but is neither.
func (d display) isGround(inShell func(asset.Triangle) bool, slab, figure geom.Bounds) bool {
	const filled = 0.3
	var facing [2]float64 // up and down
	for _, part := range d.mesh.Parts {
		for _, t := range part.Triangles {
			if area := areaVector(d.mesh, t).Dot(d.up); inShell(t) {
				facing[0], facing[1] = facing[0]+max(0, area), facing[1]+max(0, -area)
			}
		}
	}
	s, f, plan, level := slab.Size(), figure.Size(), max(facing[0], facing[1]), 0.0
	d.eachLevel(func(t asset.Triangle, area float64) {
		if inShell(t) {
			level += area
		}
	})
	return plan > filled*s.X*s.Y && (level > 0.7*plan || max(s.X, s.Y) > max(f.X, f.Y, f.Z) && min(s.X, s.Y) > 1.2*min(f.X, f.Y))
}

// fusedStand finds a stand that is one surface with the figure, as in a model for printing, by its level top.
func (d display) fusedStand() func(vertex uint32) bool {
	const layers = 400
	whole := d.boundsOf(func(int) bool { return true })
	thickness := whole.Size().Z / layers
	if thickness == 0 {
		return nil
	}
	var areas [layers + 1]float64
	d.eachLevel(func(t asset.Triangle, area float64) { areas[int((d.at[t[0]].Z-whole.Min.Z)/thickness)] += area })
	for layer := layers / 3; layer >= 0; layer-- {
		if areas[layer] < standLevel*standCover*whole.Size().X*whole.Size().Y {
			continue
		}
		top := whole.Min.Z + float64(layer+1)*thickness
		slab := d.boundsOf(func(i int) bool { return d.at[i].Z <= top })
		figure := d.boundsOf(func(i int) bool { return d.at[i].Z > top })
		figure.Min.Z = top
		if areas[layer] > standLevel*slab.Size().X*slab.Size().Y && bears(slab, figure) && d.standsClear(figure) && d.risesWithin(slab) {
			return func(i uint32) bool { return d.at[i].Z <= top }
		}
	}
	return nil
}

// risesWithin reports whether all that rises from a slab does so inside its edges. The sides of a box rise at them.
func (d display) risesWithin(slab geom.Bounds) bool {
	inner := slab.Grow(-0.02 * min(slab.Size().X, slab.Size().Y))
	for _, part := range d.mesh.Parts {
		for _, t := range part.Triangles {
			rises := slices.ContainsFunc(t[:], func(i uint32) bool { return d.at[i].Z > slab.Max.Z })
			if rises && slices.ContainsFunc(t[:], func(i uint32) bool {
				return d.at[i].Z <= slab.Max.Z && !covers(inner, geom.NoBounds().Include(d.at[i]))
			}) {
				return false
			}
		}
	}
	return true
}

// eachLevel visits the triangles that face straight up or down.
func (d display) eachLevel(visit func(t asset.Triangle, area float64)) {
	const level = 0.999 // cosine
	for _, part := range d.mesh.Parts {
		for _, t := range part.Triangles {
			if area := areaVector(d.mesh, t); math.Abs(area.Dot(d.up)) > level*area.Len() {
				visit(t, area.Len())
			}
		}
	}
}

// standsClear reports whether a figure overhangs what it stands on. A body does, on its legs. The legs of an
// upturned table, or a head on a flat back, do not.
func (d display) standsClear(figure geom.Bounds) bool {
	const overhang = 0.03 // share of its rectangle
	floor, top, under := figure.Min.Z, figure.Max.Z, 0.0
	for _, part := range d.mesh.Parts {
		for _, t := range part.Triangles {
			if z := d.at[t[0]].Z; z > geom.Lerp(floor, top, 0.1) && z < geom.Lerp(floor, top, 0.85) {
				under += math.Abs(areaVector(d.mesh, t).Dot(d.up))
			}
		}
	}
	return under > overhang*figure.Size().X*figure.Size().Y
}

func (d display) boundsOf(chosen func(vertex int) bool) geom.Bounds {
	bounds := geom.NoBounds()
	for i, p := range d.at {
		if chosen(i) {
			bounds = bounds.Include(p)
		}
	}
	return bounds
}

// isRigid reports whether some vertices all follow one joint, or none. Wings and flukes are flat too, but bend.
func (d display) isRigid(chosen func(vertex uint32) bool) bool {
	const mostly = 0.9
	counts, total, most := map[uint16]int{}, 0, 0
	for i, b := range d.mesh.Bindings {
		if chosen(uint32(i)) {
			counts[b.Joints[0]]++
			total, most = total+1, max(most, counts[b.Joints[0]])
		}
	}
	return float64(most) >= mostly*float64(total)
}

// bears reports whether a slab has the shape of a stand, and a figure stands on it.
func bears(slab, figure geom.Bounds) bool {
	s, f := slab.Size(), figure.Size()
	return !figure.Empty() && s.Z < standThickness*min(s.X, s.Y) && math.Abs(figure.Min.Z-slab.Max.Z) < standSink*f.Z+s.Z/2 &&
		max(s.X, s.Y) > standCover*max(f.X, f.Y) && min(s.X, s.Y) > 0.6*min(f.X, f.Y)
}

// covers reports whether b lies within a, seen from above.
func covers(a, b geom.Bounds) bool {
	return b.Empty() || a.Min.X <= b.Min.X && a.Min.Y <= b.Min.Y && a.Max.X >= b.Max.X && a.Max.Y >= b.Max.Y
}
