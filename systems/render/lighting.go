package render

import (
	"image"
	"math"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/ground"
	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
	"github.com/cycad-engine/cycad/systems/render/internal/lamp"
)

const (
	// workingAmbient is the least ambient light under which tiles are shaded. Under less, a byte would keep too little of
	// a surface's colour for a lamp to bring back. workingSun is the most that the sun is raised to with it, short of clipping.
	workingAmbient, workingSun = 0.4, 0.7
	// gloom is the share of the ambient light that is left where no sky is seen.
	gloom = 0.05
	// sampleLift is [kernel.Lens.Lift], in pixels.
	sampleLift = 2.5
	// Leaves take at least leafLight of a lamp, from either side, and skin softLight.
	leafLight, softLight = 0.55, 0.12
	// softResponse makes up for the glow that skin was shaded with.
	softResponse = 0.7
)

// lighting corrects shaded tiles for lamps, roofs, shadows on models and the dark of night. See [kernel.Samples].
type lighting struct {
	// raised is the environment with its lights brought up to working strength, and dimmed says that it is in use.
	raised asset.Environment
	dimmed bool
	lens   kernel.Lens
	// solid is for tiles, and layer for water and translucent things.
	solid, layer kernel.Relighting
	// even holds the gains of a tile that nothing local reaches.
	even *kernel.Samples
	// reaches lists what changes the light somewhere in view.
	reaches []reach
	// jobs is the number for [Renderer.drawShadowMap].
	jobs int
}

// reach is where on the screen a lamp, a sun map or a sky volume may change the light. It has one of those.
type reach struct {
	pixels    image.Rectangle
	near, far float32 // depths
	// eye and view are the camera on the axes of its box, whose half sides are half.
	eye, half geom.Vec3
	view      geom.Mat3
	light     *visibleLight
	sun       *kernel.SunMap
	sky       *kernel.SkyVolume
}

// meets reports whether a tile may show part of the box between two depths. Its middle is in pixels from that of the screen, with a Z of 1.
func (c *reach) meets(middle geom.Vec3, near, far float64) bool {
	ray := c.view.Apply(middle)
	spread := c.view.X.Abs().Scale(kernel.TileWidth/2+2*sampleLift).AddScaled(c.view.Y.Abs(), kernel.TileHeight/2+2*sampleLift)
	// under keeps the depths at which a slope has gained less than some room.
	under := func(slope, room float64) {
		if limit := room / slope; slope > 0 && limit < far {
			far = limit
		} else if slope < 0 && limit > near {
			near = limit
		}
	}
	for _, axis := range [...][4]float64{{ray.X, spread.X, c.eye.X, c.half.X}, {ray.Y, spread.Y, c.eye.Y, c.half.Y}, {ray.Z, spread.Z, c.eye.Z, c.half.Z}} {
		under(axis[0]-axis[1], axis[3]-axis[2])
		under(-axis[0]-axis[1], axis[3]+axis[2])
	}
	return near <= far
}

// relighter is a worker's space for lighting.
type relighter struct {
	samples *kernel.Samples
	depths  kernel.DepthRange
	drawer  lamp.Drawer
	casters []lamp.Caster
	facets  []kernel.Facet
	maps    kernel.Maps
}

// chooseWorkingLight sets the light under which vertices are lit and the ground is baked.
func (r *Renderer) chooseWorkingLight() {
	e, l := r.environment, &r.lighting
	l.dimmed = !r.effects.NoLamps && min(e.Ambient.R, e.Ambient.G, e.Ambient.B) < workingAmbient
	r.working = e
	if !l.dimmed {
		return
	}
	most := max(1, workingSun/max(e.Sun.R, e.Sun.G, e.Sun.B, kernel.MinW))
	raise := func(sun, ambient float64) (float64, float64) {
		raised := max(ambient, workingAmbient)
		return sun * min(raised/max(ambient, kernel.MinW), most), raised
	}
	l.raised, r.working = *e, &l.raised
	l.raised.Sun.R, l.raised.Ambient.R = raise(e.Sun.R, e.Ambient.R)
	l.raised.Sun.G, l.raised.Ambient.G = raise(e.Sun.G, e.Ambient.G)
	l.raised.Sun.B, l.raised.Ambient.B = raise(e.Sun.B, e.Ambient.B)
}

// cullLighting lists what changes the light in view.
func (r *Renderer) cullLighting() {
	r.lighting.reaches = r.lighting.reaches[:0]
	r.cullLights()
	r.cullRooms()
	r.cullSunSites() // after the rooms, so that it can pass over what they leave wholly dark
	r.aimLighting()
	r.lighting.jobs = len(r.lights.visible) + len(r.sunSites.due)
}

// addReach lists something that changes the light in a box, and reports whether that is in view.
func (r *Renderer) addReach(box geom.Box, what reach) bool {
	bounds := box.Bounds()
	if r.view.classify(&bounds) == outside || r.occlusion.hides(&bounds) {
		return false
	}
	pixels, near, far := r.view.cover(box.Corners())
	if pixels.Empty() {
		return false
	}
	what.pixels, what.near, what.far = pixels, float32(near), float32(far)
	v, axes := &r.view, box.Rotation.Mat3()
	what.eye, what.half = axes.Unapply(v.eye.Sub(box.Centre)), box.Half
	what.view = geom.Mat3{X: axes.Unapply(v.right).Scale(1 / v.focal), Y: axes.Unapply(v.down).Scale(1 / v.focal), Z: axes.Unapply(v.forward)}
	r.lighting.reaches = append(r.lighting.reaches, what)
	return true
}

