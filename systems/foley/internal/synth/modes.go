package synth

import (
	"cmp"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// modeCount is the number of resonances that a body has. The bank runs them four at a time.
	modeCount = 16
	// Bodies sound no smaller or larger than this, in metres.
	leastSide, mostSide = 0.005, 6
	// sizeLaw is the power of its length by which a body's pitch falls. Nature's is 1, but that would put
	// pebbles above hearing and trailers below it.
	sizeLaw = 0.7
	// thinLaw is the power of thickness over length by which bars and plates are lower than blocks.
	thinLaw = 0.25
	// The lowest resonance stays within these, in hertz.
	lowestMode, highestMode = 40, 5000
	// detune is the share by which each resonance strays from blow to blow, as the support and the grip change.
	detune = 0.035
)

// Body is a thing that can ring.
type Body struct {
	*asset.Material
	// Size is the length of each side, in metres. It is zero for the ground, which thuds and hardly rings.
	Size geom.Vec3
	// Where is the place that is touched, from 0 to 1 along each side.
	Where geom.Vec3
	// Held bodies are fixed to the world, which soaks up their ringing.
	Held bool
}

// length returns the longest side.
func (b Body) length() float64 {
	return geom.Clamp(cmp.Or(max(b.Size.X, b.Size.Y, b.Size.Z), 1), leastSide, mostSide)
}

// mode is one resonance.
type mode struct{ pitch, decay, weight float64 }

// modes returns the body's resonances, lowest first, each weighted by how much it moves at the place touched.
//
// They are the standing waves of a box, with so many half waves along each side. In a block, pitch goes
// with the wave number, as for sound; in thin or hollow things with its square, as for bending.
func (b Body) modes(d Dice) (modes [modeCount]mode) {
	type side struct{ length, where float64 }
	sides := []side{{b.Size.X, b.Where.X}, {b.Size.Y, b.Where.Y}, {b.Size.Z, b.Where.Z}}
	for i := range sides {
		sides[i].length = geom.Clamp(cmp.Or(sides[i].length, 1), leastSide, mostSide)
	}
	slices.SortStableFunc(sides, func(a, b side) int { return cmp.Compare(b.length, a.length) })
	thinness := sides[2].length / sides[0].length
	lowest := b.Pitch * math.Pow(sides[0].length, -sizeLaw) * math.Pow(thinness, thinLaw)
	lowest = geom.Clamp(lowest, lowestMode, highestMode)
	dispersion := 1.75 - 0.5*thinness
	if b.Hollow {
		dispersion = 1.8
	}

	// No real cube is so even that its modes coincide.
	waves := standingWaves([3]float64{1, 0.87 * sides[1].length / sides[0].length, 0.73 * thinness})
	for i := range modes {
		// The first few are all kept; higher up, one stands for a growing crowd.
		wave := waves[min(len(waves)-1, i+i*i*i/30)]
		shape := 1.0
		for axis, halves := range wave.halves {
			shape *= math.Cos(math.Pi * halves * (sides[axis].where + d.Between(-0.04, 0.04)))
		}
		pitch := d.Vary(lowest*math.Pow(wave.number, dispersion), detune)
		modes[i] = mode{pitch: pitch, decay: d.Vary(b.ring(pitch), 0.15), weight: d.Vary(0.2+0.8*math.Abs(shape), 0.45)}
		if pitch > topPitch {
			modes[i].weight = 0
		}
	}
	return modes
}

// ring returns the time that a resonance takes to die.
func (b Body) ring(pitch float64) float64 {
	const shortest, longest = 0.004, 8 // seconds
	time := b.Ring * math.Pow(1000/pitch, b.Damping) * math.Pow(b.length(), 0.25)
	if b.Held {
		time *= 0.6
	}
	return geom.Clamp(time, shortest, longest)
}

// wave is a standing wave: its half waves along each side, and its wave number as a multiple of the lowest.
type wave struct {
	halves [3]float64
	number float64
}

