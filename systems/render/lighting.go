package render

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/ground"
	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
)

const (
	// workingAmbient is the least ambient light under which tiles are shaded. Under less, a byte would keep too little of
	// a surface's colour for a lamp to bring back. workingSun is the most that the sun is raised to with it, short of clipping.
	workingAmbient, workingSun = 0.4, 0.7
	// gloom is the share of the ambient light that is left where no sky is seen.
	gloom = 0.05
	// adapted is the sky's light at the eye below which that has wholly opened up.
	adapted = 0.4
	// sampleLift is [kernel.Lens.Lift], in pixels.
	sampleLift = 2.5
	// Leaves take at least leafLight of a lamp, from either side, and skin softLight.
	leafLight, softLight = 0.55, 0.5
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
		Right: kernel.Vector(v.right), Down: kernel.Vector(v.down), Forward: kernel.Vector(v.forward), Focal: float32(v.focal), Lift: float32(sampleLift / v.focal),
		Left: 0.5 - float32(v.screen.Width)/2, Top: 0.5 - float32(v.screen.Height)/2,
		Through: [kernel.Lanes]float32{kernel.Leaf: leafLight, kernel.Soft: softLight},
	}
	s, atEye := &l.solid, r.skyAt(v.eye)
	*s = kernel.Relighting{
		ToSun: kernel.Vector(actual.SunDirection.Neg()), Level: ground.SkyLevel, Rise: ground.SkyRise,
		Dimmed: l.dimmed, Gloom: gloom, EyeLight: float32(geom.Lerp(gloom, 1, atEye)), Adaptation: float32(geom.Smoothstep(1, adapted, atEye)),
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
