package render

import (
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
	"github.com/cycad-engine/cycad/systems/render/internal/mesh"
)

// maxCardBlocks is the most blocks of vertices in a billboard that is drawn in groves.
const maxCardBlocks = 2

// grove is a leaf of the BVH whose scattered plants share a model. From afar they are all billboards,
// and are culled, turned, bent and lit as one.
type grove struct {
	kernel.Grove
	model *mesh.Model
	// mesh holds eight of the billboard. Each of its blocks is one vertex, with a lane for each plant.
	mesh    *mesh.Mesh
	members []int32
	// beyond is the distance, in metres, from which all the plants are billboards.
	beyond float64
	// version is the [Renderer.sunVersion] of the plants' sunlight.
	version uint32
}

// billboard returns the coarsest mesh of an instance that can be part of a grove, or else nil.
func (s *instance) billboard() *mesh.Mesh {
	last := len(s.model.Details) - 1
	if !s.scattered || s.drawing.Backdrop || !s.model.Source.Details[last].FaceCamera {
		return nil
	}
	if m := s.model.Details[last]; len(m.Blocks) <= maxCardBlocks && !m.Scrolls() {
		return m
	}
	return nil
}

// eightfold returns the mesh of a grove.
func eightfold(card *mesh.Mesh) *mesh.Mesh {
	m := &mesh.Mesh{}
	for i := range card.Vertices() {
		for range kernel.Lanes {
			m.Add(card.Vertex(i))
		}
	}
	for _, part := range card.Parts {
		var triangles []asset.Triangle
		for lane := range uint32(kernel.Lanes) {
			for _, t := range part.Triangles {
				triangles = append(triangles, asset.Triangle{t[0]*kernel.Lanes + lane, t[1]*kernel.Lanes + lane, t[2]*kernel.Lanes + lane})
			}
		}
		part.Triangles = triangles
		m.AddPart(part)
	}
	return m
}

// newGrove takes up to eight instances of one model.
func newGrove(all []instance, members []int32, eight *mesh.Mesh) *grove {
	g := &grove{model: all[members[0]].model, mesh: eight, members: members}
	for lane := range kernel.Lanes {
		s := &all[members[lane%len(members)]]
		at := s.transform.Position
		g.X[lane], g.Y[lane], g.Z[lane], g.Reach[lane] = float32(at.X), float32(at.Y), float32(at.Z), s.reach
		if lane < len(members) {
			g.Scale[lane] = float32(s.transform.Scale)
		}
		for i, angle := range swayLags(at) {
			g.Lags[i][lane] = turns(angle)
		}
		g.beyond = max(g.beyond, g.model.CoarsestFrom(s.transform.Scale))
	}
	return g
}

// turns returns an angle as a share of a circle.
func turns(angle float64) float32 {
	angle /= 2 * math.Pi
	return float32(angle - math.Floor(angle))
}

// poseGrove returns a grove's vertices, from the eye, and sets the worker's projection for them.
func (r *Renderer) poseGrove(w *worker, g *grove) []kernel.VertexBlock {
	if version := r.sunVersion(); g.version != version {
		for lane, i := range g.members {
			g.Sunlight[lane] = r.instanceSunlight(w, &r.statics.all[i])
		}
		g.version = version
	}
	r.view.place(&w.projection, &worldAxes, r.view.eye, geom.Vec3{})
	r.light(&w.projection, &worldAxes, 1)
	w.projection.OffsetU, w.projection.OffsetV = 0, 0
	stand := kernel.Stand{
		Eye: kernel.Vector(r.view.eye), ToSun: w.projection.ToSun, Root: float32(g.model.Bounds.Min.Z), Middle: float32(g.model.Bounds.Centre().Z),
		Far: float32(r.view.far), Growth: 1 / growthBand, Sway: float32(swayOf(g.model)),
	}
	for i, angle := range swayPhases(g.model, r.scene.Time) {
		stand.Phases[i] = turns(angle)
	}
	w.cards = slices.Grow(w.cards[:0], len(g.mesh.Blocks))[:len(g.mesh.Blocks)]
	r.kernels.PlaceGrove(&stand, &g.Grove, g.mesh.Blocks, w.cards)
	return w.cards
}
