package assets

import (
	"github.com/cycad-engine/cycad/content/generate/plants"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/mods/store"
)

// plantForm is a way of growing, with what it uses for keys that are not set.
type plantForm struct {
	grow       func(plants.Plant, string) (*asset.Model, []geom.Box)
	leaf, bark string
	usual      plants.Plant
}

var (
	conifer = plantForm{plants.Plant.Conifer, "base:needles", "base:bark",
		plants.Plant{Height: 28, Radius: 0.55, Lean: 0.01, Bare: 0.25, Spread: 5.5, Leaves: 110, Width: 0.95, Droop: 0.5, Sway: 0.006}}
	broadleaf = plantForm{plants.Plant.Broadleaf, "base:leaves", "base:bark",
		plants.Plant{Height: 14, Radius: 0.4, Lean: 0.06, Bare: 0.3, Spread: 6.5, Leaves: 200, Width: 1, Droop: 0.6, Sway: 0.01}}
	rosette = plantForm{plants.Plant.Rosette, "base:frond", "base:scales",
		plants.Plant{Radius: 0.15, Lean: 0.08, Bare: 1, Spread: 1.3, Leaves: 12, Width: 0.42, Droop: 1.3, Sway: 0.03}}
	tuft = plantForm{plants.Plant.Tuft, "base:blades", "base:blades",
		plants.Plant{Height: 0.5, Spread: 1.3, Leaves: 8, Width: 2, Droop: 0.4, Sway: 0.1}}
)

func (form plantForm) generate(s *store.Source, p *geometry) {
	usual := form.usual
	plant := plants.Plant{
		Seed: ReadSeed(s, 0), Leaf: ReadTextureOr(s, "leaf", form.leaf), Bark: ReadTextureOr(s, "bark", form.bark),
		Height: s.Float("height", usual.Height, min(usual.Height, 0.05), 200),
		Radius: s.Float("radius", usual.Radius, 0, 10),
		Lean:   s.Float("lean", usual.Lean, 0, 1),
		Bare:   s.Float("bare", usual.Bare, 0, 1),
		Spread: s.Float("spread", usual.Spread, 0.05, 50),
		Leaves: s.Int("leaves", usual.Leaves, 1, 2000),
		Width:  s.Float("width", usual.Width, 0.02, 8),
		Droop:  s.Angle("droop", usual.Droop),
		Sway:   s.Float("sway", usual.Sway, 0, 1),
	}
	if plant.Leaf == nil || plant.Bark == nil {
		return
	}
	model, boxes := form.grow(plant, p.Name)
	p.Model = model
	for _, box := range boxes {
		p.Boxes = append(p.Boxes, asset.Collider{Box: box})
	}
}
