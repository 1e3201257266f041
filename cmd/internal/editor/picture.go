package editor

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render"
)

// firstKey is above the keys of all entities.
const firstKey = 1 << 33

// Label is a name to be written under a pixel.
type Label struct {
	Text string
	At   geom.Vec2
}

// Look holds all that the picture depends on. While it stays equal, the picture need not be drawn again.
type Look struct {
	camera  Camera
	tool    Tool
	brush   Brush
	asset   Asset
	markers bool
	edition int
	hover   hover
	drag    *drag
	pointer geom.Vec2
}

// Look returns the present one.
func (e *Editor) Look() Look {
	l := Look{e.Camera, e.Tool, e.Brush, e.Asset, e.ShowMarkers, e.edition, e.hover, e.drag, geom.Vec2{}}
	if !e.hover.found {
		l.hover.spot = spot{}
	}
	if e.drag != nil {
		l.pointer = e.pointer.At
	}
	return l
}

// Draw fills a picture of the camera's size, and returns the names to write on it.
func (e *Editor) Draw(picture *image.RGBA) []Label {
	if p := &e.snapshots.latest; p.renderer == nil {
		draw.Draw(picture, picture.Rect, image.NewUniform(color.Gray{Y: 40}), image.Point{}, draw.Src)
	} else {
		e.updateGround(p)
		p.renderer.Draw(picture, e.scene())
	}
	c := &canvas{e.Camera.projection(), picture}
	e.drawLinks(c)
	labels := e.drawItems(c)
	e.drawTool(c)
	return labels
}

// updateGround gives the renderer whatever has been sculpted or painted since it was made.
func (e *Editor) updateGround(p *snapshot) {
	const blur = 1.5 // cells over which a change of height changes the light
	s := &e.stage
	if p.land != s.land || s.land == nil || p.terrain == s.terrain && slices.Equal(p.paint, s.paint) {
		return
	}
	changed := repainted(p.paint, s.paint)
	if moved := reshaped(p.terrain, s.terrain); !moved.Empty() {
		changed = changed.Union(moved.Grow(blur * cellOf(s.land)))
	}
	p.terrain, p.paint = s.terrain, s.paint
	p.renderer.SetGround(s.terrain, slices.Concat(p.under, s.paint), changed)
}

// repainted returns a box round the ground where two lists of painted layers differ.
func repainted(before, after []asset.GroundLayer) geom.Bounds {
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

// scene takes out of the renderer's level what has since changed, and adds it as it is now.
func (e *Editor) scene() *render.Scene {
	p := &e.snapshots
	if p.listed != e.edition {
		p.listed, p.things, p.absent, p.links = e.edition, nil, nil, e.stage.links()
		for i, it := range p.latest.objects {
			if e.stage.byID[it.entry.ID] != it {
				p.absent = append(p.absent, i)
			}
		}
		for _, it := range e.stage.items {
			if it.serial > p.latest.serial && it.model() != nil {
				p.things = append(p.things, render.Thing{Key: firstKey + uint64(it.entry.ID), Model: it.model(), Drawing: it.Objects[0].Prefab.Drawing, Transform: it.place})
			}
		}
	}
	scene := &render.Scene{Camera: e.Camera.lens(), Things: slices.Clip(p.things), Absent: p.absent}
	if ghost, ok := e.ghost(); ok && ghost.object.Prefab.Model != nil {
		scene.Things = append(scene.Things, render.Thing{Key: firstKey, Model: ghost.object.Prefab.Model, Transform: ghost.object.Transform})
	}
	return scene
}

// ghost returns what a click of [Place] would put down, and where.
func (e *Editor) ghost() (mould, bool) {
	if e.Tool != Place || !e.hover.found {
		return mould{}, false
	}
	m := *e.stage.mouldOf(e.stage.spelling(e.Asset))
	m.object.Transform = e.stage.draft.Place([]byte(lines(e.hover.spot.place(&m))), m.object.Prefab, e.stage.terrain)
	return m, true
}
