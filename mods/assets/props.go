package assets

import (
	"github.com/cycad-engine/cycad/content/generate/props"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/mods/store"
)

// readSize reads the three sides of a thing, in metres. One number makes them equal.
func readSize(s *store.Source, fallback geom.Vec3) geom.Vec3 {
	if n := s.Floats("size", MinSide, MaxSide, 1, 3); n != nil {
		return geom.V3(n[0], n[len(n)/2], n[len(n)-1])
	}
	return fallback
}

// generateBox makes a cuboid, or with [[part]] tables several that move as one.
func generateBox(s *store.Source, p *geometry) {
	mesh, whole := &asset.Mesh{}, readFinish(s)
	blocks := readParts(s, p, whole)
	if len(blocks) == 0 {
		whole.Box = geom.Box{Rotation: geom.IdentityQuat(), Half: readSize(s, geom.V3(1, 1, 1)).Scale(0.5)}
		blocks, p.Boxes = []props.Block{whole}, []asset.Collider{{Box: whole.Box}}
	}
	for _, block := range blocks {
		props.AddBox(mesh, block.Surface, block.Box, block.Repeat)
	}
	p.Model = asset.NewModel(p.Name, mesh)
}

// readFinish returns a block that has a surface but no shape yet.
func readFinish(s *store.Source) props.Block {
	return props.Block{Surface: ReadSurface(s), Repeat: s.Float("repeat", 2, 0, MaxSide)}
}

// readOwnFinish is like readFinish, for a table that may leave it to the one that it is in.
func readOwnFinish(s *store.Source, usual props.Block) props.Block {
	if s.Has("texture") || s.Has("colour") {
		usual.Surface = ReadSurface(s)
	}
	usual.Repeat = s.Float("repeat", usual.Repeat, 0, MaxSide)
	return usual
}

// readParts reads every [[part]], and gives the prefab the boxes of the solid ones.
func readParts(s *store.Source, p *geometry, usual props.Block) (blocks []props.Block) {
	for _, part := range s.Sections("part") {
		block := readOwnFinish(part, usual)
		block.Box = geom.Box{Centre: part.Vec3("position", geom.Vec3{}), Rotation: part.Rotation(), Half: readSize(part, geom.V3(1, 1, 1)).Scale(0.5)}
		if material := materialName(part); part.Bool("solid", true) {
			p.Boxes = append(p.Boxes, asset.Collider{Box: block.Box, Material: material})
		}
		blocks = append(blocks, block)
	}
	return blocks
}

func generateRock(s *store.Source, p *geometry) {
	rock := props.Rock{Seed: ReadSeed(s, 0), Size: readSize(s, geom.V3(1.5, 1.2, 1)), Moss: s.Float("moss", 0, 0, 1)}
	rock.Rugged = s.Float("rugged", 0, 0, 1)
	rock.Surface = &asset.Surface{Name: p.Name, Texture: ReadTextureOr(s, "texture", "base:rock")}
	rock.Repeat = s.Float("repeat", geom.Clamp(rock.Size.Len(), 0.6, 5), MinSide, MaxSide)
	model, box := rock.Make(p.Name)
	p.Model, p.Boxes = model, []asset.Collider{{Box: box}}
}

func generateLog(s *store.Source, p *geometry) {
	model, box := props.Log{
		Seed: ReadSeed(s, 0), Length: s.Float("length", 5, 0.05, 100), Radius: s.Float("radius", 0.3, 0.005, 10), Moss: s.Float("moss", 0, 0, 1),
		Bark: &asset.Surface{Name: p.Name + " bark", Texture: ReadTextureOr(s, "bark", "base:bark")},
		End:  &asset.Surface{Name: p.Name + " end", Texture: ReadTextureOr(s, "end", "base:bark")},
	}.Make(p.Name)
	p.Model, p.Boxes = model, []asset.Collider{{Box: box}}
}
