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

// Dither spreads the change from one ground level to the next over a band. It has, for each lane,
// what is added to the bits of a float.
var Dither = [Lanes]int32{0, 4 * ditherStep, ditherStep, 5 * ditherStep, 6 * ditherStep, 2 * ditherStep, 7 * ditherStep, 3 * ditherStep}

const ditherStep = 1 << exponentShift / 20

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

// rowPixels is the number of pixels in a row of blocks.
const rowPixels = BlockColumns * Lanes

// strip is a row of blocks on its way to being shaded.
type strip struct {
	Shading
	ids, colours *[rowPixels]uint32
	w            *[rowPixels]float32
	y            float32 // its first row's place in the tile
	// haze is the fog's colour, with its channels in the order that filter gives them.
	haze uint64
	// rayU and rayV hold the terms of the ground's ramps that are the same for every strip of a tile.
	rayU, rayV [rowPixels]float32
	// These say where each pixel of ground is, in subtexels of its level.
	u, v, levels [rowPixels]int32
	fogs         [rowPixels]uint32
	// left has a bit for each lane of each block that is still to be shaded.
	left [BlockColumns]uint8
}

// stripX and stripY are the place of each pixel in a strip.
var stripX, stripY = func() (x, y [rowPixels]float32) {
	for i := range x {
		x[i], y[i] = float32(i/Lanes*BlockWidth+i%BlockWidth), float32(i%Lanes/BlockWidth)
	}
	return x, y
}()

func shade(t *Tile, faces []Face, shading *Shading) {
	for i := range faces {
		faces[i].measure(&shading.Materials[faces[i].Origin.Material])
	}
	fog, g := &shading.FogColour, &shading.Ground
	s := strip{Shading: *shading, haze: uint64(fog[0]) | uint64(fog[2])<<16 | uint64(fog[1])<<32 | uint64(fog[3])<<48}
	for i := range rowPixels {
		column := t.Column + stripX[i]
		s.rayU[i] = float32(g.U.East*column) + float32(g.U.North*stripY[i])
		s.rayV[i] = float32(g.V.East*column) + float32(g.V.North*stripY[i])
	}
	for row := range int(s.Rows) {
		first := row * rowPixels
		s.ids, s.colours, s.w = (*[rowPixels]uint32)(t.IDs[first:]), (*[rowPixels]uint32)(t.Colours[first:]), (*[rowPixels]float32)(t.Depth[first:])
		s.y = float32(row * BlockHeight)
		s.planGround(t.Row + s.y)
		s.shadeGround()
		for block := range min(s.Columns, BlockColumns) {
			for left := s.left[block]; left != 0; {
				first := uint(block)*Lanes + uint(bits.TrailingZeros8(left))%Lanes
				id := s.ids[first]
				lanes := showing((*[Lanes]uint32)(s.ids[block*Lanes:]), id)
				if left &^= lanes; id != 0 {
					s.shadeFace(&faces[id], s.level(&faces[id], s.w[first]), uint(block), lanes)
				} else if !s.Sparse {
					s.shadeSky(t, &faces[0], uint(block), lanes)
				}
			}
		}
	}
}

// showing returns a bit for each lane of a block that has an id.
func showing(ids *[Lanes]uint32, id uint32) (lanes uint8) {
	if (ids[0]^id)|(ids[1]^id)|(ids[2]^id)|(ids[3]^id)|(ids[4]^id)|(ids[5]^id)|(ids[6]^id)|(ids[7]^id) == 0 {
		return 1<<Lanes - 1
	}
	for _, other := range ids {
		lanes = lanes>>1 | uint8((uint64(other^id)-1)>>63<<7)
	}
	return lanes
}

// planGround finds where each pixel that shows the terrain is on its picture, and notes the rest.
// Top is the strip's row on the screen.
func (s *strip) planGround(top float32) {
	g := &s.Ground
	rowU, rowV := g.U.Origin+float32(g.U.North*top), g.V.Origin+float32(g.V.North*top)
	ids, ws, stretch, coarsest, span := s.ids[:], s.w[:], int32(magnitude(g.Stretch)), g.Coarsest, g.Span
	s.left = [BlockColumns]uint8{}
	for i, id := range ids {
		if id&groundID == 0 {
			s.left[uint(i)/Lanes] |= 1 << (uint(i) % Lanes)
			continue
		}
		rayU, rayV, w, depth := s.rayU[i]+rowU, s.rayV[i]+rowV, int32(math.Float32bits(ws[i])), 1/ws[i]
		// A float's bits are near enough its logarithm, and the whole part of their difference is exact.
		size := max(int32(id&^groundID)-w+stretch, int32(max(magnitude(rayU), magnitude(rayV)))) - w + Dither[uint(i)%Lanes]
		level, scale := max(0, min(coarsest, size>>exponentShift)), float32(depth*span)
		s.u[i] = (int32(rayU*scale)+g.EyeU)>>(level&31) - Subtexels/2
		s.v[i] = (int32(rayV*scale)+g.EyeV)>>(level&31) - Subtexels/2
		s.levels[i], s.fogs[i] = level, s.fog(depth)
	}
}

