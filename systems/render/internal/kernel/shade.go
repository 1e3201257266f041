package kernel

import (
	"math"
	"math/bits"
)

const (
	// LeastW stands in for the depth of a ray that never meets a face's plane.
	LeastW = 1e-9
	// LastFogStep keeps the farthest depth inside the last piece of the fog's curve.
	LastFogStep = FogSteps - 1.0/1024
)

// Dither spreads the change from one ground level to the next over a band, by lane.
var Dither = [Lanes]float32{1, 1.16, 1.04, 1.2, 1.24, 1.08, 1.28, 1.12}

// magnitude returns the bits of |v|, which order as the values do.
func magnitude(v float32) uint32 { return math.Float32bits(v) &^ signBit }

// The layout of a float32.
const signBit, exponentShift, exponentBias = 1 << 31, 23, 127

// measure sets a face's Stretch. The step in u between two pixels is (U'W - UW') / W², and the top
// of that fraction changes so slowly that its value at the middle of the tile serves for all of it.
func (f *Face) measure(m *Material) {
	middle := f.Moved(TileWidth/2, TileHeight/2).Origin
	var largest uint32
	for _, step := range [...]*Plane{&f.Right, &f.Down} {
		largest = max(largest,
			magnitude((float32(step.U*middle.W)-float32(middle.U*step.W))*m.SizeU),
			magnitude((float32(step.V*middle.W)-float32(middle.V*step.W))*m.SizeV))
	}
	f.Origin.Stretch = math.Float32frombits(largest)
}

// recipe says how to colour one pixel.
type recipe struct {
	texel, stride uint32 // the first of its four texels, and the step to the lower two
	u, v          int32  // subtexels
	fog           uint32
	light         uint32 // a byte a channel
}

// set writes in place. A literal would be built apart and copied, which waits for each of its stores.
func (r *recipe) set(texel, stride uint32, u, v int32, fog, light uint32) {
	r.texel, r.stride, r.u, r.v, r.fog, r.light = texel, stride, u, v, fog, light
}

// unlit is the light of a picture that has its own.
const unlit = FullLight * 0x01010101

// block is eight pixels on their way to being shaded.
type block struct {
	ids     *[Lanes]uint32
	w       *[Lanes]float32
	x, y    float32 // its first pixel's place in the tile
	recipes [Lanes]recipe
}

// The place of each lane in a block.
var (
	laneX = [Lanes]float32{0, 1, 2, 3, 0, 1, 2, 3}
	laneY = [Lanes]float32{0, 0, 0, 0, 1, 1, 1, 1}
)

func shade(t *Tile, faces []Face, s *Shading) {
	for i := range faces {
		faces[i].measure(&s.Materials[faces[i].Origin.Material])
	}
	var b block
	for i := range int(s.Rows) * BlockColumns {
		b.ids, b.w = (*[Lanes]uint32)(t.IDs[i*Lanes:]), (*[Lanes]float32)(t.Depth[i*Lanes:])
		if i%BlockColumns >= int(s.Columns) || s.Sparse && *b.ids == [Lanes]uint32{} {
			continue
		}
		b.x, b.y = float32(i%BlockColumns*BlockWidth), float32(i/BlockColumns*BlockHeight)
		for pending := uint8(1<<Lanes - 1); pending != 0; {
			first := bits.TrailingZeros8(pending) % Lanes
			id := b.ids[first]
			lanes := b.showing(id)
			switch {
			case id&groundID != 0:
				b.planGround(t, s, lanes)
			case id == 0:
				b.planSky(t, s, &faces[0], lanes)
			default:
				b.planFace(s, &faces[id], s.level(&faces[id], b.w[first]), lanes)
			}
			pending &^= lanes
		}
		s.develop(&b.recipes, (*[Lanes]uint32)(t.Colours[i*Lanes:]))
	}
}

// showing returns a bit for each lane that is shaded together with one whose id is given.
func (b *block) showing(id uint32) (lanes uint8) {
	telling := ^uint32(int32(id)>>31) | groundID // the bits that tell faces apart
	differs := func(lane int) uint32 { return (b.ids[lane] ^ id) & telling }
	if differs(0)|differs(1)|differs(2)|differs(3)|differs(4)|differs(5)|differs(6)|differs(7) == 0 {
		return 1<<Lanes - 1
	}
	for lane := range Lanes {
		lanes = lanes>>1 | uint8((uint64(differs(lane))-1)>>63<<7)
	}
	return lanes
}

func (b *block) planGround(t *Tile, s *Shading, lanes uint8) {
	g, left, top, ids, ws := &s.Ground, t.Column+b.x, t.Row+b.y, b.ids, b.w
	for ; lanes != 0; lanes &= lanes - 1 {
		lane := bits.TrailingZeros8(lanes) % Lanes
		column, row, depth := left+laneX[lane], top+laneY[lane], 1/ws[lane]
		u, v := float32(g.U.at(column, row)*depth), float32(g.V.at(column, row)*depth)
		footprint := float32(depth*depth) * float32(math.Float32frombits(ids[lane]&^groundID)*g.Stretch)
		distance := math.Float32frombits(max(magnitude(u), magnitude(v))) * g.Reach
		size := math.Float32frombits(max(magnitude(footprint), magnitude(distance))) * Dither[lane]
		level := max(0, min(g.Coarsest, int32(magnitude(size)>>exponentShift)-exponentBias))

		su := (int32(u*Subtexels)+g.EyeU)>>(level&31) - Subtexels/2
		sv := (int32(v*Subtexels)+g.EyeV)>>(level&31) - Subtexels/2
		offset := uint32(su>>SubtexelBits)%GroundSize + uint32(sv>>SubtexelBits)%GroundSize*GroundStride
		b.recipes[lane].set(g.First+uint32(level)*GroundArea+offset, GroundStride, su, sv, s.fog(depth), unlit)
	}
}

