package llvmpipe

import (
	"cmp"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render"
)

// pass is a stage of the frame, with a program of its own.
type pass int

// The sky follows the solid passes so that it shades only what they leave uncovered.
const (
	opaquePass pass = iota
	cutoutPass
	skyPass
	blendPass
	passCount
)

var (
	passNames = [passCount]string{"OPAQUE", "CUTOUT", "SKY", "BLEND"}
	passOf    = map[asset.Alpha]pass{asset.Opaque: opaquePass, asset.Cutout: cutoutPass, asset.Blend: blendPass}
)

// call is one draw call: all the triangles of one pass that share a texture.
type call struct {
	pass    pass
	texture *asset.Texture
	first   int // index
	count   int
}

// geometry is a view, arranged the way a graphics driver likes it.
type geometry struct {
	vertices []render.BatchVertex
	indices  []uint32
	calls    []call
}

// triangle is three vertices and their place in the order of drawing.
type triangle struct {
	corners []render.BatchVertex
	order   float64
}

type group struct {
	call
	triangles []triangle
}

// arrange merges batches by texture, sorts solid triangles near to far and translucent ones far
// to near, and shares their vertices.
func arrange(batches []render.Batch, sky *asset.Texture) geometry {
	corner := func(x, y float32) render.BatchVertex { return render.BatchVertex{Position: geom.Vec3f{X: x, Y: y}} }
	wholePicture := triangle{corners: []render.BatchVertex{corner(-1, -1), corner(3, -1), corner(-1, 3)}}
	groups := append(groupBatches(batches), &group{call{pass: skyPass, texture: sky}, []triangle{wholePicture}})
	for _, g := range groups {
		slices.SortStableFunc(g.triangles, func(a, b triangle) int { return cmp.Compare(a.order, b.order) })
	}
	slices.SortStableFunc(groups, func(a, b *group) int {
		return cmp.Or(cmp.Compare(a.pass, b.pass), cmp.Compare(a.triangles[0].order, b.triangles[0].order))
	})

	var all geometry
	for _, g := range groups {
		g.first, g.count = len(all.indices), 3*len(g.triangles)
		all.calls = append(all.calls, g.call)
		known := map[render.BatchVertex]uint32{}
		for _, t := range g.triangles {
			for _, vertex := range t.corners {
				index, found := known[vertex]
				if !found {
					index = uint32(len(all.vertices))
					known[vertex], all.vertices = index, append(all.vertices, vertex)
				}
				all.indices = append(all.indices, index)
			}
		}
	}
	return all
}

func groupBatches(batches []render.Batch) []*group {
	var groups []*group
	byCall := map[call]*group{}
	for _, batch := range batches {
		key := call{pass: passOf[batch.Alpha], texture: batch.Texture}
		for corners := range slices.Chunk(batch.Vertices, 3) {
			if byCall[key] == nil {
				byCall[key] = &group{call: key}
				groups = append(groups, byCall[key])
			}
			order := corners[0].Position.F64().Add(corners[1].Position.F64()).Add(corners[2].Position.F64()).Len()
			if key.pass == blendPass {
				order = -order
			}
			byCall[key].triangles = append(byCall[key].triangles, triangle{corners, order})
		}
	}
	return groups
}
