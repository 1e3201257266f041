package render

import (
	"image"

	"github.com/cycad-engine/cycad/systems/render/internal/ground"
	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
	"github.com/cycad-engine/cycad/systems/weather"
)

// air is the weather of the frame in hand.
type air struct {
	look weather.Look
	veil veil
	// immersion is the water that the eye is in, or nil.
	immersion *water
	stars     tileBins[star]
	streaks   tileBins[streak]
	rings     tileBins[ring]
	shelter   shelter
}

// firstLights returns those that the ground has when the level starts.
func (r *Renderer) firstLights() kernel.Lights {
	r.look = weather.At(&r.level.Environment, 0)
	r.environment = &r.look.Environment
	r.chooseWorkingLight()
	return ground.LightsOf(r.working, r.look.Wetness)
}

// setWeather works out the frame's light and air, once its view is set.
func (r *Renderer) setWeather() {
	r.look = weather.At(r.environment, r.scene.Time)
	r.environment, r.veil = &r.look.Environment, veil{}
	if !r.effects.NoMist {
		r.veil = mistVeil(&r.look)
	}
	r.submerge()
}

// projectWeather finds the stars, the rain and the rings in view, once the atlas is flushed.
func (r *Renderer) projectWeather() {
	r.sky.graded.update(r.kernels, r.atlas.Texels)
	r.shelterVeil()
	r.projectStars()
	r.projectRain()
	r.projectRings()
}

// shadeSolids colours a tile's solid pixels and its sky.
func (r *Renderer) shadeSolids(w *worker) {
	r.kernels.Shade(w.tile, w.faces, &r.solid)
	if r.ground != nil && r.ground.Tint() != nil {
		r.kernels.TintGround(w.tile, &r.solid, r.ground.Tint())
	}
}

// drawWeather lays mist and rain over a tile, whose nearest surfaces are at some depths.
func (r *Renderer) drawWeather(w *worker, index int, area image.Rectangle, depths *kernel.Depths) {
	r.applyVeil(w, area.Min, depths)
	r.drawRain(w.tile, index, area, depths)
}