// shadeGround is apart from planGround because the processor overlaps the rounds of two short loops better than of one long.
func (s *strip) shadeGround() {
	texels, colours := s.Texels[s.Ground.First:], s.colours[:]
	for i, id := range s.ids {
		if id&groundID == 0 {
			continue
		}
		u, v := s.u[i], s.v[i]
		first := uint(uint32(s.levels[i])*GroundArea + uint32(u>>SubtexelBits)%GroundSize + uint32(v>>SubtexelBits)%GroundSize*GroundStride)
		rows := texels[first : first+GroundStride+2]
		colours[i] = s.fogged(filter(pair(rows, 0), pair(rows, GroundStride), u, v), s.fogs[i])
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

func (s *strip) shadeFace(face *Face, level *Level, block uint, lanes uint8) {
	o, d, r, fogless := &face.Origin, &face.Down, &face.Right, s.Materials[face.Origin.Material].Fogless
	for ; lanes != 0; lanes &= lanes - 1 {
		i := (block*Lanes + uint(bits.TrailingZeros8(lanes))) % rowPixels
		x, y, depth := stripX[i], s.y+stripY[i], 1/s.w[i]
		u := int32(at(o.U, d.U, r.U, x, y)*depth*level.ScaleU) - Subtexels/2
		v := int32(at(o.V, d.V, r.V, x, y)*depth*level.ScaleV) - Subtexels/2
		first := level.Base + level.offset(u, v)
		texel := filter(pair(s.Texels, first), pair(s.Texels, first+level.Stride), u, v)
		red := at(o.R, d.R, r.R, x, y) * depth
		texel = lit(texel, red) | lit(texel>>16, at(o.B, d.B, r.B, x, y)*depth)<<16 |
			lit(texel>>32, at(o.G, d.G, r.G, x, y)*depth)<<32 | lit(texel>>48, float32(red*s.ShareScale)+s.ShareBase)<<48
		s.colours[i] = s.fogged(texel, s.fog(depth)&^fogless)
	}
}

// shadeSky takes no light, and fades into the fog only where the sky is seen edge on.
func (s *strip) shadeSky(t *Tile, face *Face, block uint, lanes uint8) {
	o, d, r, edge := &face.Origin, &face.Down, &face.Right, s.Materials[face.Origin.Material].Edge
	level := s.level(face, atLeast(at(o.W, d.W, r.W, float32(block*BlockWidth), s.y), LeastW))
	for ; lanes != 0; lanes &= lanes - 1 {
		i := (block*Lanes + uint(bits.TrailingZeros8(lanes))) % rowPixels
		x, y := stripX[i], s.y+stripY[i]
		w := atLeast(at(o.W, d.W, r.W, x, y), LeastW)
		depth := 1 / w
		u := int32(at(o.U, d.U, r.U, x, y)*depth*level.ScaleU) - Subtexels/2
		v := int32(at(o.V, d.V, r.V, x, y)*depth*level.ScaleV) - Subtexels/2
		first := level.Base + level.offset(u, v)
		texel := filter(pair(s.Texels, first), pair(s.Texels, first+level.Stride), u, v)
		edgeOn := atLeast(1-float32(w*edge*at(t.Slant[0], t.Slant[2], t.Slant[1], x, y)), 0)
		s.colours[i] = s.fogged(texel, uint32(int32(edgeOn*edgeOn*FullFog)))
	}
}

// lit returns the low 16 bits of a filtered texel under a light.
func lit(texel uint64, light float32) uint64 {
	return min(texel&math.MaxUint16*uint64(toByte(light))>>8<<1, math.MaxUint16)
}

func toByte(v float32) uint32 { return uint32(max(0, min(math.MaxUint8, int32(v)))) }

func (s *Shading) fog(depth float32) uint32 {
	t := atMost(depth*s.FogScale, LastFogStep)
	step := int32(t) & (FogSteps - 1)
	return uint32(int32(s.FogBase[step] + float32(s.FogSlope[step]*t)))
}

// fogged finishes a pixel, all four channels at once.
func (s *strip) fogged(texel uint64, fog uint32) uint32 {
	return pack(texel + (s.haze-texel>>8&lowBytes)*uint64(fog))
}
