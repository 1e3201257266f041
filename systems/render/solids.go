package render

import (
	"image"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
	"github.com/cycad-engine/cycad/systems/render/internal/mesh"
	"github.com/cycad-engine/cycad/systems/render/internal/raster"
)

const (
	// minSolidArea, in square metres, and minSolidAngle, in steradians, are the least outline of a model that is worth drawing twice.
	minSolidArea, minSolidAngle = 6.0, 0.05
	// maxSolidTriangles is the number after which no more solids are taken in a frame.
	maxSolidTriangles = 16_000
	// solidMargin is the pixels by which a box is widened before it is tested, which covers a chunk's skirts.
	solidMargin = 8
	// solidClearance is how many times as deep as the solids a box must be.
	solidClearance = 1.002
)

// tileCells is a tile's hierarchical Z.
type tileCells = [kernel.CellColumns * kernel.CellRows]float32

// solids are the large opaque models near the eye. Their depth is drawn before anything is culled, pixel for pixel
// as the picture will have it, and its hierarchical Z is kept for the whole screen.
type solids struct {
	batch      raster.Batch
	projection kernel.Projection
	triangles  int
	// cells holds each tile's, and farthest the least of those.
	cells    []tileCells
	farthest []float32
}

// solidArea returns the square metres that a model hides, or zero if they are too few.
func solidArea(model *mesh.Model, drawing *asset.Drawing, scale float64) float64 {
	if model.Occluder == nil || drawing.FaceCamera || model.Occluder.Area*scale*scale < minSolidArea {
		return 0
	}
	return model.Occluder.Area * scale * scale
}

// looms reports whether an outline of some area in a box may fill enough of the view.
func (v *view) looms(area float64, box *geom.Bounds) bool {
	if area == 0 {
		return false
	}
	distance := v.distanceTo(box) + math.Sqrt(area)/2
	return area > minSolidAngle*distance*distance && v.classify(box) != outside
}

// findSolids bins the solids' triangles.
func (r *Renderer) findSolids() {
	s := &r.occlusion.solids
	s.batch.Reset(r.kernels, r.view.screen)
	if len(r.statics.nodes) > 0 {
		r.findSolidsUnder(0)
	}
	for i := range r.scene.Things {
		t := &r.scene.Things[i]
		if t.Model == nil || t.ShadowOnly || len(t.Pose) > 0 || !t.Transform.Finite() {
			continue
		}
		model := r.models.Model(t.Model)
		if area := solidArea(model, &t.Drawing, t.Transform.Scale); area > 0 {
			bounds := placedBounds(model, model.Bounds, &t.Drawing, &t.Transform)
			r.offerSolid(model, area, &t.Transform, &bounds, drawRange(&t.Drawing, model.Size*t.Transform.Scale))
		}
	}
	s.batch.Close()
	tiles := r.view.screen.Tiles()
	s.cells, s.farthest = slices.Grow(s.cells[:0], tiles)[:tiles], slices.Grow(s.farthest[:0], tiles)[:tiles]
}

func (r *Renderer) findSolidsUnder(index int32) {
	switch node := &r.statics.nodes[index]; {
	case !r.view.looms(float64(node.solidArea), &node.bounds):
	case node.second != 0:
		r.findSolidsUnder(index + 1)
		r.findSolidsUnder(node.second)
	default:
		for _, i := range r.statics.members[node.first:node.end] {
			if in := &r.statics.all[i]; !in.absent {
				r.offerSolid(in.model, solidArea(in.model, in.drawing, in.transform.Scale), in.transform, &in.bounds, float64(in.reach))
			}
		}
	}
}

