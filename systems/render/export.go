package render

import (
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
	"github.com/cycad-engine/cycad/systems/render/internal/mesh"
)

// Batch is triangles that share a texture, for another renderer to draw.
type Batch struct {
	Texture *asset.Texture
	Alpha   asset.Alpha
	// Vertices holds three for each triangle, nearer meshes first.
	Vertices []BatchVertex
}

// BatchVertex is one lit corner of a triangle.
type BatchVertex struct {
	Position geom.Vec3f // on the world's axes, from the eye
	UV       asset.UV
	Light    [3]float32 // multiplies the texture
}

// ExportTriangles returns the triangles that are in the frustum and face the eye, at the detail that Draw
// would use, with no occlusion culling. The baked ground comes as ordinary textures.
// Water is plain and solid, and the sky and the shadows of moving things are left out.
func (r *Renderer) ExportTriangles(scene *Scene, width, height int) []Batch {
	r.begin(scene, width, height, false)
	r.jobs.Run(r.spareBlocks, r.rasterStage)
	s := exporter{Renderer: r, index: map[*asset.Texture]int{}, grounds: map[int]groundLevel{}}
	w := r.workers[0]
	for _, d := range r.order {
		if d.fadingIn {
			continue
		}
		if d.chunk != nil {
			s.addChunk(w, d)
			continue
		}
		blocks := r.pose(w, d)
		point := func(i uint32) kernel.Point { return w.projection.Point(&blocks[i/kernel.Lanes], int(i)) }
		for i := range d.mesh.Parts {
			part := &d.mesh.Parts[i]
			for _, triangle := range part.Triangles {
				if corners, shows := s.corners(point, triangle, r.style(d, part).TwoSided); shows {
					s.add(d, part, corners)
				}
			}
		}
	}
	r.scene = nil
	return s.batches
}

type exporter struct {
	*Renderer
	batches []Batch
	index   map[*asset.Texture]int
	grounds map[int]groundLevel
}

type groundLevel struct {
	texture *asset.Texture
	repeat  float64 // metres
}

func (s *exporter) addChunk(w *worker, d *draw) {
	m, _ := s.placeChunk(w, d.chunk)
	point := func(i uint32) kernel.Point { return w.projection.Place(&m.Places[i/kernel.Lanes], int(i)) }
	for _, part := range m.Parts {
		for _, block := range slices.Concat(part.Surface, slices.Concat(part.Skirts[:]...)) {
			for lane := range kernel.Lanes {
				if corners, shows := s.corners(point, asset.Triangle{block.A[lane], block.B[lane], block.C[lane]}, false); shows {
					s.add(d, nil, corners)
				}
			}
		}
	}
}

func (s *exporter) corners(point func(uint32) kernel.Point, t asset.Triangle, twoSided bool) (corners [3]BatchVertex, shows bool) {
	v := &s.view
	var places [3]geom.Vec3
	for k, i := range t {
		at := point(i)
		scale := v.focal * kernel.Subpixels
		places[k] = v.forward.Scale(float64(at.Depth)).AddScaled(v.right, float64(at.Right)/scale).AddScaled(v.down, float64(at.Down)/scale)
		corners[k] = BatchVertex{
			places[k].F32(), asset.UV{U: at.U, V: at.V},
			[3]float32{at.R / kernel.FullLight, at.G / kernel.FullLight, at.B / kernel.FullLight},
		}
	}
	for _, side := range v.sides {
		if max(side.normal.Dot(places[0]), side.normal.Dot(places[1]), side.normal.Dot(places[2])) < 0 {
			return corners, false
		}
	}
	if places[0] == places[1] { // a spare lane, or a plant that has shrunk away
		return corners, false
	}
	if places[0].Dot(places[1].Cross(places[2])) < 0 {
		return corners, true
	}
	corners[1], corners[2] = corners[2], corners[1]
	return corners, twoSided
}

func (s *exporter) add(d *draw, part *mesh.Part, corners [3]BatchVertex) {
	var texture *asset.Texture
	alpha := asset.Opaque
	switch {
	case d.chunk != nil:
		texture = s.mapGround(&corners)
	case d.water != nil:
		texture = d.water.ripples.Source
	default:
		picture := part.Picture(s.scene.Time, d.frame)
		texture, alpha = picture.Source, asset.Alpha(picture.Use)
	}
	if _, found := s.index[texture]; !found {
		s.index[texture] = len(s.batches)
		s.batches = append(s.batches, Batch{Texture: texture, Alpha: alpha})
	}
	b := &s.batches[s.index[texture]]
	b.Vertices = append(b.Vertices, corners[:]...)
}

// mapGround maps a triangle of terrain to the finest level of the ground that holds all of it.
func (s *exporter) mapGround(corners *[3]BatchVertex) *asset.Texture {
	level := 0
	for _, corner := range corners {
		level = max(level, s.ground.LevelAt(corner.Position.F64().XY()))
	}
	g, found := s.grounds[level]
	if !found {
		g.texture, g.repeat = s.ground.Export(level)
		s.grounds[level] = g
	}
	for i := range corners {
		c := &corners[i]
		at := s.view.eye.Add(c.Position.F64()).Scale(1 / g.repeat)
		c.UV, c.Light = asset.UV{U: float32(at.X), V: float32(at.Y)}, [3]float32{1, 1, 1}
	}
	return g.texture
}
