package human

import (
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// columns is the number of vertices across the back of the hand: one on either side of each finger.
const columns = 5

// palmRow is a section across the hand, in millimetres from the wrist, from the thumb's side to the other.
type palmRow struct {
	x, y, back, palm [columns]float64
	// knuckles is the share of the back and of the palm that moves with the fingers.
	knuckles [2]float64
}

var palmRows = [...]palmRow{
	{
		x: [...]float64{-29, -18, 0, 18, 29}, y: [...]float64{9, 12, 12, 12, 12},
		back: [...]float64{8, 16, 18, 16, 7}, palm: [...]float64{-14, -26, -17, -23, -11},
	},
	{
		x: [...]float64{-36, -20, 0, 21, 39}, y: [...]float64{56, 48, 48, 46, 42},
		back: [...]float64{8, 15, 16, 13, 5}, palm: [...]float64{-11, -17, -10, -18, -15},
	},
	{
		x: [...]float64{-40, -20, 0, 20, 39}, y: [...]float64{80, 83, 82, 77, 68},
		back: [...]float64{11, 15, 15, 12, 6}, palm: [...]float64{-12, -14, -14, -15, -14},
		knuckles: [...]float64{0.1, 0.3},
	},
	{
		x: [...]float64{-40, -19.5, 0, 19.5, 38}, y: [...]float64{98, 99, 98, 92, 86},
		back: [...]float64{11, 11, 11, 8, 5}, palm: [...]float64{-11, -11, -11, -12, -13},
		knuckles: [...]float64{0.8, 0.9},
	},
}

// Tints of the skin, which multiply its texture.
var (
	tanned  = geom.V3(0.93, 0.89, 0.84)
	flushed = geom.V3(0.97, 0.84, 0.80)
	hollow  = geom.V3(0.80, 0.68, 0.63)
	paler   = geom.V3(1, 0.95, 0.93)
)

// armCage returns the skin from inside the sleeve to the fingertips.
func armCage(joints []asset.Joint) *cage {
	c := &cage{}
	ring := c.forearm()
	var thumbHole loop
	for i, row := range palmRows {
		ring = c.bridge(ring, c.palmRing(row))
		if i == 1 { // the last face of this band is the side that the thumb grows from
			thumbHole, c.faces = c.faces[len(c.faces)-1], c.faces[:len(c.faces)-1]
		}
	}
	for _, v := range thumbHole {
		c.vertices[v].weights = between(wrist, digitJoint(0, 0), 0.35)
	}
	c.digit(joints, 0, thumbHole)
	for i := range columns - 1 {
		c.digit(joints, i+1, loop{ring[i], ring[i+1], ring[len(ring)-2-i], ring[len(ring)-1-i]})
	}
	return c
}

func (c *cage) forearm() loop {
	var last loop
	for _, s := range []struct {
		y, halfWidth, halfHeight float64
		weights                  weights
	}{
		{-250, 35, 35, on(elbow)},
		{-195, 39, 37, between(elbow, forearm, 0.2)},
		{-120, 33, 28, between(elbow, forearm, 0.7)},
		{-52, 26, 19.5, on(forearm)},
		{-16, 25.5, 17.5, between(forearm, wrist, 0.25)},
	} {
		ring := c.ring(geom.At(inHand(0, s.y, 0)), 2*columns, s.halfWidth*millimetre, s.halfHeight*millimetre, s.weights)
		c.shade(ring, tanned, paler)
		if last == nil {
			last = c.begin(ring)
		} else {
			last = c.bridge(last, ring)
		}
	}
	c.vertices[last[columns-2]].at.Z += 3 * millimetre // the head of the ulna
	return last
}

// shade tints the upper and the lower half of a ring.
func (c *cage) shade(ring loop, back, palm geom.Vec3) {
	for i, v := range ring {
		c.vertices[v].tint = back
		if i >= len(ring)/2 {
			c.vertices[v].tint = palm
		}
	}
}

func (c *cage) palmRing(row palmRow) loop {
	var sides [2]loop
	for side, heights := range [][columns]float64{row.back, row.palm} {
		for i, z := range heights {
			share := row.knuckles[side]
			w := between(wrist, digitJoint(max(i, 1), 0), share)
			w[digitJoint(max(i, 1), 0)] -= share / 2
			w[digitJoint(min(i+1, columns-1), 0)] += share / 2
			sides[side] = append(sides[side], c.vertex(inHand(row.x[i], row.y[i], z), w))
		}
	}
	slices.Reverse(sides[1])
	ring := slices.Concat(sides[0], sides[1])
	c.shade(ring, tanned, paler.Lerp(flushed, 0.4))
	if row.knuckles[0] > 0.5 { // little light gets between the fingers
		for i := 1; i < columns-1; i++ {
			c.vertices[ring[i]].tint, c.vertices[ring[columns+i]].tint = hollow, hollow
		}
	}
	return ring
}

// digitRing is a section of a finger.
type digitRing struct {
	joint  int     // the joint that it is measured from
	past   float64 // how far past that joint it lies, in radii
	radius float64 // as a share of the digit's
	moves  float64 // the share of it that moves with that joint, and not with the one before
	tint   geom.Vec3
}

var (
	fingerRings = []digitRing{
		{1, -1.9, 1, 0, tanned}, {1, -0.45, 1.04, 0.2, flushed}, {1, 0.55, 0.96, 0.85, tanned},
		{2, -0.4, 0.86, 0.2, flushed}, {2, 0.45, 0.84, 0.9, tanned}, {3, -0.7, 0.82, 0, flushed}, {3, 0.12, 0.5, 0, flushed},
	}
	thumbRings = []digitRing{
		{1, -0.5, 1.28, 0.15, tanned}, {1, 0.6, 1.02, 0.85, flushed},
		{2, -0.4, 0.94, 0.2, flushed}, {2, 0.4, 0.96, 0.9, tanned}, {3, -0.7, 0.84, 0, flushed}, {3, 0.1, 0.5, 0, flushed},
	}
)

// digit grows a finger or the thumb from a hole in the hand.
func (c *cage) digit(joints []asset.Joint, d int, last loop) {
	const flatness = 0.92 // a finger's depth over its width
	rings, radius := fingerRings, digits[d].radius*millimetre
	if d == 0 {
		rings = thumbRings
	}
	for _, r := range rings {
		joint := digitJoint(d, r.joint)
		frame := joints[joint].Bind.Mul(geom.At(geom.V3(0, r.past*radius, 0)))
		ring := c.ring(frame, len(last), r.radius*radius, r.radius*radius*flatness, between(joint-1, joint, r.moves))
		c.shade(ring, r.tint, r.tint.Lerp(paler, 0.5))
		last = c.bridge(last, ring)
	}
	c.end(last)
}

var nailColour = geom.V3(240, 196, 186)

// addNails lays a nail on the end of each digit of the smoothed skin.
func addNails(mesh *asset.Mesh, skin *cage, joints []asset.Joint) {
	// Each row is a distance back from the tip and a half width, in radii, and a tint.
	rows := []struct {
		back, halfWidth float64
		tint            geom.Vec3
	}{
		{1.62, 0.22, hollow}, {1.5, 0.42, untinted}, {1.2, 0.52, geom.V3(0.96, 0.86, 0.86)},
		{0.6, 0.52, geom.V3(0.96, 0.84, 0.84)}, {0.42, 0.46, untinted}, {0.24, 0.24, untinted},
	}
	const across, thickness = 5, 0.5 * millimetre
	nails := &cage{}
	for d, digit := range digits {
		tip, radius := joints[digitJoint(d, 3)].Bind, digit.radius*millimetre
		for r, row := range rows {
			for i := range across {
				p := geom.V3((2*float64(i)/(across-1)-1)*row.halfWidth, -row.back, 0).Scale(radius)
				p.Z = skin.height(tip, p.XY(), 2*radius) + thickness
				v := nails.vertex(tip.Apply(p), on(digitJoint(d, 2)))
				nails.vertices[v].tint = row.tint
				if r > 0 && i > 0 {
					nails.end(loop{v - across - 1, v - across, v, v - 1})
				}
			}
		}
	}
	nails.addTo(mesh, plain("nails", nailColour))
}

// height returns how far the surface lies above a point in a frame's XY plane, looking no farther than within.
func (c *cage) height(frame geom.Transform, p geom.Vec2, within float64) float64 {
	top, centre := 0.0, frame.Apply(p.At(0))
	for _, face := range c.faces {
		if c.vertices[face[0]].at.Dist(centre) > within {
			continue
		}
		for i := 2; i < len(face); i++ {
			a, b, d := frame.Unapply(c.vertices[face[0]].at), frame.Unapply(c.vertices[face[i-1]].at), frame.Unapply(c.vertices[face[i]].at)
			u, v, w := b.XY().Sub(p).Cross(d.XY().Sub(p)), d.XY().Sub(p).Cross(a.XY().Sub(p)), a.XY().Sub(p).Cross(b.XY().Sub(p))
			if min(u, v, w) >= 0 && u+v+w > 0 {
				top = math.Max(top, (u*a.Z+v*b.Z+w*d.Z)/(u+v+w))
			}
		}
	}
	return top
}