// offerSolid takes a model that looms, if its finest mesh is sure to be drawn whole.
func (r *Renderer) offerSolid(model *mesh.Model, area float64, at *geom.Transform, bounds *geom.Bounds, reach float64) {
	s, distance := &r.occlusion.solids, bounds.Centre().Dist(r.view.eye)
	if s.triangles > maxSolidTriangles || !r.view.looms(area, bounds) || !(distance < r.view.limit(reach)*(1-growthBand)) {
		return
	}
	if level, dissolved := model.Detail(at.Scale / distance); level > 0 || dissolved > 0 {
		return
	}
	axes := at.Rotation.Mat3().Scale(at.Scale)
	r.view.place(&s.projection, &axes, at.Position, geom.Vec3{})
	s.batch.ProjectPlaces(&s.projection, model.Occluder.Places)
	s.batch.Add(model.Occluder.OneSided, &raster.Style{Pass: raster.Terrain})
	s.batch.Add(model.Occluder.TwoSided, &raster.Style{Pass: raster.Terrain, TwoSided: true})
	s.triangles += model.Occluder.Triangles
}

// solidJobs returns the number for [Renderer.drawSolids].
func (r *Renderer) solidJobs() int {
	if r.occlusion.solids.triangles == 0 {
		return 0
	}
	return r.view.screen.Rows
}

// drawSolids finds the hierarchical Z of a row of tiles.
func (r *Renderer) drawSolids(worker, row int) {
	s, t, columns := &r.occlusion.solids, r.workers[worker].tile, r.view.screen.Columns
	for column := range columns {
		index := row*columns + column
		bin := s.batch.Bin(raster.Terrain, index)
		if len(bin) == 0 {
			s.cells[index], s.farthest[index] = tileCells{}, 0
			continue
		}
		t.MoveTo(r.view.screen.Corner(index))
		r.kernels.Clear(t)
		s.batch.Draw(t, raster.Terrain, bin, nil, nil)
		r.kernels.UpdateHiZ(t)
		s.cells[index], s.farthest[index] = t.HiZ, t.Farthest()
	}
}

// hide reports whether the solids hide all of a box.
func (s *solids) hide(v *view, box *geom.Bounds) bool {
	centre, half := v.local(box.Centre()), box.Size().Scale(0.5)
	depth := v.forward.Abs().Dot(half)
	if !(centre.Z-depth > NearPlane) {
		return false
	}
	nearest, farthest := 1/(centre.Z-depth), 1/(centre.Z+depth)
	span := func(middle, reach float64, pixels int) (first, last int) {
		pixel := func(offset, outwards float64) int {
			scale := farthest
			if offset*outwards > 0 {
				scale = nearest
			}
			return int(geom.Clamp(offset*scale*v.focal+float64(pixels)/2+outwards*solidMargin, 0, float64(pixels-1)))
		}
		return pixel(middle-reach, -1), pixel(middle+reach, 1)
	}
	x0, x1 := span(centre.X, v.right.Abs().Dot(half), v.screen.Width)
	y0, y1 := span(centre.Y, v.down.Abs().Dot(half), v.screen.Height)
	return s.nearerThan(float32(nearest*solidClearance), image.Rect(x0/kernel.CellSize, y0/kernel.CellSize, x1/kernel.CellSize+1, y1/kernel.CellSize+1), v.screen.Columns)
}

// nearerThan reports whether the solids are nearer than a depth in all of some cells of the screen.
func (s *solids) nearerThan(w float32, cells image.Rectangle, columns int) bool {
	for row := cells.Min.Y / kernel.CellRows; row*kernel.CellRows < cells.Max.Y; row++ {
		for column := cells.Min.X / kernel.CellColumns; column*kernel.CellColumns < cells.Max.X; column++ {
			index := row*columns + column
			if s.farthest[index] > w {
				continue
			}
			own := cells.Sub(image.Pt(column*kernel.CellColumns, row*kernel.CellRows))
			for y := max(own.Min.Y, 0); y < min(own.Max.Y, kernel.CellRows); y++ {
				for x := max(own.Min.X, 0); x < min(own.Max.X, kernel.CellColumns); x++ {
					if !(s.cells[index][y*kernel.CellColumns+x] > w) {
						return false
					}
				}
			}
		}
	}
	return true
}
