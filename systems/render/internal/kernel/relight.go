package kernel

import "math"

const (
	// UnitGain changes nothing.
	UnitGain = 256
	// MaxGain leaves a sum of colours room in 15 bits.
	MaxGain = 1 << 14
	// HazeBits is the precision of a share of the fog.
	HazeBits = 7
	// Brightest is the light that many lamps together tend to.
	Brightest = 4
	// SunCutoff is the sky's light below which the sun fades too, since it cannot reach where the sky does not.
	SunCutoff = 0.2
	// Rounding is the part of a level of colour, out of 256, that shading is taken to have dropped.
	Rounding = 0x60
	// Steep is the change in light from one block to the next that would show as a step.
	Steep = 0.025
	// SameSurface is the share by which the depths of neighbouring blocks may differ, if their light is to be blended.
	SameSurface = 0.1
)

// Gains is what a tile's pixels are multiplied by.
type Gains struct {
	// Picks names each pixel's sample, counting from the first of its run of blocks, which is in Runs.
	Picks [tilePixels]uint32
	Runs  [tileBlocks / RunBlocks]uint32
	// Shade is for the part of a colour that is not sunlight, and Sunlit for the rest. Each has red and blue, then green and alpha.
	Shade, Sunlit [2][sampleRoom]uint32
	// Haze has the share of the fog that a pixel was given, and above that the share that it loses.
	Haze [sampleRoom]uint32
	// Blends is all ones where the pixels of a sample blend into the next one, as at the edge of a shadow.
	Blends [sampleRoom]uint32
	// Toward is the way to the lamps. Its length is their share of the light.
	Toward [3][sampleRoom]float32
}

// Relighting says how a tile was lit when it was shaded, and how it ought to be.
type Relighting struct {
	// Ambient and Sun are the lights under which it was shaded, and AmbientGain and SunGain the true ones over those.
	Ambient, Sun, AmbientGain, SunGain [3]float32
	ToSun                              [3]float32
	// A surface had Level of the ambient light, and Rise more for each unit of its normal's Z.
	Level, Rise float32
	// Gloom is the share of the ambient light that is left where no sky is seen. The fog has at least EyeLight of its colour.
	Gloom, EyeLight float32
	// Adaptation, from 0 to 1, is how far the eye has opened up. At 1, dim places are twice as bright.
	Adaptation float32
	// Response is the share of the lamps that each finish takes.
	Response [Lanes]float32
	// UsualShare is the sun's, on a surface that has some.
	UsualShare float32
	// ShareBias is the ambient light over all the light on a face that looks at the sun, times 255.
	ShareBias float32
	// Tint is as a [Shadow]'s, for red and blue, then green.
	Tint [2]uint32
	// Layer is all ones for a tile whose alpha is not the sun's share. LayerAlpha then stands for that, and is otherwise zero.
	Layer, LayerAlpha uint32
	// Dimmed says that sample zero changes its pixels too.
	Dimmed bool
}

func toGain(v float32) uint32 { return uint32(atMost(atLeast(float32(v*UnitGain)+0.5, 0), MaxGain)) }

func findGains(s *Samples, r *Relighting) {
	for i := range int(s.Count) {
		r.Find(s, i)
		s.Blends[i] = 0
		if s.blends(i) {
			s.Blends[i] = math.MaxUint32
		}
	}
}

// blends reports whether the next sample is on the same surface in the next block, and under a different light.
func (s *Samples) blends(i int) bool {
	gap := func(values *[sampleRoom]float32) float32 {
		return math.Float32frombits(magnitude(values[i+1] - values[i]))
	}
	face := func(id uint32) int32 { return int32(id) | int32(id)>>31 }
	return s.Pixel[i+1] == s.Pixel[i]+Lanes && s.Pixel[i+1]%rowPixels != 0 && face(s.ID[i]) == face(s.ID[i+1]) &&
		gap(&s.W) < s.W[i]*SameSurface && gap(&s.Lamps[1])+gap(&s.Sun) > Steep
}

