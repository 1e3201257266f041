package kernel

import "math"

// GroundTint changes the light on the ground from that which it was baked under.
type GroundTint struct {
	// Each channel, less its fog, is multiplied by Base plus Slope times the sun's share of the red.
	Base, Slope [3]float32
	// Sun is what the red sunlight is multiplied by.
	Sun float32
	// Fog is its colour, up to 255.
	Fog [3]float32
}

func channel(colour uint32, k int) float32 { return float32(colour >> (8 * k) & 0xFF) }

func toUnit(v float32) float32 { return atLeast(atMost(v, 1), 0) }

func tintGround(t *Tile, s *Shading, g *GroundTint) {
	for i, id := range &t.IDs {
		if id&groundID == 0 {
			continue
		}
		colour, haze := t.Colours[i], float32(float32(s.fog(1/t.Depth[i]))*(1.0/FullFog))
		alpha := channel(colour, 3)
		share := atMost(alpha/atLeast((1-haze)*math.MaxUint8, 1), 1)
		gain := func(k int) float32 { return g.Base[k] + float32(g.Slope[k]*share) }
		lit := func(k int) uint32 {
			fog := float32(g.Fog[k] * haze)
			return toByte(float32((channel(colour, k)-fog)*gain(k))+fog+0.5) << (8 * k)
		}
		t.Colours[i] = lit(0) | lit(1) | lit(2) | toByte(atMost(alpha*g.Sun/atLeast(gain(0), MinW), math.MaxUint8))<<24
	}
}

const (
	// ClearRed is the share of its blue that a texel of clear sky has in red, at the most.
	ClearRed = 0.5
	// CloudRise is one over the further rise in that share at which it is all cloud.
	CloudRise = 2.4
)

// SkyGradeStep is the number of texels that GradeSky takes at a time.
const SkyGradeStep = 2 * Lanes

// SkyGrade recolours the picture of the sky. A channel is multiplied by Gain, and Lift is added.
// In cloud, CloudGain and CloudLift are added to those.
type SkyGrade struct{ Gain, Lift, CloudGain, CloudLift [3]float32 }

func gradeSky(out, from []uint32, g *SkyGrade) {
	for i, texel := range from {
		cloud := toUnit((channel(texel, 0)/atLeast(channel(texel, 2), 1) - ClearRed) * CloudRise)
		graded := func(k int) uint32 {
			return toByte(float32(channel(texel, k)*(g.Gain[k]+float32(g.CloudGain[k]*cloud)))+(g.Lift[k]+float32(g.CloudLift[k]*cloud))) << (8 * k)
		}
		out[i] = graded(0) | graded(1) | graded(2) | toByte((1-cloud)*math.MaxUint8)<<24
	}
}
