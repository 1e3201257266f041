package assets

import (
	"strconv"

	"github.com/cycad-engine/cycad/content/generate/cave"
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/mods/store"
)

// The bounds on a passage's radius and height, in metres.
const minPassage, maxPassage = 0.5, 200

// generateCave hollows [[passage]] tables out of rock, and leaves each [[pillar]] standing.
func generateCave(s *store.Source, p *geometry) {
	c := cave.Cave{
		Seed: ReadSeed(s, 0), Cell: s.Float("cell", 0.8, 0.2, 10), Dripstones: s.Float("dripstones", 0.5, 0, 1),
		Surface: &asset.Surface{Name: p.Name, Texture: ReadTextureOr(s, "texture", "base:cave-rock")}, Repeat: s.Float("repeat", 4, MinSide, MaxSide),
	}
	rough := s.Float("rough", 0.8, 0, 1)
	for _, section := range s.Sections("passage") {
		c.Passages = append(c.Passages, readCavePassage(section, rough))
	}
	for _, pillar := range s.Sections("pillar") {
		pillar.Require("position")
		c.Pillars = append(c.Pillars, cave.Pillar{At: pillar.Vec2("position", geom.Vec2{}), Radius: pillar.Float("radius", 1, minPassage, maxPassage)})
	}
	if s.Failed() || s.Describing() {
		return
	}
	pieces, err := c.Make()
	switch {
	case len(c.Passages) == 0:
		s.Errorf("", "a cave needs a [[passage]]")
	case s.Check("cell", err) && len(pieces) == 0:
		s.Errorf("cell", "every passage is narrower than a cell of %g m", c.Cell)
	}
	for _, piece := range pieces {
		p.Boxes = []asset.Collider{{Box: piece.Mesh.Bounds().Box()}}
		p.Tiles = append(p.Tiles, tile{piece.Origin, asset.NewModel(p.Name+" "+strconv.Itoa(len(p.Tiles)+1), piece.Mesh)})
	}
}

func readCavePassage(s *store.Source, rough float64) cave.Passage {
	passage := cave.Passage{Rough: s.Float("rough", rough, 0, 1), Open: s.Bool("open", false)}
	last := cave.Point{Radius: 2, Height: 3.5}
	points := s.Sections("point")
	if len(points) == 0 {
		s.Errorf("point", "a passage needs at least one")
	}
	for _, point := range points {
		point.Require("position")
		last = cave.Point{
			Floor:  point.Vec3("position", geom.Vec3{}),
			Radius: point.Float("radius", last.Radius, minPassage, maxPassage), Height: point.Float("height", last.Height, minPassage, maxPassage),
		}
		passage.Points = append(passage.Points, last)
	}
	return passage
}

// tile is a part of a model that is too large to be culled as one.
type tile struct {
	Origin geom.Vec3
	Model  *asset.Model
}

// assembleTiles makes a prefab an assembly of its tiles, which are named from 1. Each is drawn and collides as the prefab's keys say.
func assembleTiles(s *store.Source, p *asset.Prefab, tiles []tile) {
	if ecs.Bodies.In(p) != nil || s.Uses(store.AssemblyLists) || s.Has("model") || s.Has("box") {
		s.Errorf("generator", "this generator makes fixed parts of its own, so the prefab cannot be loose, or have a model, boxes or other parts")
		return
	}
	body := &asset.Prefab{Name: p.Name, UsualScale: p.UsualScale}
	a := &asset.Assembly{Depth: 1, Size: len(tiles) + 1, Bounds: geom.NoBounds(), Mounts: make([]asset.Mount, len(tiles)+1)}
	usual := p.Frame(geom.Identity()).Inverse()
	a.Objects = []asset.Object{{Name: asset.Self, Prefab: body, Transform: usual}}
	for i, t := range tiles {
		part, bounds := p.With(), t.Model.Bounds()
		part.Name = t.Model.Name
		setModel(part, t.Model)
		if shape := ecs.Colliders.In(p); shape != nil {
			fitted := *shape
			fitted.Model, fitted.Boxes = t.Model, []asset.Collider{{Box: bounds.Box()}}
			part.Components = part.Components.With(ecs.Colliders.With(fitted))
		}
		a.Objects = append(a.Objects, asset.Object{Name: strconv.Itoa(i + 1), Prefab: part, Transform: usual.Mul(geom.At(t.Origin))})
		a.Bounds = a.Bounds.Include(bounds.Min.Add(t.Origin)).Include(bounds.Max.Add(t.Origin))
	}
	a.Outline = a.Bounds
	a.Outline.Min.Z, a.Outline.Max.Z = 0, max(0, a.Outline.Max.Z) // its origin is on the ground
	p.Components, p.Parts = nil, a
}
