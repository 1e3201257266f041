package render

import (
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/atlas"
	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
)

const (
	// bumpRange is the depth, in metres, at which bumps have faded away. They fade over the last share bumpFade of it.
	bumpRange, bumpFade = 14.0, 0.4
	// A bump that leans wholly towards the sky, the sun or a lamp changes that light by these shares.
	skyRelief, sunRelief, lampRelief = 0.55, 2.0, 1.3
	// mapSharpness scales a pixel's footprint before a level of a map is chosen.
	mapSharpness = 1.2
	// wholeSun is the share of the sun from which a model counts as having all of it.
	wholeSun = 0.75
)

// variant returns what is added to the materials of a model that has a share of the sun.
func (r *Renderer) variant(d *draw, sunlight float64) (v atlas.Variant) {
	if d.model.Bumpy && !r.effects.NoBumpMaps && d.transform.Apply(d.model.Bounds.Centre()).Sub(r.view.eye).Dot(r.view.forward)-d.model.Size*d.transform.Scale/2 < bumpRange {
		v |= atlas.Near
	}
	if sunlight > wholeSun {
		v |= atlas.Sunny
	}
	return v
}

// applyMaps lays bump maps and emissive maps on the worker's tile, which has been lit by some gains.
func (r *Renderer) applyMaps(w *worker, gains *kernel.Gains) {
	if len(r.atlas.Maps) == 1 {
		return
	}
	first, glows, m := r.mappedFaces(w), false, w.relighter.maps
	if first == 0 {
		return
	}
	m.Facets, m.Strength, m.Fade = slices.Grow(m.Facets[:0], len(w.faces))[:len(w.faces)], 1/bumpFade, 1/(bumpFade*bumpRange)
	m.Lamps, m.Sky, m.Sun = lampRelief, [3]float32{2: skyRelief}, kernel.Vector(r.environment.SunDirection.Scale(sunRelief).Add(geom.Vec3{Z: skyRelief}).Scale(-1.0/math.MaxUint8))
	if r.listFacets(w, first, func(maps *atlas.Maps) *atlas.Picture {
		glows = glows || maps.Glow != nil
		return maps.Normals
	}) {
		r.kernels.ApplyBumps(w.tile, w.faces, m, &r.solid, gains)
	}
	if glows && r.listFacets(w, first, func(maps *atlas.Maps) *atlas.Picture { return maps.Glow }) {
		m.Strength, m.Fade = 1, 0
		if half := r.environment.Fog.Half; half > 0 {
			m.Fade = float32(0.5 / half)
		}
		r.kernels.ApplyGlow(w.tile, w.faces, m, &r.solid)
	}
}

// mappedFaces returns the first of the worker's faces that has any map, or zero.
func (r *Renderer) mappedFaces(w *worker) int {
	for i := 1; i < len(w.faces); i++ {
		if r.atlas.Materials[w.faces[i].Origin.Material].Maps != 0 {
			return i
		}
	}
	return 0
}

// listFacets lays one kind of map on the faces from the first on, and reports whether any has one.
func (r *Renderer) listFacets(w *worker, first int, kind func(*atlas.Maps) *atlas.Picture) bool {
	m := w.relighter.maps
	m.First, m.Last = int32(first), 0
	for i := first; i < len(w.faces); i++ {
		m.Facets[i].Count = 0
		if maps := r.atlas.Materials[w.faces[i].Origin.Material].Maps; maps != 0 {
			if picture := kind(&r.atlas.Maps[maps]); picture != nil {
				r.facet(w.tile, &w.faces[i], picture, &m.Facets[i])
				m.Last = int32(i)
			}
		}
	}
	return m.Last > 0
}

// viewVector is a vector on the axes of the view.
type viewVector struct{ right, down, forward float32 }

func (a viewVector) dot(b viewVector) float32 {
	return a.right*b.right + a.down*b.down + a.forward*b.forward
}

// facet finds how a picture lies on a face. Each of a face's planes is a vector in the view's space times a
// pixel's ray. W's vector is the normal, and the parts of U's and V's that are across that are the picture's axes.
func (r *Renderer) facet(t *kernel.Tile, face *kernel.Face, picture *atlas.Picture, to *kernel.Facet) {
	lens, o, right, down, level := &r.lighting.lens, &face.Origin, &face.Right, &face.Down, &r.atlas.Levels[picture.First]
	x, y := t.Column+lens.Left, t.Row+lens.Top
	normal := viewVector{right.W * lens.Focal, down.W * lens.Focal, o.W - right.W*x - down.W*y}
	perSquare, w := 1/normal.dot(normal), o.W+right.W*(kernel.TileWidth/2)+down.W*(kernel.TileHeight/2)
	// lay sets an axis, and returns the square of the picture's stretch along it in the middle of the tile.
	lay := func(axis *[3]float32, origin, toRight, toDown, sign float32) float32 {
		plane := viewVector{toRight * lens.Focal, toDown * lens.Focal, origin - toRight*x - toDown*y}
		out := plane.dot(normal) * perSquare
		along := viewVector{plane.right - normal.right*out, plane.down - normal.down*out, plane.forward - normal.forward*out}
		scale := sign / float32(math.Sqrt(float64(along.dot(along)+kernel.Tiny)))
		for k := range axis {
			axis[k] = along.dot(viewVector{lens.Right[k], lens.Down[k], lens.Forward[k]}) * scale
		}
		middle := origin + toRight*(kernel.TileWidth/2) + toDown*(kernel.TileHeight/2)
		across, below := toRight*w-middle*right.W, toDown*w-middle*down.W
		return across*across + below*below
	}
	squared := lay(&to.Right, o.U, right.U, down.U, 1)*level.ScaleU*level.ScaleU + lay(&to.Up, o.V, right.V, down.V, -1)*level.ScaleV*level.ScaleV
	to.First, to.Count, to.Stretch = picture.First, picture.Last-picture.First+1, float32(math.Sqrt(float64(squared/2)))*(mapSharpness/kernel.Subtexels)
}
