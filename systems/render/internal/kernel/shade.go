package kernel

import (
	"math"
	"math/bits"
)

const (
	// MinW stands in for the depth of a ray that never meets a face's plane.
	MinW = 1e-9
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

// strip is a row of blocks on its way to being shaded. It is planned and then shaded, since the
// processor overlaps the rounds of short loops, and their cache misses, better than those of a long one.
type strip struct {
	Shading
	ids *[rowPixels]uint32
	w   *[rowPixels]float32
	y   float32 // its first row's place in the tile
	// rayU and rayV hold the terms of the ground's gradients that are the same for every strip of a tile.
	rayU, rayV [rowPixels]float32
	// left has a bit for each lane of each block that is not ground.
	left [BlockColumns]uint8

	// These are the plan for each pixel.
	first  [rowPixels]uint32 // the first of its four texels
	u, v   [rowPixels]int32  // subtexels
	fogs   [rowPixels]uint32
	lights [rowPixels][4]uint8 // for faces only
	pairs  [rowPixels][2]uint64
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
	s, g, columns := strip{Shading: *shading}, &shading.Ground, int(min(shading.Columns, BlockColumns))
	for i := range rowPixels {
		column := t.Column + stripX[i]
		s.rayU[i] = float32(g.U.East*column) + float32(g.U.North*stripY[i])
		s.rayV[i] = float32(g.V.East*column) + float32(g.V.North*stripY[i])
	}
	for row := range int(s.Rows) {
		first := row * rowPixels
		s.ids, s.w, s.y = (*[rowPixels]uint32)(t.IDs[first:]), (*[rowPixels]float32)(t.Depth[first:]), float32(row*BlockHeight)
		if s.Sparse && *s.ids == [rowPixels]uint32{} {
			continue
		}
		s.planGround(t.Row + s.y)
		for block := range uint(columns) {
			s.planRest(t, faces, block)
		}
		s.fetch(columns * Lanes)
		s.shadePixels((*[rowPixels]uint32)(t.Colours[first:]), columns*Lanes)
	}
}

func (s *strip) planRest(t *Tile, faces []Face, block uint) {
	ids := (*[Lanes]uint32)(s.ids[block*Lanes:])
	for left := s.left[block]; left != 0; {
		first := uint(bits.TrailingZeros8(left)) % Lanes
		id := ids[first]
		lanes := showing(ids, id)
		left &^= lanes
		if id != 0 {
			s.planFace(&faces[id], s.level(&faces[id], s.w[block*Lanes+first]), block, lanes)
		} else if !s.Sparse {
			s.planSky(t, &faces[0], block, lanes)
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
		u, v := (int32(rayU*scale)+g.EyeU)>>(level&31)-Subtexels/2, (int32(rayV*scale)+g.EyeV)>>(level&31)-Subtexels/2
		column, row := uint32(u>>SubtexelBits)%GroundSize, uint32(v>>SubtexelBits)%GroundSize
		s.first[i] = g.First + uint32(level)*GroundArea + column/StripWidth*GroundStrip + column%StripWidth + row*StripStride
		s.u[i], s.v[i], s.fogs[i] = u, v, s.fog(depth)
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

// find plans all of a pixel but its fog and light, from a place in repeats.
func (s *strip) find(i uint, level *Level, u, v int32) {
	s.first[i], s.u[i], s.v[i] = level.texel(u, v), u, v
}

func (s *strip) planFace(face *Face, level *Level, block uint, lanes uint8) {
	o, d, r, fogless := &face.Origin, &face.Down, &face.Right, s.Materials[face.Origin.Material].Fogless
	for ; lanes != 0; lanes &= lanes - 1 {
		i := (block*Lanes + uint(bits.TrailingZeros8(lanes))) % rowPixels
		x, y, depth := stripX[i], s.y+stripY[i], 1/s.w[i]
		s.find(i, level, int32(at(o.U, d.U, r.U, x, y)*depth*level.ScaleU)-Subtexels/2, int32(at(o.V, d.V, r.V, x, y)*depth*level.ScaleV)-Subtexels/2)
		redness := at(o.R, d.R, r.R, x, y) * depth
		red, green, blue := int32(redness), int32(at(o.G, d.G, r.G, x, y)*depth), int32(at(o.B, d.B, r.B, x, y)*depth)
		share := max(0, int32(float32(redness*s.ShareScale)+s.ShareBase))
		if uint32(red|green|blue|share) > math.MaxUint8 {
			red, green, blue, share = clampToByte(red), clampToByte(green), clampToByte(blue), clampToByte(share)
		}
		light := &s.lights[i]
		light[0], light[1], light[2], light[3], s.fogs[i] = uint8(red), uint8(green), uint8(blue), uint8(share), s.fog(depth)&^fogless
	}
}

// planSky has one level for the whole strip. It takes no light, and fades into the fog only where the sky is seen edge on.
func (s *strip) planSky(t *Tile, face *Face, block uint, lanes uint8) {
	o, d, r, edge := &face.Origin, &face.Down, &face.Right, s.Materials[face.Origin.Material].Edge
	level := s.level(face, atLeast(o.W+float32(d.W*s.y), MinW))
	for ; lanes != 0; lanes &= lanes - 1 {
		i := (block*Lanes + uint(bits.TrailingZeros8(lanes))) % rowPixels
		x, y := stripX[i], s.y+stripY[i]
		w := atLeast(at(o.W, d.W, r.W, x, y), MinW)
		depth := 1 / w
		s.find(i, level, int32(at(o.U, d.U, r.U, x, y)*depth*level.ScaleU)-Subtexels/2, int32(at(o.V, d.V, r.V, x, y)*depth*level.ScaleV)-Subtexels/2)
		edgeOn := atLeast(1-float32(w*edge*at(t.Slant[0], t.Slant[2], t.Slant[1], x, y)), 0)
		s.fogs[i] = uint32(int32(edgeOn * edgeOn * FullFog))
	}
}

func clampToByte(v int32) int32 { return max(0, min(math.MaxUint8, v)) }

func (s *Shading) fog(depth float32) uint32 {
	t := atMost(depth*s.FogScale, LastFogStep)
	step := int32(t) & (FogSteps - 1)
	return uint32(int32(s.FogBase[step] + float32(s.FogSlope[step]*t)))
}

// fetch loads the texels in a loop so short that many of its cache misses are under way at once.
func (s *strip) fetch(pixels int) {
	texels := s.Texels
	for i := range s.pairs[:pixels] {
		s.pairs[i][0], s.pairs[i][1] = pair(texels, s.first[i]), pair(texels, s.first[i]+StripStride)
	}
}

// shadePixels filters each pixel's texels, lights them and fogs them, all four channels at once.
func (s *strip) shadePixels(colours *[rowPixels]uint32, pixels int) {
	fog := &s.FogColour
	haze := uint64(fog[0]) | uint64(fog[2])<<16 | uint64(fog[1])<<32 | uint64(fog[3])<<48
	for i, id := range s.ids[:pixels] {
		if id == 0 && s.Sparse {
			continue
		}
		texel := filter(s.pairs[i][0], s.pairs[i][1], s.u[i], s.v[i])
		lit := texel << 8
		if int32(id) > 0 {
			lit = applyLight(texel, &s.lights[i])
			texel = lit >> 8 & lowBytes
		}
		colours[i] = pack((lit + (haze-texel)*uint64(s.fogs[i])) >> 8 & lowBytes)
	}
}

// applyLight returns a filtered texel under a light, times 256.
func applyLight(texel uint64, light *[4]uint8) uint64 {
	half := texel&0xFF*uint64(light[0]) | texel&(0xFF<<16)*uint64(light[2]) | texel&(0xFF<<32)*uint64(light[1]) | texel&(0xFF<<48)*uint64(light[3])
	return half<<1&^eachChannel | half>>15&eachChannel*math.MaxUint16
}
