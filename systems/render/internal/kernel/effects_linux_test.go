package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"unsafe"

	"pgregory.net/rapid"

	"github.com/cycad-engine/cycad/ecs/testenv"
)

// chance makes the inputs of one trial. Wild ones may hold any float, such as NaN.
type chance struct {
	*rand.Rand
	wild bool
}

func (c chance) between(low, high float32) float32 {
	if c.wild && c.IntN(8) == 0 {
		return []float32{math.Float32frombits(c.Uint32()), float32(math.NaN()), float32(math.Inf(1)), 0}[c.IntN(4)]
	}
	return low + (high-low)*c.Float32()
}

func (c chance) three(low, high float32) [3]float32 {
	return [3]float32{c.between(low, high), c.between(low, high), c.between(low, high)}
}

func (c chance) gradient(low, high, step float32) Gradient {
	return Gradient{c.between(low, high), c.between(-step, step), c.between(-step, step)}
}

// tile has runs of sky, ground and faces.
func (c chance) tile() *Tile {
	t, id := new(Tile), uint32(0)
	for i := range t.IDs {
		if c.IntN(20) == 0 {
			id = []uint32{0, 1, groundID}[c.IntN(3)]
		}
		if t.IDs[i], t.Colours[i] = id, c.Uint32(); id != 0 {
			t.Depth[i] = 1 / c.between(0.1, 60)
		}
	}
	return t
}

// tryKernels gives each set of kernels the same inputs, in guarded memory, and compares what they return.
func tryKernels(t *testing.T, run func(t *rapid.T, k *Set, g *guard, c chance) []uint32) {
	testenv.SeedRapid(t)
	rapid.Check(t, func(t *rapid.T) {
		g, wild, seed := &guard{atEnd: rapid.Bool().Draw(t, "atEnd")}, rapid.Bool().Draw(t, "wild"), rapid.Uint64().Draw(t, "seed")
		defer g.release()
		agree(t, wild, func(k *Set) []uint32 { return run(t, k, g, chance{rand.New(rand.NewPCG(seed, 0)), wild}) })
	})
}

func TestTheWeathersKernelsAgreeAndStayInTheirBuffers(t *testing.T) {
	tryKernels(t, func(t *rapid.T, k *Set, g *guard, c chance) []uint32 {
		tile := &guarded(t, g, *c.tile())[0]
		s := Shading{FogScale: c.between(0, 0.3)}
		for i := range s.FogSlope {
			s.FogSlope[i] = FullFog / FogSteps
		}
		k.TintGround(tile, &s, &guarded(t, g, GroundTint{c.three(0.5, 2), c.three(-0.5, 1), c.between(0, 2), c.three(0, 255)})[0])
		result := slices.Clone(tile.Colours[:])

		level := c.between(-3, 5)
		k.ApplyVeil(tile, &guarded(t, g, tile.Depth)[0], &guarded(t, g, Veil{
			Level: level, Above: VeilAbove(level), Sink: c.gradient(-0.2, 0.2, 0.004), Length: c.gradient(0.01, 0.05, 1e-5),
			MinSink: 1e-4, Farthest: 0.001, Colours: [BlockRows]uint32(result),
		})[0])

		from := guarded(t, g, result[:SkyGradeStep*(1+c.IntN(9))]...)
		graded, grade := guarded(t, g, from...), SkyGrade{c.three(0, 1.2), c.three(0, 99), c.three(-1, 1), c.three(-50, 50)}
		k.GradeSky(nil, nil, &grade)
		k.GradeSky(graded, from, &grade)
		return slices.Concat(result, tile.Colours[:], graded)
	})
}

func TestTheSurfacesKernelsAgreeAndStayInTheirBuffers(t *testing.T) {
	tryKernels(t, func(t *rapid.T, k *Set, g *guard, c chance) []uint32 {
		tile, water := &guarded(t, g, *c.tile())[0], &guarded(t, g, *c.tile())[0]
		k.BlendUnderside(tile, water, &Water{Height: c.between(0, 20), Foam: c.Uint32()})
		ray := func() Ray {
			return Ray{c.between(-1, 1), c.between(-0.03, 0.03), c.between(-0.001, 0.001), c.between(-0.001, 0.001)}
		}
		k.ApplyRing(tile, &guarded(t, g, water.Depth)[0], &Ring{
			X: ray(), Y: ray(), Narrowness: c.between(1, 3), Strength: c.between(0, 1000), Crest: c.Uint32(), Trough: c.Uint32(),
			Blocks: Blocks{c.Int32N(2), c.Int32N(2), BlockColumns - 1, BlockRows - 1},
		})

		columns, rows := BlockColumns*(1+c.IntN(3)), BlockRows*(1+c.IntN(3))
		scenery := make([]Sight, columns*rows)
		for i := range scenery {
			if c.IntN(4) > 0 {
				scenery[i] = Sight{1 / c.between(5, 30), c.Uint32()}
			}
		}
		scenery = guarded(t, g, scenery...)
		k.NoteScenery(tile, &water.Depth, scenery[(rows-BlockRows+1)*columns-BlockColumns:], columns)
		k.MirrorScenery(tile, water, &guarded(t, g, Reflection{
			Scenery: scenery, Stride: int32(columns), X: float32(columns - BlockColumns), Y: float32(rows - BlockRows), LastX: float32(columns - 1),
			Fall: c.gradient(-0.05, 0.4, 0.01), Nearness: c.between(0.2, 2), Ahead: c.between(-1, 1),
			Across: c.gradient(-60, 60, 1), Up: c.gradient(-90, 20, 1), Sway: c.between(0, 20), Strength: c.between(5, 50), Top: c.between(-20, 0),
		})[0])
		result := slices.Clone(tile.Colours[:])
		for _, seen := range scenery {
			result = append(result, math.Float32bits(seen.W), seen.Colour)
		}
		return result
	})
}

func TestTheEdgesKernelsAgreeAndStayInTheirBuffers(t *testing.T) {
	tryKernels(t, func(t *rapid.T, k *Set, g *guard, c chance) []uint32 {
		tile, stride, width := &guarded(t, g, *c.tile())[0], TileWidth+c.IntN(5), SmoothStep*(1+c.IntN(3))
		for i := range tile.Depth { // most neighbours lie close, so that every way of smoothing is taken
			if c.IntN(5) > 0 {
				tile.Depth[i] = c.between(1, 1.1)
			}
		}
		stashed := guarded(t, g, make([]uint32, (TileHeight-1)*stride+TileWidth)...)
		k.Stash(tile, &guarded(t, g, tile.Depth)[0], stashed, stride)
		from := guarded(t, g, stashed[:2*SmoothReach*stride+SmoothReach+width]...)
		row := guarded(t, g, make([]uint32, width+c.IntN(2))...) // some are aligned, and some not
		k.Smooth(nil, nil, stride)
		k.Smooth(unsafe.Slice((*byte)(unsafe.Pointer(&row[0])), 4*width), from, stride)
		return slices.Concat(stashed, row)
	})
}
