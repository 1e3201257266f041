package kernel

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"github.com/cycad-engine/cycad/ecs/testenv"
)

// lightJob is a tile of patches, with lights about it.
type lightJob struct {
	tile      Tile
	faces     []Face
	facets    []Facet
	materials []Material
	texels    []uint32
	choice    Choice
	lens      Lens
	lamps     [2]Lamp
	sun       SunMap
	sky       SkyVolume
	settings  Relighting
}

// noisyDepths is a shadow map of the greatest size, which the jobs share.
var noisyDepths = func() []float32 {
	depths := make([]float32, (3*CubeSide-1)*MapStride+MapSide)
	for i := range depths {
		depths[i] = float32(uint32(i)*0x9E3779B1>>24) / 400
	}
	return depths
}()

func newLightJob(random *rand.Rand, wild bool) *lightJob {
	const faceCount, side, cells = 12, 8, 5
	value := func(low, high float32) float32 {
		if wild && random.IntN(12) == 0 {
			return []float32{float32(math.NaN()), float32(math.Inf(-1)), 3e38, math.Float32frombits(random.Uint32())}[random.IntN(4)]
		}
		return low + (high-low)*random.Float32()
	}
	three := func(low, high float32) [3]float32 {
		return [3]float32{value(low, high), value(low, high), value(low, high)}
	}
	words := func(count int) (all []uint32) {
		for range count {
			all = append(all, random.Uint32())
		}
		return all
	}
	j := &lightJob{texels: words((side + 1) * (side + 1))}
	for i := range faceCount {
		plane := func(scale float32) Plane {
			return Plane{Material: uint32(i), W: value(-scale, scale), U: value(-scale, scale), V: value(-scale, scale)}
		}
		j.faces, j.materials = append(j.faces, Face{plane(1), plane(0.01), plane(0.01)}), append(j.materials, Material{Finish: Finish(i) % (DistantGlowing + 1)})
		j.facets = append(j.facets, Facet{Count: uint32(i % 3), Stretch: value(0, 0.5), Right: three(-1, 1), Up: three(-1, 1)})
	}
	var id uint32
	var w float32
	for i := range tilePixels {
		if random.IntN(9) == 0 {
			id, w = uint32(random.IntN(faceCount)), value(0.1, 1)
			if random.IntN(3) == 0 {
				id = groundID | math.Float32bits(0.004)
			}
		}
		if j.tile.Colours[i] = random.Uint32() &^ (uint32(i/64%3/2) * Visible); id != 0 {
			j.tile.IDs[i], j.tile.Depth[i] = id, w+random.Float32()/99
		}
	}
	j.choice = Choice{Farthest: value(0, 0.7), Nearest: value(0.5, 1.2), First: []int32{1, math.MinInt32}[random.IntN(2)], After: 1 + random.Int32N(2*faceCount), FirstLeaf: faceCount - 3}
	j.lens = Lens{Right: three(-1, 1), Down: three(-1, 1), Forward: three(-1, 1), Left: -30.5, Top: -9.5, Focal: value(20, 90), Lift: 0.01, Through: [Lanes]float32{Leaf: 0.5}}
	flat := DepthMap{Axes: [3][3]float32{three(-1, 1), three(-1, 1), three(-1, 1)}, Focal: value(9, 200), Middle: 127.5, Last: MapSide - 1.01}
	flat.Occupied = [Lanes]uint32(words(Lanes))
	for i, m := range []DepthMap{flat, {Occupied: flat.Occupied, Cube: true, Focal: 64, Middle: 63.5, Last: CubeSide - 1.01}} {
		j.lamps[i] = Lamp{Map: m, Position: three(-3, 3), Colour: three(0, 3), Brightness: 1, PerArea: value(0.005, 0.1), Cone: three(-1, 1), Edge: value(0, 1), Lift: 0.02}
	}
	j.sun = SunMap{Map: flat, Position: three(-5, 5), Direction: three(-1, 1), Low: three(-6, 0), High: three(0, 6), Lift: 0.1, Strength: value(0, 1)}
	j.sky = SkyVolume{
		Cells: words((cells-1)*cells*cells - cells), Axes: [3][3]float32{three(-1, 1), three(-1, 1), three(-1, 1)}, Offset: three(1, 3),
		Size: [3]float32{cells - 1, cells - 1, cells - 1}, StepX: cells * cells, StepY: cells, Bias: value(0, 1),
	}
	j.settings = Relighting{
		Ambient: three(0.1, 1), Sun: three(0, 1), AmbientGain: three(0, 1), SunGain: three(0, 1), ToSun: three(-1, 1), Level: 0.75, Rise: 0.25,
		Gloom: 0.05, Adaptation: value(0, 1), EyeLight: value(0, 1), Response: [Lanes]float32{1, 1, 0.7, 1}, UsualShare: 0.5, Dimmed: random.IntN(2) == 0, ShareBias: value(1, 255), Tint: [2]uint32{random.Uint32(), 50000},
	}
	if random.IntN(3) == 0 {
		j.settings.Layer, j.settings.LayerAlpha = math.MaxUint32, 90
	}
	return j
}

