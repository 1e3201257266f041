package assets

import (
	"github.com/cycad-engine/cycad/content/generate/paint"
	"github.com/cycad-engine/cycad/content/generate/props"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/mods/store"
)

// maxBlocks bounds the cuboids of one building, each of which can shade all the others.
const maxBlocks = 400

// generateBuilding makes rooms of [[wall]] tables, with [[part]] tables for roofs and furniture.
func generateBuilding(s *store.Source, p *geometry) {
	var blocks []props.Block
	usual := readFinish(s)
	height, thickness := s.Float("height", 3, MinSide, MaxSide), s.Float("thickness", 0.25, MinSide, MaxSide)
	for _, section := range s.Sections("wall") {
		block := readOwnFinish(section, usual)
		for _, box := range readWall(section, height, thickness).Boxes() {
			block.Box = box
			blocks, p.Boxes = append(blocks, block), append(p.Boxes, asset.Collider{Box: box})
		}
	}
	blocks = append(blocks, readParts(s, p, usual)...)
	switch {
	case len(blocks) == 0 && !s.Failed():
		s.Errorf("", "a building needs a [[wall]] or a [[part]]")
	case len(blocks) > maxBlocks:
		s.Errorf("", "this building has %d blocks; split it into several of at most %d", len(blocks), maxBlocks)
	default:
		p.Model = props.Building(p.Name, blocks)
	}
}

func readWall(s *store.Source, height, thickness float64) props.Wall {
	wall := props.Wall{
		From: s.Vec2("from", geom.Vec2{}), To: s.Vec2("to", geom.V2(1, 0)),
		Height: s.Float("height", height, MinSide, MaxSide), Thickness: s.Float("thickness", thickness, MinSide, MaxSide),
	}
	if s.Require("from", "to") && wall.From.Dist(wall.To) < MinSide {
		s.Errorf("to", "a wall needs two different ends")
		return props.Wall{}
	}
	for _, opening := range s.Sections("opening") {
		opening.Require("at")
		span := opening.Span("height", [2]float64{0, 2.2}, 0, MaxSide)
		if span[0] == span[1] {
			span[0] = 0 // one number is the top of a doorway
		}
		wall.Openings = append(wall.Openings, props.Opening{
			At: opening.Float("at", 0, 0, wall.From.Dist(wall.To)), Width: opening.Float("width", 1.2, MinSide, MaxSide), Bottom: span[0], Top: span[1],
		})
	}
	return wall
}

// generateHull makes a boat, with [[part]] tables for whatever stands in it.
func generateHull(s *store.Source, p *geometry) {
	surface := func(key string) *asset.Surface {
		return &asset.Surface{Name: p.Name + " " + key, Texture: ReadTextureOr(s, key, "base:planks"), Soft: true}
	}
	hull := props.Hull{
		Seed: ReadSeed(s, 0), Size: readSize(s, geom.V3(1.6, 4.5, 0.7)), Broken: s.Float("broken", 0, 0, 1),
		Paint: surface("paint"), Trim: surface("trim"), Wood: surface("texture"),
	}
	mesh := hull.Mesh()
	p.Boxes = []asset.Collider{{Box: geom.Box{Centre: geom.V3(0, -0.06, 0.4).Mul(hull.Size), Rotation: geom.IdentityQuat(), Half: hull.Size.Scale(0.4)}}}
	for _, block := range readParts(s, p, props.Block{Surface: hull.Wood, Repeat: 2}) {
		props.AddBox(mesh, block.Surface, block.Box, block.Repeat)
	}
	for len(mesh.Colours) < len(mesh.Positions) {
		mesh.Colours = append(mesh.Colours, paint.Grey(0.9).NRGBA())
	}
	p.Model = asset.NewModel(p.Name, mesh)
}
