package ground

import (
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
)

const (
	// These are the weakest lights that are baked, so that enough of a texel's colour is left to be lit anew.
	leastSun, leastSky = 0.06, 0.2
	// usualSun is the share of the sun on ordinary sunlit ground, for which a tint is exact.
	usualSun = 0.7
)

// The ground is always baked under the colours of light that the level starts with. Any others are a tint on its
// pixels, so that dusk costs no baking and falls everywhere at once.

// LightsOf returns an environment's lights as the ground takes them. Wetness is the share of its brightness that it has lost.
func LightsOf(e *asset.Environment, wetness float64) kernel.Lights {
	channels := func(l asset.Light) [3]float32 {
		return [3]float32{float32(l.R * (1 - wetness)), float32(l.G * (1 - wetness)), float32(l.B * (1 - wetness))}
	}
	return kernel.Lights{Sun: channels(e.Sun), Sky: channels(e.Ambient)}
}

func bakeable(l kernel.Lights) kernel.Lights {
	for k := range l.Sun {
		l.Sun[k], l.Sky[k] = max(l.Sun[k], leastSun), max(l.Sky[k], leastSky)
	}
	return l
}

// SetLight takes the light of a frame. In a hurry, the shadows of a sun that has moved follow over some frames.
func (g *Ground) SetLight(e *asset.Environment, wetness float64, hurry bool) {
	g.hurry, g.priming = hurry && g.Version > 0, hurry && g.Version == 0
	g.followSun(e.SunDirection)

	baked, now := &g.lights, LightsOf(e, wetness)
	g.tinted = now != *baked
	share := baked.Sun[0] * usualSun / (baked.Sun[0]*usualSun + baked.Sky[0])
	for k := range g.tint.Base {
		shaded, sunlit := now.Sky[k]/baked.Sky[k], (now.Sun[k]*usualSun+now.Sky[k])/(baked.Sun[k]*usualSun+baked.Sky[k])
		g.tint.Base[k], g.tint.Slope[k] = shaded, (sunlit-shaded)/share
	}
	g.tint.Sun = now.Sun[0] / baked.Sun[0]
	g.tint.Fog = [3]float32{float32(e.Fog.Colour.R), float32(e.Fog.Colour.G), float32(e.Fog.Colour.B)}
}

// Tint returns what turns the baked light into that of the frame, or nil if they are the same.
func (g *Ground) Tint() *kernel.GroundTint {
	if !g.tinted {
		return nil
	}
	return &g.tint
}

// lit returns a channel of a texel under the light of the frame.
func (g *Ground) lit(texel uint32, k int) byte {
	value := float32(byte(texel >> (8 * k)))
	if g.tinted {
		value *= g.tint.Base[k] + g.tint.Slope[k]*float32(texel>>24)/0xFF
	}
	return byte(max(0, min(value, 0xFF)))
}
