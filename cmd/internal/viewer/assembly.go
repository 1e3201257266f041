package viewer

import (
	"image/color"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
)

// modelOf returns the model of a prefab or, for an assembly, one mesh of all that is drawn of it.
func modelOf(p *asset.Prefab) *asset.Model {
	if p.Parts == nil {
		return ecs.ModelOf(p)
	}
	whole := &asset.Mesh{}
	for _, o := range p.Parts.Objects {
		model := ecs.ModelOf(o.Prefab)
		if o.Hidden || model == nil || len(model.Details) == 0 {
			continue
		}
		mesh, first := model.Details[0].Mesh, uint32(len(whole.Positions))
		for i, position := range mesh.Positions {
			uv, colour := asset.UV{}, color.NRGBA{R: 255, G: 255, B: 255, A: 255}
			if len(mesh.UVs) > 0 {
				uv = mesh.UVs[i]
			}
			if len(mesh.Colours) > 0 {
				colour = mesh.Colours[i]
			}
			whole.Positions = append(whole.Positions, o.Transform.Apply(position.F64()).F32())
			whole.Normals = append(whole.Normals, o.Transform.Rotation.Rotate(mesh.Normals[i].F64()).F32())
			whole.UVs, whole.Colours = append(whole.UVs, uv), append(whole.Colours, colour)
		}
		for _, part := range mesh.Parts {
			moved := asset.Part{Surface: part.Surface}
			for _, t := range part.Triangles {
				moved.Triangles = append(moved.Triangles, asset.Triangle{first + t[0], first + t[1], first + t[2]})
			}
			whole.Parts = append(whole.Parts, moved)
		}
	}
	return asset.NewModel(p.Name, whole)
}
