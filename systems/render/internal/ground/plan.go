package ground

import (
	"cmp"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/land"
)

const (
	// Blocks come into reach a row at a time, which would make some frames slow. So each frame bakes
	// some ahead of need: one, and sparePerMetre for each metre that the eye has moved, up to maxSpare.
	sparePerMetre, maxSpare = 48, 6
	// metresPerRadian is how far the eye is taken to move in the time that it turns by a radian.
	metresPerRadian = 1.0
)

// spare is a block that is not needed yet.
type spare struct {
	block
	wait float64 // the metres that the eye may move before it is
}

// Plan moves the picture to the eye, and returns the numbers of blocks to bake: first those that are due,
// then spare ones, which the view does not show and which may be baked while it is drawn.
// A picture with a short focal length, in pixels, shows less detail and needs fewer.
func (g *Ground) Plan(eye geom.Vec2, view land.Wedge, focal float64) (due, spare int) {
	g.reach = geom.Clamp(focal*reachPerFocal, blockSize, maxReach)
	g.due, g.spare = g.due[:0], g.spare[:0]
	for level := range slices.Backward(g.slots) { // the slowest first
		g.planLevel(level, eye, view)
	}
	due = len(g.due)
	budget := 1 + int(geom.Clamp(eye.Sub(g.eye).Len()*sparePerMetre, 0, maxSpare-1))
	for i := 0; i < len(g.spare) && len(g.due) < budget; i++ {
		g.due = append(g.due, g.spare[i].block)
	}
	for _, b := range g.due {
		*g.slot(b) = slot{b.x, b.y, true}
	}
	g.eye = eye
	return due, len(g.due) - due
}

func (g *Ground) planLevel(level int, eye geom.Vec2, view land.Wedge) {
	texel, centre := texelSize(level), eye
	size, whole := blockSize*texel, g.terrain.Bounds.Grow(texel)
	last := level == len(g.slots)-1
	if last { // from far off the terrain, this level is the only one in use
		centre = eye.At(0).Max(whole.Min).Min(whole.Max).XY()
	}
	x0, y0, within := int(math.Round(centre.X/size))-blocksAcross/2, int(math.Round(centre.Y/size))-blocksAcross/2, areaOf(whole)
	for y := y0; y < y0+blocksAcross; y++ {
		for x := x0; x < x0+blocksAcross; x++ {
			b := block{level, x, y}
			if *g.slot(b) == (slot{x, y, true}) {
				continue
			}
			low, high := b.bounds()
			if !within.overlaps(low, high) {
				continue
			}
			offset := low.Lerp(high, 0.5).Sub(eye)
			beyond := max(math.Abs(offset.X), math.Abs(offset.Y)) - size/2 - (g.reach+filterReach)*texel
			if beyond >= size && !last {
				continue
			}
			if aside := view.Misses(offset, size*0.75); aside <= 0 && (last || beyond <= 0) {
				g.due = append(g.due, b)
			} else {
				g.offer(spare{b, max(beyond, 0) + max(aside, 0)*metresPerRadian})
			}
		}
	}
}

// offer keeps a block if it is among those that will be needed soonest.
func (g *Ground) offer(s spare) {
	if len(g.spare) == maxSpare && !(s.wait < g.spare[maxSpare-1].wait) {
		return
	}
	i, _ := slices.BinarySearchFunc(g.spare, s, func(a, b spare) int { return cmp.Compare(a.wait, b.wait) })
	g.spare = slices.Insert(g.spare[:min(len(g.spare), maxSpare-1)], i, s)
}