func (r *Renderer) drawShadowMap(w *worker, job int) {
	d := &w.relighter.drawer
	d.Kernels, d.Shading, d.Tile = r.kernels, &r.solid, w.layer
	if site := job - len(r.lights.visible); site >= 0 {
		r.drawSunMap(&w.relighter, r.sunSites.due[site])
	} else {
		r.drawLightShadows(&w.relighter, &r.lights.visible[job])
	}
}

// aimLighting brings the kernels' settings up to date.
func (r *Renderer) aimLighting() {
	l, v, actual, working := &r.lighting, &r.view, r.environment, r.working
	l.lens = kernel.Lens{
		Right: triple(v.right), Down: triple(v.down), Forward: triple(v.forward), Focal: float32(v.focal), Lift: float32(sampleLift / v.focal),
		Left: 0.5 - float32(v.screen.Width)/2, Top: 0.5 - float32(v.screen.Height)/2,
		Through: [kernel.Lanes]float32{kernel.Leaf: leafLight, kernel.Soft: softLight},
	}
	s := &l.solid
	*s = kernel.Relighting{
		ToSun: triple(actual.SunDirection.Neg()), Level: ground.SkyLevel, Rise: ground.SkyRise,
		Gloom: gloom, EyeLight: float32(geom.Lerp(gloom, 1, r.skyAt(v.eye))),
		Response: [kernel.Lanes]float32{kernel.Matt: 1, kernel.Leaf: 1, kernel.Soft: softResponse, kernel.Flat: 1, kernel.Distant: 1},
	}
	channels := func(l asset.Light) [3]float64 { return [3]float64{l.R, l.G, l.B} }
	over := func(light, base float64) float32 { return float32((light + kernel.MinW) / (base + kernel.MinW)) }
	for c := range s.Ambient {
		sun, ambient := channels(working.Sun)[c], channels(working.Ambient)[c]
		s.Sun[c], s.Ambient[c] = float32(sun), float32(max(ambient, kernel.MinW))
		s.SunGain[c], s.AmbientGain[c] = over(channels(actual.Sun)[c], sun), over(channels(actual.Ambient)[c], ambient)
	}
	const usualFacing = 0.7 // a cosine
	s.UsualShare = usualFacing * s.Sun[0] / (s.Ambient[0] + usualFacing*s.Sun[0])
	s.ShareBias = max(1, math.MaxUint8*s.Ambient[0]/(s.Ambient[0]+s.Sun[0]))
	tint := func(c int) uint32 { return uint32(geom.Clamp(r.shadows.tint[c], 0, 1) * math.MaxUint16) }
	s.Tint = [2]uint32{tint(0) | tint(2)<<16, tint(1)}

	l.layer = *s
	l.layer.Layer = math.MaxUint32
	l.layer.LayerAlpha = uint32(geom.Clamp(float64(math.MaxUint8-s.ShareBias)*max(float64(s.ToSun[2]), 0)*usualFacing, 0, math.MaxUint8))

	if even := l.even; l.dimmed {
		even.Sky[0], even.Sun[0] = 1, 1
		s.Find(even, 0) // which every pixel picks
	}
}

// relight corrects the light of a shaded tile or layer, and returns the gains that it used. Its faces before firstLeaf are opaque.
func (r *Renderer) relight(w *worker, t *kernel.Tile, faces []kernel.Face, settings *kernel.Relighting, firstLeaf int) *kernel.Gains {
	gains := &r.lighting.even.Gains
	if r.sampleLight(w, t, faces, firstLeaf) {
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

// relightLayer corrects the light of water or of translucent things, which have been shaded over the worker's tile.
func (r *Renderer) relightLayer(w *worker, layer *kernel.Tile, faces []kernel.Face) {
	layer.Column, layer.Row = w.tile.Column, w.tile.Row
	r.relight(w, layer, faces, &r.lighting.layer, 1)
}

// sampleLight gathers the light at a tile's samples, and reports whether there was any need to.
func (r *Renderer) sampleLight(w *worker, t *kernel.Tile, faces []kernel.Face, firstLeaf int) (sampled bool) {
	area := image.Rect(0, 0, kernel.TileWidth, kernel.TileHeight).Add(image.Pt(int(t.Column), int(t.Row)))
	s, measured := w.relighter.samples, false
	middle := geom.V3(float64(t.Column+r.lighting.lens.Left)+kernel.TileWidth/2, float64(t.Row+r.lighting.lens.Top)+kernel.TileHeight/2, 1)
	var near, far float32
	begin := func() {
		if !sampled {
			r.kernels.ChooseSamples(t, faces, firstLeaf, r.atlas.Materials, s)
			r.kernels.PlaceSamples(t, &r.lighting.lens, s)
			sampled = true
		}
	}
	for i := range r.lighting.reaches {
		c := &r.lighting.reaches[i]
		if !c.pixels.Overlaps(area) || c.sun != nil && firstLeaf == 1 {
			continue
		}
		if !measured {
			r.kernels.FindDepthRange(t, &w.relighter.depths)
			if near, far, measured = w.relighter.depths.Depths(); !measured {
				return false
			}
		}
		switch {
		case c.far < near || c.near > far || c.light == nil && !c.meets(middle, float64(near), float64(far)):
		case c.sun != nil:
			begin()
			r.kernels.AddSunMap(s, c.sun)
		case c.sky != nil:
			begin()
			r.kernels.AddSkyVolume(s, c.sky)
		case c.light.mayReach(&r.view, area, float64(near), float64(far)):
			begin()
			r.kernels.AddLamp(s, &c.light.lamp)
		}
	}
	for i := 1; i < len(faces) && r.lighting.dimmed && !sampled; i++ {
		if r.atlas.Materials[faces[i].Origin.Material].Finish >= kernel.Flat {
			begin()
		}
	}
	return sampled
}
