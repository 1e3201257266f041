package kernel

import "math"

const (
	// LeastW stands in for the depth of a ray that never meets a face's plane.
	LeastW = 1e-9
	// LastFogStep keeps the farthest depth inside the last piece of the fog's curve.
	LastFogStep = FogSteps - 1.0/1024
)

// Dither spreads the change from one ground level to the next over a band, by lane.
var Dither = [Lanes]float32{1, 1.16, 1.04, 1.2, 1.24, 1.08, 1.28, 1.12}

// spot is a face's depth and texture position at a pixel.
type spot struct{ w, depth, u, v float32 }

func (f *Face) spot(row *Plane, x float32) spot {
	w := atLeast(row.W+float32(f.Right.W*x), LeastW)
	depth := 1 / w
	return spot{w, depth, float32((row.U + float32(f.Right.U*x)) * depth), float32((row.V + float32(f.Right.V*x)) * depth)}
}

// magnitude returns the bits of |v|, which order as the values do.
func magnitude(v float32) uint32 { return math.Float32bits(v) &^ (1 << 31) }

// level returns the whole part of the logarithm of a magnitude, within a material's levels.
func (m *Material) level(magnitude uint32) int32 {
	const exponentShift, exponentBias = 23, 127
	return max(0, min(m.Coarsest, int32(magnitude>>exponentShift)-exponentBias))
}

// block is one face over one block of pixels.
type block struct {
	face     *Face
	material *Material
	x, y     float32
	rows     [BlockHeight]Plane
	spots    [Lanes]spot
	// footprint is the magnitude of the largest step in texels among the first two columns.
	footprint uint32
}

func (b *block) prepare(face *Face, s *Shading) {
	b.face, b.material = face, &s.Materials[face.Origin.Material]
	for r := range b.rows {
		b.rows[r] = face.row(b.y + float32(r))
		for c := range BlockWidth {
			b.spots[r*BlockWidth+c] = face.spot(&b.rows[r], b.x+float32(c))
		}
	}
	b.footprint = 0
	for _, lane := range [...]int{1, BlockWidth, BlockWidth + 1} {
		du, dv := b.spots[lane].u-b.spots[0].u, b.spots[lane].v-b.spots[0].v
		b.footprint = max(b.footprint, magnitude(du*b.material.SizeU), magnitude(dv*b.material.SizeV))
	}
}

func shade(t *Tile, faces []Face, s *Shading) {
	var b block
	for first := 0; first < tilePixels; first += Lanes {
		ids, colours := t.IDs[first:][:Lanes], t.Colours[first:][:Lanes]
		b.x, b.y = float32(first/Lanes%BlockColumns*BlockWidth), float32(first/Lanes/BlockColumns*BlockHeight)
		var done uint
		for lane, id := range ids {
			if done>>lane&1 != 0 || (id == 0 && s.Sparse) {
				continue
			}
			b.prepare(&faces[id], s)
			for other := lane; other < Lanes; other++ {
				if ids[other] != id {
					continue
				}
				done |= 1 << other
				if b.material.Kind == Ground {
					colours[other] = b.ground(s, other)
				} else {
					colours[other] = b.textured(t, s, other)
				}
			}
		}
	}
}

func (b *block) ground(s *Shading, lane int) uint32 {
	m, at := b.material, &b.spots[lane]
	distance := math.Float32frombits(max(magnitude(at.u), magnitude(at.v))) * m.Reach
	level := m.level(magnitude(math.Float32frombits(max(b.footprint, magnitude(distance))) * Dither[lane]))
	u := (int32(at.u*Subtexels)+m.EyeU)>>level - Subtexels/2
	v := (int32(at.v*Subtexels)+m.EyeV)>>level - Subtexels/2
	offset := uint32(u>>SubtexelBits)%GroundSize + uint32(v>>SubtexelBits)%GroundSize*GroundStride
	texel := filter(s.Texels, m.First+uint32(level)*GroundArea+offset, GroundStride, u, v)
	return s.finish(texel, FullLight, FullLight, FullLight, FullLight, int32(s.fog(at.depth)))
}

func (b *block) textured(t *Tile, s *Shading, lane int) uint32 {
	m, at, row, right := b.material, &b.spots[lane], &b.rows[lane/BlockWidth], &b.face.Right
	level := &s.Levels[m.First+uint32(m.level(b.footprint))]
	u, v := int32(at.u*level.ScaleU)-Subtexels/2, int32(at.v*level.ScaleV)-Subtexels/2
	texel := filter(s.Texels, level.Base+level.offset(u, v), level.Stride, u, v)

	x, y := b.x+float32(lane%BlockWidth), b.y+float32(lane/BlockWidth)
	fog := s.fog(at.depth * m.Fogged)
	if m.Kind == Sheet {
		slant := t.Slant[0] + float32(t.Slant[2]*y) + float32(t.Slant[1]*x)
		edgeOn := atLeast(1-float32(at.w*m.Edge*slant), 0)
		fog = atLeast(edgeOn*edgeOn*m.Haze, fog)
	}
	light := func(row, right float32) float32 { return (row + float32(right*x)) * at.depth }
	byteOf := func(v float32) uint32 { return uint32(max(0, min(math.MaxUint8, int32(v)))) }
	red := light(row.R, right.R)
	share := float32(red*s.ShareScale) + s.ShareBase
	return s.finish(texel, byteOf(red), byteOf(light(row.G, right.G)), byteOf(light(row.B, right.B)), byteOf(share), int32(fog))
}

func (s *Shading) fog(depth float32) float32 {
	t := atMost(depth*s.FogScale, LastFogStep)
	step := int32(t) & (FogSteps - 1)
	return s.FogBase[step] + float32(s.FogSlope[step]*t)
}

// finish lights a filtered texel and fogs it.
func (s *Shading) finish(texel uint64, red, green, blue, alpha uint32, fog int32) uint32 {
	channel := func(value uint64, light uint32, fogColour int16) uint32 {
		lit := int32(min(uint32(uint16(value))*light>>8, math.MaxUint8*FullLight))
		return uint32(lit+((int32(fogColour)-lit)*fog+1<<14)>>15) / FullLight
	}
	return channel(texel, red, s.FogColour[0]) | channel(texel>>32, green, s.FogColour[1])<<8 |
		channel(texel>>16, blue, s.FogColour[2])<<16 | channel(texel>>48, alpha, s.FogColour[3])<<24
}
