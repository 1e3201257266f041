// Package paint is the toolbox of the generators: repeatable noise, and a canvas for painting textures.
package paint

import (
	"math"
	"math/rand/v2"

	"github.com/cycad-engine/cycad/ecs/geom"
)

// Noise is a family of smooth random fields. Its value is the seed.
type Noise uint32

// gradients are evenly spread unit vectors, none along an axis.
var gradients = func() (g [16]geom.Vec2) {
	for i := range g {
		g[i] = geom.Facing((float64(i) + 0.5) * 2 * math.Pi / float64(len(g)))
	}
	return g
}()

func (n Noise) hash(x, y int) uint32 {
	h := uint32(x)*0x8da6b343 + uint32(y)*0xd8163841 + uint32(n)*0xcb1ab31f
	h = (h ^ h>>15) * 0x2c1b3c6d
	h = (h ^ h>>13) * 0x297a2d39
	return h ^ h>>16
}

// White returns an unrelated number from 0 to 1 for each pair of integers.
func (n Noise) White(x, y int) float64 { return float64(n.hash(x, y)) / (1 << 32) }

func (n Noise) blend(x0, y0, x1, y1 int, fx, fy float64) float64 {
	slope := func(x, y int, dx, dy float64) float64 {
		g := &gradients[n.hash(x, y)%uint32(len(gradients))]
		return g.X*dx + g.Y*dy
	}
	fade := func(t float64) float64 { return t * t * t * (t*(t*6-15) + 10) } // Perlin's quintic
	ex := fade(fx)
	south := geom.Lerp(slope(x0, y0, fx, fy), slope(x1, y0, fx-1, fy), ex)
	north := geom.Lerp(slope(x0, y1, fx, fy-1), slope(x1, y1, fx-1, fy-1), ex)
	return math.Sqrt2 * geom.Lerp(south, north, fade(fy))
}

// split returns the whole number at or below v, and the rest.
func split(v float64) (int, float64) {
	whole := int(v)
	if float64(whole) > v {
		whole--
	}
	return whole, v - float64(whole)
}

func wrap(i, period int) int {
	if uint(i) < uint(period) {
		return i
	}
	return (i%period + period) % period
}

// At returns gradient noise from -1 to 1, whose features are about 1 across.
func (n Noise) At(x, y float64) float64 {
	ix, fx := split(x)
	iy, fy := split(y)
	return n.blend(ix, iy, ix+1, iy+1, fx, fy)
}

// Fractal adds to [Noise.At] ever finer octaves, each half as strong. It is mostly within ±0.6.
func (n Noise) Fractal(x, y float64, octaves int) float64 {
	sum, strength := 0.0, 0.75
	for i := range octaves {
		sum += strength * (n+Noise(i)*101).At(x, y)
		// Turning each octave hides the lattice.
		x, y, strength = 1.6*x-1.2*y+0.37, 1.2*x+1.6*y+0.71, strength/2
	}
	return sum
}

// Tiled is like [Noise.Fractal], but repeats when u or v grows by 1, with so many features across and down.
func (n Noise) Tiled(u, v float64, across, down, octaves int) float64 {
	sum, strength := 0.0, 0.75
	for i := range octaves {
		shift := 0.37 * float64(i)
		x, fx := split(u*float64(across) + shift)
		y, fy := split(v*float64(down) + shift)
		sum += strength * (n+Noise(i)*101).blend(wrap(x, across), wrap(y, down), wrap(x+1, across), wrap(y+1, down), fx, fy)
		across, down, strength = 2*across, 2*down, strength*0.55
	}
	return sum
}

// Cell is where a point lies in a mosaic. Lengths are in cells.
type Cell struct {
	Offset geom.Vec2 // from the cell's middle
	Edge   float64   // 0 on the border with the next cell, growing inwards
	Random float64   // from 0 to 1, the same all over the cell
}

// Cells returns a mosaic that repeats when u or v grows by 1, with so many cells across and down.
func (n Noise) Cells(u, v float64, across, down int) Cell {
	x, fx := split(u * float64(across))
	y, fy := split(v * float64(down))
	var cell Cell
	nearest, second := math.Inf(1), math.Inf(1)
	for dy := -1; dy <= 1; dy++ {
		for dx := -1; dx <= 1; dx++ {
			h := n.hash(wrap(x+dx, across), wrap(y+dy, down))
			offset := geom.V2(fx-float64(dx)-float64(h&1023)/1024, fy-float64(dy)-float64(h>>10&1023)/1024)
			if d := offset.Dot(offset); d < nearest {
				nearest, second, cell = d, nearest, Cell{Offset: offset, Random: float64(h>>20) / 4096}
			} else if d < second {
				second = d
			}
		}
	}
	cell.Edge = math.Sqrt(second) - math.Sqrt(nearest)
	return cell
}

// RNG is a repeatable stream of random numbers.
type RNG struct{ source rand.PCG }

// RNG returns the stream that belongs to the seed.
func (n Noise) RNG() *RNG { return &RNG{*rand.NewPCG(uint64(n), uint64(n.hash(1, 2)))} }

// Between returns a number from low to high.
func (r *RNG) Between(low, high float64) float64 {
	return geom.Lerp(low, high, float64(r.source.Uint64()>>11)/(1<<53))
}

// About returns a number within spread of 0.
func (r *RNG) About(spread float64) float64 { return r.Between(-spread, spread) }

// Angle returns any direction, in radians.
func (r *RNG) Angle() float64 { return r.About(math.Pi) }

// Point returns a point in the unit square.
func (r *RNG) Point() geom.Vec2 { return geom.V2(r.Between(0, 1), r.Between(0, 1)) }
