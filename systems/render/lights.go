package render

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/lamp"
	"github.com/cycad-engine/cycad/systems/render/internal/mesh"
)

const (
	// MaxLights is the number of lights that one picture shows. Of more, it shows the nearest.
	MaxLights = 64
	// lightRangePerReach is the distance, in its own ranges, at which a light is dropped. It fades over the last share lightFade of that.
	lightRangePerReach, lightFade = 40, 0.25
	// minCone, in radians, keeps a beam wide enough to work with.
	minCone = 1 * degree
)

// lights are the point and spot lights in view.
type lights struct {
	visible []visibleLight
	// maps are kept from frame to frame, and spare lists those that no light in view has claimed.
	maps, spare []*lamp.ShadowMap
	frame       lamp.Frame
}

type visibleLight struct {
	shape    lamp.Shape
	colour   geom.Vec3
	bounds   geom.Bounds
	distance float64
	pixels   image.Rectangle
	shadows  *lamp.ShadowMap
	source   lamp.Source
}

// cullLights lists the lights that reach into the view, and gives each a shadow map.
func (r *Renderer) cullLights() {
	l, v := &r.lights, &r.view
	l.visible = l.visible[:0]
	for i := range r.scene.Lights {
		given := r.scene.Lights[i]
		given.Range = given.rangeUnder(r.environment)
		if light, shows := r.viewLight(&given); shows {
			l.visible = append(l.visible, light)
		}
	}
	if len(l.visible) == 0 {
		return
	}
	if len(l.visible) > MaxLights {
		slices.SortStableFunc(l.visible, func(a, b visibleLight) int { return cmp.Compare(a.distance, b.distance) })
		l.visible = l.visible[:MaxLights]
	}
	l.shareMaps()
	axes, e := geom.Mat3{X: v.right, Y: v.down, Z: v.forward}, r.environment
	for i := range l.visible {
		light := &l.visible[i]
		light.source = lamp.NewSource(&light.shape, light.colour, light.shadows, v.eye, axes)
	}
	l.frame = lamp.Frame{
		Kernels: r.kernels, Shading: &r.solid, Up: triple(axes.Unapply(geom.Vec3{Z: 1})),
		CentreX: float32(v.screen.Width) / 2, CentreY: float32(v.screen.Height) / 2, Focal: float32(v.focal),
		Sun: triple(geom.V3(e.Sun.R, e.Sun.G, e.Sun.B)), Sky: triple(geom.V3(e.Ambient.R, e.Ambient.G, e.Ambient.B)),
	}
}

// rangeUnder returns the light's range, which daylight shortens to its DayRange.
func (l *Light) rangeUnder(e *asset.Environment) float64 {
	const dusk, day = 0.4, 0.9 // the green of sun and sky together
	if l.DayRange <= 0 {
		return l.Range
	}
	return geom.Lerp(l.Range, l.DayRange, geom.Smoothstep(dusk, day, e.Sun.G+e.Ambient.G))
}

func (r *Renderer) viewLight(light *Light) (seen visibleLight, shows bool) {
	at, distance := light.pose(), light.Position.Dist(r.view.eye)
	fade := min(1, (1-distance/(light.Range*lightRangePerReach))/lightFade)
	if !(light.Strength > 0 && light.Range > 0 && fade > 0) || !at.Finite() || !geom.Finite(light.Range+light.Strength) {
		return seen, false
	}
	seen.shape = lamp.Shape{Position: at.Position, Axes: geom.IdentityQuat().Mat3(), Range: light.Range}
	box := geom.Box{Centre: at.Position, Rotation: geom.IdentityQuat(), Half: geom.V3(1, 1, 1).Scale(light.Range)}
	if light.Cone > 0 {
		rotation := at.Rotation.Normalize()
		turn := rotation.Mat3()
		seen.shape.Axes, seen.shape.Cone = geom.Mat3{X: turn.Z, Y: turn.X, Z: turn.Y}, geom.Clamp(light.Cone, minCone, math.Pi)
		width := light.Range * math.Sin(seen.shape.Cone/2)
		box = geom.Box{Centre: at.Position.AddScaled(turn.Y, light.Range/2), Rotation: rotation, Half: geom.V3(width, light.Range/2, width)}
	}
	seen.bounds, seen.distance = box.Bounds(), distance
	if r.view.classify(&seen.bounds) == outside || r.occlusion.hides(&seen.bounds) {
		return seen, false
	}
	seen.pixels, _, _ = r.view.cover(box.Corners())
	seen.colour = geom.V3(float64(light.Colour.R), float64(light.Colour.G), float64(light.Colour.B)).Scale(light.Strength * fade / math.MaxUint8)
	return seen, !seen.pixels.Empty()
}

