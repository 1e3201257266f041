package lamp

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
	"github.com/cycad-engine/cycad/systems/render/internal/mesh"
)

// patchStep is the metres to which a patch's sides are rounded out, so that a lamp that moves seldom needs a new one.
const patchStep = 4

// terrainPatch is the exact triangles of the terrain round a lamp.
type terrainPatch struct {
	terrain   *asset.Terrain
	low, high geom.Vec2
	mesh      mesh.Mesh
	part      [1]mesh.Part
	bounds    geom.Bounds
}

// cover makes the patch reach over a box, and reports whether it has changed.
func (p *terrainPatch) cover(terrain *asset.Terrain, box *geom.Bounds) bool {
	round := func(v geom.Vec3, to func(float64) float64) geom.Vec2 {
		return geom.V2(to(v.X/patchStep), to(v.Y/patchStep)).Scale(patchStep)
	}
	low, high := round(box.Min, math.Floor), round(box.Max, math.Ceil)
	if p.terrain == terrain && p.low == low && p.high == high {
		return false
	}
	p.terrain, p.low, p.high, p.mesh, p.bounds = terrain, low, high, mesh.Mesh{Blocks: p.mesh.Blocks[:0]}, geom.Bounds{}
	if terrain == nil {
		return true
	}
	part, plan := &p.part[0], geom.Bounds{Min: low.At(math.Inf(-1)), Max: high.At(math.Inf(1))}
	part.Triangles = part.Triangles[:0]
	for i := range terrain.Within(low, high) {
		a, b, c := terrain.Corners(i)
		bounds := geom.Bounds{Min: a.Min(b).Min(c), Max: a.Max(b).Max(c)}
		if !bounds.Overlaps(plan) {
			continue
		}
		if len(part.Triangles) > 0 {
			bounds = bounds.Union(p.bounds)
		}
		add := func(corner geom.Vec3) uint32 { return p.mesh.Add(mesh.Vertex{Position: corner.F32()}) }
		p.bounds, part.Triangles = bounds, append(part.Triangles, asset.Triangle{add(a), add(b), add(c)})
	}
	part.Blocks, p.mesh.Parts = kernel.AppendBlocks(part.Blocks[:0], part.Triangles), p.part[:]
	return true
}

func (p *terrainPatch) caster() Caster {
	return Caster{Mesh: &p.mesh, Transform: geom.Identity(), Bounds: p.bounds}
}
