package render

import (
	"image"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
	"github.com/cycad-engine/cycad/systems/render/internal/lamp"
)

// relighter is a worker's space for lighting.
type relighter struct {
	samples *kernel.Samples
	maps    *kernel.Maps
	depths  kernel.DepthRange
	choice  kernel.Choice
	reaches []*reach
	drawer  lamp.Drawer
	casters []lamp.Caster
}

func newRelighter() relighter {
	return relighter{samples: new(kernel.Samples), maps: new(kernel.Maps), reaches: make([]*reach, 0, 2*MaxLights)}
}

// relight corrects the light of a shaded tile or layer, and returns the gains that it used. Its faces before firstLeaf are opaque.
func (r *Renderer) relight(w *worker, t *kernel.Tile, faces []kernel.Face, settings *kernel.Relighting, firstLeaf int) *kernel.Gains {
	gains := &r.lighting.even.Gains
	if r.sampleLight(&w.relighter, t, faces, firstLeaf) {
		r.kernels.FindGains(w.relighter.samples, settings)
		gains = &w.relighter.samples.Gains
	} else if !r.lighting.dimmed {
		return gains
	}
	r.kernels.Relight(t, gains, settings, &r.solid)
	return gains
}

// lightTile gives the worker's shaded tile all its local light and shadow. Its faces from firstLeaf on are alpha-tested.
func (r *Renderer) lightTile(w *worker, area image.Rectangle, firstLeaf int) {
	gains := r.relight(w, w.tile, w.faces, &r.lighting.solid, firstLeaf)
	r.applyShadows(w, area)
	r.applyMaps(w, gains)
}

// findReaches lists what changes the light of a tile, and chooses the pixels that it may reach.
func (r *Renderer) findReaches(w *relighter, t *kernel.Tile, firstLeaf int) {
	const slack = 1.02 // of a depth, since samples are lifted off their surfaces
	area := image.Rect(0, 0, kernel.TileWidth, kernel.TileHeight).Add(image.Pt(int(t.Column), int(t.Row)))
	middle := geom.V3(float64(t.Column+r.lighting.lens.Left)+kernel.TileWidth/2, float64(t.Row+r.lighting.lens.Top)+kernel.TileHeight/2, 1)
	w.reaches, w.choice = w.reaches[:0], kernel.Choice{Farthest: math.MaxFloat32, First: 1, After: int32(firstLeaf), FirstLeaf: int32(firstLeaf)}
	var near, far float32
	for i := range r.lighting.reaches {
		c := &r.lighting.reaches[i]
		if !c.pixels.Overlaps(area) || c.sun != nil && firstLeaf == 1 {
			continue
		}
		if far == 0 {
			r.kernels.FindDepthRange(t, &w.depths)
			var solid bool
			if near, far, solid = w.depths.Depths(); !solid {
				return
			}
		}
		from, to := c.narrow(&r.view, middle, float64(near)/slack, float64(far))
		if !(from <= to) {
			continue
		}
		w.reaches = append(w.reaches, c)
		w.choice.Farthest, w.choice.Nearest = min(w.choice.Farthest, float32(1/(to*slack))), max(w.choice.Nearest, float32(slack/from))
		if c.sun == nil {
			w.choice.First, w.choice.After = math.MinInt32, math.MaxInt32
		}
	}
}

// sampleLight gathers the light at a tile's samples, and reports whether there was any need to.
func (r *Renderer) sampleLight(w *relighter, t *kernel.Tile, faces []kernel.Face, firstLeaf int) bool {
	r.findReaches(w, t, firstLeaf)
	uneven := func(face kernel.Face) bool { return r.atlas.Materials[face.Origin.Material].Finish >= kernel.Flat }
	if r.lighting.dimmed && slices.ContainsFunc(faces[1:], uneven) {
		w.choice.Farthest, w.choice.Nearest, w.choice.After = 0, math.MaxFloat32, math.MaxInt32
	} else if len(w.reaches) == 0 {
		return false
	}
	r.kernels.ChooseSamples(t, faces, &w.choice, r.atlas.Materials, w.samples)
	r.kernels.PlaceSamples(t, &r.lighting.lens, w.samples)
	sunless := false
	for _, c := range w.reaches {
		switch {
		case c.sun != nil:
			if sunless = sunless || !w.samples.SeeSky(); !sunless {
				r.kernels.AddSunMap(w.samples, c.sun)
			}
		case c.sky != nil:
			r.kernels.AddSkyVolume(w.samples, c.sky)
		default:
			r.kernels.AddLamp(w.samples, &c.light.lamp)
		}
	}
	return true
}
