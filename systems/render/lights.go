package render

import (
	"cmp"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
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
	// animalLights is the number of the nearest lights in which animals cast shadows, which must be drawn again in every frame.
	animalLights = 3
)

// lights are the point and spot lights in view.
type lights struct {
	visible []visibleLight
	// maps are kept from frame to frame, and spare lists those that no light in view has claimed.
	maps, spare []*lamp.ShadowMap
	movers      []lamp.Caster
}

type visibleLight struct {
	shape    lamp.Shape
	colour   geom.Vec3
	box      geom.Box
	bounds   geom.Bounds
	distance float64
	// rim is the cosine and sine of half its cone.
	rim geom.Vec2
	// animals says that skinned things cast its shadow.
	animals bool
	shadows *lamp.ShadowMap
	lamp    kernel.Lamp
}

// cullLights lists the lights that reach into the view, and gives each a shadow map.
func (r *Renderer) cullLights() {
	l := &r.lights
	l.visible = l.visible[:0]
	for i := 0; i < len(r.scene.Lights) && !r.effects.NoLamps; i++ {
		given := r.scene.Lights[i]
		given.Range = r.rangeOf(&given)
		if light, shows := r.viewLight(&given); shows {
			l.visible = append(l.visible, light)
		}
	}
	if len(l.visible) == 0 {
		return
	}
	slices.SortStableFunc(l.visible, func(a, b visibleLight) int { return cmp.Compare(a.distance, b.distance) })
	l.visible = l.visible[:min(len(l.visible), MaxLights)]
	l.shareMaps()
	for i := range l.visible {
		light := &l.visible[i]
		light.animals = i < animalLights
		r.addReach(light.box, reach{light: light})
	}
	r.listMovers()
}

// rangeOf returns a light's range, which daylight shortens to its DayRange.
func (r *Renderer) rangeOf(l *Light) float64 {
	const dusk, day = 0.4, 0.9 // the green of sun and sky together
	if l.DayRange <= 0 {
		return l.Range
	}
	return geom.Lerp(l.Range, l.DayRange, geom.Smoothstep(dusk, day, (r.environment.Sun.G+r.environment.Ambient.G)*r.skyAt(l.Position)))
}

func (r *Renderer) viewLight(light *Light) (seen visibleLight, shows bool) {
	at, distance := light.pose(), light.Position.Dist(r.view.eye)
	fade := min(1, (1-distance/(light.Range*lightRangePerReach))/lightFade)
	if !(light.Strength > 0 && light.Range > 0 && fade > 0) || !at.Finite() || !geom.Finite(light.Range+light.Strength) {
		return seen, false
	}
	seen.shape = lamp.Shape{Position: at.Position, Axes: geom.IdentityQuat().Mat3(), Range: light.Range, Housed: !light.FollowsView}
	box := geom.Box{Centre: at.Position, Rotation: geom.IdentityQuat(), Half: geom.V3(1, 1, 1).Scale(light.Range)}
	if light.Cone > 0 {
		rotation := at.Rotation.Normalize()
		turn := rotation.Mat3()
		seen.shape.Axes, seen.shape.Cone = geom.Mat3{X: turn.Z, Y: turn.X, Z: turn.Y}, geom.Clamp(light.Cone, minCone, math.Pi)
		seen.rim.Y, seen.rim.X = math.Sincos(seen.shape.Cone / 2)
		width := light.Range * seen.rim.Y
		box = geom.Box{Centre: at.Position.AddScaled(turn.Y, light.Range/2), Rotation: rotation, Half: geom.V3(width, light.Range/2, width)}
	}
	seen.box, seen.bounds, seen.distance = box, box.Bounds(), distance
	if r.view.classify(&seen.bounds) == outside || r.occlusion.hides(&seen.bounds) {
		return seen, false
	}
	seen.colour = geom.V3(float64(light.Colour.R), float64(light.Colour.G), float64(light.Colour.B)).Scale(light.Strength * fade / math.MaxUint8)
	return seen, true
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

// listMovers notes the things that may cast a lamp's shadow.
func (r *Renderer) listMovers() {
	l := &r.lights
	l.movers = l.movers[:0]
	for i := range r.scene.Things {
		t := &r.scene.Things[i]
		if t.Model == nil || t.FollowsView || t.ShadowOnly || !t.Transform.Finite() {
			continue
		}
		model := r.models.Model(t.Model)
		if !blocksLight(model, &t.Drawing) {
			continue
		}
		c := lamp.Caster{Mesh: model.Blocker(), Transform: t.Transform, Bounds: model.PosedBounds(t.Pose).Box().Transformed(t.Transform).Bounds()}
		if model.Posed(t.Pose) {
			c.Model, c.Pose = model, t.Pose
		}
		l.movers = append(l.movers, c)
	}
}

// drawLightShadows brings a light's shadow map up to date with what is in its reach.
func (r *Renderer) drawLightShadows(w *relighter, light *visibleLight) {
	w.casters = r.appendCasters(w.casters[:0], &light.bounds, false)
	for i := range r.lights.movers {
		if c := &r.lights.movers[i]; (c.Model == nil || light.animals) && c.Bounds.Overlaps(light.bounds) {
			w.casters = append(w.casters, *c)
		}
	}
	w.casters = light.shadows.Update(&w.drawer, &light.shape, &light.bounds, r.terrain(), w.casters)
	light.lamp = light.shadows.Lamp(light.colour, r.view.eye)
}

// terrain returns the ground as it is now, or nil.
func (r *Renderer) terrain() *asset.Terrain {
	if r.ground == nil {
		return nil
	}
	return r.ground.Terrain()
}

func blocksLight(model *mesh.Model, drawing *asset.Drawing) bool {
	return len(model.Details) > 0 && !drawing.NoShadow && !drawing.FaceCamera && !drawing.Backdrop
}

// appendCasters adds the static instances that touch a box, with or without those that are all leaves.
func (r *Renderer) appendCasters(casters []lamp.Caster, box *geom.Bounds, leaves bool) []lamp.Caster {
	if len(r.statics.nodes) == 0 {
		return casters
	}
	return r.appendCastersUnder(casters, 0, box, leaves)
}

func (r *Renderer) appendCastersUnder(casters []lamp.Caster, index int32, box *geom.Bounds, leaves bool) []lamp.Caster {
	switch node := &r.statics.nodes[index]; {
	case !node.bounds.Overlaps(*box):
	case node.second != 0:
		return r.appendCastersUnder(r.appendCastersUnder(casters, index+1, box, leaves), node.second, box, leaves)
	default:
		for _, i := range r.statics.members[node.first:node.end] {
			in := &r.statics.all[i]
			if !in.absent && in.bounds.Overlaps(*box) && blocksLight(in.model, in.drawing) && (leaves || in.model.Blocker().Share(kernel.Leaf) < 1) {
				casters = append(casters, lamp.Caster{Mesh: in.model.Blocker(), Transform: *in.transform, Bounds: in.bounds})
			}
		}
	}
	return casters
}
