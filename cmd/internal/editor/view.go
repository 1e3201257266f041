package editor

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/tomlfile"
	"github.com/cycad-engine/cycad/systems/render"
)

// firstKey is above the keys of all entities.
const firstKey = 1 << 33

// Label is a name to be written under a pixel.
type Label struct {
	Text string
	At   geom.Vec2
}

// View draws the level: the checker's latest snapshot, the objects that have changed since, and the overlay.
type View struct {
	scene     *scene
	selection *Selection
	camera    *Camera
	tools     *Tools
	checker   *Checker
	surveyor  surveyor

	// The lists below were made at this version of the scene and the snapshot.
	listed int
	// dynamic are the objects that are newer than the snapshot, and absent those of its own that are out of date.
	dynamic []render.Thing
	lights  []render.Light
	absent  []int
	links   []link
}

// ViewState holds all that the picture depends on. While it stays equal, the picture need not be drawn again.
type ViewState struct {
	camera   Camera
	settings Settings
	version  int
	hover    hover
	drag     *drag
	pointer  geom.Vec2
	sketched int
	floors   *asset.Model
}

// State returns the present one.
func (v *View) State() ViewState {
	t := v.tools
	state := ViewState{camera: *v.camera, settings: t.Settings, version: v.scene.version + v.checker.version + v.selection.version, hover: t.hover, drag: t.activeDrag(), sketched: len(t.sketch), floors: v.surveyor.latest.floors}
	if !t.hover.found {
		state.hover.placement = placement{}
	}
	if state.drag != nil {
		state.pointer = t.pointer.At
	}
	return state
}

// Draw fills a picture of the camera's size, and returns the names to write on it.
func (v *View) Draw(picture *image.RGBA) []Label {
	if latest := &v.checker.latest; latest.renderer == nil {
		draw.Draw(picture, picture.Rect, image.NewUniform(color.Gray{Y: 40}), image.Point{}, draw.Src)
	} else {
		latest.updateGround(v.scene)
		latest.renderer.Draw(picture, v.renderScene())
	}
	o := overlay{canvas{v.camera.projection(), picture}, v.scene, v.selection, v.tools}
	o.drawLinks(v.links)
	return append(o.drawItems(), o.drawTool()...)
}

// updateGround gives the renderer whatever has been sculpted or painted since it was made.
func (p *snapshot) updateGround(s *scene) {
	const blur = 1.5 // cells over which a change of height changes the light
	if p.base != s.base || s.base == nil || p.terrain == s.terrain && slices.Equal(p.paint, s.paint) {
		return
	}
	changed := paintDiff(p.paint, s.paint)
	if moved := terrainDiff(p.terrain, s.terrain); !moved.Empty() {
		changed = changed.Union(moved.Grow(blur * cellOf(s.base)))
	}
	p.terrain, p.paint = s.terrain, s.paint
	p.renderer.SetGround(s.terrain, slices.Concat(p.baseLayers, s.paint), changed)
}

// paintDiff returns a box round the ground where two lists of painted layers differ.
func paintDiff(before, after []asset.GroundLayer) geom.Bounds {
	changed, bare := geom.NoBounds(), &asset.Grid{Spacing: 1, Columns: 1, Values: []uint8{0}}
	compare := func(g, other *asset.Grid) {
		for i, value := range g.Values {
			at := g.Origin.Add(geom.V2(float64(i%g.Columns), float64(i/g.Columns)).Scale(g.Spacing))
			if value != 0 && math.Round(other.At(at)*math.MaxUint8) != float64(value) {
				changed = changed.Union(geom.NoBounds().Include(at.At(0)).Grow(2 * g.Spacing))
			}
		}
	}
	for i := range max(len(before), len(after)) {
		a, b := asset.GroundLayer{Cover: bare}, asset.GroundLayer{Cover: bare}
		if i < len(before) {
			a = before[i]
		}
		if i < len(after) {
			b = after[i]
		}
		if a.Texture != b.Texture || a.Repeat != b.Repeat {
			compare(a.Cover, bare)
			compare(b.Cover, bare)
		} else if a.Cover != b.Cover {
			compare(a.Cover, b.Cover)
			compare(b.Cover, a.Cover)
		}
	}
	return changed
}

// renderScene hides the snapshot's objects that have since changed, and adds them as they are now.
func (v *View) renderScene() *render.Scene {
	if version := v.scene.version + v.checker.version; v.listed != version {
		v.listed, v.dynamic, v.absent, v.links = version, nil, nil, v.scene.links()
		for i, it := range v.checker.latest.objects {
			if v.scene.byID[it.entry.ID] != it || v.scene.hidden[it.entry.ID] {
				v.absent = append(v.absent, i)
			}
		}
		v.lights = v.scene.lights()
		for _, it := range v.scene.items {
			if it.serial > v.checker.latest.serial && it.isDrawn() && !v.scene.hidden[it.entry.ID] {
				v.dynamic = appendThings(v.dynamic, it, uint64(uint32(it.entry.ID)))
			}
		}
	}
	scene := &render.Scene{Camera: v.camera.lens(), Things: slices.Clip(v.dynamic), Absent: v.absent, Lights: v.lights}
	if ghost := v.tools.ghost(); ghost != nil {
		scene.Things = appendThings(scene.Things, ghost, 0)
	}
	if s := &v.surveyor.latest; s.floors != nil {
		drawing := asset.Drawing{NoShadow: true, Range: tomlfile.Reach}
		scene.Things = append(scene.Things, render.Thing{Key: firstKey - 1, Model: s.floors, Transform: geom.At(s.centre.At(0)), Drawing: drawing})
	}
	if v.tools.ShowColliders {
		v.addColliders(scene)
	}
	if level := v.checker.latest.level; v.camera.Top && level != nil {
		unfogged := level.Environment
		unfogged.Fog.Half, unfogged.ViewDistance = 0, max(unfogged.ViewDistance, 2*math.Abs(v.camera.Eye.Z))
		unfogged.Mist.Half, unfogged.Rain = 0, 0
		scene.Environment = &unfogged
	}
	return scene
}

// lights returns those of all the items that show.
func (s *scene) lights() []render.Light {
	var lit render.Scene
	for _, it := range s.items {
		for _, objects := range [...][]asset.Object{it.Objects, it.Lights} {
			for i := range objects {
				if o := &objects[i]; ecs.Lamps.In(o.Prefab) != nil && !o.Hidden && !s.hidden[it.entry.ID] {
					lit.AddLamp(0, ecs.Lamps.In(o.Prefab), o.Transform, false)
				}
			}
		}
	}
	return lit.Lights
}

// appendThings adds the models of an item, with keys that no item of another number has.
func appendThings(things []render.Thing, it *item, number uint64) []render.Thing {
	const partBits = 20
	for i, o := range it.Objects {
		if model := modelOf(o); model != nil {
			things = append(things, render.Thing{Key: firstKey + number<<partBits + uint64(i), Model: model, Drawing: *ecs.Drawings.In(o.Prefab), Transform: o.Transform})
		}
	}
	return things
}
