package render

import (
	"cmp"
	"image"
	"image/color"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/internal/rgb"
	"github.com/cycad-engine/cycad/systems/render/internal/atlas"
	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
	"github.com/cycad-engine/cycad/systems/weather"
)

const (
	// mistGlow is how much brighter mist is than the fog, and mistGreying how far it is turned towards grey.
	mistGlow, mistGreying = 1.1, 0.35
	// thinnestVeil, in metres, bounds the depth over which a veil thins, for the sake of precision.
	thinnestVeil = 0.05
	// An eye that sees these shares of the sky is wholly indoors, and wholly outdoors.
	indoors, outdoors = 0.05, 0.6
	// leastSlope is that of a level ray, as a veil takes it.
	leastSlope = 1.0 / 4096
	// shadeRise is how far, out of 256, the colour has gone from low to high for each unit of a ray's rise.
	shadeRise = 200
)

// veil is the mist of a frame, or the murk under water. With a Half of zero there is none.
type veil struct {
	asset.Mist
	// low and high are its colours to an eye that looks down and up.
	low, high color.NRGBA
}

func mistVeil(look *weather.Look) veil {
	if !(look.Mist.Half > 0) {
		return veil{}
	}
	fog := rgb.Vector(look.Fog.Colour)
	mean := (fog.X + fog.Y + fog.Z) / 3
	colour := rgb.Colour(fog.Lerp(geom.V3(mean, mean, mean), mistGreying).Scale(mistGlow))
	v := veil{Mist: look.Mist, low: colour, high: colour}
	v.Depth = max(cmp.Or(v.Depth, asset.DefaultMistDepth), thinnestVeil)
	return v
}

// shelterVeil keeps the veil from glowing under a roof. Murk grows dark there, and mist thins away.
func (r *Renderer) shelterVeil() {
	m := &r.veil
	if m.Half == 0 {
		return
	}
	switch open := geom.Smoothstep(indoors, outdoors, r.skyAt(r.view.eye)); {
	case r.immersion != nil:
		light := geom.Lerp(2*gloom, 1, open)
		m.low, m.high = rgb.Colour(rgb.Vector(m.low).Scale(light)), rgb.Colour(rgb.Vector(m.high).Scale(light))
	case open > 0:
		m.Half /= open
	default:
		m.Half = 0
	}
}

// gradient returns offset plus the part of each pixel's ray that lies along an axis, over the tile at a corner.
func (v *view) gradient(corner image.Point, axis geom.Vec3, offset float64) kernel.Gradient {
	return kernel.Gradient{
		Origin: float32(offset + axis.Dot(v.ray(float64(corner.X)+0.5, float64(corner.Y)+0.5))),
		East:   float32(axis.Dot(v.right) / v.focal), North: float32(axis.Dot(v.down) / v.focal),
	}
}

// applyVeil lays the frame's veil over a tile, whose nearest surfaces are at some depths.
func (r *Renderer) applyVeil(w *worker, corner image.Point, depths *kernel.Depths) {
	m, v := &r.veil, &r.view
	if m.Half == 0 {
		return
	}
	level, sink := float32(1+(m.Height-v.eye.Z)/m.Depth), v.gradient(corner, geom.Vec3{Z: -1 / m.Depth}, 0)
	if steepest := sink.Origin + max(sink.East, 0)*kernel.TileWidth + max(sink.North, 0)*kernel.TileHeight; level <= 0 && steepest <= 0 {
		return // the eye is above it, and these rays rise
	}
	middle := v.ray(float64(corner.X+kernel.TileWidth/2), float64(corner.Y+kernel.TileHeight/2)).Normalize()
	w.veil = kernel.Veil{
		Level: level, Above: kernel.VeilAbove(level), Sink: sink, MinSink: float32(leastSlope / m.Depth), Farthest: float32(1 / v.far),
		Length: v.gradient(corner, middle.Scale(kernel.VeilClear/(m.Half*kernel.VeilEnd)), 0),
	}
	rise := v.gradient(corner.Add(image.Pt(kernel.TileWidth/2, 0)), geom.Vec3{Z: shadeRise}, 128)
	for row := range w.veil.Colours {
		w.veil.Colours[row] = kernel.Mix(atlas.Pack(m.low), atlas.Pack(m.high), uint32(geom.Clamp(rise.Origin+rise.North*float32(row*kernel.BlockHeight), 0, 256)))
	}
	r.kernels.ApplyVeil(w.tile, depths, &w.veil)
}