// level returns the level of a face's picture for a block, given W at one of its pixels.
// A float's bits are near enough its logarithm.
func (s *Shading) level(face *Face, w float32) *Level {
	m := &s.Materials[face.Origin.Material]
	level := (int64(magnitude(face.Origin.Stretch))-2*int64(magnitude(w)))>>exponentShift + exponentBias
	return &s.Levels[m.First+uint32(max(0, min(int64(m.Coarsest), level)))]
}

// at returns the value of a face's plane at a pixel.
func at(origin, down, right, x, y float32) float32 {
	return origin + float32(down*y) + float32(right*x)
}

func (b *block) planFace(s *Shading, face *Face, level *Level, lanes uint8) {
	o, d, r, fogless := &face.Origin, &face.Down, &face.Right, s.Materials[face.Origin.Material].Fogless
	for ; lanes != 0; lanes &= lanes - 1 {
		lane := bits.TrailingZeros8(lanes) % Lanes
		x, y, depth := b.x+laneX[lane], b.y+laneY[lane], 1/b.w[lane]
		u := int32(at(o.U, d.U, r.U, x, y)*depth*level.ScaleU) - Subtexels/2
		v := int32(at(o.V, d.V, r.V, x, y)*depth*level.ScaleV) - Subtexels/2
		red := at(o.R, d.R, r.R, x, y) * depth
		light := toByte(red) | toByte(at(o.G, d.G, r.G, x, y)*depth)<<8 | toByte(at(o.B, d.B, r.B, x, y)*depth)<<16 |
			toByte(float32(red*s.ShareScale)+s.ShareBase)<<24
		b.recipes[lane].set(level.Base+level.offset(u, v), level.Stride, u, v, s.fog(depth)&^fogless, light)
	}
}

// planSky takes no light, and fades into the fog only where the sky is seen edge on.
func (b *block) planSky(t *Tile, s *Shading, face *Face, lanes uint8) {
	o, d, r, edge := &face.Origin, &face.Down, &face.Right, s.Materials[face.Origin.Material].Edge
	level := s.level(face, atLeast(at(o.W, d.W, r.W, b.x, b.y), LeastW))
	for ; lanes != 0; lanes &= lanes - 1 {
		lane := bits.TrailingZeros8(lanes) % Lanes
		x, y := b.x+laneX[lane], b.y+laneY[lane]
		w := atLeast(at(o.W, d.W, r.W, x, y), LeastW)
		depth := 1 / w
		u := int32(at(o.U, d.U, r.U, x, y)*depth*level.ScaleU) - Subtexels/2
		v := int32(at(o.V, d.V, r.V, x, y)*depth*level.ScaleV) - Subtexels/2
		edgeOn := atLeast(1-float32(w*edge*at(t.Slant[0], t.Slant[2], t.Slant[1], x, y)), 0)
		b.recipes[lane].set(level.Base+level.offset(u, v), level.Stride, u, v, uint32(int32(edgeOn*edgeOn*FullFog)), unlit)
	}
}

func toByte(v float32) uint32 { return uint32(max(0, min(math.MaxUint8, int32(v)))) }

func (s *Shading) fog(depth float32) uint32 {
	t := atMost(depth*s.FogScale, LastFogStep)
	step := int32(t) & (FogSteps - 1)
	return uint32(int32(s.FogBase[step] + float32(s.FogSlope[step]*t)))
}

// develop filters each pixel's texels, lights them and fogs them. It works on two channels at
// once, 32 bits apart: red with green, and blue with alpha.
func (s *Shading) develop(recipes *[Lanes]recipe, colours *[Lanes]uint32) {
	const halves, brightest = 0x0000_7FFF_0000_7FFF, math.MaxUint8 * FullLight
	texels := s.Texels
	fogRedGreen := uint64(s.FogColour[0]) | uint64(s.FogColour[1])<<32
	fogBlueAlpha := uint64(s.FogColour[2]) | uint64(s.FogColour[3])<<32
	for lane := range recipes {
		r := &recipes[lane]
		upper := across(pair(texels, r.texel), r.u)
		texel := upper*Subtexels + (across(pair(texels, r.texel+r.stride), r.u)-upper)*uint64(r.v&(Subtexels-1))

		redGreen, blueAlpha := texel>>1&halves, texel>>17&halves
		if light := r.light; light != unlit {
			lit := func(value uint64, light uint32) uint64 { return min(value&0xFFFF*uint64(light&0xFF)>>8, brightest) }
			redGreen = lit(texel, light) | lit(texel>>32, light>>8)<<32
			blueAlpha = lit(texel>>16, light>>16) | lit(texel>>48, light>>24)<<32
		}
		fogged := func(lit, colour uint64) uint64 {
			return (lit<<15 + (colour-lit)*uint64(r.fog) + (1<<14 | 1<<46)) >> 22 & 0xFF_0000_00FF
		}
		both := fogged(redGreen, fogRedGreen) | fogged(blueAlpha, fogBlueAlpha)<<16
		colours[lane] = uint32(both | both>>24)
	}
}
