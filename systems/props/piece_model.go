package props

import (
	"image/color"
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render"
)

const (
	// pieceKey is added to a piece's id to give its key in a scene.
	pieceKey = 2 << 32
	// shrinkTicks is how long a piece takes to dwindle at the end of its time.
	shrinkTicks = ecs.TickRate / 2
)

func (p *Props) showPieces(scene *render.Scene) {
	for id, part := range pieces.All(p.world) {
		if part.Model == nil || len(part.Model.Details) == 0 {
			continue
		}
		if p.pieceModels[id] == nil {
			p.pieceModels[id] = pieceModel(part, id)
		}
		at := *ecs.Transforms.Get(p.world, id)
		if left := part.Until - p.world.Tick(); left > 0 && left < shrinkTicks {
			at.Scale *= float64(left) / shrinkTicks
		}
		scene.Things = append(scene.Things, render.Thing{Key: pieceKey + uint64(id), Model: p.pieceModels[id], Transform: at, Transient: true})
	}
}

// pieceModel returns a slab with jagged ends, which has the look that the whole had there.
func pieceModel(part *piece, id ecs.ID) *asset.Model {
	chance, half, axes := dice(uint64(id), 0), part.Cell.Half, sides(part.Cell.Half)
	axes[2] = axes[0].Cross(axes[1])
	long, wide, thick := axes[0].Mul(half), axes[1].Mul(half), axes[2].Mul(half)
	// The outline runs anticlockwise, and every point of it can be seen from the middle.
	bite := min(0.6, 1.2*wide.Len()/long.Len())
	var outline []geom.Vec3
	for _, end := range []float64{1, -1} {
		for _, across := range []float64{-1, -0.3, 0.3, 1} {
			outline = append(outline, long.Scale(end*(1-bite*chance.Float64())).AddScaled(wide, end*across*(1-0.3*chance.Float64())))
		}
	}
	skin := skinOf(part.Model.Details[0].Mesh, part.Cell.Rotation.Rotate(axes[2]))
	mesh := &asset.Mesh{Parts: []asset.Part{{Surface: skin.surface}}}
	add := func(corners ...geom.Vec3) {
		first := uint32(len(mesh.Positions))
		mesh.Parts[0].Triangles = append(mesh.Parts[0].Triangles, asset.Triangle{first, first + 1, first + 2})
		for _, corner := range corners {
			mesh.Positions = append(mesh.Positions, corner.F32())
			mesh.UVs = append(mesh.UVs, skin.at(part.Cell.Centre.Add(part.Cell.Rotation.Rotate(corner))))
		}
	}
	for i, a := range outline {
		b := outline[(i+1)%len(outline)]
		add(thick, a.Add(thick), b.Add(thick))
		add(thick.Neg(), b.Sub(thick), a.Sub(thick))
		add(a.Sub(thick), b.Sub(thick), b.Add(thick))
		add(a.Sub(thick), b.Add(thick), a.Add(thick))
	}
	mesh.SmoothNormals()
	return asset.NewModel("piece", mesh)
}

// skin is the look of one triangle, spread over all of its plane.
type skin struct {
	surface *asset.Surface
	corners [3]geom.Vec3
	uvs     [3]asset.UV
}

// skinOf returns that of the triangle which is largest as seen along an axis.
func skinOf(mesh *asset.Mesh, axis geom.Vec3) skin {
	best, largest := skin{surface: &asset.Surface{Colour: color.NRGBA{R: 128, G: 128, B: 128, A: 255}}}, 0.0
	for _, part := range mesh.Parts {
		for _, t := range part.Triangles {
			a, b, c := mesh.Positions[t[0]].F64(), mesh.Positions[t[1]].F64(), mesh.Positions[t[2]].F64()
			area := math.Abs(b.Sub(a).Cross(c.Sub(a)).Dot(axis))
			if area <= largest {
				continue
			}
			best, largest = skin{surface: part.Surface, corners: [3]geom.Vec3{a, b, c}}, area
			if len(mesh.UVs) > 0 {
				best.uvs = [3]asset.UV{mesh.UVs[t[0]], mesh.UVs[t[1]], mesh.UVs[t[2]]}
			}
		}
	}
	return best
}

func (s skin) at(point geom.Vec3) asset.UV {
	ab, ac, ap := s.corners[1].Sub(s.corners[0]), s.corners[2].Sub(s.corners[0]), point.Sub(s.corners[0])
	normal := ab.Cross(ac)
	if normal == (geom.Vec3{}) {
		return asset.UV{}
	}
	normal = normal.Scale(1 / normal.Dot(normal))
	b, c, uv := float32(ap.Cross(ac).Dot(normal)), float32(ab.Cross(ap).Dot(normal)), s.uvs
	return asset.UV{U: uv[0].U + b*(uv[1].U-uv[0].U) + c*(uv[2].U-uv[0].U), V: uv[0].V + b*(uv[1].V-uv[0].V) + c*(uv[2].V-uv[0].V)}
}
