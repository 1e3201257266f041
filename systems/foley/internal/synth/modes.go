package synth

import (
	"cmp"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// modeCount is the number of resonances that a body has. The vector code takes exactly so many.
	modeCount = 16
	// Bodies sound no smaller or larger than this, in metres.
	minSide, maxSide = 0.005, 6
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
	return geom.Clamp(cmp.Or(max(b.Size.X, b.Size.Y, b.Size.Z), 1), minSide, maxSide)
}

// mode is one resonance.
type mode struct{ pitch, decay, weight float64 }

// modes returns the body's resonances, lowest first, each weighted by how much it moves at the place touched.
//
// They are the standing waves of a box, with so many half waves along each side. In a block, pitch goes
// with the wave number, as for sound; in thin or hollow things with its square, as for bending.
func (b Body) modes(d RNG) (modes [modeCount]mode) {
	type side struct{ length, where float64 }
	sides := []side{{b.Size.X, b.Where.X}, {b.Size.Y, b.Where.Y}, {b.Size.Z, b.Where.Z}}
	for i := range sides {
		sides[i].length = geom.Clamp(cmp.Or(sides[i].length, 1), minSide, maxSide)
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
		for axis, halves := range wave.halves() {
			shape *= math.Cos(math.Pi * halves * (sides[axis].where + d.Between(-0.04, 0.04)))
		}
		pitch := d.Vary(lowest*math.Pow(wave.number(), dispersion), detune)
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

// The numbers of half waves that are tried along each side, from none up.
const wavesAlong, wavesAcross, wavesThrough = 12, 5, 3

// wave is a standing wave. Its upper half holds the bits of its wave number, so that waves sort by that
// as plain integers, and its lower half counts through the combinations of half waves.
type wave uint64

// halves returns its half waves along each side.
func (w wave) halves() [3]float64 {
	n := uint32(w)
	return [3]float64{float64(n % wavesAlong), float64(n / wavesAlong % wavesAcross), float64(n / (wavesAlong * wavesAcross))}
}

// number returns its wave number as a multiple of the lowest.
func (w wave) number() float64 { return float64(math.Float32frombits(uint32(w >> 32))) }

// standingWaves returns the waves of a box, lowest first.
func standingWaves(sides [3]float64) (waves [wavesAlong*wavesAcross*wavesThrough - 1]wave) {
	for i := range waves {
		w := wave(i + 1)
		halves := w.halves()
		number := geom.V3(halves[0]/sides[0], halves[1]/sides[1], halves[2]/sides[2]).Len()
		waves[i] = wave(math.Float32bits(float32(number)))<<32 | w
	}
	slices.Sort(waves[:])
	return waves
}