// Find works out the gains of one sample.
func (r *Relighting) Find(s *Samples, i int) {
	finish, lamps, normal := s.Finish[i], tripleAt(&s.Lamps, i), tripleAt(&s.Normal, i)
	seen := s.Sky[i] * (float32((1-s.Sky[i])*r.Adaptation) + 1)
	sky, sun := float32(seen*(1-r.Gloom))+r.Gloom, s.Sun[i]*atMost(s.Sky[i]*(1/SunCutoff), 1)
	brightness, open := float32((lamps[0]+lamps[1]+lamps[2])*(1.0/3)), float32(normal[2]*r.Rise)+r.Level
	taken := r.Response[finish%Lanes] / ((float32(brightness*(1.0/Brightest)) + 1) * open)
	facing := atLeast(normal.dot(r.ToSun), 0)
	// A flat face that is turned from the sun has no sunlit pixels, but a sliver of another face may borrow its sample.
	// Under a roof that is taken to be in shadow, or it would show as bright specks.
	borrowedSun := !(facing > 0) && s.Sky[i] < 1 && r.Layer == 0
	var shade, sunlit [4]uint32
	for c := range lamps {
		inShade, inSun := float32(sky*r.AmbientGain[c])+lamps[c]*taken/r.Ambient[c], float32(sun*r.SunGain[c])
		if c == 0 {
			kept := toGain(atMost(inSun/(inShade+float32((inSun-inShade)*r.UsualShare)+MinW), 1))
			shade[3], sunlit[3] = kept, kept
		}
		if direct := float32(facing * r.Sun[c]); finish == Flat {
			inShade += float32((inSun - inShade) * (direct / (float32(open*r.Ambient[c]) + direct)))
			inSun = inShade
			if borrowedSun {
				inSun = 0
			}
		}
		shade[c], sunlit[c] = toGain(inShade), toGain(inSun)
		if finish == Glowing || finish == DistantGlowing {
			shade[c], sunlit[c] = UnitGain, UnitGain
		}
	}
	for pair := range s.Shade {
		s.Shade[pair][i], s.Sunlit[pair][i] = shade[pair]|shade[pair+2]<<16, sunlit[pair]|sunlit[pair+2]<<16
	}
	s.Haze[i] = 0
	if finish < Distant {
		s.Haze[i] = 1<<HazeBits | uint32(atLeast((1-atLeast(sky, r.EyeLight))*(1<<HazeBits), 0))<<16
	}
	others := float32(sky*r.Ambient[1]*r.AmbientGain[1]) + float32(sun*r.Sun[1]*r.SunGain[1]*facing)
	scale := 1 / (brightness + others + MinW)
	for k := range s.Toward {
		s.Toward[k][i] *= scale
	}
}

// sample returns the index of a pixel's sample.
func (g *Gains) sample(pixel int) int {
	return int(g.Runs[pixel/Lanes/RunBlocks] + g.Picks[pixel]%Lanes)
}

// between returns what lies weight/65536 of the way from one gain to another, and exactly that if they are the same.
func between(from, to, weight uint32) uint32 { return from - from*weight>>16 + to*weight>>16 }

func relight(t *Tile, g *Gains, r *Relighting, s *Shading) {
	for pixel, id := range &t.IDs {
		if id == 0 || !r.Dimmed && g.Runs[pixel/Lanes/RunBlocks] == 0 {
			continue
		}
		i, colour, fog := g.sample(pixel), t.Colours[pixel], s.fog(1/t.Depth[pixel])
		alpha := float32(colour>>24&^r.Layer | r.LayerAlpha)
		// The ground's alpha is the sun's share of its own light, and a face's is the share of the most that it could have.
		whole := alpha + r.ShareBias
		if id&groundID != 0 {
			whole = math.MaxUint8
		}
		share := uint32(alpha * math.MaxUint16 / whole)
		given, lost := fog*(g.Haze[i]&0xFFFF)>>HazeBits, fog*(g.Haze[i]>>16)>>HazeBits
		var result uint32
		for c := range 4 {
			of := func(pair uint32) uint32 { return pair >> (c / 2 * 16) & 0xFFFF }
			blended := func(gains *[2][sampleRoom]uint32) uint32 {
				return between(of(gains[c%2][i]), of(gains[c%2][i+1]), uint32(pixel%BlockWidth<<16/BlockWidth)&g.Blends[i])
			}
			gain, haze := between(blended(&g.Shade), blended(&g.Sunlit), share*of(r.Tint[c%2])>>16), uint32(s.FogColour[c])
			if c == 3 {
				haze = 0
			}
			value := int32(colour >> (8 * c) & 0xFF)
			bare := max(value-int32(haze*given>>8), 0)
			result |= uint32(clampToByte(value-bare-int32(haze*lost>>8)+int32((uint32(bare)<<8|Rounding)*gain>>16))) << (8 * c)
		}
		t.Colours[pixel] = result&^(r.Layer<<24) | colour&(r.Layer<<24)
	}
}