func (j *lightJob) run(t *rapid.T, k *Set, g *guard, depths []float32) []byte {
	tile, samples, faces := &guarded(t, g, j.tile)[0], &guarded(t, g, Samples{})[0], guarded(t, g, j.faces...)
	fine, _ := NewLevel(0, 8, 8)
	coarse, _ := NewLevel(0, 4, 4)
	s := &Shading{
		Texels: guarded(t, g, j.texels...), Levels: guarded(t, g, fine, coarse), FogScale: 0.9, FogColour: [4]uint16{30, 160, 255, 255},
		FogSlope: [FogSteps]float32{32, 32, 32, 32, 32, 32, 32, 32},
	}
	var extent DepthRange
	k.FindDepthRange(tile, &extent)
	k.ChooseSamples(tile, faces, &j.choice, guarded(t, g, j.materials...), samples)
	k.PlaceSamples(tile, &j.lens, samples)
	sun, sky := j.sun, j.sky
	sun.Map.Depths, sky.Cells = depths[len(depths)-(MapSide-1)*MapStride-MapSide:], guarded(t, g, sky.Cells...)
	for i, l := range j.lamps {
		l.Map.Depths = [][]float32{sun.Map.Depths, depths}[i]
		k.AddLamp(samples, &l)
	}
	k.AddSkyVolume(samples, &sky)
	k.AddSunMap(samples, &sun)
	k.FindGains(samples, &j.settings)
	k.Relight(tile, &samples.Gains, &j.settings, s)
	result, _ := binary.Append(nil, binary.LittleEndian, tile.Colours[:])
	maps := &guarded(t, g, Maps{Facets: guarded(t, g, j.facets...), First: 2, Last: int32(len(j.facets) - 1), Strength: 2, Fade: 0.3, Sky: [3]float32{2: 0.5}, Sun: [3]float32{0.001, 0, 0.002}, Lamps: 1})[0]
	k.ApplyBumps(tile, faces, maps, s, &samples.Gains)
	k.ApplyGlow(tile, faces, maps, s)
	for _, part := range []any{tile.Colours[:], extent.Nearest[:], extent.Farthest[:], samples.Picks[:], samples.Lamps[0][:], samples.Toward[1][:], samples.Sky[:], samples.Sun[:]} {
		result, _ = binary.Append(result, binary.LittleEndian, part)
	}
	return result
}

func TestTheLightKernelsAgreeAndStayInTheirBuffers(t *testing.T) {
	testenv.SeedRapid(t)
	rapid.Check(t, func(t *rapid.T) {
		g, wild := &guard{atEnd: rapid.Bool().Draw(t, "atEnd")}, rapid.Bool().Draw(t, "wild")
		defer g.release()
		j, depths := newLightJob(rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)), wild), guarded(t, g, noisyDepths...)
		agree(t, wild, func(k *Set) []byte { return j.run(t, k, g, depths) })
	})
}
