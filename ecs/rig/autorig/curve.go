package autorig

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/geom"
)

// curve is a centre line. Once it is [curve.even], an index into it is also a length along it.
type curve []node

func (c curve) last() node { return c[len(c)-1] }

func (c curve) length() (sum float64) {
	for i := 1; i < len(c); i++ {
		sum += c[i].at.Dist(c[i-1].at)
	}
	return sum
}

func (c curve) mean() (mean node) {
	for _, n := range c {
		mean = node{mean.at.AddScaled(n.at, 1/float64(len(c))), mean.radius + n.radius/float64(len(c))}
	}
	return mean
}

// even returns the curve with its nodes one voxel apart.
func (c curve) even() curve {
	out, ahead := curve{c[0]}, 1.0
	for i := 1; i < len(c); i++ {
		a, b := c[i-1], c[i]
		length := a.at.Dist(b.at)
		for ; ahead <= length; ahead++ {
			out = append(out, node{a.at.Lerp(b.at, ahead/length), geom.Lerp(a.radius, b.radius, ahead/length)})
		}
		ahead -= length
	}
	return out
}

// smooth returns the curve, even, without the wiggles that are shorter than a share of its radius.
func (c curve) smooth(share float64) curve {
	for range 2 {
		out := make(curve, len(c))
		for i, n := range c {
			reach := min(int(share*n.radius)+1, i, len(c)-1-i)
			out[i] = c[i-reach : i+reach+1].mean()
		}
		c = out
	}
	return c.even()
}

// best returns the index of the node with the highest score.
func (c curve) best(score func(i int, n node) float64) (found int) {
	most := math.Inf(-1)
	for i, n := range c {
		if s := score(i, n); s > most {
			found, most = i, s
		}
	}
	return found
}

// first returns the index of the first node that passes a test, or else of the last.
func (c curve) first(test func(node) bool) int {
	for i, n := range c {
		if test(n) {
			return i
		}
	}
	return len(c) - 1
}

// outside returns how far a point is outside the curve's tube, and the index of the node whose ball is nearest.
func (c curve) outside(p geom.Vec3) (gap float64, nearest int) {
	nearest = c.best(func(_ int, n node) float64 { return n.radius - n.at.Dist(p) })
	return c[nearest].at.Dist(p) - c[nearest].radius, nearest
}

// offLine returns the distance of a point from the segment between a and b.
func offLine(p, a, b geom.Vec3) float64 {
	line := b.Sub(a)
	return p.Dist(a.AddScaled(line, geom.Clamp(p.Sub(a).Dot(line)/max(line.Dot(line), 1e-12), 0, 1)))
}

func square(v float64) float64 { return v * v }
