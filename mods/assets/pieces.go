package assets

import (
	"github.com/cycad-engine/cycad/content/generate/pieces"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/mods/store"
)

// maxPiecePoints bounds the outline or profile of a piece.
const maxPiecePoints = 256

// generatePieces makes a model of [[piece]] tables, each a slab with an outline or a rod with a profile.
func generatePieces(s *store.Source, p *geometry) {
	mesh, repeat := &asset.Mesh{}, s.Float("repeat", 0, 0, MaxSide)
	s.Require("piece")
	for _, piece := range s.Sections("piece") {
		finish := pieces.Finish{Place: readOffset(piece), Surface: ReadSurface(piece), Repeat: piece.Float("repeat", repeat, 0, MaxSide)}
		finish.Surface.Soft = true // these are seen from close by, and mostly from behind
		key := "outline"
		if piece.Has("profile") {
			key = "profile"
		}
		switch points := piece.Points(key); {
		case len(points) < 2 || len(points) > maxPiecePoints:
			piece.Errorf(key, "a piece needs an outline or a profile of 2 to %d points", maxPiecePoints)
			piece.Skip()
		case key == "profile":
			pieces.AddRod(mesh, points, piece.Int("sides", 12, 3, 64), finish)
		default:
			width := piece.Float("width", 0.02, 0.0001, MaxSide)
			if err := pieces.AddSlab(mesh, points, width, piece.Float("bevel", width/8, 0, MaxSide), finish); err != nil {
				piece.Errorf(key, "%v", err)
			}
		}
	}
	p.Model = asset.NewModel(p.Name, mesh)
	if len(mesh.Positions) > 0 {
		box := mesh.Bounds().Box()
		box.Half = box.Half.Max(geom.V3(MinSide, MinSide, MinSide))
		p.Boxes = []asset.Collider{{Box: box}}
	}
}

func readOffset(s *store.Source) geom.Transform {
	return geom.Pose(s.Vec3("position", geom.Vec3{}), s.Rotation())
}
