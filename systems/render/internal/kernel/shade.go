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

// magnitude returns the bits of |v|, which order as the values do.
func magnitude(v float32) uint32 { return math.Float32bits(v) &^ signBit }

// The layout of a float32.
const signBit, exponentShift, exponentBias = 1 << 31, 23, 127

// measure sets a face's Stretch. The step in u between two pixels is (U'W - UW') / W², and the top
// of that fraction changes so slowly that its value at the middle of the tile serves for all of it.
func (f *Face) measure(m *Material) {
	at := f.Moved(TileWidth/2, TileHeight/2).Origin
	var largest uint32
	for _, step := range [...]*Plane{&f.Right, &f.Down} {
		largest = max(largest,
			magnitude((float32(step.U*at.W)-float32(at.U*step.W))*m.SizeU),
			magnitude((float32(step.V*at.W)-float32(at.V*step.W))*m.SizeV))
	}
	f.Origin.Stretch = math.Float32frombits(largest)
}

// run is one face along one row of pixels.
type run struct {
	Plane
	face     *Face
	material *Material
	y        float32
}

func (r *run) w(x float32) float32 { return atLeast(r.W+float32(r.face.Right.W*x), LeastW) }

func shade(t *Tile, faces []Face, s *Shading) {
	for i := range faces {
		faces[i].measure(&s.Materials[faces[i].Origin.Material])
	}
	for y := range TileHeight {
		for x := 0; x < TileWidth; {
			id, end := t.IDs[PixelIndex(x, y)], x+1
			if id&groundID != 0 {
				s.ground(t, x, y)
				x++
				continue
			}
			for end < TileWidth && t.IDs[PixelIndex(end, y)] == id {
				end++
			}
			if face := &faces[id]; id != 0 || !s.Sparse {
				r := run{face.row(float32(y)), face, &s.Materials[face.Origin.Material], float32(y)}
				r.textured(t, s, x, end, y)
			}
			x = end
		}
	}
}

func (s *Shading) ground(t *Tile, x, y int) {
	g, i := &s.Ground, PixelIndex(x, y)
	column, row, depth := t.Column+float32(x), t.Row+float32(y), 1/t.Depth[i]
	u, v := float32(g.U.at(column, row)*depth), float32(g.V.at(column, row)*depth)
	footprint := float32(depth*depth) * float32(math.Float32frombits(t.IDs[i]&^groundID)*g.Stretch)
	distance := math.Float32frombits(max(magnitude(u), magnitude(v))) * g.Reach
	size := math.Float32frombits(max(magnitude(footprint), magnitude(distance))) * Dither[i%Lanes]
	level := max(0, min(g.Coarsest, int32(magnitude(size)>>exponentShift)-exponentBias))

	su := (int32(u*Subtexels)+g.EyeU)>>(level&31) - Subtexels/2
	sv := (int32(v*Subtexels)+g.EyeV)>>(level&31) - Subtexels/2
	offset := uint32(su>>SubtexelBits)%GroundSize + uint32(sv>>SubtexelBits)%GroundSize*GroundStride
	texel := filter(s.Texels, g.First+uint32(level)*GroundArea+offset, GroundStride, su, sv)
	t.Colours[i] = s.finish(texel, FullLight, FullLight, FullLight, FullLight, int32(s.fog(depth)))
}

// level returns the picture's level for a block, by the depth at its first pixel.
// A float's bits are near enough its logarithm.
func (r *run) level(s *Shading, x, y int) *Level {
	top := r.face.Origin.W + float32(r.face.Down.W*float32(y&-BlockHeight))
	w := atLeast(top+float32(r.face.Right.W*float32(x&-BlockWidth)), LeastW)
	level := (int64(magnitude(r.face.Origin.Stretch))-2*int64(magnitude(w)))>>exponentShift + exponentBias
	return &s.Levels[r.material.First+uint32(max(0, min(int64(r.material.Coarsest), level)))]
}

func (r *run) textured(t *Tile, s *Shading, first, end, y int) {
	m, right := r.material, &r.face.Right
	var level *Level
	for x := first; x < end; x++ {
		if x == first || x%BlockWidth == 0 {
			level = r.level(s, x, y)
		}
		fx := float32(x)
		w := r.w(fx)
		depth := 1 / w
		at := func(start, step float32) float32 { return (start + float32(step*fx)) * depth }
		u, v := int32(at(r.U, right.U)*level.ScaleU)-Subtexels/2, int32(at(r.V, right.V)*level.ScaleV)-Subtexels/2
		texel := filter(s.Texels, level.Base+level.offset(u, v), level.Stride, u, v)
		if m.Kind == Sky {
			t.Colours[PixelIndex(x, y)] = s.finish(texel, FullLight, FullLight, FullLight, FullLight, int32(r.haze(t, fx, w)))
			continue
		}
		fog := s.fog(depth)
		if m.Kind == Backdrop {
			fog = 0
		}
		red := at(r.R, right.R)
		t.Colours[PixelIndex(x, y)] = s.finish(texel, toByte(red), toByte(at(r.G, right.G)), toByte(at(r.B, right.B)),
			toByte(float32(red*s.ShareScale)+s.ShareBase), int32(fog))
	}
}

func toByte(v float32) uint32 { return uint32(max(0, min(math.MaxUint8, int32(v)))) }

// haze returns the fog that the sky gains from being seen edge on.
func (r *run) haze(t *Tile, x, w float32) float32 {
	slant := t.Slant[0] + float32(t.Slant[2]*r.y) + float32(t.Slant[1]*x)
	edgeOn := atLeast(1-float32(w*r.material.Edge*slant), 0)
	return edgeOn * edgeOn * FullFog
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