// shareMaps gives each light that has not moved the map that it had, and the others what is left.
func (l *lights) shareMaps() {
	for len(l.maps) < len(l.visible) {
		l.maps = append(l.maps, new(lamp.ShadowMap))
	}
	l.spare = append(l.spare[:0], l.maps...)
	for i := range l.visible {
		light := &l.visible[i]
		if k := slices.IndexFunc(l.spare, func(m *lamp.ShadowMap) bool { return m.Shows(&light.shape) }); k >= 0 {
			light.shadows = l.spare[k]
			l.spare = slices.Delete(l.spare, k, k+1)
		}
	}
	for i := range l.visible {
		if light, last := &l.visible[i], len(l.spare)-1; light.shadows == nil {
			light.shadows, l.spare = l.spare[last], l.spare[:last]
		}
	}
}

// drawLightShadows brings a light's shadow map up to date with the rigid things in its reach.
func (r *Renderer) drawLightShadows(w *worker, light *visibleLight) {
	w.casters = w.casters[:0]
	if len(r.statics.nodes) > 0 {
		r.findCasters(w, 0, &light.bounds)
	}
	for i := range r.scene.Things {
		t := &r.scene.Things[i]
		if t.Model == nil || len(t.Pose) > 0 || t.FollowsView || t.ShadowOnly || !t.Transform.Finite() {
			continue
		}
		model := r.models.Model(t.Model)
		if blocksLight(model, &t.Drawing) && model.Bounds.Box().Transformed(t.Transform).Bounds().Overlaps(light.bounds) {
			w.casters = append(w.casters, lamp.Caster{Mesh: model.Details[0], Transform: t.Transform})
		}
	}
	light.shadows.Update(&light.shape, w.casters)
}

func blocksLight(model *mesh.Model, drawing *asset.Drawing) bool {
	return len(model.Details) > 0 && !drawing.NoShadow && !drawing.FaceCamera && !drawing.Backdrop
}

// findCasters adds to the worker's casters the static instances under a node of the BVH that touch a box.
func (r *Renderer) findCasters(w *worker, index int32, box *geom.Bounds) {
	switch node := &r.statics.nodes[index]; {
	case !node.bounds.Overlaps(*box):
	case node.second != 0:
		r.findCasters(w, index+1, box)
		r.findCasters(w, node.second, box)
	default:
		for _, i := range r.statics.members[node.first:node.end] {
			if in := &r.statics.all[i]; !in.absent && blocksLight(in.model, in.drawing) && in.bounds.Overlaps(*box) {
				w.casters = append(w.casters, lamp.Caster{Mesh: in.model.Details[0], Transform: *in.transform})
			}
		}
	}
}

// applyLights adds to a shaded tile the lights that reach it. Its faces from firstLeaf on are alpha-tested.
func (r *Renderer) applyLights(w *worker, area image.Rectangle, firstLeaf int) {
	p := &w.painter
	p.Sources = p.Sources[:0]
	for i := range r.lights.visible {
		if light := &r.lights.visible[i]; light.pixels.Overlaps(area) {
			p.Sources = append(p.Sources, &light.source)
		}
	}
	if len(p.Sources) > 0 {
		p.Paint(&r.lights.frame, w.tile, w.faces, firstLeaf)
	}
}
