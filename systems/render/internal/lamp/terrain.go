package lamp

import (
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
	"github.com/cycad-engine/cycad/systems/render/internal/mesh"
)

// terrainPatch is the triangles of the terrain round a lamp that face away from it. Light that goes into a
// hill can come out only through those, and without the rest most of a map is empty, which is quick to look up.
type terrainPatch struct {
	terrain *asset.Terrain
	mesh    mesh.Mesh
	part    [1]mesh.Part
	bounds  geom.Bounds
}

// cut makes the patch for a lamp that reaches over a box.
func (p *terrainPatch) cut(terrain *asset.Terrain, lamp geom.Vec3, box *geom.Bounds) {
	p.terrain, p.mesh, p.bounds = terrain, mesh.Mesh{Blocks: p.mesh.Blocks[:0]}, geom.Bounds{}
	if terrain == nil {
		return
	}
	part := &p.part[0]
	part.Triangles = part.Triangles[:0]
	for i := range terrain.Within(box.Min.XY(), box.Max.XY()) {
		a, b, c := terrain.Corners(i)
		if b.Sub(a).Cross(c.Sub(a)).Dot(lamp.Sub(a)) > 0 {
			continue
		}
		bounds := geom.Bounds{Min: a.Min(b).Min(c), Max: a.Max(b).Max(c)}
		if !bounds.Overlaps(*box) {
			continue
		}
		if len(part.Triangles) > 0 {
			bounds = bounds.Union(p.bounds)
		}
		add := func(corner geom.Vec3) uint32 { return p.mesh.Add(mesh.Vertex{Position: corner.F32()}) }
		p.bounds, part.Triangles = bounds, append(part.Triangles, asset.Triangle{add(a), add(b), add(c)})
	}
	part.Blocks, p.mesh.Parts = kernel.AppendBlocks(part.Blocks[:0], part.Triangles), p.part[:]
}

func (p *terrainPatch) caster() Caster {
	return Caster{Mesh: &p.mesh, Transform: geom.Identity(), Bounds: p.bounds}
}
