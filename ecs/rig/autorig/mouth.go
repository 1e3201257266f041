package autorig

import (
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/remesh"
)

// mouth is the gap between two open jaws.
type mouth struct {
	joint int
	hinge geom.Vec3
	// corner is the back of the gap. From there, out runs along its middle and up is across it.
	corner, out, up geom.Vec3
	// length is that of the gap, and depth how far the lower jaw goes down from its middle.
	length, depth float64
}

// face is a head in finer voxels than the body's, which would seal its lips.
type face struct {
	solid    *solid
	fromBody geom.Transform
}

func (f face) inside(p geom.Vec3) bool { return f.solid.voxelAt(f.fromBody.Apply(p)) != none }

// mouth looks for a gap that opens forwards in a section down the middle of the head. It is nil if there is none.
func (b *body) mouth(mesh *asset.Mesh, line curve, head, shoulders int) *mouth {
	const (
		minGap   = 0.13 // share of the head's length
		setBack  = 0.15 // how far the hinge is behind the corner, likewise
		forwards = 0.65 // the cosine within which it runs along the head
		// gaping is how many times longer the head may be than it seemed, since a gaping mouth leaves a thin snout.
		gaping = 2.2
	)
	last, toBody := len(line)-1, b.frame.Mul(b.solid.fromModel)
	far := max(last-int(gaping*float64(last-head)), min(head, (head+shoulders)/2))
	near := func(i uint32) bool {
		return toBody.Apply(mesh.Positions[i].F64()).Dist(line[last].at) < 1.2*float64(last-far)
	}
	fine, err := newSolid(remesh.Filter(mesh, func(t asset.Triangle) bool { return slices.ContainsFunc(t[:], near) }), headVoxels)
	if err != nil {
		return nil
	}
	f := face{fine, fine.fromModel.Mul(toBody.Inverse())}
	var best []slit
	var length float64
	for _, from := range [...]int{head, (head + far) / 2, far} {
		// The far end of the line may turn into a tooth or a horn.
		base, snout := line[from].at, line[from+(last-from)*9/10].at
		for _, tilt := range [...]float64{0, -0.4, 0.3} { // radians
			along := geom.AxisAngle(geom.Vec3{X: 1}, tilt).Rotate(snout.Sub(base).Normalize())
			reach := line[last].at.Dist(base)
			gap := f.gap(base, along, reach)
			if span(gap) > max(1.1*span(best), minGap*reach) && gap[0].middle.Sub(gap[len(gap)-1].middle).Normalize().Dot(snout.Sub(base).Normalize()) > forwards {
				best, length = gap, reach
			}
		}
	}
	if best == nil {
		return nil
	}
	lips, corner := best[0].middle, best[len(best)-1].middle
	m := &mouth{corner: corner, out: lips.Sub(corner).Normalize(), length: span(best)}
	m.up = geom.Vec3{X: 1}.Cross(m.out).Normalize()
	m.hinge = corner.AddScaled(m.out, -setBack*length)
	for _, s := range best {
		m.depth = max(m.depth, s.width/2+s.jaw)
	}
	return m
}

// slit is where a line up through the head crosses the mouth.
type slit struct {
	middle geom.Vec3
	// width is that of the gap, and jaw the thickness of what is below it.
	width, jaw float64
}

func span(gap []slit) float64 {
	if len(gap) == 0 {
		return 0
	}
	return gap[0].middle.Dist(gap[len(gap)-1].middle)
}

// gap returns the longest row of slits, from the front, that is open ahead and shut behind.
func (f face) gap(base, along geom.Vec3, length float64) (best []slit) {
	step, up := 1/f.fromBody.Scale, geom.Vec3{X: 1}.Cross(along).Normalize()
	var row []slit
	for forward := 1.2 * length; forward > -0.2*length; forward -= step {
		s, ok := f.slit(base.AddScaled(along, forward), up, length)
		if len(row) == 0 {
			if ok && forward > length/2 {
				row = []slit{s}
			}
			continue
		}
		// A tooth or a tongue may break the row for a few steps.
		const longestBreak = 4
		end := row[len(row)-1]
		off := s.middle.Sub(end.middle)
		if ok && math.Abs(off.Dot(up)) < (s.width+end.width)/2+step {
			row = append(row, s)
		} else if end.middle.Sub(base).Dot(along)-forward > longestBreak*step {
			if span(row) > span(best) && f.inside(end.middle.AddScaled(along, -longestBreak*step)) {
				best = row
			}
			row = nil
		}
	}
	return best
}

// slit finds the widest gap on a line through a point. What is above must be about as thick as the jaw below,
// or it is a horn over a snout.
func (f face) slit(through, up geom.Vec3, headLength float64) (found slit, ok bool) {
	const (
		thinnestSkull = 0.5 // share of the jaw's thickness
		thickestJaw   = 0.5 // share of the head's length
	)
	var edges []float64 // in and out by turns
	from, to, step := -0.9*headLength, 0.7*headLength, 0.5/f.fromBody.Scale
	for from < 0 && f.inside(through.AddScaled(up, from)) { // the throat or chest
		from += step
	}
	for t := from; t < to; t += step {
		if f.inside(through.AddScaled(up, t)) == (len(edges)%2 == 0) {
			edges = append(edges, t)
		}
	}
	edges = append(edges, to)
	for i := 1; i+2 < len(edges); i += 2 {
		s := slit{through.AddScaled(up, (edges[i]+edges[i+1])/2), edges[i+1] - edges[i], edges[i] - edges[0]}
		skull := edges[len(edges)&^1-1] - edges[i+1]
		if s.width > found.width && skull > thinnestSkull*s.jaw && s.jaw < thickestJaw*headLength && s.middle.Dist(through) < 0.6*headLength {
			found, ok = s, true
		}
	}
	return found, ok
}

// behind returns the place on the backbone where the head begins at the latest: behind the hinge, with room for a skull.
func (m *mouth) behind(line curve) int {
	const skull = 3.2 // its least length, in the radius just behind the hinge
	hinge := line.best(func(_ int, n node) float64 { return -n.at.Dist(m.hinge) })
	radius := line[max(0, hinge-int(line[hinge].radius))].radius
	return min(hinge-1, len(line)-int(skull*radius))
}

// share returns how much of a point of the head goes with the jaw. The lips part cleanly, and the cheek stretches.
func (m *mouth) share(p geom.Vec3) float64 {
	from := p.Sub(m.corner)
	forward, below := from.Dot(m.out), -from.Dot(m.up)
	back := m.corner.Dist(m.hinge)
	soft := 0.3 + 0.5*max(0, 1-forward)
	throat := 1 - geom.Smoothstep(1.3*m.depth+1, 2*m.depth+2, below)
	return geom.Smoothstep(-soft, soft, below) * geom.Smoothstep(-1.5*back, 0, forward) * throat
}
