package mods

import (
	"github.com/cycad-engine/cycad/content/props"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// readSize reads the three sides of a thing, in metres. One number makes them equal.
func readSize(s *source, fallback geom.Vec3) geom.Vec3 {
	if n := s.Floats("size", leastSide, mostSide, 1, 3); n != nil {
		return geom.V3(n[0], n[len(n)/2], n[len(n)-1])
	}
	return fallback
}

// generateBox makes a cuboid, or with [[part]] tables several that move as one.
func generateBox(s *source, p *asset.Prefab) {
	mesh := &asset.Mesh{}
	surface, repeat := readSurface(s, "texture"), s.Float("repeat", 2, 0, mostSide)
	add := func(s *source, surface *asset.Surface, box geom.Box, material string) {
		box.Half = readSize(s, geom.V3(1, 1, 1)).Scale(0.5)
		props.AddBox(mesh, surface, box, s.Float("repeat", repeat, 0, mostSide))
		p.Boxes = append(p.Boxes, asset.Collider{Box: box, Material: material})
	}
	parts := s.sections("part")
	if len(parts) == 0 {
		add(s, surface, geom.Box{Rotation: geom.NoTurn()}, "")
	}
	for _, part := range parts {
		own := surface
		if part.Has("texture") || part.Has("colour") {
			own = readSurface(part, "texture")
		}
		add(part, own, geom.Box{Centre: part.Vec3("position", geom.Vec3{}), Rotation: part.Rotation()}, part.materialName())
	}
	p.Model = asset.NewModel(p.Name, mesh)
}

func generateRock(s *source, p *asset.Prefab) {
	rock := props.Rock{Seed: readSeed(s, 0), Size: readSize(s, geom.V3(1.5, 1.2, 1)), Moss: s.Float("moss", 0, 0, 1)}
	rock.Surface = &asset.Surface{Name: p.Name, Texture: readTextureOr(s, "texture", "base:rock")}
	rock.Repeat = s.Float("repeat", geom.Clamp(rock.Size.Len(), 0.6, 5), leastSide, mostSide)
	model, box := rock.Make(p.Name)
	p.Model, p.Boxes = model, []asset.Collider{{Box: box}}
}

func generateLog(s *source, p *asset.Prefab) {
	model, box := props.Log{
		Seed: readSeed(s, 0), Length: s.Float("length", 5, 0.05, 100), Radius: s.Float("radius", 0.3, 0.005, 10), Moss: s.Float("moss", 0, 0, 1),
		Bark: &asset.Surface{Name: p.Name + " bark", Texture: readTextureOr(s, "bark", "base:bark")},
		End:  &asset.Surface{Name: p.Name + " end", Texture: readTextureOr(s, "end", "base:bark")},
	}.Make(p.Name)
	p.Model, p.Boxes = model, []asset.Collider{{Box: box}}
}