func standingWaves(sides [3]float64) []wave {
	const along, across, through = 12, 5, 3
	waves := make([]wave, 0, along*across*through)
	for n := 1; n < cap(waves); n++ {
		halves := [3]float64{float64(n % along), float64(n / along % across), float64(n / (along * across))}
		waves = append(waves, wave{halves, geom.V3(halves[0]/sides[0], halves[1]/sides[1], halves[2]/sides[2]).Len()})
	}
	slices.SortStableFunc(waves, func(a, b wave) int { return cmp.Compare(a.number, b.number) })
	return waves
}

// resonator is a two-pole filter: y = c1 y1 - c2 y2 + input x.
type resonator struct{ c1, c2, input, y1, y2 float32 }

func newResonator(m mode) (r resonator, angle, radius float64) {
	angle, radius = 2*math.Pi*min(m.pitch, topPitch)/Rate, math.Exp(-sixtyDecibels/(m.decay*Rate))
	return resonator{c1: float32(2 * radius * math.Cos(angle)), c2: float32(radius * radius)}, angle, radius
}

// bank is a body's resonances, ringing freely.
type bank struct {
	resonators [modeCount]resonator
	// ends holds the frame by which each is inaudible. The longest lived come first.
	ends  [modeCount]int
	frame int
}

// newBank returns modes that start from rest, each swinging as far as its weight.
func newBank(modes [modeCount]mode) *bank {
	life := func(m mode) float64 { return m.decay * math.Log(1+math.Abs(m.weight)/inaudible) / sixtyDecibels }
	slices.SortStableFunc(modes[:], func(a, b mode) int { return cmp.Compare(life(b), life(a)) })
	b := &bank{}
	for i, m := range modes {
		r, angle, radius := newResonator(m)
		r.y2 = float32(-m.weight * math.Sin(angle) / radius)
		b.resonators[i], b.ends[i] = r, int(life(m)*Rate)
	}
	return b
}

// Add implements [Source].
func (b *bank) Add(out []float32) bool {
	for i, end := range b.ends {
		if b.frame >= end { // or it would sink into denormal numbers, which are very slow
			b.resonators[i] = resonator{}
		}
	}
	for i := 0; i < modeCount && b.frame < b.ends[i]; i += 4 {
		ringFour((*[4]resonator)(b.resonators[i:]), out)
	}
	b.frame += len(out)
	return b.frame < b.ends[0]
}

// ringFour runs four resonators side by side, so that none waits for its own last result.
func ringFour(r *[4]resonator, out []float32) {
	a1, a2, b1, b2, c1, c2, d1, d2 := r[0].y1, r[0].y2, r[1].y1, r[1].y2, r[2].y1, r[2].y2, r[3].y1, r[3].y2
	for i := range out {
		a1, a2 = r[0].c1*a1-r[0].c2*a2, a1
		b1, b2 = r[1].c1*b1-r[1].c2*b2, b1
		c1, c2 = r[2].c1*c1-r[2].c2*c2, c1
		d1, d2 = r[3].c1*d1-r[3].c2*d2, d1
		out[i] += a1 + b1 + (c1 + d1)
	}
	r[0].y1, r[0].y2, r[1].y1, r[1].y2, r[2].y1, r[2].y2, r[3].y1, r[3].y2 = a1, a2, b1, b2, c1, c2, d1, d2
}

// driveFour is ringFour with an input.
func driveFour(r *[4]resonator, in, out []float32) {
	a1, a2, b1, b2, c1, c2, d1, d2 := r[0].y1, r[0].y2, r[1].y1, r[1].y2, r[2].y1, r[2].y2, r[3].y1, r[3].y2
	for i, x := range in[:len(out)] {
		a1, a2 = r[0].input*x-r[0].c2*a2+r[0].c1*a1, a1
		b1, b2 = r[1].input*x-r[1].c2*b2+r[1].c1*b1, b1
		c1, c2 = r[2].input*x-r[2].c2*c2+r[2].c1*c1, c1
		d1, d2 = r[3].input*x-r[3].c2*d2+r[3].c1*d1, d1
		out[i] += a1 + b1 + (c1 + d1)
	}
	r[0].y1, r[0].y2, r[1].y1, r[1].y2, r[2].y1, r[2].y2, r[3].y1, r[3].y2 = a1, a2, b1, b2, c1, c2, d1, d2
}
