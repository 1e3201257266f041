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

	// In a hurry, a frame spends at most maxEffort on the blocks in view. A plain block counts 1.
	maxEffort = 64
	// castersPerEffort shadows count as much again.
	castersPerEffort = 150
	// On blocks that only lag behind the sun it spends leastEffort, and effortPerRadian of the greatest lag.
	leastEffort, effortPerRadian = 3, 200
	// ringsPerRadian is how much nearer, in blocks, such a block counts for its lag.
	ringsPerRadian = 100
)

// spare is a block that is not needed yet.
type spare struct {
	block
	wait float64 // the metres that the eye may move before it is
}

// wanted is a block in view that is not as it should be.
type wanted struct {
	block
	// ring is its distance from the eye, in blocks. The lowest go first, which sharpens all of the picture evenly.
	ring float64
	// lag is how far the sun has moved since it was baked, in radians. It is zero if more is wrong than that.
	lag float64
}

// Work counts the jobs of a frame.
type Work struct {
	// Due blocks are baked first, and then the Sketches are made, before the ground is drawn.
	Due, Sketches int
	// Spare jobs follow the due ones in [Ground.Bake]'s order. They change nothing in view, so they may be done while it is drawn.
	Spare int
	// Unfinished says that later frames will show the same view better.
	Unfinished bool
}

// Plan moves the picture to the eye. One with a short focal length, in pixels, shows less detail and needs fewer blocks.
func (g *Ground) Plan(eye geom.Vec2, view land.Wedge, focal float64) Work {
	g.reach = geom.Clamp(focal*reachPerFocal, blockSize, maxReach)
	g.due, g.spare, g.wanted, g.sketches = g.due[:0], g.spare[:0], g.wanted[:0], g.sketches[:0]
	for level := range slices.Backward(g.slots) { // the slowest first
		g.planLevel(level, eye, view)
	}
	later := g.chooseDue()
	work := Work{Due: len(g.due), Unfinished: len(later) > 0 || g.coming.underWay}
	for _, b := range g.due {
		g.markBaked(b)
	}
	g.behind = len(later) > 0
	for _, w := range later {
		g.planSketch(w.block)
	}
	budget := 1 + int(geom.Clamp(eye.Sub(g.eye).Len()*sparePerMetre, 0, maxSpare-1))
	for i := 0; i < len(g.spare) && len(g.due) < budget; i++ {
		g.due = append(g.due, g.spare[i].block)
		g.markBaked(g.spare[i].block)
	}
	g.eye, work.Sketches, work.Spare = eye, len(g.sketches), len(g.due)-work.Due+min(g.steps, 1)
	return work
}

func (g *Ground) markBaked(b block) {
	*g.slot(b) = slot{x: b.x, y: b.y, state: baked, sun: g.casters.direction}
}

// chooseDue lists the blocks to bake now, and returns the rest.
func (g *Ground) chooseDue() (later []wanted) {
	count := len(g.wanted)
	if g.hurry {
		rank := func(w *wanted) float64 { return w.ring - ringsPerRadian*w.lag }
		lagging := func(w *wanted) float64 { return min(math.Ceil(w.lag), 1) } // those that are missing go before all of these
		slices.SortFunc(g.wanted, func(a, b wanted) int {
			return cmp.Or(cmp.Compare(lagging(&a), lagging(&b)), cmp.Compare(rank(&a), rank(&b)), b.level-a.level, a.y-b.y, a.x-b.x)
		})
		count = g.affordable()
		slices.SortStableFunc(g.wanted[:count], func(a, b wanted) int { return b.level - a.level })
	}
	for _, w := range g.wanted[:count] {
		g.due = append(g.due, w.block)
	}
	return g.wanted[count:]
}

// affordable returns how many of the wanted blocks fit in a frame.
func (g *Ground) affordable() int {
	lag, spent := 0.0, 0.0
	for _, w := range g.wanted {
		lag = max(lag, w.lag)
	}
	for i, w := range g.wanted {
		if spent >= maxEffort || w.lag > 0 && spent >= leastEffort+effortPerRadian*lag {
			return i
		}
		spent += 1 + g.casters.lookup.estimate(w.bounds())/castersPerEffort
	}
	return len(g.wanted)
}

// planSketch has a block enlarged from the finest that holds it, unless it has as good a picture already.
func (g *Ground) planSketch(b block) {
	s := g.slot(b)
	if s.holds(b) && s.state != sketched {
		return
	}
	from := noLevel
	for level := b.level + 1; level < len(g.slots) && from == noLevel; level++ {
		if coarse := b.within(level); g.slot(coarse).holds(coarse) && g.slot(coarse).state != sketched {
			from = level
		}
	}
	if !s.holds(b) || from < s.from {
		*s = slot{x: b.x, y: b.y, state: sketched, from: from}
		g.sketches = append(g.sketches, sketch{b, from})
	}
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
			b, lag := block{level, x, y}, 0.0
			if s := g.slot(b); s.holds(b) && s.state == baked {
				if s.sun == g.casters.direction {
					continue
				}
				lag = s.sun.Dist(g.sunDirection)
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
			// The last level is what the others are sketched from, so a first frame bakes it all round.
			if aside := view.Misses(offset, size*0.75); aside <= 0 && (last || beyond <= 0) || last && g.priming {
				g.wanted = append(g.wanted, wanted{b, offset.Len() / size, lag})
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
